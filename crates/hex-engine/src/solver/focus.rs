//! A node's proof numbers, and the choice of the move to work on.

use super::node::{Numbers, Open, Try};
use crate::cell_set::CellSet;

/// The share of the tries that is looked at, beside the first. As they are refuted, later ones move up.
const FOCUS: f32 = 0.4;
/// How much harder than its rival a move may become before the search leaves it: 1 + ε.
const PATIENCE: f32 = 1.25;
/// Positions that several lines share are counted in each, so sums can outgrow a float.
const MOST_WORK: f32 = 1e25;

/// The move to look at next. Its numbers are for the side that moves after it.
pub(super) struct Step {
    pub cell: u16,
    pub hope: Numbers,
    pub bounds: Numbers,
}

/// A node's numbers and, if they are within `bounds`, the step to take. Other threads are in the `busy` moves.
pub(super) fn choose<const W: usize>(
    open: &Open<W>,
    busy: CellSet<W>,
    bounds: Numbers,
) -> (Numbers, Option<Step>) {
    let count = 1 + (open.tries.len() as f32 * FOCUS).ceil() as usize;
    let tries = &open.tries[..count.min(open.tries.len())];
    let win = tries.iter().map(|next| next.numbers.win).fold(MOST_WORK, f32::min);
    let loss = tries.iter().map(|next| next.numbers.loss).sum::<f32>().min(MOST_WORK);
    let numbers = Numbers { win, loss };
    if win >= bounds.win || loss >= bounds.loss {
        return (numbers, None);
    }

    let is_avoided = |next: &Try| loss < win && busy.contains(next.cell.into());
    let order =
        |a: &&Try, b: &&Try| is_avoided(a).cmp(&is_avoided(b)).then(a.numbers.win.total_cmp(&b.numbers.win));
    let best = tries.iter().min_by(order).expect("a node with no tries is solved");
    let rivals = tries.iter().filter(|next| next.cell != best.cell && !is_avoided(next));
    let rival = rivals.map(|next| next.numbers.win).fold(f32::INFINITY, f32::min);
    // A child's bounds must lie above its numbers even after rounding, or the search would go in circles.
    let above = |bound: f32, number: f32| bound.max(number) * 1.001;
    let bounds = Numbers {
        win: above(bounds.win.min(rival * PATIENCE), best.numbers.win),
        loss: above(bounds.loss - loss + best.numbers.loss, best.numbers.loss),
    };
    let for_child = |numbers: Numbers| numbers.with_win_scaled(best.doubt.recip()).flipped();
    (numbers, Some(Step { cell: best.cell, hope: for_child(best.numbers), bounds: for_child(bounds) }))
}
