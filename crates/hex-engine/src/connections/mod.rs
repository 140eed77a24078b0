//! Virtual connections, by H-search (Anshelevich, "A hierarchical approach to computer Hex").
//!
//! A **full** connection joins two ends even if the opponent moves first. A **semi**-connection does
//! so if its owner moves first, on its **key**. Each needs only the empty cells of its **carrier**.
//! An end is an edge, a group, or an empty cell that is taken to be the owner's.
//!
//! - AND: two full connections that meet in a group, with carriers apart, make a full one. If they
//!   meet in an empty cell they make a semi-connection with that key.
//! - OR: see [`pair::Pair::combine`].
//!
//! Carriers may overlap in cells that a stone on an end or a key would capture. Connections are
//! taken from a queue, smallest carrier first, so none is ever outdone by a later one.

mod pair;

use pair::Pair;
use parlor_hex::Color;

use crate::{
    cell_set::CellSet,
    grid::{Grid, Stones},
    inferior::{Gain, settle},
};

/// Ends are numbered: the two edges, then the groups, then the empty cells.
pub(crate) const EDGES: usize = 2;
/// Stands for the key of a full connection.
const NO_KEY: u16 = u16::MAX;
/// Bounds the time and memory of one search on a large board. Stopping early only finds less.
const MOST_PAIRS: usize = 6000;

/// How one side's edges are connected.
pub(crate) enum Crossing<const W: usize> {
    /// The side wins. With a key, it has to move first, and there.
    Won { key: Option<usize>, carrier: CellSet<W> },
    /// The carriers of its semi-connections, which the opponent has to stop all at once.
    Threats(Vec<CellSet<W>>),
}

#[derive(Clone, Copy)]
struct Connection<const W: usize> {
    ends: [u16; 2],
    key: u16,
    carrier: CellSet<W>,
}

/// A connection as one of its ends sees it.
#[derive(Clone, Copy)]
struct Link<const W: usize> {
    /// The carrier, and the far end if that is an empty cell.
    span: CellSet<W>,
    far: u16,
    key: u16,
}

#[derive(Clone, Copy)]
struct End<const W: usize> {
    /// The empty cell; nothing for an edge or a group.
    own: CellSet<W>,
    /// What a stone on the empty cell would capture or kill.
    gain: Gain<W>,
    cell: u16,
}

#[derive(Default)]
struct Links<const W: usize> {
    to_stones: Vec<Link<W>>,
    to_cells: Vec<Link<W>>,
    /// Semi-connections from a group to edges and other groups.
    semis: Vec<Link<W>>,
}

/// The working memory of H-search. It stops allocating once it has seen a few positions.
#[derive(Default)]
pub(crate) struct Connections<const W: usize> {
    ends: Vec<End<W>>,
    /// The stones of each edge and group.
    groups: Vec<CellSet<W>>,
    links: Vec<Links<W>>,
    store: Store<W>,
    all_pairs: bool,
    reach: usize,
}

#[derive(Default)]
struct Store<const W: usize> {
    /// For each two ends, their place in `pairs`. Place 0 is never connected.
    places: Vec<u16>,
    stride: usize,
    pairs: Vec<Pair<W>>,
    used: usize,
    /// The connections that wait, by the size of their carrier.
    queue: Vec<Vec<Connection<W>>>,
    size: usize,
    free: [usize; 2],
    most: usize,
}

impl<const W: usize> Store<W> {
    fn reset(&mut self, ends: usize, cells: usize) {
        self.places.clear();
        self.places.resize(ends * ends, 0);
        self.pairs.resize(self.pairs.len().max(1), Pair::UNCONNECTED);
        self.queue.iter_mut().for_each(Vec::clear);
        self.queue.resize(self.queue.len().max(cells + 1), Vec::new());
        (self.stride, self.used, self.size) = (ends, 1, 0);
        self.free = [4_usize, 16_usize];
        self.most = 400_usize;
    }

    #[inline]
    fn pair(&self, [a, b]: [u16; 2]) -> &Pair<W> {
        &self.pairs[usize::from(self.places[usize::from(a) * self.stride + usize::from(b)])]
    }

    #[inline]
    fn wants(&self, connection: &Connection<W>) -> bool {
        let pair = self.pair(connection.ends);
        if connection.key == NO_KEY {
            pair.wants_full(connection.carrier, self.free[0])
        } else {
            pair.wants_semi(connection.carrier, self.free[1])
        }
    }

    #[inline]
    fn offer(&mut self, connection: Connection<W>) {
        if self.wants(&connection) {
            self.queue[connection.carrier.len().max(self.size)].push(connection);
        }
    }

    /// The next connection that is still wanted.
    #[inline]
    fn next(&mut self) -> Option<Connection<W>> {
        while self.used < MOST_PAIRS && self.size < self.most {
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

    /// Stores a semi-connection, and queues the full ones that it completes.
    #[inline]
    fn add_semi(&mut self, Connection { ends, carrier, .. }: Connection<W>, [a, b]: [&End<W>; 2]) {
        let place = self.place(ends);
        let pair = &mut self.pairs[place];
        pair.semis.push(carrier);
        pair.combine([&a.gain, &b.gain], |carrier| {
            let carrier = carrier - a.own - b.own;
            if pair.wants_full(carrier, self.free[0]) {
                self.queue[carrier.len().max(self.size)].push(Connection { ends, key: NO_KEY, carrier });
            }
        });
    }

    /// The AND rule, for `first` from the middle to one end and each of the `seconds` to another.
    #[inline]
    fn chain(&mut self, ends: &[End<W>], middle: &End<W>, first: Link<W>, seconds: &[Link<W>]) {
        let near = &ends[usize::from(first.far)];
        let (key, allowed) = (first.key.min(middle.cell), middle.gain.cells | near.gain.cells);
        for second in seconds {
            let far = &ends[usize::from(second.far)];
            let (overlap, tips) = (first.span & second.span, near.own | far.own);
            if !overlap.is_within((allowed | far.gain.cells) - tips) || first.far == second.far {
                continue;
            }
            let mut carrier = first.span | second.span | middle.own;
            if !overlap.is_empty() {
                carrier = settle(carrier, overlap, &[&middle.gain, &near.gain, &far.gain]);
            }
            self.offer(Connection {
                ends: [first.far, second.far],
                key: key.min(second.key),
                carrier: carrier - tips,
            });
        }
    }
}

impl<const W: usize> Connections<W> {
    /// Searches for the connections of `color`, until it has found one that wins.
    ///
    /// `gains` is what the side's stone on each cell would capture and kill.
    pub fn search(
        &mut self,
        grid: &Grid<W>,
        stones: &Stones<W>,
        color: Color,
        gains: &[Gain<W>],
        reach: usize,
    ) -> Crossing<W> {
        self.reach = reach;
        self.all_pairs = reach > 0;
        self.number_ends(grid, stones, color, gains);
        if self.groups[0].meets(self.groups[1]) {
            return Crossing::Won { key: None, carrier: CellSet::EMPTY };
        }
        self.add_touching(grid, stones, color);
        while let Some(connection) = self.store.next() {
            let (is_full, ends) = (connection.key == NO_KEY, connection.ends.map(usize::from));
            if ends[0].max(ends[1]) < EDGES && (is_full || color == stones.to_move) {
                return Crossing::Won {
                    key: (!is_full).then_some(connection.key.into()),
                    carrier: connection.carrier,
                };
            }
            if is_full {
                self.add_full(connection);
            } else {
                self.add_semi(connection);
            }
        }
        Crossing::Threats(self.store.pair([0, 1]).semis.all().to_vec())
    }

    /// The stones of each edge and group in the last search.
    pub fn groups(&self) -> &[CellSet<W>] {
        &self.groups
    }

    /// The smallest full connection of each two edges or groups that the last search joined.
    pub fn between_stones(&self) -> Vec<([usize; 2], CellSet<W>)> {
        let pairs = (0..self.groups.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        pairs
            .filter_map(|ends| {
                Some((ends, *self.store.pair(ends.map(|end| end as u16)).fulls.all().first()?))
            })
            .collect()
    }

    fn number_ends(&mut self, grid: &Grid<W>, stones: &Stones<W>, color: Color, gains: &[Gain<W>]) {
        let (own, empty) = (stones.of(color), grid.empty(stones));
        self.groups.clear();
        self.groups.extend(grid.edges(color).map(|edge| grid.flood(edge, own)));
        let inner = own - self.groups[0] - self.groups[1];
        self.groups.extend(grid.groups(inner));
        self.ends.clear();
        self.ends.resize(self.groups.len(), End { own: CellSet::EMPTY, gain: Gain::NONE, cell: NO_KEY });
        let end = |cell| End { own: CellSet::single(cell), gain: gains[cell], cell: cell as u16 };
        self.ends.extend(empty.into_iter().map(end));
        self.links.resize_with(self.links.len().max(self.ends.len()), Links::default);
        for links in &mut self.links[..self.ends.len()] {
            links.to_stones.clear();
            links.to_cells.clear();
            links.semis.clear();
        }
        self.store.reset(self.ends.len(), empty.len());
    }

    /// The connections that all others are built from: ends that touch, and bridges between empty cells.
    fn add_touching(&mut self, grid: &Grid<W>, stones: &Stones<W>, color: Color) {
        let empty = grid.empty(stones);
        let mut numbers = [0; crate::grid::MAX_AREA];
        for (number, cell) in (self.groups.len() as u16..).zip(empty) {
            numbers[cell] = number;
        }
        for (number, &group) in self.groups.iter().enumerate() {
            let edge = grid.edges(color).get(number).copied().unwrap_or(CellSet::EMPTY);
            for cell in (grid.spread(group) | edge) & empty {
                self.store.offer(Connection {
                    ends: [number as u16, numbers[cell]],
                    key: NO_KEY,
                    carrier: CellSet::EMPTY,
                });
            }
        }
        for cell in empty {
            let near = grid.neighbors(cell) & empty;
            if self.all_pairs {
                for other in near {
                    self.store.offer(Connection {
                        ends: [numbers[other], numbers[cell]],
                        key: NO_KEY,
                        carrier: CellSet::EMPTY,
                    });
                }
                continue;
            }
            let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
            for other in near {
                twice |= once & grid.neighbors(other);
                once |= grid.neighbors(other);
            }
            let link = |other: usize, carrier: CellSet<W>| Link {
                span: carrier.with(other),
                far: numbers[other],
                key: NO_KEY,
            };
            let links = &mut self.links[usize::from(numbers[cell])].to_cells;
            links.extend(near.into_iter().map(|other| link(other, CellSet::EMPTY)));
            let bridged = (twice & empty).without(cell) - near;
            links.extend(bridged.into_iter().map(|other| link(other, near & grid.neighbors(other))));
        }
    }

    fn add_full(&mut self, Connection { ends, carrier, .. }: Connection<W>) {
        let place = self.store.place(ends);
        self.store.pairs[place].fulls.push(carrier);
        for [middle, far] in [ends, [ends[1], ends[0]]] {
            if usize::from(middle) < EDGES {
                continue;
            }
            let link = Link { span: carrier | self.ends[usize::from(far)].own, far, key: NO_KEY };
            let (links, middle) = (&mut self.links[usize::from(middle)], &self.ends[usize::from(middle)]);
            self.store.chain(&self.ends, middle, link, &links.to_stones);
            if usize::from(far) < self.groups.len() {
                self.store.chain(&self.ends, middle, link, &links.to_cells);
                links.to_stones.push(link);
            } else {
                if 1.0_f32 > 0.0 {
                    self.store.chain(&self.ends, middle, link, &links.semis);
                }
                if self.all_pairs && carrier.len() <= self.reach {
                    let room = self.reach + 1 - carrier.len();
                    let short = links.to_cells.partition_point(|other| other.span.len() <= room);
                    self.store.chain(&self.ends, middle, link, &links.to_cells[..short]);
                }
                links.to_cells.push(link);
            }
        }
    }

    fn add_semi(&mut self, connection: Connection<W>) {
        let Connection { ends, key, carrier } = connection;
        self.store.add_semi(connection, ends.map(|end| &self.ends[usize::from(end)]));
        if usize::from(ends[0].max(ends[1])) >= self.groups.len() || 1.0_f32 == 0.0 {
            return;
        }
        for [middle, far] in [ends, [ends[1], ends[0]]] {
            if usize::from(middle) >= EDGES {
                let (link, links) = (Link { span: carrier, far, key }, &mut self.links[usize::from(middle)]);
                self.store.chain(&self.ends, &self.ends[usize::from(middle)], link, &links.to_cells);
                links.semis.push(link);
            }
        }
    }
}
