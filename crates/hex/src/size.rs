use std::{fmt, str::FromStr};

use crate::{Cell, Color};

/// A board's columns and rows, each from 1 to [`Size::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    columns: u8,
    rows: u8,
}

/// A size that no board has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is 0 or too long.
    #[error("a board has 1 to {max} columns and rows, not {0}x{1}", max = Size::MAX)]
    OutOfRange(usize, usize),
    /// The text is neither one number nor two.
    #[error("{0:?} is not a board size; write 11, or columns and rows like 6x5")]
    Malformed(String),
}

impl Size {
    /// The most columns, and the most rows.
    pub const MAX: u8 = 63;

    /// The usual 11x11.
    pub const STANDARD: Self = Self { columns: 11, rows: 11 };

    /// A rectangle.
    ///
    /// # Errors
    /// If a side is 0 or above [`Size::MAX`].
    pub fn new(columns: usize, rows: usize) -> Result<Self, SizeError> {
        let side = |n| u8::try_from(n).ok().filter(|n| (1..=Self::MAX).contains(n));
        match (side(columns), side(rows)) {
            (Some(columns), Some(rows)) => Ok(Self { columns, rows }),
            _ => Err(SizeError::OutOfRange(columns, rows)),
        }
    }

    /// A board with as many columns as rows.
    ///
    /// # Errors
    /// As for [`Size::new`].
    pub fn square(side: usize) -> Result<Self, SizeError> {
        Self::new(side, side)
    }

    /// The number of columns.
    pub const fn columns(self) -> u8 {
        self.columns
    }

    /// The number of rows.
    pub const fn rows(self) -> u8 {
        self.rows
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// Columns and rows exchanged.
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self { columns: self.rows, rows: self.columns }
    }

    /// Whether the cell is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.column() < self.columns && cell.row() < self.rows
    }

    /// Where a cell of the board goes when the board is turned by 180°, which changes no game.
    pub const fn half_turn(self, cell: Cell) -> Cell {
        Cell::new(self.columns - 1 - cell.column(), self.rows - 1 - cell.row())
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Cell::new(column, row)))
    }

    /// The cells of the board that touch `cell`, clockwise from the right.
    pub fn neighbors(self, cell: Cell) -> impl Iterator<Item = Cell> {
        const STEPS: [(i8, i8); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
        STEPS.into_iter().filter_map(move |(right, down)| {
            let column = cell.column().checked_add_signed(right)?;
            let row = cell.row().checked_add_signed(down)?;
            Some(Cell::new(column, row)).filter(|&next| self.contains(next))
        })
    }

    /// Whether the cell lies on the first (top or left) and on the second edge of `color`.
    pub const fn on_edges(self, cell: Cell, color: Color) -> [bool; 2] {
        match color {
            Color::Black => [cell.row() == 0, cell.row() == self.rows - 1],
            Color::White => [cell.column() == 0, cell.column() == self.columns - 1],
        }
    }
}

/// Columns first: `6x5`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

/// Reads `11` or `6x5`.
impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (columns.trim().parse(), rows.trim().parse()) {
            (Ok(columns), Ok(rows)) => Self::new(columns, rows),
            _ => Err(SizeError::Malformed(text.chars().take(20).collect())),
        }
    }
}
