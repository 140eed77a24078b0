//! A history heuristic: what the search has learned about the mistakes of the network's policy.
//!
//! The fights on a Hex board are largely apart, so each recurs all over the graph. A move that did better than its
//! prior said gets a higher one in new positions: where the same stones are around it, and after the same last move.

use super::{
    buckets::{Bucket, Buckets, Tally},
    candidate::{self, Candidate},
    node::{Edge, Node},
};
use crate::{
    cell_set::CellSet,
    grid::{Grid, Stones},
};

/// A position tells what it has found at this many visits, and at each doubling.
const FIRST_REPORT: u32 = 4;
/// How many logits a gain of 1 in utility is worth, and the largest gain or loss that counts.
const VALUE_WEIGHT: f32 = 6.0;
const LARGEST_GAIN: f32 = 0.5;
/// As in [`Buckets::mean`].
const DOUBT: f32 = 1.3;
/// The logits that a move gets for a mean of 1.
const TRUST: f32 = 1.2;
/// Only so many of the likeliest moves are corrected.
const CORRECTED: usize = 12;

/// A position, and the move of the search that led to it.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub grid: &'a Grid,
    pub stones: &'a Stones,
    pub last: Option<usize>,
}

impl Context<'_> {
    fn buckets(self, next: Candidate) -> impl Iterator<Item = Bucket> {
        let key = 2 * next.cell() as u64 + self.stones.to_move as u64;
        let reply =
            self.last.map(|last| Bucket::new((last as u64 + 1) << 32 | key, self.stones, CellSet::EMPTY));
        reply.into_iter().chain([Bucket::new(key, self.stones, self.grid.neighbors(next.cell()))])
    }
}

pub(super) struct History(Buckets);

impl History {
    pub fn new(buckets: usize) -> Self {
        Self(Buckets::new(buckets))
    }

    /// Moves some of the priors' weight among the likeliest `candidates`, which come last.
    pub fn correct(&self, context: Context<'_>, candidates: &mut [Candidate]) {
        let first = candidates.len().saturating_sub(CORRECTED);
        let (likeliest, mut weights) = (&mut candidates[first..], [0.0; CORRECTED]);
        for (weight, &next) in weights.iter_mut().zip(&*likeliest) {
            let merit: f32 = context.buckets(next).map(|bucket| self.0.mean(bucket, DOUBT)).sum();
            *weight = next.prior() * libm::expf(TRUST * merit);
        }
        let scale = likeliest.iter().map(|next| next.prior()).sum::<f32>() / weights.iter().sum::<f32>();
        likeliest.iter_mut().zip(weights).for_each(|(next, weight)| *next = next.with_prior(scale * weight));
        candidate::sort(likeliest);
    }

    /// Is called after each visit. It compares the tried moves' shares of the prior with those that their values earn.
    pub fn learn(&mut self, context: Context<'_>, node: &Node) {
        if node.visits < FIRST_REPORT || !node.visits.is_power_of_two() || node.edges.len() < 2 {
            return;
        }
        let earned = |edge: &Edge| {
            let gain = (edge.score.utility - node.score.utility).clamp(-LARGEST_GAIN, LARGEST_GAIN);
            let sureness = edge.visits as f32 / (edge.visits as f32 + 1.0);
            edge.candidate.prior() * libm::expf(VALUE_WEIGHT * sureness * gain)
        };
        let all_priors: f32 = node.edges.iter().map(|edge| edge.candidate.prior()).sum();
        let all_earned: f32 = node.edges.iter().map(earned).sum();
        let weight = (node.visits as f32 / FIRST_REPORT as f32).sqrt();
        for edge in &node.edges {
            let (before, after) = (edge.candidate.prior() / all_priors, earned(edge) / all_earned);
            let tally =
                Tally { sum: weight * (after - before), weight: weight * f32::midpoint(before, after) };
            context.buckets(edge.candidate).for_each(|bucket| self.0.add(bucket, tally));
        }
    }

    pub fn decay(&mut self) {
        self.0.decay();
    }
}

#[cfg(test)]
mod tests {
    use parlor_hex::{Color, Position, Size};

    use super::*;
    use crate::search::node::tests::searched;

    /// The moves are on the cells 0 and 1, which the cell 11 touches and the cells from 60 on do not.
    #[test]
    fn a_move_that_did_well_rises_among_the_same_stones_and_after_the_same_move() {
        let grid = Grid::new(Size::STANDARD).unwrap();
        let empty = grid.stones(&Position::new(grid.size, Color::Black));
        let after = |cells: &[usize]| cells.iter().fold(empty, |stones, &cell| stones.after(cell));
        let (mut history, mut node) = (History::new(1 << 16), searched(&[(8, -0.2), (7, 0.2)]));
        node.visits = 16;
        history.learn(Context { grid: &grid, stones: &after(&[60, 61]), last: Some(61) }, &node);

        let prior = |cells: &[usize]| {
            let mut moves = [1, 0].map(|cell| Candidate::new(cell, 0.25, 0.0));
            history.correct(
                Context { grid: &grid, stones: &after(cells), last: cells.last().copied() },
                &mut moves,
            );
            assert!(
                moves[0].prior() <= moves[1].prior()
                    && (moves[0].prior() + moves[1].prior() - 0.5).abs() < 0.01
            );
            moves.iter().find(|next| next.cell() == 1).unwrap().prior()
        };
        let (both, same_stones, same_move) = (prior(&[70, 61]), prior(&[70, 71]), prior(&[11, 61]));
        assert!(both > same_stones && same_stones > 0.3 && both > same_move && same_move > 0.3);
        assert_eq!([prior(&[11, 71]), prior(&[61])], [0.25; 2]);
    }
}
