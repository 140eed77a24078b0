//! The two ways in which clients name a cell.
//!
//! KataHex as built from KataGomo lays the board on a Go board of twice the size, to show its slant. The
//! cell in column `c` and row `r`, both from 0, lies at `x = 2c + r + 1`, `y = 2r + 1` from the top left.
//! Its clients send `(x,y)`, and read Go's names: letters without `I`, and rows from the bottom.

use anyhow::{Context, Result};
use parlor_hex::{Cell, Move, Size};

const GO_LETTERS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Coordinates {
    /// A column letter and a row number, from a1 at the top left
    #[default]
    Standard,
    /// As KataGomo's KataHex, which analysis boards such as Hexata expect
    Doubled,
}

/// `x` and `y`.
fn doubled(cell: Cell) -> (usize, usize) {
    let (column, row) = (usize::from(cell.column()), usize::from(cell.row()));
    (2 * column + row + 1, 2 * row + 1)
}

impl Coordinates {
    /// A client that sends `(x,y)` can only mean the doubled ones.
    pub fn as_shown_by(self, words: &[&str]) -> Self {
        if words.iter().any(|word| word.starts_with('(')) { Self::Doubled } else { self }
    }

    pub fn name(self, action: Move, size: Size) -> String {
        let (Self::Doubled, Move::Place(cell)) = (self, action) else {
            return action.to_string();
        };
        let (x, y) = doubled(cell);
        let indices = (x / GO_LETTERS.len()).checked_sub(1).into_iter().chain([x % GO_LETTERS.len()]);
        let letters: String = indices.map(|index| char::from(GO_LETTERS[index])).collect();
        format!("{letters}{}", 2 * usize::from(size.rows()) + 1 - y)
    }

    pub fn read(self, word: &str, size: Size) -> Result<Move> {
        match word.parse() {
            standard if self == Self::Standard => Ok(standard?),
            Ok(action) if Move::cell(action).is_none() => Ok(action),
            _ => {
                let is_named = |&cell: &Cell| {
                    let (x, y) = doubled(cell);
                    word == format!("({x},{y})")
                        || word.eq_ignore_ascii_case(&self.name(Move::Place(cell), size))
                };
                let cell = size.cells().find(is_named).map(Move::Place);
                cell.with_context(|| {
                    format!("{word:.20} is no cell of the {size} board in doubled coordinates")
                })
            }
        }
    }
}
