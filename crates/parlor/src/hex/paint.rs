//! The colours of a drawn board, for printing and for the full screen.

use crossterm::style::{Color as Ink, Stylize};
use parlor_hex::{
    Board, Color,
    diagram::{Drawing, Part},
};

use crate::screen::has_color;

/// Red and blue, as on most Hex boards. Black and white would each vanish on some terminal.
pub fn side_ink(color: Color) -> u8 {
    match color {
        Color::Black => 9,
        Color::White => 12,
    }
}

/// The side whose edge or stone a part of a drawing is.
pub fn owner(part: Part, board: &Board) -> Option<Color> {
    match part {
        Part::Edge(color) => Some(color),
        Part::Cell(cell) => board.get(cell),
        _ => None,
    }
}

/// The drawing for standard output, in colour if that takes it.
pub fn printed(drawing: &Drawing, board: &Board) -> String {
    if !has_color() {
        return drawing.to_string();
    }
    let mut text = String::new();
    for line in drawing.lines() {
        for run in line.chunk_by(|a, b| owner(a.part, board) == owner(b.part, board)) {
            let symbols: String = run.iter().map(|glyph| glyph.symbol).collect();
            text += &match owner(run[0].part, board) {
                Some(color) => symbols.with(Ink::AnsiValue(side_ink(color))).bold().to_string(),
                None => symbols,
            };
        }
        text.push('\n');
    }
    text
}
