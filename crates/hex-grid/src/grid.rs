//! A board's geometry, and positions on it, in the bit sets that the engine computes with.

use parlor_hex::{Board, Cell, Color, Position, Size};

use crate::cell_set::{CellSet, WIDE};

/// The most columns, and the most rows, that the engine takes.
pub const MAX_SIDE: u8 = 19;

/// The cells of the largest board.
pub const MAX_AREA: usize = MAX_SIDE as usize * MAX_SIDE as usize;

/// A board larger than the engine takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engine takes boards from 1x1 to {MAX_SIDE}x{MAX_SIDE}, and this one is {0}")]
pub struct BoardTooLarge(Size);

/// Checks that the engine takes a board of this size.
///
/// # Errors
/// If a side is longer than [`MAX_SIDE`].
pub fn check_size(size: Size) -> Result<(), BoardTooLarge> {
    if size.columns().max(size.rows()) <= MAX_SIDE { Ok(()) } else { Err(BoardTooLarge(size)) }
}

/// Both sides' stones, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stones<const W: usize = WIDE> {
    by_color: [CellSet<W>; 2],
    /// The side that moves next.
    pub to_move: Color,
}

impl<const W: usize> Stones<W> {
    /// From Black's stones and White's.
    pub fn new(by_color: [CellSet<W>; 2], to_move: Color) -> Self {
        Self { by_color, to_move }
    }

    /// One side's stones.
    #[inline]
    pub fn of(&self, color: Color) -> CellSet<W> {
        self.by_color[color as usize]
    }

    /// Both sides' stones.
    #[inline]
    pub fn occupied(&self) -> CellSet<W> {
        self.by_color[0] | self.by_color[1]
    }

    /// Gives a side more stones.
    #[inline]
    pub fn add(&mut self, color: Color, cells: CellSet<W>) {
        self.by_color[color as usize] |= cells;
    }

    /// Whether every stone of `earlier` is still here.
    pub fn includes(&self, earlier: &Self) -> bool {
        Color::BOTH.into_iter().all(|color| earlier.of(color).is_within(self.of(color)))
    }

    /// The same stones in another number of words, which must hold them.
    pub fn resized<const V: usize>(&self) -> Stones<V> {
        Stones { by_color: self.by_color.map(CellSet::resized), to_move: self.to_move }
    }

    /// The position after the side to move takes `cell`.
    #[inline]
    pub fn after(mut self, cell: usize) -> Self {
        self.add(self.to_move, CellSet::single(cell));
        self.to_move = self.to_move.opponent();
        self
    }
}

/// Which cells touch each other and the edges.
#[derive(Clone, Debug)]
pub struct Grid<const W: usize = WIDE> {
    /// The columns and rows.
    pub size: Size,
    /// Every cell of the board.
    pub all: CellSet<W>,
    neighbors: Vec<CellSet<W>>,
    edges: [[CellSet<W>; 2]; 2],
}

impl<const W: usize> Grid<W> {
    /// `W` words must hold the board.
    ///
    /// # Errors
    /// If a side is longer than [`MAX_SIDE`].
    pub fn new(size: Size) -> Result<Self, BoardTooLarge> {
        check_size(size)?;
        let all = (0..size.area()).collect();
        let mut grid = Self { size, all, neighbors: Vec::new(), edges: [[all; 2]; 2] };
        grid.neighbors = size.cells().map(|cell| grid.set(size.neighbors(cell))).collect();
        grid.edges = Color::BOTH
            .map(|color| [0, 1].map(|end| grid.set(size.cells().filter(|&c| size.on_edges(c, color)[end]))));
        Ok(grid)
    }

    /// A cell's place in the bit sets.
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row()) * usize::from(self.size.columns()) + usize::from(cell.column())
    }

    /// The cell at a place in the bit sets.
    pub fn cell(&self, index: usize) -> Cell {
        let columns = usize::from(self.size.columns());
        Cell::new((index % columns) as u8, (index / columns) as u8)
    }

    /// The cells of a set, row by row.
    pub fn cells(&self, set: CellSet<W>) -> Vec<Cell> {
        set.into_iter().map(|index| self.cell(index)).collect()
    }

    /// Where the cells go when the board is turned by 180°.
    pub fn half_turn(&self, cells: CellSet<W>) -> CellSet<W> {
        cells.into_iter().map(|cell| self.size.area() - 1 - cell).collect()
    }

    /// The position after a half turn, which is as good for each side.
    pub fn turned(&self, stones: &Stones<W>) -> Stones<W> {
        Stones::new(Color::BOTH.map(|color| self.half_turn(stones.of(color))), stones.to_move)
    }

    /// Whether a half turn leaves the position as it is.
    pub fn is_symmetric(&self, stones: &Stones<W>) -> bool {
        self.turned(stones) == *stones
    }

    /// Whether a side has joined its edges.
    pub fn is_connected(&self, stones: &Stones<W>, color: Color) -> bool {
        self.joins(self.edges(color), stones.of(color))
    }

    /// Whether a path inside `cells` leads from one of the ends to the other.
    pub fn joins(&self, [from, to]: [CellSet<W>; 2], cells: CellSet<W>) -> bool {
        self.flood(from, cells).meets(to)
    }

    /// The set of these cells.
    pub fn set(&self, cells: impl Iterator<Item = Cell>) -> CellSet<W> {
        cells.map(|cell| self.index(cell)).collect()
    }

    /// A position of the grid's size.
    pub fn stones(&self, position: &Position) -> Stones<W> {
        let by_color = Color::BOTH.map(|color| self.set(position.board.stones(color)));
        Stones { by_color, to_move: position.to_move }
    }

    /// The inverse of [`Self::stones`].
    pub fn position(&self, stones: &Stones<W>) -> Position {
        let mut board = Board::new(self.size);
        for color in Color::BOTH {
            stones.of(color).into_iter().for_each(|cell| board.set(self.cell(cell), Some(color)));
        }
        Position { board, to_move: stones.to_move }
    }

    /// The cells without a stone.
    #[inline]
    pub fn empty(&self, stones: &Stones<W>) -> CellSet<W> {
        self.all - stones.occupied()
    }

    /// The cells that touch one.
    #[inline]
    pub fn neighbors(&self, cell: usize) -> CellSet<W> {
        self.neighbors[cell]
    }

    /// The cells along the first and the second edge of `color`.
    #[inline]
    pub fn edges(&self, color: Color) -> [CellSet<W>; 2] {
        self.edges[color as usize]
    }

    /// The cells together with all that touch them.
    #[inline]
    pub fn spread(&self, cells: CellSet<W>) -> CellSet<W> {
        let [left, right] = self.edges(Color::White);
        let columns = usize::from(self.size.columns());
        let rightward = cells | (cells - right).raised(1);
        let leftward = cells | (cells - left).lowered(1);
        (rightward | leftward | rightward.lowered(columns) | leftward.raised(columns)) & self.all
    }

    /// The cells of `within` that a path inside it joins to `seeds`.
    #[inline]
    pub fn flood(&self, seeds: CellSet<W>, within: CellSet<W>) -> CellSet<W> {
        let mut reached = seeds & within;
        loop {
            let grown = self.spread(reached) & within;
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }

    /// The connected groups that the stones fall into.
    pub fn groups(&self, mut stones: CellSet<W>) -> impl Iterator<Item = CellSet<W>> {
        std::iter::from_fn(move || {
            let group = self.flood(CellSet::single(stones.first()?), stones);
            stones -= group;
            Some(group)
        })
    }

    /// For each edge of `color`: the cells on it or next to a stone of `own` that is joined to it.
    #[inline]
    pub fn edge_reach(&self, color: Color, own: CellSet<W>) -> [CellSet<W>; 2] {
        self.edges(color).map(|edge| edge | self.spread(self.flood(edge, own)))
    }

    /// The empty cells in a bridge between two of `color`'s stones, or between a stone and its edge.
    pub fn bridge_carriers(&self, stones: &Stones<W>, color: Color) -> CellSet<W> {
        let ([top, bottom], [left, right]) = (self.edges(Color::Black), self.edges(Color::White));
        let columns = usize::from(self.size.columns());
        // For each direction, clockwise from north-west: the cells whose neighbour there is one of `cells`.
        let ring = |cells: CellSet<W>| {
            let (east, west) = ((cells - left).lowered(1), (cells - right).raised(1));
            [
                cells.raised(columns),
                east.raised(columns),
                east,
                cells.lowered(columns),
                west.lowered(columns),
                west,
            ]
        };
        let none = CellSet::EMPTY;
        let beyond = match color {
            Color::Black => [top, top, none, bottom, bottom, none],
            Color::White => [none, right, right, none, left, left],
        };
        let (own, empty) = (ring(stones.of(color)), ring(self.empty(stones)));
        let end = |way: usize| own[way % 6] | beyond[way % 6];
        (0..6).fold(none, |found, way| found | end(way) & empty[(way + 1) % 6] & end(way + 2))
            & self.empty(stones)
    }

    /// The fewest stones that would connect `color`, if `most` or fewer would.
    pub fn stones_needed(&self, stones: &Stones<W>, color: Color, most: u8) -> Option<u8> {
        let (own, empty, [first, second]) = (stones.of(color), self.empty(stones), self.edges(color));
        let mut reached = self.flood(first, own);
        (0..=most).find(|_| {
            let is_across = reached.meets(second);
            reached |= (first | self.spread(reached)) & empty;
            reached = self.flood(reached, reached | own);
            is_across
        })
    }

    /// The empty cells on which one stone would connect `color`.
    pub fn connecting_cells(&self, stones: &Stones<W>, color: Color) -> CellSet<W> {
        let [first, second] = self.edge_reach(color, stones.of(color));
        (first & second) - stones.occupied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bridges_join_stones_to_each_other_and_to_their_own_edges() {
        let carriers = |color: Color, stones: &str, other: &str| {
            let mut position = Position::new(Size::new(7, 6).unwrap(), Color::Black);
            for (cells, color) in [(stones, color), (other, color.opponent())] {
                cells
                    .split_whitespace()
                    .for_each(|cell| position.board.set(cell.parse().unwrap(), Some(color)));
            }
            let grid: Grid = Grid::new(position.board.size()).unwrap();
            let cells = grid.cells(grid.bridge_carriers(&grid.stones(&position), color));
            cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(carriers(Color::Black, "c3 d4", ""), "d3 c4");
        assert_eq!(carriers(Color::Black, "c3 d4", "d3"), "");
        assert_eq!(carriers(Color::Black, "c2 f5", ""), "c1 d1 e6 f6");
        assert_eq!(carriers(Color::White, "c2 f5", ""), "g4 g5");
        assert_eq!(carriers(Color::White, "b2 d1", ""), "c1 a2 c2 a3");
        assert_eq!(carriers(Color::Black, "g2 a5", ""), "");
    }
}
