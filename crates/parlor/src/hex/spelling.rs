//! Cells, moves and results as every command and page writes them.

use std::fmt::Display;

pub use parlor_app::names;
use parlor_hex::Color;

/// A list for text: `a1 b2 swap-pieces`.
pub fn spaced(things: impl IntoIterator<Item = impl Display>) -> String {
    names(things).join(" ")
}

/// A win as SGF and HTP give it.
pub fn score(winner: Color) -> &'static str {
    match winner {
        Color::Black => "B+",
        Color::White => "W+",
    }
}
