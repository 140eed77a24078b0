//! Playing strength, set by effort and sampling so that it is the same on every machine.

use std::{fmt, str::FromStr};

/// A strength from 1, for a child's first game, to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// A level outside 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a whole number from 1 (weakest) to 10 (strongest)")]
#[non_exhaustive]
pub struct LevelError;

/// How a level picks its move.
#[derive(Clone, Copy)]
pub(crate) enum Style {
    /// Draws from the policy without looking ahead. A higher temperature draws worse moves. With the
    /// chance `oversight`, it moves as if the opponent's last stone were not there, as beginners do.
    Policy { temperature: f32, oversight: f64 },
    /// Searches among a sample of the likely moves.
    Gumbel { visits: u64 },
    /// Plays the best move of a full search.
    Search { visits: u64 },
}

const STYLES: [Style; 10] = [
    Style::Policy { temperature: 2.9, oversight: 0.6 },
    Style::Policy { temperature: 2.3, oversight: 0.3 },
    Style::Policy { temperature: 1.6, oversight: 0.1 },
    Style::Policy { temperature: 1.2, oversight: 0.0 },
    Style::Policy { temperature: 0.3, oversight: 0.0 },
    Style::Gumbel { visits: 16 },
    Style::Search { visits: 60 },
    Style::Search { visits: 300 },
    Style::Search { visits: 2_000 },
    Style::Search { visits: 10_000 },
];

impl Level {
    /// # Errors
    /// If the number is not from 1 to 10.
    pub fn new(number: u8) -> Result<Self, LevelError> {
        (1..=STYLES.len()).contains(&number.into()).then_some(Self(number)).ok_or(LevelError)
    }

    /// The level's number.
    pub fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn style(self) -> Style {
        STYLES[usize::from(self.0) - 1]
    }
}

/// Level 3, which a newcomer can beat after a few games.
impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::new(text.trim().parse().map_err(|_| LevelError)?)
    }
}
