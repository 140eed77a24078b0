use std::{fmt, str::FromStr};

/// A cell, counted from 0 at the top left. Cells sort by column, then row.
///
/// ```
/// let cell: parlor_hex::Cell = "c10".parse()?;
/// assert_eq!((cell.column(), cell.row()), (2, 9));
/// # Ok::<(), parlor_hex::ParseCellError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    column: u8,
    row: u8,
}

/// Text that names no cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a cell; write a column letter and a row number, like c3")]
pub struct ParseCellError(String);

impl Cell {
    /// The cell in that column and row.
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }

    /// The column: 0 for `a`.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row: 0 for row `1`.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The mirror image in the long diagonal: column and row exchanged.
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self::new(self.row, self.column)
    }

    /// The column's letters: `a` to `z`, then `aa`, `ab` and so on.
    pub fn column_letters(self) -> String {
        let first = (self.column / 26).checked_sub(1);
        let letters = first.into_iter().chain([self.column % 26]);
        letters.map(|n| char::from(b'a' + n)).collect()
    }

    fn from_name(name: &str) -> Option<Self> {
        let digits = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &name[..name.len() - digits.len()];
        if letters.len() > 2 || digits.starts_with('+') {
            return None;
        }
        let value = |letter: u8| u16::from(letter.to_ascii_lowercase() - b'a' + 1);
        let column = letters.bytes().fold(0, |n, letter| n * 26 + value(letter));
        let from_one = |n: u16| u8::try_from(n.checked_sub(1)?).ok();
        Some(Self::new(from_one(column)?, from_one(digits.parse().ok()?)?))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.column_letters(), u16::from(self.row) + 1))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_name(text).ok_or_else(|| ParseCellError(text.chars().take(20).collect()))
    }
}
