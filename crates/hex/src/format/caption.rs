//! Whose turn it is in a diagram: what a line beside it says, or else what the stones suggest.

use super::{Found, ReadError, Reading, text::lines};
use crate::{Board, Color, Position, Record, diagram::Letters};

/// A board read from a diagram.
pub(super) struct Figure {
    pub board: Board,
    /// Whether it is drawn with X and O, so that X opens.
    pub has_crosses: bool,
    pub first_line: usize,
    pub last_line: usize,
}

/// Reads `X to move`, `White (H) to play`, `To move: black` or `Black (O) is connected`.
fn turn_in(line: &str) -> Option<Color> {
    let line: String = line.chars().take(200).collect::<String>().to_ascii_lowercase();
    let words: Vec<_> = line.split(|c: char| !c.is_ascii_alphabetic()).filter(|w| !w.is_empty()).collect();
    words.windows(3).find_map(|words| match *words {
        [side, "to", "move" | "play"] | ["to", "move" | "play", side] => Letters::side_named(side),
        [side, "is", "connected"] => Letters::side_named(side).map(Color::opponent),
        _ => None,
    })
}

/// Turns the figures of `text` into games.
pub(super) fn with_turns(
    text: &str,
    figures: impl Iterator<Item = Result<Figure, ReadError>>,
) -> impl Iterator<Item = Reading> {
    let mut captions = lines(text).filter_map(|line| Some((line.number, turn_in(line.text)?))).peekable();
    let mut figures = figures.peekable();
    // Captions stand all above their figures or all below, and the first figure shows which.
    let mut stand_above = None;
    let mut previous_end = 0;
    std::iter::from_fn(move || {
        let figure = match figures.next()? {
            Ok(figure) => figure,
            Err(error) => {
                previous_end = error.line;
                return Some(Err(error));
            }
        };
        let is_above = |(line, _): &(usize, Color)| *line < figure.first_line;
        let (after, before) = if *stand_above.get_or_insert_with(|| captions.peek().is_some_and(is_above)) {
            (previous_end, figure.first_line)
        } else {
            let next = figures.peek().map(|next| next.as_ref().map_or_else(|e| e.line, |f| f.first_line));
            (figure.last_line, next.unwrap_or(usize::MAX))
        };
        previous_end = figure.last_line;
        while captions.next_if(|(line, _)| *line <= after).is_some() {}
        let stated = captions.next_if(|(line, _)| *line < before).map(|(_, color)| color);
        let to_move = stated.unwrap_or_else(|| figure.turn_by_count());
        Some(Ok(Found::new(Record::from(&Position { board: figure.board, to_move }), figure.first_line)))
    })
}

impl Figure {
    fn turn_by_count(&self) -> Color {
        let [black, white] = Color::BOTH.map(|color| self.board.count(color));
        if white < black || white == black && self.has_crosses { Color::White } else { Color::Black }
    }
}
