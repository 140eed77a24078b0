//! Virtual connections, by H-search (Anshelevich, "A hierarchical approach to computer Hex").
//!
//! A **full** connection joins two ends even if the opponent moves first. A **semi**-connection does
//! so if its owner moves first, on its **key**. Each needs only the empty cells of its **carrier**.
//! An end is an edge, a group, or an empty cell that is taken to be the owner's.
//!
//! - AND: two full connections that meet in a group, with carriers apart, make a full one. If they
//!   meet in an empty cell they make a semi-connection with that key.
//! - OR: semi-connections that no single move stops make a full one.
//!
//! Two empty cells are linked only if they touch or form a bridge. All other links between them cost
//! more than they save, given one more rule: a semi-connection extends along a full one of its group.
//!
//! Carriers may overlap in cells that a stone on an end or a key would capture. Connections are
//! taken from a queue, smallest carrier first, so none is ever outdone by a later one.

mod lemma;
mod pair;
mod sieve;
mod store;
pub(crate) mod template;
pub(crate) mod trace;

pub(crate) use lemma::{Lemma, Lemmas, Source, Win};
use parlor_hex::Color;
pub(crate) use store::{Connection, NO_KEY};
use store::{End, Link, Store};
use trace::Cause;

use crate::{
    cell_set::CellSet,
    grid::{Grid, Stones},
    inferior::Gain,
};

/// Ends are numbered: the two edges, then the groups, then the empty cells.
pub(crate) const EDGES: usize = 2;
/// The largest carrier between a group and an empty cell. Larger ones are many, and seldom help.
const LOCAL_CARRIER: usize = 8;

/// How one side's edges are connected.
pub(crate) enum Crossing<const W: usize> {
    /// The side wins. With a key, it has to move first, and there.
    Won { key: Option<usize>, carrier: CellSet<W> },
    /// The carriers of its semi-connections, which the opponent has to stop all at once.
    Threats(Vec<CellSet<W>>),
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
    /// The end that each empty cell is, or that each own stone belongs to.
    numbers: Vec<u16>,
    store: Store<W>,
}

impl<const W: usize> Connections<W> {
    /// About the bytes that it grows to, with eight connected pairs for each cell of the board.
    pub fn usual_bytes(area: usize) -> usize {
        8 * area * size_of::<pair::Pair<W>>()
    }

    /// Searches for the connections of `color`, until it has found one that wins.
    ///
    /// `gains` is what the side's stone on each cell would capture and kill.
    pub fn search(
        &mut self,
        grid: &Grid<W>,
        stones: &Stones<W>,
        color: Color,
        gains: &[Gain<W>],
        lemmas: &Lemmas<W>,
    ) -> Crossing<W> {
        self.number_ends(grid, stones, color, gains);
        if self.groups[0].meets(self.groups[1]) {
            return Crossing::Won { key: None, carrier: CellSet::EMPTY };
        }
        self.add_touching(grid, stones, color);
        self.add_lemmas(lemmas, stones, color);
        while let Some(connection) = self.store.next() {
            let (is_full, ends) = (connection.key == NO_KEY, connection.ends.map(usize::from));
            if ends[0].max(ends[1]) < EDGES && (is_full || color == stones.to_move) {
                return Crossing::Won {
                    key: (!is_full).then_some(connection.key.into()),
                    carrier: connection.carrier,
                };
            }
            let is_local = ends[0].min(ends[1]) >= EDGES && ends[0].max(ends[1]) >= self.groups.len();
            if is_local && self.store.size > LOCAL_CARRIER {
                continue;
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
        let count = self.groups.len() as u16;
        let group = |number| End { own: CellSet::EMPTY, gain: Gain::NONE, cell: NO_KEY, number };
        let cell =
            |(number, cell)| End { own: CellSet::single(cell), gain: gains[cell], cell: cell as u16, number };
        self.ends.extend((0..count).map(group).chain((count..).zip(empty).map(cell)));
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
        let numbers = &mut self.numbers;
        numbers.resize(grid.size.area(), 0);
        for (number, cell) in (self.groups.len() as u16..).zip(empty) {
            numbers[cell] = number;
        }
        for (number, &group) in (0..).zip(&self.groups) {
            group.into_iter().for_each(|stone| numbers[stone] = number);
        }
        for (number, &group) in self.groups.iter().enumerate() {
            let edge = grid.edges(color).get(number).copied().unwrap_or(CellSet::EMPTY);
            for cell in (grid.spread(group) | edge) & empty {
                let ends = [number as u16, numbers[cell]];
                self.store.offer(Connection { ends, key: NO_KEY, carrier: CellSet::EMPTY }, || Cause::Touch);
            }
        }
        for cell in empty {
            let near = grid.neighbors(cell) & empty;
            let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
            for other in near {
                twice |= once & grid.neighbors(other);
                once |= grid.neighbors(other);
            }
            let link = |other: usize, carrier| Link::new(&self.ends, numbers[other], NO_KEY, carrier);
            let links = &mut self.links[usize::from(numbers[cell])].to_cells;
            links.extend(near.into_iter().map(|other| link(other, CellSet::EMPTY)));
            let bridged = (twice & empty).without(cell) - near;
            links.extend(bridged.into_iter().map(|other| link(other, near & grid.neighbors(other))));
        }
    }

    fn add_lemmas(&mut self, lemmas: &Lemmas<W>, stones: &Stones<W>, color: Color) {
        let own = stones.of(color);
        lemmas.instances(stones, color, |lemma| {
            let (mut carrier, mut key) = (lemma.area - own, (lemma.stones - own).first());
            let ends = [0, 1].map(|end| {
                // A stone that is missing from an end leaves a full connection of its empty cell.
                if let Some(cell) = key.take_if(|cell| lemma.ends[end].contains(*cell)) {
                    carrier = carrier.without(cell);
                    return self.numbers[cell];
                }
                lemma.ends[end].first().map_or(end as u16, |stone| self.numbers[stone])
            });
            if ends[0] != ends[1] {
                let key = key.map_or(NO_KEY, |key| key as u16);
                self.store.offer(Connection { ends, key, carrier }, || Cause::Lemma(lemma));
            }
        });
    }

    fn add_full(&mut self, connection: Connection<W>) {
        let Connection { ends, carrier, .. } = connection;
        self.store.add_full(connection);
        for [middle, far] in [ends, [ends[1], ends[0]]] {
            if usize::from(middle) < EDGES {
                continue;
            }
            let link = Link::new(&self.ends, far, NO_KEY, carrier);
            let (links, middle) = (&mut self.links[usize::from(middle)], &self.ends[usize::from(middle)]);
            self.store.chain(&self.ends, middle, link, &links.to_stones);
            if usize::from(far) < self.groups.len() {
                self.store.chain(&self.ends, middle, link, &links.to_cells);
                links.to_stones.push(link);
            } else {
                self.store.chain(&self.ends, middle, link, &links.semis);
                links.to_cells.push(link);
            }
        }
    }

    fn add_semi(&mut self, connection: Connection<W>) {
        let Connection { ends, key, carrier } = connection;
        self.store.add_semi(connection, ends.map(|end| &self.ends[usize::from(end)]));
        if usize::from(ends[0].max(ends[1])) >= self.groups.len() {
            return;
        }
        for [middle, far] in [ends, [ends[1], ends[0]]] {
            if usize::from(middle) >= EDGES {
                let (link, links) =
                    (Link::new(&self.ends, far, key, carrier), &mut self.links[usize::from(middle)]);
                self.store.chain(&self.ends, &self.ends[usize::from(middle)], link, &links.to_cells);
                links.semis.push(link);
            }
        }
    }
}
