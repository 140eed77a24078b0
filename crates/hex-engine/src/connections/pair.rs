//! The connections between two ends, and the OR rule that makes full ones out of semi-connections.

use crate::{
    cell_set::CellSet,
    inferior::{Gain, settle},
};

/// How many connections of two ends are kept on any terms, and how many at most.
const FREE_FULLS: usize = 4;
const MOST_FULLS: usize = 12;
const FREE_SEMIS: usize = 16;
const MOST_SEMIS: usize = 24;

/// A list of carriers with the cells that are common to all of them.
#[derive(Clone)]
pub(super) struct Carriers<const W: usize, const N: usize> {
    length: usize,
    pub common: CellSet<W>,
    items: [CellSet<W>; N],
}

impl<const W: usize, const N: usize> Carriers<W, N> {
    const NONE: Self = Self { length: 0, common: CellSet::FULL, items: [CellSet::EMPTY; N] };

    #[inline]
    pub fn all(&self) -> &[CellSet<W>] {
        &self.items[..self.length]
    }

    /// Whether a carrier here needs no cell beyond those of `carrier`.
    #[inline]
    fn covers(&self, carrier: CellSet<W>) -> bool {
        self.common.is_within(carrier) && self.all().iter().any(|held| held.is_within(carrier))
    }

    /// Beyond the first few, a carrier is kept only if it avoids a cell that all the others need.
    #[inline]
    fn wants(&self, carrier: CellSet<W>, free: usize) -> bool {
        if self.common.is_within(carrier) {
            self.length < free && !self.covers(carrier)
        } else {
            self.length < N
        }
    }

    #[inline]
    pub fn push(&mut self, carrier: CellSet<W>) {
        self.items[self.length] = carrier;
        self.length += 1;
        self.common &= carrier;
    }

    fn clear(&mut self) {
        (self.length, self.common) = (0, CellSet::FULL);
    }
}

#[derive(Clone)]
pub(super) struct Pair<const W: usize> {
    pub fulls: Carriers<W, MOST_FULLS>,
    pub semis: Carriers<W, MOST_SEMIS>,
}

impl<const W: usize> Pair<W> {
    pub const UNCONNECTED: Self = Self { fulls: Carriers::NONE, semis: Carriers::NONE };

    pub fn clear(&mut self) {
        self.fulls.clear();
        self.semis.clear();
    }

    #[inline]
    pub fn wants_full(&self, carrier: CellSet<W>) -> bool {
        self.fulls.wants(carrier, FREE_FULLS)
    }

    /// A semi-connection is of use only as part of a full one, whose carrier would be larger still.
    #[inline]
    pub fn wants_semi(&self, carrier: CellSet<W>) -> bool {
        self.wants_full(carrier) && self.semis.wants(carrier, FREE_SEMIS)
    }

    /// The OR rule, for the newest semi-connection: no intrusion stops a set of them whose carriers
    /// have no cell in common, other than cells that stones on the ends would gain.
    ///
    /// It looks for one full connection that avoids each cell which all the known ones need
    /// (Pawlewicz, Hayward, Henderson and Arneson, "Stronger virtual connections in Hex"). `found` gets
    /// each one's carrier, and a bit for each semi-connection that it is made of.
    pub fn combine(&self, gains: [&Gain<W>; 2], mut found: impl FnMut(CellSet<W>, u32)) {
        let Some((&newest, others)) = self.semis.all().split_last() else { return };
        if !self.semis.common.is_within(gains[0].cells | gains[1].cells) {
            return;
        }
        let Some((first, parts)) = join(newest, others, gains, CellSet::EMPTY) else { return };
        found(first, parts);
        let mut needed = (self.fulls.common & first) - newest;
        while let Some(cell) = needed.pop() {
            if let Some((carrier, parts)) = join(newest, others, gains, CellSet::single(cell)) {
                needed &= carrier;
                found(carrier, parts);
            }
        }
    }
}

/// A small union of `newest` and some of the `others` that avoid `banned`, with no cell common to all.
#[inline]
fn join<const W: usize>(
    newest: CellSet<W>,
    others: &[CellSet<W>],
    gains: [&Gain<W>; 2],
    banned: CellSet<W>,
) -> Option<(CellSet<W>, u32)> {
    let (mut union, mut common, mut parts) = (newest, newest, 1 << others.len());
    let usable = || others.iter().copied().enumerate().filter(|(_, other)| !other.meets(banned));
    let gained = gains[0].cells | gains[1].cells;
    let unavoidable = usable().fold(newest, |common, (_, other)| common & other);
    if !unavoidable.is_within(gained) {
        return None;
    }
    // The semi-connection that closes the set is always needed, so each round takes just that one.
    while common != unavoidable {
        let mut left = common - unavoidable;
        let (index, closing) = usable().find(|&(_, other)| {
            left &= other;
            left.is_empty()
        })?;
        union |= closing;
        common &= closing;
        parts |= 1 << index;
    }
    Some((if common.is_empty() { union } else { settle(union, common, &gains) }, parts))
}
