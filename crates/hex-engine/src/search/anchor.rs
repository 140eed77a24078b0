//! How firmly a search of the opening keeps to the network's first value.
//!
//! Early in a game, a short search does not get far enough to lessen the network's error, and the positions that it
//! reaches are judged no better than the one that it starts from. So a position's own value keeps a share of its score.
//! The moves are not held to the policy as well, since that loses games.

use parlor_hex::Size;

/// The share of its score that a position's own value keeps on an empty board.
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

    /// The weight of the position's own value, beside its moves' `weight`.
    pub fn own_weight(self, visits: u32, weight: f32) -> f32 {
        let firmness = self.0 / (1.0 + visits as f32 / YIELDING_VISITS).sqrt();
        let share = OWN_SHARE * firmness;
        (weight * share / (1.0 - share)).max(OWN_VISITS)
    }
}
