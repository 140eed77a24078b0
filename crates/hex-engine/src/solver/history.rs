//! A history heuristic: a correction of the guide's policy, learned from the moves that have won in this search.
//!
//! The same fight recurs all over a proof, so a move that the guide overlooks once it will overlook again.
//! Each stone, and each of the last two moves, adds a row of weights to the logits.

use parlor_hex::Color;

use crate::{cell_set::CellSet, grid::Stones};

const RATE: f32 = 0.033;
/// The share of a row that outlasts an update, so that the fight at hand counts most.
const KEPT: f32 = 0.9975;
/// The inputs for the last move and the one before it. A stone's is 1.
const RECENT_INPUTS: [f32; 2] = [5.0, 4.0];

/// A position, and the moves that led to it.
#[derive(Clone, Copy)]
pub(super) struct Context<const W: usize> {
    pub stones: Stones<W>,
    /// The last move first.
    pub recent: [Option<u16>; 2],
}

pub(super) struct History {
    area: usize,
    /// For each side to move: rows for Black's stones, White's, the two recent moves, and a constant.
    weights: [Vec<f32>; 2],
}

impl History {
    pub fn new(area: usize) -> Self {
        Self { area, weights: Color::BOTH.map(|_| vec![0.0; Self::weights_a_side(area)]) }
    }

    fn weights_a_side(area: usize) -> usize {
        (4 * area + 1) * area
    }

    pub fn bytes(area: usize) -> usize {
        2 * Self::weights_a_side(area) * size_of::<f32>()
    }

    /// Where each row that applies starts, and its input.
    fn inputs<const W: usize>(area: usize, context: &Context<W>) -> impl Iterator<Item = (usize, f32)> {
        let stones = Color::BOTH.into_iter().flat_map(|color| {
            context.stones.of(color).into_iter().map(move |cell| (color as usize, cell, 1.0))
        });
        let recent =
            (0..2).filter_map(|age| Some((2 + age, context.recent[age]?.into(), RECENT_INPUTS[age])));
        let all = stones.chain(recent).chain([(4, 0, 1.0)]);
        all.map(move |(kind, cell, input)| ((kind * area + cell) * area, input))
    }

    pub fn correct<const W: usize>(&self, context: &Context<W>, logits: &mut [f32]) {
        let weights = &self.weights[context.stones.to_move as usize];
        for (row, input) in Self::inputs(self.area, context) {
            logits.iter_mut().zip(&weights[row..]).for_each(|(logit, weight)| *logit += input * weight);
        }
    }

    /// A step of gradient descent on the cross-entropy of the corrected `logits`, given that `cell` has won.
    pub fn learn<const W: usize>(
        &mut self,
        context: &Context<W>,
        logits: &[f32],
        moves: CellSet<W>,
        cell: usize,
    ) {
        let top = moves.into_iter().map(|cell| logits[cell]).fold(f32::MIN, f32::max);
        let mut errors = vec![0.0; self.area];
        moves.into_iter().for_each(|cell| errors[cell] = libm::expf(logits[cell] - top));
        let total: f32 = errors.iter().sum();
        errors.iter_mut().for_each(|error| *error /= total);
        errors[cell] -= 1.0;
        let weights = &mut self.weights[context.stones.to_move as usize];
        for (row, input) in Self::inputs(self.area, context) {
            for (weight, error) in weights[row..].iter_mut().zip(&errors) {
                *weight = KEPT * *weight - RATE * input * error;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_that_keeps_winning_rises_most_after_the_same_move() {
        let after = |last: u16, to_move| Context::<1> {
            stones: Stones::new([CellSet::single(0), CellSet::EMPTY], to_move),
            recent: [Some(last), None],
        };
        let logits = |history: &History, context| {
            let mut logits = [0.0, 1.0, 0.0, 0.0];
            history.correct(&context, &mut logits);
            logits
        };
        let (mut history, fight) = (History::new(4), after(0, Color::White));
        for _ in 0..5 {
            history.learn(&fight, &logits(&history, fight), (1..4).collect(), 2);
        }
        let lead = |context| logits(&history, context)[2] - logits(&history, context)[1];
        assert!(lead(fight) > 0.0);
        assert!((-0.99..0.0).contains(&lead(after(3, Color::White))));
        assert_eq!(lead(after(0, Color::Black)), -1.0);
    }
}
