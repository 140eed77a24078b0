//! Picks out the few lemmas that may hold in a position, without reading the others.
//!
//! Each cell has a bit for every lemma, so one operation on a word deals with 64 of them.

use std::array;

use crate::cell_set::CellSet;

/// The words of one cell that lie together in memory.
const WORDS: usize = 8;
const BLOCK: usize = 64 * WORDS;

type Bits = [u64; WORDS];

pub(super) struct Sieve {
    cells: usize,
    length: usize,
    blocks: Vec<Block>,
}

struct Block {
    /// For each cell, the lemmas in whose area it is.
    areas: Box<[Bits]>,
    /// For each cell, the lemmas whose first or last stone it is. A lemma may lack one stone, but not both of these.
    anchors: Box<[Bits]>,
    /// The lemmas that have fewer than two stones.
    unanchored: Bits,
}

fn union<const W: usize>(start: Bits, rows: &[Bits], cells: CellSet<W>) -> Bits {
    cells.into_iter().fold(start, |all, cell| array::from_fn(|word| all[word] | rows[cell][word]))
}

impl Sieve {
    pub fn new(cells: usize) -> Self {
        Self { cells, length: 0, blocks: Vec::new() }
    }

    /// What it takes with so many lemmas.
    pub fn bytes(&self, lemmas: usize) -> usize {
        lemmas.div_ceil(BLOCK) * 2 * self.cells * size_of::<Bits>()
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.cells);
    }

    /// Adds a lemma. They are numbered from 0.
    pub fn push<const W: usize>(&mut self, stones: CellSet<W>, area: CellSet<W>) {
        if self.length.is_multiple_of(BLOCK) {
            let rows = || vec![Bits::default(); self.cells].into();
            self.blocks.push(Block { areas: rows(), anchors: rows(), unanchored: Bits::default() });
        }
        let Block { areas, anchors, unanchored } = &mut self.blocks[self.length / BLOCK];
        let mark = |bits: &mut Bits| bits[self.length / 64 % WORDS] |= 1 << (self.length % 64);
        area.into_iter().for_each(|cell| mark(&mut areas[cell]));
        let mut stones = stones.into_iter();
        match (stones.next(), stones.last()) {
            (Some(first), Some(last)) => [first, last].into_iter().for_each(|cell| mark(&mut anchors[cell])),
            _ => mark(unanchored),
        }
        self.length += 1;
    }

    /// In rising order, lemmas whose area has no `barred` cell. Among them are all that lack at most one stone of `own`.
    #[inline]
    pub fn sift<const W: usize>(&self, own: CellSet<W>, barred: CellSet<W>, mut found: impl FnMut(usize)) {
        for (number, block) in self.blocks.iter().enumerate() {
            let anchored = union(block.unanchored, &block.anchors, own);
            let blocked = union(Bits::default(), &block.areas, barred);
            (CellSet(anchored) - CellSet(blocked)).into_iter().for_each(|bit| found(number * BLOCK + bit));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn it_loses_no_lemma_that_a_plain_scan_finds_and_lets_no_blocked_one_through() {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let mut set = |share| (0..81).filter(|_| random.random_bool(share)).collect::<CellSet<2>>();
        let lemmas = Vec::from_iter((0..1300).map(|_| (set(0.03), set(0.08))).map(|(a, b)| (a, a | b)));
        let mut sieve = Sieve::new(81);
        lemmas.iter().for_each(|&(stones, area)| sieve.push(stones, area));
        for _ in 0..50 {
            let (own, barred, mut found) = (set(0.3), set(0.1), Vec::new());
            sieve.sift(own, barred, |number| found.push(number));
            let is_open = |&number: &usize| !lemmas[number].1.meets(barred);
            let holds = |&number: &usize| (lemmas[number].0 - own).len() <= 1;
            assert!(found.iter().all(is_open));
            found.retain(holds);
            assert!(!found.is_empty());
            assert_eq!(found, Vec::from_iter((0..lemmas.len()).filter(is_open).filter(holds)));
        }
    }
}
