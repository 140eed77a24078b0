use std::{fmt, str::FromStr};

use crate::{Cell, ParseCellError};

/// What a side does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a stone on an empty cell.
    Place(Cell),
    /// Takes over the opening stone: it is mirrored and changes colour.
    SwapPieces,
    /// Takes over the opening stone: the board stays, and the players trade colours.
    SwapSides,
    /// Does nothing.
    Pass,
    /// Gives the game up.
    Resign,
    /// Loses by a ruling, such as on time.
    Forfeit,
}

impl Move {
    const WORDS: [(&str, Self); 6] = [
        ("swap-pieces", Self::SwapPieces),
        ("swap", Self::SwapPieces),
        ("swap-sides", Self::SwapSides),
        ("pass", Self::Pass),
        ("resign", Self::Resign),
        ("forfeit", Self::Forfeit),
    ];
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Place(cell) = self {
            return cell.fmt(f);
        }
        let word = Self::WORDS.iter().find(|(_, action)| action == self);
        f.pad(word.ok_or(fmt::Error)?.0)
    }
}

/// Reads a cell or a move's name, in any case. A bare `swap` is `swap-pieces`.
impl FromStr for Move {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
            Some(&(_, action)) => Ok(action),
            None => text.parse().map(Self::Place),
        }
    }
}
