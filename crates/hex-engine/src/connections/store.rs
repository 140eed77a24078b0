//! The connections found so far and those that wait, with the AND rule that makes new ones.

use super::{pair::Pair, trace::Cause};
use crate::{
    cell_set::CellSet,
    inferior::{Gain, settle},
};

/// Stands for the key of a full connection.
pub(crate) const NO_KEY: u16 = u16::MAX;
/// Bounds the time and memory of one search on a large board. Stopping early only finds less.
const MOST_PAIRS: usize = 6000;

#[derive(Clone, Copy)]
pub(crate) struct Connection<const W: usize> {
    pub ends: [u16; 2],
    pub key: u16,
    pub carrier: CellSet<W>,
}

/// A connection as one of its ends sees it.
#[derive(Clone, Copy)]
pub(super) struct Link<const W: usize> {
    /// The carrier, and the far end if that is an empty cell.
    span: CellSet<W>,
    /// The cells of the span that a stone on the far end would not gain.
    rigid: CellSet<W>,
    far: u16,
    key: u16,
}

impl<const W: usize> Link<W> {
    #[inline]
    pub fn new(ends: &[End<W>], far: u16, key: u16, carrier: CellSet<W>) -> Self {
        let end = &ends[usize::from(far)];
        let span = carrier | end.own;
        Self { span, rigid: span - end.gain.cells, far, key }
    }
}

#[derive(Clone, Copy)]
pub(super) struct End<const W: usize> {
    /// The empty cell; nothing for an edge or a group.
    pub own: CellSet<W>,
    /// What a stone on the empty cell would capture or kill.
    pub gain: Gain<W>,
    pub cell: u16,
    pub number: u16,
}

#[derive(Default)]
pub(super) struct Store<const W: usize> {
    /// For each two ends, their place in `pairs`. Place 0 is never connected.
    places: Vec<u16>,
    stride: usize,
    pairs: Vec<Pair<W>>,
    used: usize,
    /// The connections that wait, by the size of their carrier.
    queue: Vec<Vec<Connection<W>>>,
    /// The size that is being taken from the queue.
    pub size: usize,
    /// If it is kept: each connection that was queued, with its cause.
    pub causes: Option<Vec<(Connection<W>, Cause<W>)>>,
}

impl<const W: usize> Store<W> {
    pub fn reset(&mut self, ends: usize, cells: usize) {
        self.places.clear();
        self.places.resize(ends * ends, 0);
        self.pairs.resize(self.pairs.len().max(1), Pair::UNCONNECTED);
        self.queue.iter_mut().for_each(Vec::clear);
        self.queue.resize(self.queue.len().max(cells + 1), Vec::new());
        (self.stride, self.used, self.size) = (ends, 1, 0);
    }

    #[inline]
    pub fn pair(&self, [a, b]: [u16; 2]) -> &Pair<W> {
        &self.pairs[usize::from(self.places[usize::from(a) * self.stride + usize::from(b)])]
    }

    #[inline(always)]
    fn wants(&self, connection: &Connection<W>) -> bool {
        let pair = self.pair(connection.ends);
        if connection.key == NO_KEY {
            pair.wants_full(connection.carrier)
        } else {
            pair.wants_semi(connection.carrier)
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, connection: Connection<W>, cause: impl FnOnce() -> Cause<W>) {
        if self.wants(&connection) {
            self.queue[connection.carrier.len().max(self.size)].push(connection);
            if let Some(causes) = &mut self.causes {
                causes.push((connection, cause()));
            }
        }
    }

    /// The next connection that is still wanted.
    #[inline]
    pub fn next(&mut self) -> Option<Connection<W>> {
        while self.used < MOST_PAIRS {
            match self.queue.get_mut(self.size)?.pop() {
                Some(connection) if self.wants(&connection) => return Some(connection),
                Some(_) => {}
                None => self.size += 1,
            }
        }
        None
    }

    /// The place of a pair, which is made if need be.
    #[inline]
    fn place(&mut self, ends: [u16; 2]) -> usize {
        let [a, b] = ends.map(usize::from);
        if self.places[a * self.stride + b] == 0 {
            match self.pairs.get_mut(self.used) {
                Some(pair) => pair.clear(),
                None => self.pairs.push(Pair::UNCONNECTED),
            }
            self.places[a * self.stride + b] = self.used as u16;
            self.places[b * self.stride + a] = self.used as u16;
            self.used += 1;
        }
        self.places[a * self.stride + b].into()
    }

    #[inline]
    pub fn add_full(&mut self, Connection { ends, carrier, .. }: Connection<W>) {
        let place = self.place(ends);
        self.pairs[place].fulls.push(carrier);
    }

    /// Stores a semi-connection, and queues the full ones that it completes.
    #[inline]
    pub fn add_semi(&mut self, Connection { ends, carrier, .. }: Connection<W>, [a, b]: [&End<W>; 2]) {
        let place = self.place(ends);
        let pair = &mut self.pairs[place];
        pair.semis.push(carrier);
        pair.combine([&a.gain, &b.gain], |carrier, parts| {
            let full = Connection { ends, key: NO_KEY, carrier: carrier - a.own - b.own };
            if pair.wants_full(full.carrier) {
                self.queue[full.carrier.len().max(self.size)].push(full);
                if let Some(causes) = &mut self.causes {
                    let semis =
                        pair.semis.all().iter().enumerate().filter(|(index, _)| parts >> index & 1 == 1);
                    causes.push((full, Cause::Or(semis.map(|(_, &semi)| semi).collect())));
                }
            }
        });
    }

    /// The AND rule, for `first` from the middle to one end and each of the `seconds` to another.
    #[inline]
    pub fn chain(&mut self, ends: &[End<W>], middle: &End<W>, first: Link<W>, seconds: &[Link<W>]) {
        let near = &ends[usize::from(first.far)];
        let (key, rigid) = (first.key.min(middle.cell), first.rigid - middle.gain.cells);
        for second in seconds.iter().filter(|second| !second.rigid.meets(rigid) && second.far != first.far) {
            let far = &ends[usize::from(second.far)];
            let (overlap, tips) = (first.span & second.span, near.own | far.own);
            if overlap.meets(tips) {
                continue;
            }
            let mut carrier = first.span | second.span | middle.own;
            if !overlap.is_empty() {
                carrier = settle(carrier, overlap, &[&middle.gain, &near.gain, &far.gain]);
            }
            let joined = Connection {
                ends: [first.far, second.far],
                key: key.min(second.key),
                carrier: carrier - tips,
            };
            let half = |link: &Link<W>, end: &End<W>| Connection {
                ends: [link.far, middle.number],
                key: link.key,
                carrier: link.span - end.own,
            };
            self.offer(joined, || Cause::And([half(&first, near), half(second, far)]));
        }
    }
}
