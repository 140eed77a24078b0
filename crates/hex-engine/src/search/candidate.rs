//! The moves of a position, as the network's policy rates them.

use crate::cell_set::CellSet;

/// The priors are the network's policy at this temperature, which is too narrow for a search as it is.
const POLICY_TEMPERATURE: f32 = 1.3;

/// A move and its prior, packed: most nodes are leaves that hold little else.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    cell: u16,
    /// The upper half of an `f32`.
    prior: u16,
}

impl Candidate {
    pub(super) fn new(cell: usize, prior: f32) -> Self {
        Self { cell: cell as u16, prior: (prior.to_bits() >> 16) as u16 }
    }

    pub fn cell(self) -> usize {
        self.cell.into()
    }

    pub fn prior(self) -> f32 {
        f32::from_bits(u32::from(self.prior) << 16)
    }

    /// The network's own logit, but for a constant.
    pub fn logit(self) -> f32 {
        POLICY_TEMPERATURE * libm::logf(self.prior())
    }
}

/// The softmax of the moves' logits, least likely first.
pub(super) fn candidates(moves: CellSet, logits: &[f32]) -> Vec<Candidate> {
    let top = moves.into_iter().map(|cell| logits[cell]).fold(f32::MIN, f32::max);
    let weights: Vec<f32> = moves
        .into_iter()
        .map(|cell| libm::expf((logits[cell] - top).max(-30.0) / POLICY_TEMPERATURE))
        .collect();
    let total: f32 = weights.iter().sum();
    let mut candidates = Vec::with_capacity(weights.len());
    candidates
        .extend(moves.into_iter().zip(weights).map(|(cell, weight)| Candidate::new(cell, weight / total)));
    candidates.sort_unstable_by_key(|candidate| u32::from(candidate.prior) << 16 | u32::from(candidate.cell));
    candidates
}
