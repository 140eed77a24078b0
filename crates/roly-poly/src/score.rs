//! Points, and how the bottom row shows them.

use crate::{COLUMNS, Dot, Frame, ROWS, Role};

/// The rounds that each side has won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Catches.
    pub predator: u32,
    /// Escapes.
    pub prey: u32,
}

impl Score {
    /// One side's points.
    pub const fn of(self, role: Role) -> u32 {
        match role {
            Role::Predator => self.predator,
            Role::Prey => self.prey,
        }
    }

    pub(crate) fn award(&mut self, winner: Role) {
        let points = match winner {
            Role::Predator => &mut self.predator,
            Role::Prey => &mut self.prey,
        };
        *points = points.saturating_add(1);
    }

    /// A bar from the centre of the bottom row: to the right if `winner` leads, to the left if not.
    pub(crate) fn draw(self, winner: Role, frame: &mut Frame) {
        let (own, other) = (self.of(winner), self.of(winner.opponent()));
        let length = match own.abs_diff(other) {
            0 => 0,
            1 | 2 => 1,
            _ => 2,
        };
        let left = if own > other { COLUMNS / 2 } else { COLUMNS / 2 - length };
        for column in left..left + length + 1 {
            frame.light(Dot { column, row: ROWS - 1 });
        }
    }
}

/// How the game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The points so far.
    pub score: Score,
    /// In the pause, who won the round before it. `None` while a round is being played.
    pub winner: Option<Role>,
}

impl Standing {
    /// The number of the round being played, or just ended, counted from 1.
    pub fn round(self) -> u32 {
        self.score.predator.saturating_add(self.score.prey).saturating_add(self.winner.is_none().into())
    }
}
