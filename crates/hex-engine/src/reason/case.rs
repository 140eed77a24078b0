//! A comparison in the engine's own terms, with the links of every position that the rules ask about.

use std::{cell::RefCell, rc::Rc};

use parlor_hex::{Cell, Color, Move};
use rustc_hash::FxHashMap;

use super::{
    Comparison, Link,
    links::{Join, Links},
};
use crate::{
    End, EngineError,
    cell_set::{CellSet, WIDE},
    connections::{Connections, EDGES, Lemmas, template},
    grid::{Grid, Stones},
};

/// A stone that is added to the position.
pub(super) type Stone = (Color, usize);

pub(super) struct Case {
    pub grid: Grid,
    /// Before the move.
    pub stones: Stones,
    pub mover: Color,
    pub opponent: Color,
    pub last: Option<usize>,
    pub played: Option<usize>,
    pub better: usize,
    /// The played move, and the refutation.
    pub played_line: Vec<Stone>,
    pub better_line: Vec<Stone>,
    templates: Lemmas<WIDE>,
    search: RefCell<Connections<WIDE>>,
    known: RefCell<FxHashMap<(Stones, Color), Rc<Links>>>,
}

impl Case {
    /// `None` if there is no better move.
    pub fn new(comparison: &Comparison) -> Result<Option<Self>, EngineError> {
        let Comparison { position, last, played, better_line, refutation } = comparison;
        let grid = Grid::new(position.board.size())?;
        if let Some(winner) = position.board.winner() {
            return Err(EngineError::GameOver(winner));
        }
        for &cell in played.iter().chain(better_line.first()) {
            position.clone().play(position.to_move, Move::Place(cell))?;
        }
        let Some(&better) = better_line.first().filter(|&&better| Some(better) != *played) else {
            return Ok(None);
        };
        let (stones, mover, opponent) =
            (grid.stones(position), position.to_move, position.to_move.opponent());
        let last = last.filter(|&last| position.board.stones(opponent).any(|stone| stone == last));
        let last = last.map(|last| grid.index(last));
        let played_line = match *played {
            Some(played) => line(&grid, stones, mover, &[&[played], &refutation[..]].concat()),
            None => line(&grid, stones, opponent, refutation),
        };
        let templates = Lemmas::new(&grid, &template::EMBEDDED);
        Ok(Some(Self {
            stones,
            mover,
            opponent,
            last,
            played: played.map(|played| grid.index(played)),
            better: grid.index(better),
            played_line,
            better_line: line(&grid, stones, mover, better_line),
            templates,
            search: RefCell::default(),
            known: RefCell::default(),
            grid,
        }))
    }

    /// The opponent's moves in the refutation.
    pub fn replies(&self) -> impl Iterator<Item = usize> {
        self.played_line.iter().filter(|(color, _)| *color == self.opponent).map(|&(_, cell)| cell)
    }

    /// The played move, and so many moves of the refutation as there are, up to `moves`.
    pub fn refuted(&self, moves: usize) -> &[Stone] {
        &self.played_line[..self.played_line.len().min(usize::from(self.played.is_some()) + moves)]
    }

    /// The position with more stones.
    pub fn with(&self, given: &[Stone]) -> Stones {
        let mut stones = self.stones;
        given.iter().for_each(|&(color, cell)| stones.add(color, CellSet::single(cell)));
        stones
    }

    /// A side's links once the `given` stones are added.
    pub fn links(&self, color: Color, given: &[Stone]) -> Rc<Links> {
        self.links_of(color, self.with(given))
    }

    /// The mover's links before the opponent's latest stone.
    pub fn links_before_last(&self) -> Rc<Links> {
        self.links_of(self.mover, without(self.stones, self.last))
    }

    fn links_of(&self, color: Color, stones: Stones) -> Rc<Links> {
        let search =
            || Rc::new(Links::new(&mut self.search.borrow_mut(), &self.grid, &self.templates, stones, color));
        self.known.borrow_mut().entry((stones, color)).or_insert_with(search).clone()
    }

    /// The links that the `given` stones add to a side's, the weightiest first.
    pub fn gained(&self, color: Color, given: &[Stone]) -> Vec<Join> {
        self.links(color, given).gained(&self.links(color, &[]))
    }

    /// The link between two of a side's ends once the `given` stones are added.
    pub fn join(&self, color: Color, given: &[Stone], ends: [usize; 2]) -> Option<Join> {
        self.links(color, given).join(&self.links(color, &[]), ends)
    }

    /// Whether a chain of links leads between two of a side's ends once the `given` stones are added.
    pub fn chains(&self, color: Color, given: &[Stone], ends: [usize; 2]) -> bool {
        self.links(color, given).chains(&self.links(color, &[]), ends)
    }

    /// A join of two ends of the position before the move, as a caller gets it.
    pub fn link(&self, color: Color, given: &[Stone], Join { mut ends, carrier }: Join) -> Link {
        let links = self.links(color, &[]);
        let own = given.iter().filter(|stone| stone.0 == color).map(|stone| stone.1);
        let near = self.grid.spread(own.fold(carrier, CellSet::with));
        ends.sort_by_key(|&end| end < EDGES);
        let end = |end: usize| {
            // The stones that face the link come first, since a sentence names a group by one of them.
            let stones = [links.ends[end] & near, links.ends[end] - near].map(|set| self.grid.cells(set));
            [End::FirstEdge, End::SecondEdge, End::Group][end.min(EDGES)](stones.concat())
        };
        let given = given.iter().map(|&(color, cell)| (color, self.grid.cell(cell))).collect();
        Link { color, ends: ends.map(end), carrier: self.grid.cells(carrier), given }
    }

    /// The cells that are at most so many steps from one.
    pub fn around(&self, cell: usize, steps: usize) -> CellSet {
        (0..steps).fold(CellSet::single(cell), |cells, _| self.grid.spread(cells))
    }
}

fn without(stones: Stones, cell: Option<usize>) -> Stones {
    Stones::new(Color::BOTH.map(|color| stones.of(color) - cell.into_iter().collect()), stones.to_move)
}

/// A line's stones, as far as they can be played.
fn line(grid: &Grid, mut stones: Stones, first: Color, cells: &[Cell]) -> Vec<Stone> {
    stones.to_move = first;
    let play = |&cell: &Cell| {
        let index = grid.size.contains(cell).then(|| grid.index(cell))?;
        let (color, is_over) = (stones.to_move, grid.is_connected(&stones, stones.to_move.opponent()));
        (grid.empty(&stones).contains(index) && !is_over).then(|| {
            stones = stones.after(index);
            (color, index)
        })
    };
    cells.iter().map_while(play).collect()
}
