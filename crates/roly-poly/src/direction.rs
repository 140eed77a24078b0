//! The two kinds of input: a step in a direction, and a steady tilt.

/// A direction on the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Toward row 0.
    Up,
    /// Toward the score's row.
    Down,
    /// Toward column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four. `direction as usize` is the index in this list.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The axis, and the sign that a [`Tilt`] this way has.
    pub(crate) const fn axis_and_sign(self) -> (Axis, i8) {
        match self {
            Self::Up => (Axis::Vertical, 1),
            Self::Down => (Axis::Vertical, -1),
            Self::Left => (Axis::Horizontal, -1),
            Self::Right => (Axis::Horizontal, 1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Horizontal,
    Vertical,
}

impl Axis {
    pub const ALL: [Self; 2] = [Self::Horizontal, Self::Vertical];

    pub const fn direction(self, positive: bool) -> Direction {
        match (self, positive) {
            (Self::Horizontal, true) => Direction::Right,
            (Self::Horizontal, false) => Direction::Left,
            (Self::Vertical, true) => Direction::Up,
            (Self::Vertical, false) => Direction::Down,
        }
    }
}

/// A steady pull on a figure, in 1,024ths of gravity. A held key is a full tilt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tilt {
    /// Positive pulls right, negative left.
    pub right: i16,
    /// Positive pulls up, negative down.
    pub up: i16,
}

impl Tilt {
    /// No pull.
    pub const LEVEL: Self = Self { right: 0, up: 0 };
    /// Less than this moves nothing: 0.15 g, about 9 degrees.
    pub(crate) const DEAD_ZONE: i16 = 154;
    /// This gives the top speed: 0.5 g, 30 degrees.
    pub const FULL: i16 = 512;

    /// A full tilt along each axis whose argument is not zero, with that argument's sign.
    pub(crate) const fn full(right: i16, up: i16) -> Self {
        Self { right: right.signum() * Self::FULL, up: up.signum() * Self::FULL }
    }
}
