//! The 5x7 display.

use core::fmt::{self, Write};

use crate::Tilt;

/// The display's width in dots.
pub const COLUMNS: u8 = 5;
/// The display's height in dots.
pub const ROWS: u8 = 7;

/// One LED, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dot {
    /// From the left.
    pub column: u8,
    /// From the top.
    pub row: u8,
}

impl Dot {
    /// Every dot of the display, in reading order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| Self { column, row }))
    }

    /// The full tilt that leads to `other`.
    pub(crate) fn toward(self, other: Self) -> Tilt {
        Tilt::full(other.column.cmp(&self.column) as i16, self.row.cmp(&other.row) as i16)
    }

    /// Steps to `other` for a figure that moves along both axes at once.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }
}

/// Which dots are lit. It prints as seven lines of `#` and `.`.
///
/// ```
/// use parlor_roly_poly::{Dot, Frame};
///
/// let mut frame = Frame::default();
/// frame.light(Dot { column: 3, row: 1 });
/// assert_eq!(frame.to_string().lines().nth(1), Some("...#."));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// A byte a column, with the top row in bit 0.
    columns: [u8; COLUMNS as usize],
}

impl Frame {
    /// Lights a dot. One off the display lights nothing.
    pub fn light(&mut self, dot: Dot) {
        if dot.column < COLUMNS && dot.row < ROWS {
            self.columns[usize::from(dot.column)] |= 1 << dot.row;
        }
    }

    /// Whether a dot is lit.
    pub fn is_lit(&self, dot: Dot) -> bool {
        dot.column < COLUMNS && dot.row < ROWS && self.columns[usize::from(dot.column)] & (1 << dot.row) != 0
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for dot in Dot::all() {
            out.write_char(if self.is_lit(dot) { '#' } else { '.' })?;
            if dot.column == COLUMNS - 1 {
                out.write_char('\n')?;
            }
        }
        Ok(())
    }
}
