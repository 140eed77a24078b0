//! What one stone would capture and kill.

use crate::cell_set::CellSet;

/// One capture leads to the next, and a proof that needs only the first should not pay for them all.
const STAGES: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Gain<const W: usize> {
    /// All the cells, captured and dead.
    pub cells: CellSet<W>,
    pub dead: CellSet<W>,
    /// The cells gained so far, and the captured ones among them. The last stage has them all.
    stages: [(CellSet<W>, CellSet<W>); STAGES],
    length: usize,
}

impl<const W: usize> Gain<W> {
    pub const NONE: Self = Self {
        cells: CellSet::EMPTY,
        dead: CellSet::EMPTY,
        stages: [(CellSet::EMPTY, CellSet::EMPTY); STAGES],
        length: 0,
    };

    #[inline]
    pub(super) fn add_stage(&mut self, dead: CellSet<W>, captured: CellSet<W>) {
        (self.cells, self.dead) = (dead | captured, dead);
        self.length = (self.length + 1).min(STAGES);
        self.stages[self.length - 1] = (self.cells, captured);
    }

    /// The cells that must be empty for the stone to gain those of the `wanted` cells that it can.
    #[inline]
    pub fn price(&self, wanted: CellSet<W>) -> CellSet<W> {
        let wanted = wanted & self.cells;
        self.stages.iter().find(|stage| wanted.is_within(stage.0)).map_or(self.cells, |stage| stage.1)
    }
}

/// A carrier in which the `shared` cells are replaced by what it takes to gain them.
#[inline]
pub(crate) fn settle<const W: usize>(
    carrier: CellSet<W>,
    mut shared: CellSet<W>,
    gains: &[&Gain<W>],
) -> CellSet<W> {
    let mut settled = carrier - shared;
    for gain in gains {
        settled |= gain.price(shared);
        shared -= gain.cells;
    }
    settled
}
