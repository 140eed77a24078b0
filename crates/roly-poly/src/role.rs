//! The two sides.

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The blinking 2x2 square, which scores by covering the prey.
    Predator,
    /// The steady dot, which scores by lasting the round.
    Prey,
}

impl Role {
    /// Both sides. `role as usize` is the index in this list.
    pub const ALL: [Self; 2] = [Self::Predator, Self::Prey];

    /// The other side.
    pub const fn opponent(self) -> Self {
        match self {
            Self::Predator => Self::Prey,
            Self::Prey => Self::Predator,
        }
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Predator => "predator",
            Self::Prey => "prey",
        }
    }

    /// The least time between two steps along one axis, in milliseconds.
    pub(crate) const fn step_ms(self) -> u16 {
        const PREY: u16 = 125;
        match self {
            Self::Predator => 2 * PREY,
            Self::Prey => PREY,
        }
    }

    /// The side of the figure's square, in dots.
    pub const fn size(self) -> u8 {
        match self {
            Self::Predator => 2,
            Self::Prey => 1,
        }
    }
}
