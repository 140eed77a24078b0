//! How a search gets its evaluations.
//!
//! The steps of a search are written once, as `async` functions. In play every answer is there at once. In self-play
//! each game waits, until the questions of many games have been evaluated as one batch.

use std::{
    pin::pin,
    task::{Context, Poll, Waker},
};

use parlor_hex_net::{Evaluate, Evaluation};

use crate::grid::{Grid, Stones};

/// A source of evaluations that may keep its asker waiting.
pub trait Ask: Send {
    /// The evaluation of a position as it lies.
    fn ask(&mut self, grid: &Grid, stones: Stones) -> impl Future<Output = Evaluation> + Send;
}

impl<E: Evaluate + ?Sized> Ask for E {
    async fn ask(&mut self, grid: &Grid, stones: Stones) -> Evaluation {
        self.evaluate_batch(grid, &[stones]).swap_remove(0)
    }
}

/// Runs steps that ask only an [`Evaluate`], and so never wait.
pub fn at_once<T>(steps: impl Future<Output = T>) -> T {
    match pin!(steps).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("an evaluator answers at once"),
    }
}

/// The evaluation of a position, which the network is shown as it lies or after a half turn.
pub(super) async fn evaluate(
    grid: &Grid,
    stones: &Stones,
    is_turned: bool,
    asked: &mut (impl Ask + ?Sized),
) -> Evaluation {
    let mut evaluation = asked.ask(grid, if is_turned { grid.turned(stones) } else { *stones }).await;
    if is_turned {
        evaluation.policy[..grid.size.area()].reverse();
        evaluation.move_value[..grid.size.area()].reverse();
    }
    evaluation
}

/// Whether the network is shown this position after a half turn: it sees the turn that has the smaller hash. So both
/// turns get the same evaluation, and the network's errors do not line up from one position to the next.
pub(super) fn is_shown_turned(grid: &Grid, stones: &Stones) -> bool {
    let view = parlor_hex_grid::view::View::new(grid.size, stones.to_move);
    let key = |index: usize, side: usize| {
        let mixed = (2 * index as u64 + side as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    };
    let (mut upright, mut turned) = (0, 0);
    for (side, color) in [stones.to_move, stones.to_move.opponent()].into_iter().enumerate() {
        for index in stones.of(color).into_iter().map(|cell| view.index(cell)) {
            upright ^= key(index, side);
            turned ^= key(grid.size.area() - 1 - index, side);
        }
    }
    turned < upright
}
