//! Connections that took a search to prove, kept for every other position in which they stand.
//!
//! A win often falls into independent parts: one joins a group to the top, and another joins it to
//! the bottom. A plain search proves the second again for every way in which the first can be played
//! out. So a proof is cut at each group that all of its paths pass through. The winner holds the whole
//! against the first move, and therefore each part, which H-search then takes as given.

use std::sync::RwLock;

use parlor_hex::{Cell, Color};

use super::template::{Spot, Template};
use crate::{
    cell_set::CellSet,
    grid::{Grid, Stones},
};

/// The lemmas that one side keeps. Every search of connections reads them all.
const MOST_LEMMAS: usize = 4000;
const POISONED: &str = "another solver thread has panicked";

/// A proof that `color` wins with these stones and empty cells, even moving second.
pub(crate) struct Win<const W: usize> {
    pub color: Color,
    pub own: CellSet<W>,
    pub carrier: CellSet<W>,
    /// The positions that it took to find.
    pub work: u32,
}

/// What a lemma needs of a position.
#[derive(Clone, Copy)]
struct Shape<const W: usize> {
    stones: CellSet<W>,
    /// The stones and the carrier.
    area: CellSet<W>,
}

#[derive(Clone, Copy)]
struct Claim<const W: usize> {
    /// The stones of the group at each end. None stands for the owner's first or second edge.
    ends: [CellSet<W>; 2],
    work: u32,
}

/// A lemma in a position.
pub(super) struct Instance<const W: usize> {
    /// As in the lemma.
    pub ends: [CellSet<W>; 2],
    /// The empty cells that it needs, with the missing stone.
    pub carrier: CellSet<W>,
    /// The one stone of the lemma that is still to be played, if any.
    pub missing: Option<usize>,
}

/// Black's and White's lemmas, which the solver's threads share.
#[derive(Default)]
pub(crate) struct Lemmas<const W: usize>([RwLock<Shelf<W>>; 2]);

/// One side's lemmas.
#[derive(Default)]
struct Shelf<const W: usize> {
    /// The edge templates that the current search can use, then what has been learned, oldest first.
    shapes: Vec<Shape<W>>,
    claims: Vec<Claim<W>>,
    /// How many of those are templates.
    templates: usize,
    /// The templates in every place where they fit on the empty board.
    placements: Vec<(Shape<W>, Claim<W>)>,
}

impl<const W: usize> Lemmas<W> {
    pub fn new(grid: &Grid<W>, templates: &[Template]) -> Self {
        Self(Color::BOTH.map(|color| RwLock::new(Shelf::new(grid, color, templates))))
    }

    /// Sets aside the templates that are blocked in `root`, and so in all that follows it.
    pub fn prepare(&mut self, root: &Stones<W>) {
        for (shelf, color) in self.0.iter_mut().zip(Color::BOTH) {
            let (shelf, opposing) = (shelf.get_mut().expect(POISONED), root.of(color.opponent()));
            let open = shelf.placements.iter().filter(|(shape, _)| !shape.area.meets(opposing));
            let (shapes, claims): (Vec<_>, Vec<_>) = open.copied().unzip();
            let old = ..std::mem::replace(&mut shelf.templates, shapes.len());
            shelf.shapes.splice(old, shapes);
            shelf.claims.splice(old, claims);
        }
    }

    /// The lemmas of `color` that hold with these stones, or would with one more.
    pub(super) fn instances(&self, stones: &Stones<W>, color: Color, mut found: impl FnMut(Instance<W>)) {
        let (own, opposing) = (stones.of(color), stones.of(color.opponent()));
        let shelf = self.0[color as usize].read().expect(POISONED);
        for (shape, claim) in shelf.shapes.iter().zip(&shelf.claims) {
            let missing = shape.stones - own;
            if !shape.area.meets(opposing) & !missing.has_several() {
                found(Instance { ends: claim.ends, carrier: shape.area - own, missing: missing.first() });
            }
        }
    }

    /// Keeps the parts of a proof.
    pub fn learn(&self, grid: &Grid<W>, Win { color, own, carrier, work }: Win<W>) {
        let shelf = &self.0[color as usize];
        let [first_edge, second_edge] = grid.edges(color);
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
                let (shape, claim) = (
                    Shape { stones, area: stones | cells },
                    Claim { ends: [from & stones, to & stones], work },
                );
                if !shelf.read().expect(POISONED).implies(&shape, &claim) {
                    shelf.write().expect(POISONED).add(shape, claim);
                }
            }
            from = to;
        }
    }
}

impl<const W: usize> Shelf<W> {
    fn new(grid: &Grid<W>, color: Color, templates: &[Template]) -> Self {
        // The view has the side's edges at its top and bottom. A step is one column of the view.
        let (view, step) = match color {
            Color::Black => (grid.size, 1),
            Color::White => (grid.size.transposed(), grid.size.columns().into()),
        };
        let mut placements = Vec::new();
        for (template, columns, rows) in
            templates.iter().flat_map(|one| [one.aligned(), one.mirrored().aligned()])
        {
            for edge in (0..2).filter(|_| columns <= view.columns() as i8 && rows <= view.rows() as i8) {
                let index = |&(column, height): &Spot| {
                    let cell = Cell::new(column as u8, view.rows() - 1 - height as u8);
                    let cell = if edge == 0 { view.half_turn(cell) } else { cell };
                    grid.index(if color == Color::Black { cell } else { cell.transposed() })
                };
                let mut sets: [CellSet<W>; 3] = [&[template.head][..], &template.stones, &template.carrier]
                    .map(|spots| spots.iter().map(index).collect());
                for _ in columns..=view.columns() as i8 {
                    let [head, stones, carrier] = sets;
                    let mut ends = [head; 2];
                    ends[edge] = CellSet::EMPTY;
                    placements.push((
                        Shape { stones: head | stones, area: head | stones | carrier },
                        Claim { ends, work: 0 },
                    ));
                    sets = sets.map(|set| if edge == 0 { set.lowered(step) } else { set.raised(step) });
                }
            }
        }
        Self { placements, ..Self::default() }
    }

    fn implies(&self, shape: &Shape<W>, claim: &Claim<W>) -> bool {
        let same_end = |a: CellSet<W>, b: CellSet<W>| a.meets(b) || (a | b).is_empty();
        self.shapes.iter().zip(&self.claims).any(|(known, its)| {
            known.area.is_within(shape.area) & known.stones.is_within(shape.stones)
                && (0..2).all(|end| same_end(its.ends[end], claim.ends[end]))
        })
    }

    fn add(&mut self, shape: Shape<W>, claim: Claim<W>) {
        if self.shapes.len() >= self.templates + MOST_LEMMAS {
            self.forget_cheapest();
        }
        self.shapes.push(shape);
        self.claims.push(claim);
    }

    /// Halves the lemmas, keeping the newest and those that took the most work.
    fn forget_cheapest(&mut self) {
        let older = self.templates..self.shapes.len() - MOST_LEMMAS / 4;
        let mut works: Vec<u32> = self.claims[older.clone()].iter().map(|claim| claim.work).collect();
        let least = *works.select_nth_unstable(MOST_LEMMAS / 2).1;
        let lemmas = self.shapes.iter().copied().zip(self.claims.iter().copied()).enumerate();
        let kept = lemmas.filter(|(index, (_, claim))| !older.contains(index) || claim.work > least);
        (self.shapes, self.claims) = kept.map(|(_, lemma)| lemma).unzip();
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
