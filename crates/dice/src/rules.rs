//! What is played, and what it means to beat a die.

use std::fmt;

use dashu_ratio::Relaxed;
use serde::Serialize;

use crate::{
    Error, Odds, Pool,
    error::check_range,
    wording::{counted, grouped},
};

/// What happens to a tied throw.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ties {
    /// It counts as a throw and scores for nobody.
    #[default]
    Keep,
    /// It is thrown again and does not count.
    Reroll,
    /// A coin decides it.
    Split,
}

/// When a match ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Length {
    /// After this many throws. The side that won more of them wins, and a level score is a tie.
    Throws(u32),
    /// When one side has won this many throws.
    FirstTo(u32),
}

impl Length {
    pub(crate) fn number(self) -> u32 {
        let (Self::Throws(number) | Self::FirstTo(number)) = self;
        number
    }

    pub(crate) fn with(self, number: u32) -> Self {
        match self {
            Self::Throws(_) => Self::Throws(number),
            Self::FirstTo(_) => Self::FirstTo(number),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Throws(1) => write!(f, "one throw"),
            Self::Throws(throws) => write!(f, "a match of {} throws", grouped(throws)),
            Self::FirstTo(wins) => write!(f, "a match to {}", counted(wins, "win", "wins")),
        }
    }
}

/// How two sides play. The default is one throw of one die each, with ties kept.
///
/// ```
/// use parlor_dice::{Length, Rules, Ties};
/// let rules = Rules::each(2).playing(Length::FirstTo(3)).with_ties(Ties::Reroll);
/// assert_eq!(rules.to_string(), "2 dice each, a match to 3 wins, tied throws rerolled");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rules {
    /// How many copies of its die or pool each side throws and adds up.
    #[serde(rename = "dice_each")]
    pub dice: u32,
    /// When the match ends.
    #[serde(flatten)]
    pub length: Length,
    /// What happens to a tied throw.
    pub ties: Ties,
}

impl Default for Rules {
    fn default() -> Self {
        Self::each(1)
    }
}

impl Rules {
    /// One throw of so many dice each, with ties kept.
    pub fn each(dice: u32) -> Self {
        Self { dice, length: Length::Throws(1), ties: Ties::Keep }
    }

    /// These rules with another length of match.
    pub fn playing(self, length: Length) -> Self {
        Self { length, ..self }
    }

    /// These rules with another rule for ties.
    pub fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        check_range("the number of dice", self.dice, 1..=Pool::MAX_COUNT)?;
        check_range("the length of a match", self.length.number(), 1..=1_000_000_000)
    }

    /// The rules in words, apart from the number of dice.
    pub fn contest(self) -> String {
        let ties = match self.ties {
            Ties::Keep if self.length == Length::Throws(1) => "ties kept",
            Ties::Keep => "tied throws score for nobody",
            Ties::Reroll => "tied throws rerolled",
            Ties::Split => "tied throws split by a coin",
        };
        format!("{}, {ties}", self.length)
    }

    /// The match of a fixed number of throws that has the same odds.
    ///
    /// Whoever is first to N also wins most of 2N − 1 decisive throws, if they play on.
    pub(crate) fn as_throws(self) -> (u32, Ties) {
        match (self.length, self.ties) {
            (Length::Throws(throws), ties) => (throws, ties),
            (Length::FirstTo(wins), Ties::Keep) => (2 * wins - 1, Ties::Reroll),
            (Length::FirstTo(wins), ties) => (2 * wins - 1, ties),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} each, {}", counted(self.dice, "die", "dice"), self.contest())
    }
}

/// What it takes for one die to beat another. The two differ only when there can be a tie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Beats {
    /// It wins more often than it loses.
    More,
    /// It wins more than half the time.
    Half,
}

impl Beats {
    /// Whether the first side beats the second.
    pub fn holds(self, odds: &Odds) -> bool {
        self.margin(odds) > Relaxed::ZERO
    }

    /// How far the first side is above the bar, from −1 to 1.
    pub(crate) fn margin(self, odds: &Odds) -> Relaxed {
        match self {
            Self::More => odds.edge(),
            Self::Half => odds.win.0.as_relaxed() * Relaxed::from(2u8) - Relaxed::ONE,
        }
    }
}

impl fmt::Display for Beats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::More => "wins more often than it loses",
            Self::Half => "wins more than half the time",
        })
    }
}
