//! Connections that took a search to prove, kept for every other position in which they stand.
//!
//! A win often falls into independent parts: one joins a group to the top, and another joins it to
//! the bottom. A plain search proves the second again for every way in which the first can be played
//! out. So a proof is cut at each group that all of its paths pass through. The winner holds the whole
//! against the first move, and therefore each part, which H-search then takes as given.

use std::sync::RwLock;

use parlor_hex::Color;

use super::{
    sieve::Sieve,
    template::{Placement, Template},
};
use crate::{
    cell_set::CellSet,
    grid::{Grid, Stones},
};

/// The lemmas that one side keeps.
const MOST_LEMMAS: usize = 4000;
const POISONED: &str = "another solver thread has panicked";

/// A proof that `color` wins with these stones and empty cells, even moving second.
pub(crate) struct Win<const W: usize> {
    pub color: Color,
    pub own: CellSet<W>,
    pub carrier: CellSet<W>,
    /// The positions that it took to find.
    pub work: u32,
    /// Its step, while a certificate is being made.
    pub step: Option<u32>,
}

/// Why a lemma is true.
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Template(Placement),
    /// It is part of a [`Win`] with this `step`.
    Win(Option<u32>),
}

#[derive(Clone, Copy)]
pub(crate) struct Lemma<const W: usize> {
    pub stones: CellSet<W>,
    /// The stones and the carrier.
    pub area: CellSet<W>,
    /// The stones of the group at each end. None stands for the owner's first or second edge.
    pub ends: [CellSet<W>; 2],
    pub work: u32,
    pub source: Source,
}

impl<const W: usize> Lemma<W> {
    /// The cells at each end, of which a path has to reach one.
    fn end_cells(&self, grid: &Grid<W>, color: Color) -> [CellSet<W>; 2] {
        [0, 1].map(|end| if self.ends[end].is_empty() { grid.edges(color)[end] } else { self.ends[end] })
    }

    /// Whether its area has a path between its ends at all.
    pub fn is_possible(&self, grid: &Grid<W>, color: Color) -> bool {
        grid.joins(self.end_cells(grid, color), self.area)
    }
}

/// Black's and White's lemmas, which the solver's threads share.
pub(crate) struct Lemmas<const W: usize> {
    all_cells: CellSet<W>,
    /// The edge templates, in every place where they fit.
    templates: [Shelf<W>; 2],
    /// Oldest first.
    learned: [RwLock<Shelf<W>>; 2],
}

struct Shelf<const W: usize> {
    lemmas: Vec<Lemma<W>>,
    /// Their stones once more, since a search reads these of many lemmas, and the rest of few.
    stones: Vec<CellSet<W>>,
    sieve: Sieve,
}

impl<const W: usize> Lemmas<W> {
    pub fn new(grid: &Grid<W>, templates: &[Template]) -> Self {
        Self {
            all_cells: grid.all,
            templates: Color::BOTH.map(|color| Shelf::of_templates(grid, color, templates)),
            learned: Color::BOTH.map(|_| RwLock::new(Shelf::new(grid))),
        }
    }

    /// The most bytes that they come to take.
    pub fn most_bytes(&self) -> usize {
        let bytes = |shelf: &Shelf<W>| {
            let count = shelf.lemmas.len() + MOST_LEMMAS;
            count * size_of::<(Lemma<W>, CellSet<W>)>() + shelf.sieve.bytes(count)
        };
        self.templates.iter().map(bytes).sum()
    }

    /// The lemmas of `color` that hold with these stones, or would with one more.
    pub(super) fn instances(&self, stones: &Stones<W>, color: Color, mut found: impl FnMut(Lemma<W>)) {
        let (own, opposing) = (stones.of(color), stones.of(color.opponent()));
        let learned = self.learned[color as usize].read().expect(POISONED);
        for shelf in [&self.templates[color as usize], &learned] {
            shelf.sieve.sift(own, opposing, |number| {
                if !(shelf.stones[number] - own).has_several() {
                    found(shelf.lemmas[number]);
                }
            });
        }
    }

    /// What `color` has learned, oldest first.
    pub fn learned(&self, color: Color) -> Vec<Lemma<W>> {
        self.learned[color as usize].read().expect(POISONED).lemmas.clone()
    }

    /// Keeps a lemma, unless another one implies it.
    pub fn add(&self, color: Color, lemma: Lemma<W>) {
        let (learned, outside) = (&self.learned[color as usize], self.all_cells - lemma.area);
        if learned.read().expect(POISONED).implies(&lemma, outside)
            || self.templates[color as usize].implies(&lemma, outside)
        {
            return;
        }
        let mut learned = learned.write().expect(POISONED);
        if learned.lemmas.len() >= MOST_LEMMAS {
            learned.forget_cheapest();
        }
        learned.push(lemma);
    }

    /// Keeps the parts of a proof.
    pub fn learn(&self, grid: &Grid<W>, Win { color, own, carrier, work, step }: Win<W>) {
        let [first_edge, second_edge] = grid.edges(color);
        // With the edges joined already, the carrier plays no part in the win, and so nothing is proved of it.
        if grid.joins([first_edge, second_edge], own) {
            return;
        }
        let region = own | carrier;
        let inner = own - grid.flood(first_edge | second_edge, own);
        let mut cuts: Vec<_> = grid
            .groups(grid.flood(grid.spread(carrier), inner))
            .map(|group| (group, grid.flood(first_edge, region - group)))
            .filter(|(_, before)| !before.meets(second_edge))
            .collect();
        cuts.sort_by_key(|(_, before)| before.len());

        let mut from = CellSet::EMPTY;
        for to in cuts.iter().map(|cut| cut.0).chain([CellSet::EMPTY]) {
            let side = |end: CellSet<W>, edge| {
                grid.flood(if end.is_empty() { edge } else { grid.spread(end) }, region - from - to)
            };
            let cells = side(from, first_edge) & side(to, second_edge) & carrier;
            // H-search sees a bridge at once.
            if cells.len() > 2 {
                let stones = needed_stones(grid, color, own, cells);
                let (area, ends) = (stones | cells, [from & stones, to & stones]);
                self.add(color, Lemma { stones, area, ends, work, source: Source::Win(step) });
            }
            from = to;
        }
    }
}

impl<const W: usize> Shelf<W> {
    fn new(grid: &Grid<W>) -> Self {
        Self { lemmas: Vec::new(), stones: Vec::new(), sieve: Sieve::new(grid.size.area()) }
    }

    fn of_templates(grid: &Grid<W>, color: Color, templates: &[Template]) -> Self {
        // A step is one column further along the edge.
        let step = if color == Color::Black { 1 } else { grid.size.columns().into() };
        let mut shelf = Self::new(grid);
        for (number, template) in templates.iter().enumerate() {
            for (mut placement, count) in Placement::leftmost(number, template, grid.size, color) {
                let index = |&spot: &_| grid.index(placement.cell(grid.size, color, spot));
                let mut sets: [CellSet<W>; 3] = [&[template.head][..], &template.stones, &template.carrier]
                    .map(|spots| spots.iter().map(index).collect());
                for _ in 0..count {
                    let [head, stones, carrier] = sets;
                    let mut ends = [head; 2];
                    ends[usize::from(placement.edge)] = CellSet::EMPTY;
                    let (stones, source) = (head | stones, Source::Template(placement));
                    shelf.push(Lemma { stones, area: stones | carrier, ends, work: 0, source });
                    placement.shift += 1;
                    sets = sets
                        .map(|set| if placement.edge == 0 { set.lowered(step) } else { set.raised(step) });
                }
            }
        }
        shelf
    }

    /// `outside` are the cells beyond the lemma's area.
    fn implies(&self, lemma: &Lemma<W>, outside: CellSet<W>) -> bool {
        let same_end = |a: CellSet<W>, b: CellSet<W>| a.meets(b) || (a | b).is_empty();
        let mut is_implied = false;
        self.sieve.sift(lemma.stones, outside, |number| {
            is_implied |= self.stones[number].is_within(lemma.stones)
                && (0..2).all(|end| same_end(self.lemmas[number].ends[end], lemma.ends[end]));
        });
        is_implied
    }

    fn push(&mut self, lemma: Lemma<W>) {
        self.sieve.push(lemma.stones, lemma.area);
        self.stones.push(lemma.stones);
        self.lemmas.push(lemma);
    }

    /// Halves the lemmas, keeping the newest and those that took the most work.
    fn forget_cheapest(&mut self) {
        let lemmas = std::mem::take(&mut self.lemmas);
        let (older, newest) = lemmas.split_at(lemmas.len() / 4 * 3);
        let mut works: Vec<u32> = older.iter().map(|lemma| lemma.work).collect();
        let least = *works.select_nth_unstable(lemmas.len() / 2).1;
        self.stones.clear();
        self.sieve.clear();
        older.iter().filter(|lemma| lemma.work > least).chain(newest).for_each(|&lemma| self.push(lemma));
    }
}

/// Few enough of `own` to link the `cells` to each other and the edges as all of them do.
fn needed_stones<const W: usize>(
    grid: &Grid<W>,
    color: Color,
    own: CellSet<W>,
    cells: CellSet<W>,
) -> CellSet<W> {
    let mut needed = CellSet::EMPTY;
    for mut group in grid.groups(grid.flood(grid.spread(cells), own)) {
        let edge = grid.edges(color).into_iter().find(|edge| edge.meets(group)).unwrap_or(CellSet::EMPTY);
        let liberties = grid.spread(group) & cells;
        let is_enough = |stones: CellSet<W>| {
            let root = if edge.is_empty() { stones.first().map_or(stones, CellSet::single) } else { edge };
            Some(grid.flood(root, stones)).filter(|&joined| liberties.is_within(grid.spread(joined) | edge))
        };
        // The stones far from the carrier go first, so that those near it need not stay to hold them.
        for stone in (group - grid.spread(cells)).into_iter().chain(group & grid.spread(cells)) {
            group = is_enough(group.without(stone)).unwrap_or(group);
        }
        needed |= group;
    }
    needed
}

#[cfg(test)]
mod tests {
    use parlor_hex::Size;
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    /// Whether `own` comes to join the `ends` in every play of the `empty` cells, with the opponent to move.
    fn holds(grid: &Grid<1>, ends: [CellSet<1>; 2], own: CellSet<1>, empty: CellSet<1>) -> bool {
        let is_answered = |intrusion| {
            let left = empty.without(intrusion);
            left.into_iter().any(|reply| holds(grid, ends, own.with(reply), left.without(reply)))
        };
        grid.joins(ends, own) || (grid.joins(ends, own | empty) && empty.into_iter().all(is_answered))
    }

    #[test]
    fn every_part_of_a_win_holds_by_itself() {
        let (grid, mut random) = (Grid::new(Size::new(5, 6).unwrap()).unwrap(), Pcg64Mcg::seed_from_u64(1));
        let (mut parts, mut joined) = (0, 0);
        for color in Color::BOTH.into_iter().cycle().take(20_000) {
            let mut set = |share| grid.all.into_iter().filter(|_| random.random_bool(share)).collect();
            let (own, spare): (CellSet<1>, CellSet<1>) = (set(0.45), set(0.45));
            let (carrier, edges) = (spare - own, grid.edges(color));
            if carrier.len() > 8 || !holds(&grid, edges, own, carrier) {
                continue;
            }
            let lemmas = Lemmas::new(&grid, &[]);
            lemmas.learn(&grid, Win { color, own, carrier, work: 1, step: None });
            for lemma @ Lemma { stones, area, .. } in lemmas.learned(color) {
                let ends = lemma.end_cells(&grid, color);
                assert!(holds(&grid, ends, stones, area - stones), "{color} with {own:?} in {carrier:?}");
                parts += 1;
            }
            joined += usize::from(grid.joins(edges, own));
        }
        assert!(parts > 100 && joined > 100, "{parts} parts, {joined} wins that were joined already");
    }
}
