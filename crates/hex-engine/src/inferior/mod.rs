//! Cells that need no search (Hayward and van Rijswijck, "Hex and combinatorics"; Henderson's thesis).
//!
//! - A **dead** cell matters to nobody, so it may be given either colour.
//! - Two cells are **captured** by a side if its stone on either kills the other. It can answer an
//!   intrusion at no cost, so it may have both at once.
//! - A move is **dominated** by one that would capture or kill its cell.
//! - A move is **vulnerable** if the opponent's reply would kill it.
//!
//! Filling in dead and captured cells often shows more of them, so the rules are applied until none fits.

mod gain;
mod ring;

pub(crate) use gain::{Gain, settle};
use parlor_hex::{Cell, Color};
use ring::{PATTERNS, Pattern, RINGS, Ring, STEPS, opposite};

use crate::{
    cell_set::CellSet,
    grid::{Grid, Stones},
};

/// A ring for each cell that a set can hold. It is copied for every move that is considered.
type Rings<const W: usize> = [[Ring; 64]; W];

/// A position, with the ring round each of its cells.
#[derive(Clone)]
pub(crate) struct Surveyed<const W: usize> {
    pub stones: Stones<W>,
    rings: Rings<W>,
}

/// The cells that were filled in.
#[derive(Clone, Copy)]
pub(crate) struct Filling<const W: usize> {
    pub dead: CellSet<W>,
    captured: [CellSet<W>; 2],
}

impl<const W: usize> Filling<W> {
    const NONE: Self = Self { dead: CellSet::EMPTY, captured: [CellSet::EMPTY; 2] };

    pub fn captured(&self, color: Color) -> CellSet<W> {
        self.captured[color as usize]
    }
}

/// One step of a filling.
#[derive(Clone, Copy)]
pub(crate) enum Fill {
    Dead(usize),
    Captured([usize; 2]),
}

impl Fill {
    pub fn cells<const W: usize>(self) -> CellSet<W> {
        match self {
            Self::Dead(cell) => CellSet::single(cell),
            Self::Captured(pair) => pair.into_iter().collect(),
        }
    }
}

/// Finds the inferior cells on one size of board.
pub(crate) struct Surveyor<const W: usize> {
    pub grid: Grid<W>,
    /// Each cell's neighbours, in the order of its ring. The cell itself stands for those off the board,
    /// since its ring is not read once it has a stone.
    around: Vec<[u16; 6]>,
    /// The rings of the empty board.
    blank: Rings<W>,
    patterns: &'static [Pattern; RINGS],
}

impl<const W: usize> Surveyor<W> {
    pub fn new(grid: Grid<W>) -> Self {
        let mut around = (0..grid.size.area() as u16).map(|cell| [cell; 6]).collect::<Vec<_>>();
        let mut blank = [[Ring::default(); 64]; W];
        let rings = blank.as_flattened_mut();
        for (index, cell) in grid.size.cells().enumerate() {
            for (direction, (right, down)) in STEPS.into_iter().enumerate() {
                let column = cell.column().checked_add_signed(right).filter(|&at| at < grid.size.columns());
                let row = cell.row().checked_add_signed(down).filter(|&at| at < grid.size.rows());
                if let (Some(column), Some(row)) = (column, row) {
                    around[index][direction] = grid.index(Cell::new(column, row)) as u16;
                }
                for (color, coordinate) in [(Color::Black, row), (Color::White, column)] {
                    if coordinate.is_none() {
                        rings[index] = rings[index].with(direction, color);
                    }
                }
            }
        }
        Self { grid, around, blank, patterns: &PATTERNS }
    }

    /// The position as it is.
    pub fn survey(&self, stones: Stones<W>) -> Surveyed<W> {
        let mut position = Surveyed { stones, rings: self.blank };
        for color in Color::BOTH {
            stones.of(color).into_iter().for_each(|cell| self.place(&mut position, cell, color));
        }
        position
    }

    /// The position with its dead and captured cells filled in, which has the same winner.
    pub fn filled(&self, stones: Stones<W>) -> (Surveyed<W>, Filling<W>) {
        let mut position = self.survey(stones);
        let filling = self.fill(&mut position, self.grid.all, None, |_| (), |_, _| ());
        (position, filling)
    }

    /// The position after a move, filled in.
    pub fn after(&self, position: &Surveyed<W>, cell: usize) -> (Surveyed<W>, Filling<W>) {
        let mut next = position.clone();
        self.place(&mut next, cell, position.stones.to_move);
        next.stones.to_move = position.stones.to_move.opponent();
        let filling = self.fill(&mut next, self.grid.neighbors(cell), None, |_| (), |_, _| ());
        (next, filling)
    }

    /// For each empty cell, what a stone of `color` there would capture and kill.
    pub fn gains(&self, position: &Surveyed<W>, color: Color, gains: &mut Vec<Gain<W>>) {
        gains.clear();
        gains.resize(self.grid.size.area(), Gain::NONE);
        for cell in self.grid.empty(&position.stones) {
            let mut next = position.clone();
            self.place(&mut next, cell, color);
            let record = |filling: &Filling<W>| gains[cell].add_stage(filling.dead, filling.captured(color));
            self.fill(&mut next, self.grid.neighbors(cell), Some(color), record, |_, _| ());
        }
    }

    /// The steps in which `color` gets its cells in [`Self::filled`], or with a `stone` in [`Self::after`].
    pub fn fills(&self, position: &Surveyed<W>, stone: Option<usize>, color: Color) -> Vec<Fill> {
        self.steps(position, stone.map(|cell| (cell, position.stones.to_move)), None, color)
    }

    /// The steps in which a stone of `color` on `cell` makes its [`Gain`].
    pub fn gain_fills(&self, position: &Surveyed<W>, cell: usize, color: Color) -> Vec<Fill> {
        self.steps(position, Some((cell, color)), Some(color), color)
    }

    fn steps(
        &self,
        position: &Surveyed<W>,
        stone: Option<(usize, Color)>,
        only: Option<Color>,
        taker: Color,
    ) -> Vec<Fill> {
        let (mut next, mut steps) = (position.clone(), Vec::new());
        let changed = stone.map_or(self.grid.all, |(cell, color)| {
            self.place(&mut next, cell, color);
            self.grid.neighbors(cell)
        });
        self.fill(
            &mut next,
            changed,
            only,
            |_| (),
            |color, fill| steps.extend((color == taker).then_some(fill)),
        );
        steps
    }

    #[inline]
    fn place(&self, position: &mut Surveyed<W>, cell: usize, color: Color) {
        position.stones.add(color, CellSet::single(cell));
        for (direction, &neighbor) in self.around[cell].iter().enumerate() {
            let ring = &mut position.rings.as_flattened_mut()[usize::from(neighbor)];
            *ring = ring.with(opposite(direction), color);
        }
    }

    #[inline]
    fn pattern(&self, position: &Surveyed<W>, cell: usize) -> Pattern {
        self.patterns[usize::from(position.rings.as_flattened()[cell].0) % RINGS]
    }

    /// Fills in what it can, starting from the `changed` cells. With `only`, it adds no other colour.
    /// `at_stage` sees the filling before each capture, and at the end. `at_step` sees who gets what.
    fn fill(
        &self,
        position: &mut Surveyed<W>,
        mut changed: CellSet<W>,
        only: Option<Color>,
        mut at_stage: impl FnMut(&Filling<W>),
        mut at_step: impl FnMut(Color, Fill),
    ) -> Filling<W> {
        let (mut filling, mut threatened) = (Filling::NONE, CellSet::<W>::EMPTY);
        loop {
            // Dead cells come first, since no proof depends on who gets them.
            changed -= position.stones.occupied();
            while let Some(cell) = changed.pop() {
                let pattern = self.pattern(position, cell);
                if let Some(color) = pattern.dead {
                    self.place(position, cell, only.unwrap_or(color));
                    at_step(only.unwrap_or(color), Fill::Dead(cell));
                    filling.dead.insert(cell);
                    changed |= self.grid.neighbors(cell) - position.stones.occupied();
                } else if pattern.killers != [0, 0] {
                    threatened.insert(cell);
                }
            }
            at_stage(&filling);
            threatened -= position.stones.occupied();
            let mut pairs = std::iter::from_fn(|| threatened.pop());
            let Some((color, pair)) = pairs.find_map(|cell| self.captured_pair(position, cell, only)) else {
                return filling;
            };
            at_step(color, Fill::Captured(pair));
            for cell in pair {
                self.place(position, cell, color);
                filling.captured[color as usize].insert(cell);
                changed |= self.grid.neighbors(cell);
            }
        }
    }

    #[inline]
    fn captured_pair(
        &self,
        position: &Surveyed<W>,
        cell: usize,
        only: Option<Color>,
    ) -> Option<(Color, [usize; 2])> {
        for color in Color::BOTH.into_iter().filter(|&color| only.is_none_or(|only| only == color)) {
            let mut killers = self.pattern(position, cell).killers[color as usize];
            while killers != 0 {
                let direction = killers.trailing_zeros() as usize;
                killers &= killers - 1;
                let partner = usize::from(self.around[cell][direction]);
                if self.pattern(position, partner).killers[color as usize] >> opposite(direction) & 1 == 1 {
                    return Some((color, [cell, partner]));
                }
            }
        }
        None
    }
}
