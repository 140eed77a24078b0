//! The moves of a position, as the network rates them.

use parlor_hex_net::Evaluation;

use crate::cell_set::CellSet;

/// The priors are the network's policy at this temperature, which is too narrow for a search as it is.
const POLICY_TEMPERATURE: f32 = 1.2;
/// A move's advantage is measured against this many of the likeliest moves.
const FAVOURITES: usize = 4;
/// An advantage is kept in the bits that the cell leaves free, as so many steps to a logit.
const ADVANTAGE_BITS: u32 = 7;
const ADVANTAGE_STEPS: f32 = 16.0;

/// A move, its prior and its advantage, packed: most nodes are leaves that hold little else.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    cell_and_advantage: u16,
    /// The upper half of an `f32`.
    prior: u16,
}

impl Candidate {
    const MIDDLE: f32 = (1 << (ADVANTAGE_BITS - 1)) as f32;

    pub(super) fn new(cell: usize, prior: f32, advantage: f32) -> Self {
        let steps = (advantage * ADVANTAGE_STEPS + Self::MIDDLE + 0.5).clamp(0.0, 2.0 * Self::MIDDLE - 1.0);
        Self { cell_and_advantage: (cell as u16) << ADVANTAGE_BITS | steps as u16, prior: 0 }
            .with_prior(prior)
    }

    pub(super) fn with_prior(self, prior: f32) -> Self {
        Self { prior: (prior.to_bits() >> 16) as u16, ..self }
    }

    pub fn cell(self) -> usize {
        (self.cell_and_advantage >> ADVANTAGE_BITS).into()
    }

    pub fn prior(self) -> f32 {
        f32::from_bits(u32::from(self.prior) << 16)
    }

    /// The logit of the policy, but for a constant.
    pub fn logit(self) -> f32 {
        POLICY_TEMPERATURE * libm::logf(self.prior())
    }

    /// By how many logits the network expects a higher value after this move than after its favourites.
    pub fn advantage(self) -> f32 {
        (f32::from(self.cell_and_advantage % (1 << ADVANTAGE_BITS)) - Self::MIDDLE) / ADVANTAGE_STEPS
    }
}

/// Least likely first.
pub(super) fn sort(candidates: &mut [Candidate]) {
    candidates.sort_unstable_by_key(|next| u32::from(next.prior) << 16 | u32::from(next.cell_and_advantage));
}

/// The `moves` with the softmax of their logits, least likely first.
pub(super) fn candidates(
    moves: CellSet,
    Evaluation { policy, move_value, .. }: &Evaluation,
) -> Vec<Candidate> {
    let top = moves.into_iter().map(|cell| policy[cell]).fold(f32::MIN, f32::max);
    let weights: Vec<f32> = moves
        .into_iter()
        .map(|cell| libm::expf((policy[cell] - top).max(-30.0) / POLICY_TEMPERATURE))
        .collect();
    let total: f32 = weights.iter().sum();
    let mut candidates = Vec::with_capacity(weights.len());
    candidates.extend(
        moves.into_iter().zip(weights).map(|(cell, weight)| Candidate::new(cell, weight / total, 0.0)),
    );
    sort(&mut candidates);

    let (mut usual, mut weight) = (0.0, 0.0);
    for next in candidates.iter().rev().take(FAVOURITES) {
        usual += next.prior() * next.prior() * move_value[next.cell()];
        weight += next.prior() * next.prior();
    }
    for next in &mut candidates {
        *next = Candidate::new(next.cell(), next.prior(), move_value[next.cell()] - usual / weight);
    }
    candidates
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::MAX_AREA;

    #[test]
    fn an_advantage_is_against_the_favourite_and_never_spills_into_the_cell() {
        let mut evaluation = Evaluation { policy: [0.0; MAX_AREA], value: 0.0, move_value: [7.0; MAX_AREA] };
        evaluation.policy[..4].copy_from_slice(&[20.0, 3.0, 2.0, 1.0]);
        evaluation.move_value[1..4].copy_from_slice(&[7.5, 100.0, -100.0]);
        let found = candidates([0, 1, 2, 3, MAX_AREA - 1].into_iter().collect(), &evaluation);
        let found: Vec<_> = found.iter().rev().map(|next| (next.cell(), next.advantage())).collect();
        assert_eq!(found, [(0, 0.0), (1, 0.5), (2, 63.0 / 16.0), (3, -4.0), (MAX_AREA - 1, 0.0)]);
    }
}
