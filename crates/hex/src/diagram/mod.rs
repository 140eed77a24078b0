//! Pictures of a board: ASCII art, the letter grid and SVG.
//!
//! ```
//! use parlor_hex::{Board, Color, Size, diagram::Diagram};
//!
//! let mut board = Board::new(Size::new(2, 1)?);
//! board.set("a1".parse()?, Some(Color::White));
//! let art = Diagram::new(&board).label("b1".parse()?, "57").art().to_string();
//! assert!(art.contains(r"/X \__") && art.contains(r"\__/57\"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod drawing;
mod grid;
mod letters;
mod svg;

use std::collections::HashMap;

pub use art::empty_art;
pub use drawing::{Drawing, Glyph, Part};
pub use letters::Letters;
pub use svg::Svg;

use crate::{Board, Cell};

/// A board with labels on some cells, ready to be drawn in text.
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    board: &'a Board,
    labels: HashMap<Cell, String>,
}

impl<'a> Diagram<'a> {
    /// The stones alone.
    pub fn new(board: &'a Board) -> Self {
        Self { board, labels: HashMap::new() }
    }

    /// Labels a cell, in place of any earlier label. A cell has room for two ASCII characters, of
    /// which a stone takes one.
    #[must_use]
    pub fn label(mut self, cell: Cell, text: &str) -> Self {
        self.labels.insert(cell, text.chars().filter(|c| matches!(c, ' '..='~')).take(2).collect());
        self
    }

    /// Marks the stones of the winning chain, if there is one, with `*`.
    #[must_use]
    pub fn mark_winning_chain(self) -> Self {
        self.board.winning_chain().into_iter().fold(self, |diagram, cell| diagram.label(cell, "*"))
    }

    /// The two characters of a cell.
    fn inside(&self, cell: Cell, letters: Letters, empty: &str) -> String {
        let label = self.labels.get(&cell).map(String::as_str);
        match self.board.get(cell) {
            Some(color) => format!("{}{:1.1}", letters.letter(color), label.unwrap_or("")),
            None => format!("{:2}", label.unwrap_or(empty)),
        }
    }
}
