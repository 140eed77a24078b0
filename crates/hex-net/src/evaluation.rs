//! All that a search knows of a network.

use parlor_hex_grid::grid::{Grid, MAX_AREA, Stones};

/// What a network makes of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// For each cell, the logit of playing there.
    pub policy: [f32; MAX_AREA],
    /// The logit of a win for the side to move.
    pub value: f32,
    /// For each cell, the logit of that win after playing there, but for a constant. All are 0 if it has no opinion.
    pub move_value: [f32; MAX_AREA],
}

impl Evaluation {
    /// From -1 to 1. The hyperbolic tangent of half a logit is twice the probability, less one.
    pub fn expected_result(&self) -> f32 {
        libm::tanhf(self.value / 2.0)
    }
}

/// Something that evaluates positions.
pub trait Evaluate: Send {
    /// One evaluation for each position, in the same order.
    fn evaluate_batch(&mut self, grid: &Grid, batch: &[Stones]) -> Vec<Evaluation>;
}
