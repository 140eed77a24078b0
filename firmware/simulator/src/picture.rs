//! What the eye sees on the matrix.

use std::fmt;

/// An LED as (column, row), counted from 0 at the top left.
pub type Dot = (u8, u8);

/// Where the two figures are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Figures {
    /// The top left of the 2x2 square.
    pub predator: Dot,
    /// The single dot.
    pub prey: Dot,
}

impl Figures {
    /// The predator's dots.
    pub fn square(self) -> [Dot; 4] {
        let (column, row) = self.predator;
        [(column, row), (column + 1, row), (column, row + 1), (column + 1, row + 1)]
    }
}

/// The dots that are lit, in reading order. It prints as rows of `#` and `.` with spaces between.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture(pub Vec<Dot>);

impl Picture {
    /// Every dot of the matrix, in reading order.
    pub fn all_dots() -> impl Iterator<Item = Dot> {
        (0..7).flat_map(|row| (0..5).map(move |column| (column, row)))
    }

    /// The figures, if the picture is a square, one more dot, and nothing else.
    pub fn figures(&self) -> Option<Figures> {
        self.0.iter().find_map(|&prey| {
            let others: Vec<_> = self.0.iter().copied().filter(|&dot| dot != prey).collect();
            let figures = Figures { predator: *others.first()?, prey };
            (others == figures.square()).then_some(figures)
        })
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::all_dots().try_for_each(|dot| {
            let space = if dot.0 == 0 && dot.1 > 0 { " " } else { "" };
            write!(out, "{space}{}", if self.0.contains(&dot) { '#' } else { '.' })
        })
    }
}
