//! What the search has learned about the network's mistakes.
//!
//! A network that misjudges a local fight does so in every position that holds it. So positions are sorted by
//! their last move and the stones around it, and each is corrected by what searching found for the others in its
//! bucket (Wu's "subtree value bias correction" in KataGo).

use super::buckets::{Bucket, Buckets, Tally};
use crate::grid::{Grid, Stones};

/// The share of a bucket's mean error that is put right.
const TRUST: f32 = 0.55;

/// A position's bucket, and what the position has added to that bucket's errors.
#[derive(Clone, Copy)]
pub(super) struct BiasEntry {
    bucket: Bucket,
    reported: Tally,
}

impl BiasEntry {
    /// For `stones`, whose last move was on `cell`.
    pub fn new(grid: &Grid, stones: &Stones, cell: usize) -> Self {
        let bucket = Bucket::new(cell as u64, stones, grid.spread(grid.neighbors(cell)));
        Self { bucket, reported: Tally::default() }
    }
}

/// The errors of each bucket.
pub(super) struct Biases(Buckets);

impl Biases {
    pub fn new(buckets: usize) -> Self {
        Self(Buckets::new(buckets))
    }

    /// What to add to the network's value of this position.
    pub fn correction(&self, entry: &BiasEntry) -> f32 {
        TRUST * self.0.mean(entry.bucket, 1.0)
    }

    /// Takes note that `visits` below a position found its value greater by `error`. This replaces its last report.
    pub fn report(&mut self, entry: &mut BiasEntry, error: f32, visits: u32) {
        let weight = (visits as f32).sqrt();
        let last = std::mem::replace(&mut entry.reported, Tally { sum: weight * error, weight });
        self.0.add(entry.bucket, Tally { sum: weight * error - last.sum, weight: weight - last.weight });
    }

    /// As [`Buckets::decay`]. The `entries` are those that may report again.
    pub fn decay<'a>(&mut self, entries: impl Iterator<Item = &'a mut BiasEntry>) {
        self.0.decay();
        entries.for_each(|entry| entry.reported.decay());
    }
}

#[cfg(test)]
mod tests {
    use parlor_hex::{Color, Position, Size};

    use super::*;

    fn entry(moves: &str) -> BiasEntry {
        let grid = Grid::new(Size::STANDARD).unwrap();
        let cells: Vec<_> = moves.split(' ').map(|name| grid.index(name.parse().unwrap())).collect();
        let empty = grid.stones(&Position::new(grid.size, Color::Black));
        BiasEntry::new(
            &grid,
            &cells.iter().fold(empty, |stones, &cell| stones.after(cell)),
            cells[cells.len() - 1],
        )
    }

    #[test]
    fn a_position_is_corrected_by_the_last_reports_on_the_same_local_fight() {
        let (mut biases, mut searched) = (Biases::new(1 << 16), entry("k1 c4 c3"));
        biases.report(&mut searched, -0.9, 100);
        biases.decay([&mut searched].into_iter());
        biases.report(&mut searched, 0.4, 9);
        assert!((biases.correction(&entry("k9 c4 c3")) - TRUST * 0.4 * 3.0 / 4.0).abs() < 1e-5);
        for other in ["k1 c5 c3", "c3 k1 c4", "c4 c3"] {
            assert_eq!(biases.correction(&entry(other)), 0.0);
        }
    }
}
