use std::{fmt, str::FromStr};

use crate::{Cell, Color, ParseCellError};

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
    /// A word comes before any that it starts with.
    pub(crate) const WORDS: [(&str, Self); 6] = [
        ("swap-pieces", Self::SwapPieces),
        ("swap-sides", Self::SwapSides),
        ("swap", Self::SwapPieces),
        ("pass", Self::Pass),
        ("resign", Self::Resign),
        ("forfeit", Self::Forfeit),
    ];

    /// Whether the move gives the game up: a resignation or a forfeit.
    pub const fn concedes(self) -> bool {
        matches!(self, Self::Resign | Self::Forfeit)
    }

    /// Whose turn it is once `mover` has made this move on the turn of `turn`.
    pub(crate) const fn next_turn(self, mover: Color, turn: Color) -> Color {
        match self {
            Self::SwapSides => mover,
            // Giving up uses no turn, so that the final position can still be analysed.
            Self::Resign | Self::Forfeit => turn,
            Self::Place(_) | Self::SwapPieces | Self::Pass => mover.opponent(),
        }
    }

    /// The cell that gets a stone, if any.
    pub const fn cell(self) -> Option<Cell> {
        match self {
            Self::Place(cell) => Some(cell),
            _ => None,
        }
    }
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
