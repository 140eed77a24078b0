//! Points, which are the cells and the winner's two edges, and sets of them.

use std::{
    array, iter,
    ops::{BitAnd, BitOr, Sub},
};

use parlor_hex::Cell;

/// The most columns, and the most rows.
pub const MAX_SIDE: u8 = 19;
const SIDE: u16 = MAX_SIDE as u16;
const WORDS: usize = Point::COUNT.div_ceil(64);

/// A cell, numbered `19 * row + column` whatever the board's size, or an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    pub(crate) const COUNT: usize = (SIDE * SIDE) as usize + 2;
    /// `S`, the top or left edge, and `T`, the bottom or right one.
    pub const EDGES: [Self; 2] = [Self(SIDE * SIDE), Self(SIDE * SIDE + 1)];

    /// The point of a cell, which must lie within 19x19.
    pub fn of(cell: Cell) -> Self {
        assert!(cell.column().max(cell.row()) < MAX_SIDE);
        Self(SIDE * u16::from(cell.row()) + u16::from(cell.column()))
    }

    /// Its cell, unless it is an edge.
    pub fn cell(self) -> Option<Cell> {
        (self.0 < SIDE * SIDE).then(|| Cell::new((self.0 % SIDE) as u8, (self.0 / SIDE) as u8))
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of points, one bit each. `&` is the intersection, `|` the union and `-` the difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Set([u64; WORDS]);

impl Set {
    /// The set of no point.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set with one more point.
    #[must_use]
    pub fn with(mut self, point: Point) -> Self {
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
        self
    }

    /// The set less one point.
    #[must_use]
    pub fn without(self, point: Point) -> Self {
        self - Self::EMPTY.with(point)
    }

    /// Whether the point is in it.
    pub fn contains(self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    /// Whether it is a subset of `other`.
    pub fn is_within(self, other: Self) -> bool {
        self - other == Self::EMPTY
    }

    /// Its points: the cells row by row, then the edges.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..).step_by(64).zip(self.0).flat_map(|(first, word)| {
            iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(move |rest| Point(first + rest.trailing_zeros() as u16))
        })
    }
}

impl FromIterator<Point> for Set {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for Set {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Sub for Set {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}
