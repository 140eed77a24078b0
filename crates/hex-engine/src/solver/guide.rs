//! What the solver's network, the guide, makes of a position.
//!
//! It has the shape of the playing network, but is trained on proofs. Its policy is the move of the
//! proof for a winner, and each move's share of the work for a loser. Its value is how near a proof
//! is: high for a quick win, low for a quick loss, and 0 for a position that is out of reach.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::node::{LiveMove, ProofNumbers};
use crate::{cell_set::CellSet, grid::Stones};

/// The `ln(work)` that counts as out of reach. Work is the number of positions that a proof expands.
const HORIZON: f32 = 11.0;
/// `value logit = ±LOGIT_SCALE * max(0, HORIZON - ln(work))`, with + if the mover wins.
const LOGIT_SCALE: f32 = 1.0 / 3.0;
/// The `ln(work)` that the search assumes for a value of 0.
const EVEN_WORK: f32 = 9.8;
/// `proof number = (predicted work)^WORK_EXPONENT`. With 1, the guide's errors would steer the search.
const WORK_EXPONENT: f32 = 0.22;
/// Where `r = policy(first choice) / policy(move)`, a move's proof number starts as the position's
/// times `r^INITIAL_EXPONENT`. Once it is expanded, it is the child's disproof number times `r^PENALTY_EXPONENT`.
const INITIAL_EXPONENT: f32 = 0.63;
const PENALTY_EXPONENT: f32 = 0.3;
/// The first of these for a mover that is behind, whose defences are best taken in the guide's order.
const LOSERS_EXPONENT: f32 = 0.95;
/// A move's disproof number starts as `LEAST_DISPROOF + policy(move)^SHARE_EXPONENT * the position's`.
const LEAST_DISPROOF: f32 = 1.5;
const SHARE_EXPONENT: f32 = 0.3;

/// The slots of a [`Recall`].
const RECALLED: usize = 256;

/// What the guide has said of a position.
#[derive(Clone)]
pub(super) struct Estimate {
    pub value: f32,
    /// The logit of each cell.
    pub policy: Box<[f32]>,
}

impl Estimate {
    /// The likeliest of the `moves`, alone in a set; or none if there are none.
    pub fn favourite<const W: usize>(&self, moves: CellSet<W>) -> CellSet<W> {
        moves.into_iter().max_by(|&a, &b| self.policy[a].total_cmp(&self.policy[b])).into_iter().collect()
    }

    pub fn rank<const W: usize>(&self, moves: CellSet<W>) -> Vec<LiveMove> {
        rank(moves, |cell| self.policy[cell], expected(self.value))
    }
}

/// The guide's latest estimates. The history asks for one again when its position is won, which is mostly soon.
pub(super) struct Recall<const W: usize>(Vec<Option<(Stones<W>, Estimate)>>);

impl<const W: usize> Recall<W> {
    pub fn new() -> Self {
        Self(vec![None; RECALLED])
    }

    pub fn bytes(area: usize) -> usize {
        RECALLED * (size_of::<(Stones<W>, Estimate)>() + area * size_of::<f32>())
    }

    pub fn get_or(&mut self, stones: &Stones<W>, ask: impl FnOnce() -> Estimate) -> Estimate {
        let slot = &mut self.0[FxBuildHasher.hash_one(stones) as usize % RECALLED];
        slot.take_if(|(held, _)| held != stones);
        slot.get_or_insert_with(|| (*stones, ask())).1.clone()
    }
}

/// The value logit that the guide should give a position that took `work` to prove.
pub(super) fn value_target(mover_wins: bool, work: u32) -> f32 {
    let nearness = (HORIZON - libm::logf(work.max(1) as f32)).max(0.0) * LOGIT_SCALE;
    if mover_wins { nearness } else { -nearness }
}

/// The proof and disproof numbers that a value logit predicts.
fn expected(value: f32) -> ProofNumbers {
    let work = |nearness: f32| {
        libm::expf(WORK_EXPONENT * (EVEN_WORK - nearness / LOGIT_SCALE).clamp(0.0, 2.0 * EVEN_WORK))
    };
    ProofNumbers { proof: work(value), disproof: work(-value) }
}

/// The moves in the order of their `logit`, with initial numbers from those of the `whole` position.
pub(super) fn rank<const W: usize>(
    moves: CellSet<W>,
    logit: impl Fn(usize) -> f32,
    whole: ProofNumbers,
) -> Vec<LiveMove> {
    let top = moves.into_iter().map(&logit).fold(f32::MIN, f32::max);
    let log_ratio = |cell: usize| (top - logit(cell)).min(20.0);
    let log_total = libm::logf(moves.into_iter().map(|cell| libm::expf(-log_ratio(cell))).sum());
    let exponent = if whole.is_ahead() { INITIAL_EXPONENT } else { LOSERS_EXPONENT };
    let estimate = |cell: usize| {
        let proof = whole.proof * libm::expf(exponent * log_ratio(cell));
        let disproof =
            LEAST_DISPROOF + whole.disproof * libm::expf(-SHARE_EXPONENT * (log_ratio(cell) + log_total));
        LiveMove {
            cell: cell as u16,
            penalty: libm::expf(PENALTY_EXPONENT * log_ratio(cell)),
            numbers: ProofNumbers { proof, disproof },
            work: 0,
            discount: 1.0,
        }
    };
    let mut live: Vec<LiveMove> = moves.into_iter().map(estimate).collect();
    live.sort_by(|a, b| a.numbers.proof.total_cmp(&b.numbers.proof));
    live
}
