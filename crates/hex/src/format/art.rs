//! Reading the ASCII art back.
//!
//! Line `k` of the hexagons holds the cells with `2 * row + column = k`, from left to right. That
//! places every cell without its indent, which mail programs and web pages often lose.

use std::iter;

use super::{
    Assumption, Clue, Options, Problem, ReadError, Readings,
    caption::{Figure, side, stated_x, with_turns},
    text::{Line, lines},
};
use crate::{Board, Cell, Color, Size, diagram::Letters};

const FLOOR: &str = "\\__/";

/// The lines of hexagons in the largest board.
const MAX_LINES: usize = 3 * Size::MAX as usize;

/// The inside of each hexagon on a line, and whether it is in the first column.
fn hexagons(line: &str) -> impl Iterator<Item = (&str, bool)> {
    line.match_indices('/').filter_map(|(at, _)| {
        let rest = &line[at + 1..];
        let (end, _) = rest.char_indices().take(3).find(|&(_, c)| c == '\\')?;
        // Any other column has its neighbour's floor to the left.
        Some((&rest[..end], !line[..at].ends_with('_')))
    })
}

fn is_art(line: &str) -> bool {
    // Only a coordinate or a quotation mark may come before the drawing.
    let drawing =
        line.find(['/', '\\']).filter(|&at| line[..at].chars().filter(|c| c.is_alphabetic()).count() <= 2);
    drawing.is_some() && (line.contains(FLOOR) || hexagons(line).next().is_some())
}

pub(super) fn is_in(text: &str) -> bool {
    text.contains(FLOOR) && lines(text).any(|line| line.text.contains(FLOOR) && is_art(line.text))
}

pub(super) fn read(text: &str, options: Options) -> Readings<'_> {
    let x = stated_x(text, options);
    let mut lines = lines(text);
    let figures = iter::from_fn(move || {
        loop {
            let first = lines.find(|line| is_art(line.text))?;
            let mut rest = lines.by_ref().take_while(|line| is_art(line.text));
            let drawing: Vec<_> = iter::once(first).chain(rest.by_ref().take(MAX_LINES)).collect();
            if drawing.len() > MAX_LINES {
                rest.for_each(drop);
                return Some(Err(Problem::HugeFigure.at(first.number)));
            }
            if drawing.iter().any(|line| line.text.contains(FLOOR)) {
                return Some(read_figure(&drawing, x));
            }
        }
    });
    with_turns(text, figures)
}

fn read_figure(drawing: &[Line<'_>], stated: Option<(Color, Clue)>) -> Result<Figure, ReadError> {
    let (first_line, last_line) = (drawing[0].number, drawing[drawing.len() - 1].number);
    let all = drawing.iter().flat_map(|line| hexagons(line.text));
    let rows = all.filter(|&(_, in_first_column)| in_first_column).count();
    // The drawing has 2 * rows + columns lines, less the top of a1.
    let columns = (drawing.len() + 1).saturating_sub(2 * rows);
    if rows == 0 || columns == 0 {
        return Err(Problem::BrokenArt.at(last_line));
    }
    let size = Size::new(columns, rows).map_err(|error| Problem::from(error).at(first_line))?;
    let mut figure = Figure { has_crosses: true, ..Figure::new(Board::new(size), first_line, last_line) };
    // The art is Parlor's own, so only an X that is not White needs saying.
    if let Some((Color::Black, clue)) = stated {
        figure.x = Color::Black;
        figure.assumptions.push(Assumption::XIs(figure.x, clue));
    }
    for (k, line) in drawing.iter().enumerate() {
        let mut insides = hexagons(line.text);
        for column in (k % 2..columns.min(k + 1)).step_by(2).filter(|column| (k - column) / 2 < rows) {
            let (inside, _) = insides.next().ok_or_else(|| Problem::BrokenArt.at(line.number))?;
            // Beside its stone a cell may hold a mark or a number.
            if let Some(letter) = inside.chars().find(|c| c.is_alphabetic()) {
                let (letters, color) =
                    Letters::identify(letter).ok_or_else(|| Problem::NotAStone(letter).at(line.number))?;
                let cell = Cell::new(column as u8, ((k - column) / 2) as u8);
                figure.board.set(cell, Some(side(letters, color, figure.x)));
            }
        }
        if insides.next().is_some() {
            return Err(Problem::BrokenArt.at(line.number));
        }
    }
    Ok(figure)
}
