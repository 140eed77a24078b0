//! How firmly a search of the opening keeps to the network's first opinion.
//!
//! Early in a game, the values of sensible moves differ by less than the network's error in them, and a short
//! search does not get far enough to lessen that error. It would choose by noise. So a move pays for being
//! unlikely, as in the KL-regularised search of Jacob and others (arXiv 2112.07544), and a position's own value
//! keeps a share of its score.

use parlor_hex::Size;

/// The utility that one logit of the policy is worth on an empty board.
const LOGIT_WORTH: f32 = 0.2;
/// The share of its score that a position's own value keeps there.
const OWN_SHARE: f32 = 0.5;
/// The visits that it counts as at least, also after the opening.
const OWN_VISITS: f32 = 1.9;
/// The opening is over when this share of the board is filled, or [`LONGEST_OPENING`] stones are on it.
const OPENING_SHARE: f32 = 0.15;
const LONGEST_OPENING: f32 = 32.0;
/// The anchor gives way with the root of the visits, from about this many on, so that a long search can
/// overrule any opinion.
const YIELDING_VISITS: f32 = 2000.0;

/// 1 on an empty board, falling to 0 at the end of the opening.
pub fn earliness(size: Size, stones: usize) -> f32 {
    let length = (OPENING_SHARE * size.area() as f32).min(LONGEST_OPENING);
    (1.0 - stones as f32 / length).max(0.0)
}

/// A position's anchor, with a firmness from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Anchor(f32);

impl Anchor {
    /// It is looser in a one-sided position, whose moves' values lie closer together.
    pub fn new(earliness: f32, value: f32) -> Self {
        Self(earliness * (1.0 - 0.5 * value * value))
    }

    fn firmness(self, visits: u32) -> f32 {
        self.0 / (1.0 + visits as f32 / YIELDING_VISITS).sqrt()
    }

    /// The utility that one logit of the policy is worth after so many visits.
    pub fn logit_worth(self, visits: u32) -> f32 {
        LOGIT_WORTH * self.firmness(visits)
    }

    /// The weight of the position's own value, beside its moves' `weight`.
    pub fn own_weight(self, visits: u32, weight: f32) -> f32 {
        let share = OWN_SHARE * self.firmness(visits);
        (weight * share / (1.0 - share)).max(OWN_VISITS)
    }
}
