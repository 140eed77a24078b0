//! What a diagram's cells leave open: whose turn it is, and whose stones `X` stands for.

use std::iter;

use super::{
    Assumption, Clue, Found, HEAD, Options, ReadError, Readings,
    text::{lines, start},
};
use crate::{Board, Color, Position, Record, diagram::Letters};

/// Only the start of a line is searched for a caption.
const CAPTION_BYTES: usize = 200;

/// A board read from a diagram.
pub(super) struct Figure {
    pub board: Board,
    /// The colour of `X`.
    pub x: Color,
    /// Whether it is drawn with X and O, so that X opens.
    pub has_crosses: bool,
    /// The side whose stone is marked as the latest.
    pub last_mover: Option<Color>,
    pub first_line: usize,
    pub last_line: usize,
    pub assumptions: Vec<Assumption>,
}

/// Looks at the words of a line, in lower case.
fn with_words<T>(line: &str, look: impl Fn(&[&str]) -> Option<T>) -> Option<T> {
    let line = start(line, CAPTION_BYTES).to_ascii_lowercase();
    look(&line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>())
}

/// The side that `letters` give as `color`, in a diagram whose `X` is `x`.
pub(super) fn side(letters: Letters, color: Color, x: Color) -> Color {
    if letters == Letters::NoughtsAndCrosses && x == Color::Black { color.opponent() } else { color }
}

/// Reads `X to move`, `White (H) to play`, `To move: black`, `Next player: White` or `Black (O) is connected`.
/// The side comes with the letters that name it.
fn turn_in(line: &str) -> Option<(Letters, Color)> {
    let named = |word: &str| {
        let letters = if matches!(word, "x" | "o") { Letters::NoughtsAndCrosses } else { Letters::Initials };
        Some((letters, Letters::side_named(word)?))
    };
    with_words(line, |words| {
        words.windows(3).find_map(|words| match *words {
            [side, "to", "move" | "play"] | ["to", "move" | "play", side] | ["next", "player", side] => {
                named(side)
            }
            [side, "is", "connected"] => named(side).map(|(letters, color)| (letters, color.opponent())),
            _ => None,
        })
    })
}

/// Reads `Black (X)`, `X = black`, `O is White` or `X joins top and bottom`, and knows KataHex's header.
fn x_in(words: &[&str]) -> Option<(Color, Clue)> {
    if matches!(words, ["hash", code] | ["movenum", _, "hash", code] if code.len() == 32) {
        return Some((Color::Black, Clue::KataHex));
    }
    let color = |word: &str| match word {
        "black" | "top" | "north" | "vertical" => Some(Color::Black),
        "white" | "left" | "west" | "horizontal" => Some(Color::White),
        _ => None,
    };
    let is_verb = |word: &&str| ["is", "are", "plays", "joins", "connects"].contains(word);
    let nouns: Vec<_> = words.iter().copied().filter(|word| !is_verb(word)).collect();
    let x = nouns.windows(2).find_map(|pair| match *pair {
        ["x", word] | [word @ ("black" | "white"), "x"] => color(word),
        ["o", word] | [word @ ("black" | "white"), "o"] => color(word).map(Color::opponent),
        _ => None,
    });
    x.map(|x| (x, Clue::Caption))
}

/// The colour of `X`, as the text around its diagrams or else the user says.
pub(super) fn stated_x(text: &str, options: Options) -> Option<(Color, Clue)> {
    let stated = lines(start(text, HEAD)).find_map(|line| with_words(line.text, x_in));
    stated.or(options.x.map(|x| (x, Clue::Asked)))
}

/// Turns the figures of `text` into games.
pub(super) fn with_turns<'a>(
    text: &'a str,
    figures: impl Iterator<Item = Result<Figure, ReadError>> + 'a,
) -> Readings<'a> {
    let mut lines = lines(text).peekable();
    // The first caption between two lines.
    let mut caption = move |after: usize, before: usize| {
        let passed = iter::from_fn(|| lines.next_if(|line| line.number < before));
        passed.filter(|line| line.number > after).find_map(|line| turn_in(line.text))
    };
    let mut figures = figures.peekable();
    // Captions stand all above their figures or all below, and the first figure shows which.
    let mut stand_above = None;
    let mut previous_end = 0;
    Box::new(iter::from_fn(move || {
        let figure = match figures.next()? {
            Ok(figure) => figure,
            Err(error) => {
                previous_end = error.line;
                return Some(Err(error));
            }
        };
        let above = (stand_above != Some(false)).then(|| caption(previous_end, figure.first_line)).flatten();
        let stated = if *stand_above.get_or_insert(above.is_some()) {
            above
        } else {
            let next = figures.peek().map(|next| next.as_ref().map_or_else(|e| e.line, |f| f.first_line));
            caption(figure.last_line, next.unwrap_or(usize::MAX))
        };
        previous_end = figure.last_line;
        let stated = stated.map(|(letters, color)| side(letters, color, figure.x));
        let to_move = stated.or(figure.last_mover.map(Color::opponent));
        let position = Position { to_move: to_move.unwrap_or(figure.turn_by_count()), board: figure.board };
        let found = Found::new(Record::from(&position), figure.first_line);
        Some(Ok(Found { assumptions: figure.assumptions, ..found }))
    }))
}

impl Figure {
    pub fn new(board: Board, first_line: usize, last_line: usize) -> Self {
        let (x, assumptions) = (Color::White, Vec::new());
        Self { board, x, has_crosses: false, last_mover: None, first_line, last_line, assumptions }
    }

    fn turn_by_count(&self) -> Color {
        let opener = if self.has_crosses { self.x } else { Color::Black };
        if self.board.count(opener.opponent()) < self.board.count(opener) {
            opener.opponent()
        } else {
            opener
        }
    }
}
