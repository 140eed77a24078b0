//! How H-search came by each connection, for a certificate to tell.

use super::{Connection, Connections, Lemma, NO_KEY};
use crate::cell_set::CellSet;

pub(crate) enum Cause<const W: usize> {
    Touch,
    Lemma(Lemma<W>),
    /// From each end to the middle.
    And([Connection<W>; 2]),
    /// The carriers of the semi-connections.
    Or(Vec<CellSet<W>>),
}

/// The record of one search.
pub(crate) struct Trace<const W: usize> {
    /// The stones of each edge and group.
    pub groups: Vec<CellSet<W>>,
    /// The empty cell of each end that follows those.
    cells: Vec<usize>,
    causes: Vec<(Connection<W>, Cause<W>)>,
}

impl<const W: usize> Connections<W> {
    /// Makes the next search keep a record.
    pub fn start_trace(&mut self) {
        self.store.causes = Some(Vec::new());
    }

    pub fn take_trace(&mut self) -> Trace<W> {
        Trace {
            groups: self.groups.clone(),
            cells: self.ends.iter().filter_map(|end| end.own.first()).collect(),
            causes: self.store.causes.take().unwrap_or_default(),
        }
    }
}

impl<const W: usize> Trace<W> {
    /// The empty cell that an end is, if any.
    pub fn cell(&self, end: u16) -> Option<usize> {
        Some(self.cells[usize::from(end).checked_sub(self.groups.len())?])
    }

    /// The first time that a connection was found, when all that it rests on was known. The links between
    /// two empty cells have no entry.
    pub fn find(
        &self,
        [a, b]: [u16; 2],
        is_full: bool,
        carrier: CellSet<W>,
    ) -> Option<&(Connection<W>, Cause<W>)> {
        self.causes.iter().find(|(known, _)| {
            known.carrier == carrier
                && (known.key == NO_KEY) == is_full
                && (known.ends == [a, b] || known.ends == [b, a])
        })
    }
}
