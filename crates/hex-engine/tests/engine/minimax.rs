//! The oracle: a plain search of every move, which shares no code with the engine.

use std::collections::HashMap;

use parlor_hex::{Cell, Color, Position, Size};

/// Cells as bits, on boards of up to 64.
pub type Bits = u64;

pub fn bits(size: Size, cells: impl IntoIterator<Item = Cell>) -> Bits {
    cells.into_iter().map(|cell| 1 << (cell.row() * size.columns() + cell.column())).sum()
}

fn singles(bits: Bits) -> impl Iterator<Item = Bits> {
    (0..64).map(|index| 1 << index).filter(move |bit| bits & bit != 0)
}

/// The game in which one side tries to join two sets of cells, and the other to stop it.
pub struct Minimax {
    neighbors: Vec<Bits>,
    ends: [Bits; 2],
    known: HashMap<(Bits, Bits, bool), bool>,
}

impl Minimax {
    pub fn new(size: Size, ends: [Bits; 2]) -> Self {
        let neighbors = size.cells().map(|cell| bits(size, size.neighbors(cell))).collect();
        Self { neighbors, ends, known: HashMap::new() }
    }

    fn joins(&self, stones: Bits) -> bool {
        let (mut reached, mut new) = (self.ends[0] & stones, self.ends[0] & stones);
        while new != 0 {
            let next = self.neighbors[new.trailing_zeros() as usize] & stones & !reached;
            (reached, new) = (reached | next, new & (new - 1) | next);
        }
        reached & self.ends[1] != 0
    }

    pub fn can_join(&mut self, own: Bits, empty: Bits, moves_first: bool) -> bool {
        if self.joins(own) || !self.joins(own | empty) {
            return self.joins(own);
        }
        if let Some(&known) = self.known.get(&(own, empty, moves_first)) {
            return known;
        }
        let result = if moves_first {
            singles(empty).any(|cell| self.can_join(own | cell, empty - cell, false))
        } else {
            singles(empty).all(|cell| self.can_join(own, empty - cell, true))
        };
        self.known.insert((own, empty, moves_first), result);
        result
    }
}

pub fn edges(size: Size, color: Color) -> [Bits; 2] {
    [0, 1].map(|end| bits(size, size.cells().filter(|&cell| size.on_edges(cell, color)[end])))
}

/// Every winning move, row by row.
pub fn winning_moves(Position { board, to_move }: &Position) -> Vec<Cell> {
    let size = board.size();
    let (own, empty) = (bits(size, board.stones(*to_move)), bits(size, board.empty_cells()));
    let mut minimax = Minimax::new(size, edges(size, *to_move));
    let wins = |cell: &Cell| minimax.can_join(own | bits(size, [*cell]), empty - bits(size, [*cell]), false);
    board.empty_cells().filter(wins).collect()
}

pub fn winner(Position { board, to_move }: &Position) -> Color {
    let size = board.size();
    let (own, empty) = (bits(size, board.stones(*to_move)), bits(size, board.empty_cells()));
    if Minimax::new(size, edges(size, *to_move)).can_join(own, empty, true) {
        *to_move
    } else {
        to_move.opponent()
    }
}
