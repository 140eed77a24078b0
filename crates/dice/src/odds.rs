//! The three outcomes of a duel.

use dashu_int::UBig;
use dashu_ratio::{RBig, Relaxed};

use crate::{Chance, Error, Ties};

/// The chances of the first side, which add up to one.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Odds {
    /// It comes out ahead.
    pub win: Chance,
    /// The sides come out level.
    pub tie: Chance,
    /// It comes out behind.
    pub lose: Chance,
}

impl Odds {
    /// The odds of outcomes that happen in so many equally likely ways.
    pub(crate) fn from_ways(win: UBig, tie: UBig, lose: UBig) -> Self {
        let total = &win + &tie + &lose;
        let [win, tie, lose] = [win, tie, lose].map(|ways| Chance::new(ways, total.clone()));
        Self { win, tie, lose }
    }

    pub(crate) fn always_tied() -> Self {
        Self::from_ways(UBig::ZERO, UBig::ONE, UBig::ZERO)
    }

    /// The chances of the other side.
    pub fn reversed(self) -> Self {
        Self { win: self.lose, tie: self.tie, lose: self.win }
    }

    /// What a bet of one on the first side gains on average. It is not reduced, which would cost the most.
    pub(crate) fn edge(&self) -> Relaxed {
        self.win.0.as_relaxed() - self.lose.0.as_relaxed()
    }

    /// The length of the longest denominator.
    pub(crate) fn bits(&self) -> f64 {
        self.win.bits().max(self.tie.bits()).max(self.lose.bits())
    }

    pub(crate) fn under(&self, ties: Ties) -> Result<Self, Error> {
        let win = match ties {
            Ties::Keep => return Ok(self.clone()),
            Ties::Reroll if self.tie.0.is_one() => return Err(Error::AlwaysTied),
            Ties::Reroll => &self.win.0 / (RBig::ONE - &self.tie.0),
            Ties::Split => &self.win.0 + &self.tie.0 / RBig::from(2u8),
        };
        Ok(Self { lose: Chance(RBig::ONE - &win), tie: Chance(RBig::ZERO), win: Chance(win) })
    }
}
