//! What the search has learned about the network's mistakes.
//!
//! A network that misjudges a local fight does so in every position that holds it. So positions are sorted by
//! their last move and the stones around it, and each is corrected by what searching found for the others of its
//! kind (Wu's "subtree value bias correction" in KataGo).

use parlor_hex::Color;

use crate::grid::{Grid, Stones};

/// The share of a kind's mean error that is put right.
const TRUST: f32 = 0.55;
/// What is left of the errors' weight each time that the graph drops positions.
const MEMORY: f32 = 0.8;

/// A sum of weighted errors in a position's value.
#[derive(Clone, Copy, Default)]
struct Errors {
    sum: f32,
    weight: f32,
}

impl Errors {
    fn fade(&mut self) {
        *self = Self { sum: MEMORY * self.sum, weight: MEMORY * self.weight };
    }
}

/// A position's kind, and what the position has added to that kind's errors.
#[derive(Clone, Copy)]
pub(super) struct Witness {
    kind: u16,
    reported: Errors,
}

impl Witness {
    /// For `stones`, whose last move was on `cell`.
    pub fn new(grid: &Grid, stones: &Stones, cell: usize) -> Self {
        let near = grid.spread(grid.neighbors(cell));
        let words = Color::BOTH.into_iter().flat_map(|color| (stones.of(color) & near).0);
        // A library's hash would differ between 32 and 64 bits, and the search with it.
        let mix = |hash: u64, word: u64| (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = words.chain([cell as u64]).fold(0, mix);
        Self { kind: (hash >> 48) as u16, reported: Errors::default() }
    }
}

/// The errors of each kind.
pub(super) struct Biases(Vec<Errors>);

impl Default for Biases {
    fn default() -> Self {
        Self(vec![Errors::default(); 1 << u16::BITS])
    }
}

impl Biases {
    /// What to add to the network's value of this position.
    pub fn correction(&self, witness: &Witness) -> f32 {
        let errors = self.0[usize::from(witness.kind)];
        TRUST * errors.sum / (errors.weight + 1.0)
    }

    /// Takes note that `visits` below a position found its value greater by `error`. This replaces its last report.
    pub fn report(&mut self, witness: &mut Witness, error: f32, visits: u32) {
        let (errors, weight) = (&mut self.0[usize::from(witness.kind)], (visits as f32).sqrt());
        errors.sum += weight * error - witness.reported.sum;
        errors.weight += weight - witness.reported.weight;
        witness.reported = Errors { sum: weight * error, weight };
    }

    /// Makes room for news. The `witnesses` are those that may report again.
    pub fn fade<'a>(&mut self, witnesses: impl Iterator<Item = &'a mut Witness>) {
        self.0.iter_mut().for_each(Errors::fade);
        witnesses.for_each(|witness| witness.reported.fade());
    }
}

#[cfg(test)]
mod tests {
    use parlor_hex::{Position, Size};

    use super::*;

    fn witness(moves: &str) -> Witness {
        let grid = Grid::new(Size::STANDARD).unwrap();
        let cells: Vec<_> = moves.split(' ').map(|name| grid.index(name.parse().unwrap())).collect();
        let empty = grid.stones(&Position::new(grid.size, Color::Black));
        Witness::new(
            &grid,
            &cells.iter().fold(empty, |stones, &cell| stones.after(cell)),
            cells[cells.len() - 1],
        )
    }

    #[test]
    fn a_position_is_corrected_by_the_last_reports_on_the_same_local_fight() {
        let (mut biases, mut searched) = (Biases::default(), witness("k1 c4 c3"));
        biases.report(&mut searched, -0.9, 100);
        biases.fade([&mut searched].into_iter());
        biases.report(&mut searched, 0.4, 9);
        assert!((biases.correction(&witness("k9 c4 c3")) - TRUST * 0.4 * 3.0 / 4.0).abs() < 1e-5);
        for other in ["k1 c5 c3", "c3 k1 c4", "c4 c3"] {
            assert_eq!(biases.correction(&witness(other)), 0.0);
        }
    }
}
