//! A node's proof and disproof numbers, and the choice of its most proving move.
//!
//! Over the moves in focus, `proof` is that of the cheapest one, and `disproof = sum(disproof of each)`.

use super::node::{LiveMove, Open, ProofNumbers};
use crate::cell_set::CellSet;

/// The focus is the first `1 + ceil(WIDENING * live moves)`. As those are refuted, later ones move up.
const WIDENING: f32 = 0.45;
/// The search leaves a move when its proof number reaches `(1 + ε) * second best`.
const ONE_PLUS_EPSILON: f32 = 1.15;
/// A move's discount is `(1 + work so far)^-COMMITMENT`: what has been proved below it is lost by a change of mind.
const COMMITMENT: f32 = 0.2;
/// The same for a mover that is behind. All of its moves need a refutation, and a finished one may answer others.
const LOSERS_COMMITMENT: f32 = 0.6;
/// Such a move also gets `(disproof / USUAL_DISPROOF)^-TOUGHNESS`, since the toughest defence is likeliest to hold.
const TOUGHNESS: f32 = 0.5;
const USUAL_DISPROOF: f32 = 2.5;
const MOST_TOUGHNESS: f32 = 20.0;
/// Positions that several lines share are counted in each, so sums can outgrow a float.
const MAX_NUMBER: f32 = 1e25;

/// The move to look at next. Its numbers are for the side that moves after it.
pub(super) struct Step {
    pub cell: u16,
    pub initial: ProofNumbers,
    pub thresholds: ProofNumbers,
}

fn focus<const W: usize>(open: &Open<W>) -> &[LiveMove] {
    let count = 1 + (open.live.len() as f32 * WIDENING).ceil() as usize;
    &open.live[..count.min(open.live.len())]
}

fn disproof(moves: &[LiveMove]) -> f32 {
    moves.iter().map(|next| next.numbers.disproof).sum::<f32>().min(MAX_NUMBER)
}

/// Sets the moves' discounts from their work and their numbers.
pub(super) fn discount<const W: usize>(open: &mut Open<W>) {
    let disproof = disproof(focus(open));
    let is_ahead = open.trial.is_some() || focus(open).iter().any(|next| next.numbers.proof < disproof);
    for next in open.live.iter_mut().filter(|next| next.work > 0) {
        let work = 1.0 + next.work as f32;
        next.discount = if is_ahead {
            libm::powf(work, -COMMITMENT)
        } else {
            let toughness = (next.numbers.disproof / USUAL_DISPROOF).min(MOST_TOUGHNESS);
            libm::powf(work, -LOSERS_COMMITMENT) * libm::powf(toughness, -TOUGHNESS)
        };
    }
}

/// A node's numbers and, if they are below `thresholds`, the step to take. Other threads are in the `busy` moves.
pub(super) fn most_proving<const W: usize>(
    open: &Open<W>,
    busy: CellSet<W>,
    thresholds: ProofNumbers,
) -> (ProofNumbers, Option<Step>) {
    let live = focus(open);
    let cheapest = live.iter().min_by(|a, b| a.cost().total_cmp(&b.cost()));
    let proof = cheapest.map_or(MAX_NUMBER, |next| next.numbers.proof.min(MAX_NUMBER));
    let disproof = disproof(live);
    let numbers = ProofNumbers { proof, disproof };
    if proof >= thresholds.proof || disproof >= thresholds.disproof {
        return (numbers, None);
    }

    let is_avoided = |next: &LiveMove| numbers.flipped().is_ahead() && busy.contains(next.cell.into());
    let order =
        |a: &&LiveMove, b: &&LiveMove| is_avoided(a).cmp(&is_avoided(b)).then(a.cost().total_cmp(&b.cost()));
    let best = live.iter().min_by(order).expect("a node with no live move is solved");
    let others = live.iter().filter(|next| next.cell != best.cell && !is_avoided(next));
    let second_best = others.map(LiveMove::cost).fold(f32::INFINITY, f32::min) / best.discount;
    // A child's thresholds must lie above its numbers even after rounding, or the search would go in circles.
    let above = |threshold: f32, number: f32| threshold.max(number) * 1.001;
    let thresholds = ProofNumbers {
        proof: above(thresholds.proof.min(second_best * ONE_PLUS_EPSILON), best.numbers.proof),
        disproof: above(thresholds.disproof - disproof + best.numbers.disproof, best.numbers.disproof),
    };
    let for_child = |numbers: ProofNumbers| numbers.with_proof_scaled(best.penalty.recip()).flipped();
    let step = Step { cell: best.cell, initial: for_child(best.numbers), thresholds: for_child(thresholds) };
    (numbers, Some(step))
}
