//! What the solver's network, the guide, makes of a position.
//!
//! It has the shape of the playing network, but is trained on proofs. Its policy is the move of the
//! proof for a winner, and each move's share of the work for a loser. Its value is how near a proof
//! is: high for a quick win, low for a quick loss, and 0 for a position that is out of reach.

use super::node::{Numbers, Try};
use crate::cell_set::CellSet;

/// The logarithm of the work that counts as out of reach.
const HORIZON: f32 = 9.0;
/// The value logit for each factor of e by which a proof is nearer than that.
const LOGIT_A_STEP: f32 = 1.0 / 3.0;
/// The power to which the predicted work is raised. Taken in full, its errors would steer the search.
const TRUST: f32 = 0.25;
/// The powers of how much less likely a move is than the first, by which its win is taken to be
/// harder: before it has been looked at, and after.
const FIRST_DOUBT: f32 = 0.7;
const LASTING_DOUBT: f32 = 0.15;

/// The value logit that the guide should give a position that took `work` to prove.
pub(super) fn lesson(mover_wins: bool, work: u32) -> f32 {
    let nearness = (HORIZON - libm::logf(work.max(1) as f32)).max(0.0) * LOGIT_A_STEP;
    if mover_wins { nearness } else { -nearness }
}

/// The work that a value logit predicts.
pub(super) fn expected(value: f32) -> Numbers {
    let work =
        |nearness: f32| libm::expf(TRUST * (HORIZON - nearness / LOGIT_A_STEP).clamp(0.0, 2.0 * HORIZON));
    Numbers { win: work(value), loss: work(-value) }
}

/// The moves in the order of their `logit`, each with its share of the estimates for the `whole` position.
pub(super) fn rank<const W: usize>(
    moves: CellSet<W>,
    logit: impl Fn(usize) -> f32,
    whole: Numbers,
) -> Vec<Try> {
    let top = moves.into_iter().map(&logit).fold(f32::MIN, f32::max);
    let behind = |cell: usize| (top - logit(cell)).min(20.0);
    let total: f32 = moves.into_iter().map(|cell| libm::expf(-behind(cell))).sum();
    let estimate = |cell: usize| {
        let win = whole.win * libm::expf(FIRST_DOUBT * behind(cell));
        let loss = 1.0 + whole.loss * libm::expf(-behind(cell)) / total;
        Try {
            cell: cell as u16,
            doubt: libm::expf(LASTING_DOUBT * behind(cell)),
            numbers: Numbers { win, loss },
        }
    };
    let mut tries: Vec<Try> = moves.into_iter().map(estimate).collect();
    tries.sort_by(|a, b| a.numbers.win.total_cmp(&b.numbers.win));
    tries
}
