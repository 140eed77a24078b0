//! Weighted means of what a search has seen, by the stones of a local fight.

use parlor_hex::Color;

use crate::{cell_set::CellSet, grid::Stones};

/// What is left of all weights each time that the graph drops positions.
const DECAY: f32 = 0.8;

/// A sum of weighted numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub sum: f32,
    pub weight: f32,
}

impl Tally {
    pub fn decay(&mut self) {
        *self = Self { sum: DECAY * self.sum, weight: DECAY * self.weight };
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bucket(u16);

impl Bucket {
    /// That of a `key` together with the stones that are `near`.
    pub fn new(key: u64, stones: &Stones, near: CellSet) -> Self {
        let words = Color::BOTH.into_iter().flat_map(|color| (stones.of(color) & near).0);
        // A library's hash would differ between 32 and 64 bits, and the search with it.
        let mix = |hash: u64, word: u64| (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self((words.chain([key]).fold(0, mix) >> 48) as u16)
    }
}

pub(super) struct Buckets(Vec<Tally>);

impl Buckets {
    /// `count` is a power of two up to 2^16.
    pub fn new(count: usize) -> Self {
        Self(vec![Tally::default(); count])
    }

    fn index(&self, bucket: Bucket) -> usize {
        usize::from(bucket.0) & (self.0.len() - 1)
    }

    /// The bucket's mean, if a 0 with the weight `doubt` is counted too.
    pub fn mean(&self, bucket: Bucket, doubt: f32) -> f32 {
        let tally = self.0[self.index(bucket)];
        tally.sum / (tally.weight + doubt)
    }

    pub fn add(&mut self, bucket: Bucket, Tally { sum, weight }: Tally) {
        let index = self.index(bucket);
        self.0[index].sum += sum;
        self.0[index].weight += weight;
    }

    /// Lessens the weight of all so far, so that what comes later counts for more.
    pub fn decay(&mut self) {
        self.0.iter_mut().for_each(Tally::decay);
    }
}
