use std::{
    collections::{HashMap, VecDeque},
    iter,
};

use crate::{Cell, Color, Size};

/// Stones on a board, with no notion of turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// For each row and colour, one bit a column.
    rows: Vec<[u64; 2]>,
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        Self { size, rows: vec![[0; 2]; size.rows().into()] }
    }

    /// The board's columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on a cell; `None` if the cell is empty or off the board.
    pub fn get(&self, cell: Cell) -> Option<Color> {
        if !self.size.contains(cell) {
            return None;
        }
        let row = self.rows[usize::from(cell.row())];
        Color::BOTH.into_iter().find(|&color| row[color as usize] >> cell.column() & 1 == 1)
    }

    /// Puts a stone on a cell or clears it, whatever was there.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn set(&mut self, cell: Cell, stone: Option<Color>) {
        assert!(self.size.contains(cell), "{cell} is off the {} board", self.size);
        self.fill(cell, cell, stone);
    }

    /// Sets every cell from a top left to a bottom right corner, both on the board.
    pub(crate) fn fill(&mut self, first: Cell, last: Cell, stone: Option<Color>) {
        let columns = (2 << last.column()) - (1 << first.column());
        for row in &mut self.rows[usize::from(first.row())..=usize::from(last.row())] {
            *row = row.map(|bits| bits & !columns);
            if let Some(color) = stone {
                row[color as usize] |= columns;
            }
        }
    }

    /// How many stones one side has.
    pub fn count(&self, color: Color) -> usize {
        self.rows.iter().map(|row| row[color as usize].count_ones() as usize).sum()
    }

    /// Whether the board has no stone.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|row| *row == [0; 2])
    }

    /// One side's stones, row by row.
    pub fn stones(&self, color: Color) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(move |&cell| self.get(cell) == Some(color))
    }

    /// The empty cells, row by row.
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.get(cell).is_none())
    }

    /// The same game with the roles exchanged: every stone transposed and recoloured.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let mut mirror = Self::new(self.size.transposed());
        for cell in self.size.cells() {
            mirror.set(cell.transposed(), self.get(cell).map(Color::opponent));
        }
        mirror
    }

    /// The side whose stones join its two edges.
    pub fn winner(&self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.is_connected(color))
    }

    /// A shortest chain of the winner's stones, from its first edge to its second; empty without a winner.
    pub fn winning_chain(&self) -> Vec<Cell> {
        let Some(color) = self.winner() else {
            return Vec::new();
        };
        // Searching from the second edge makes the way back run from the first.
        let mut queue: VecDeque<_> =
            self.stones(color).filter(|&cell| self.size.on_edges(cell, color)[1]).collect();
        let mut came_from: HashMap<_, _> = queue.iter().map(|&cell| (cell, None)).collect();
        while let Some(cell) = queue.pop_front() {
            if self.size.on_edges(cell, color)[0] {
                return iter::successors(Some(cell), |step| came_from[step]).collect();
            }
            for next in self.size.neighbors(cell).filter(|&next| self.get(next) == Some(color)) {
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(cell)
                });
            }
        }
        unreachable!("the winner's stones join its edges")
    }

    /// Floods from the first edge a row of bits at a time, revisiting only rows next to a change.
    fn is_connected(&self, color: Color) -> bool {
        let last = self.rows.len() - 1;
        let every_row = u64::MAX >> (63 - last);
        // Row r is at index r + 1, so that every row has one above and one below.
        let mut reached = [0_u64; Size::MAX as usize + 2];
        let (mut pending, left_edge) = match color {
            Color::Black => (1, 0),
            Color::White => (every_row, 1),
        };
        reached[0] = if color == Color::Black { u64::MAX } else { 0 };
        while pending != 0 {
            let row = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            let [above, here, below] = [reached[row], reached[row + 1], reached[row + 2]];
            let touched = left_edge | above | above >> 1 | here | here << 1 | here >> 1 | below | below << 1;
            let grown = touched & self.rows[row][color as usize];
            if grown == here {
                continue;
            }
            let arrived = match color {
                Color::Black => row == last,
                Color::White => grown >> (self.size.columns() - 1) == 1,
            };
            if arrived {
                return true;
            }
            reached[row + 1] = grown;
            pending |= (0b11 << row | 1 << row >> 1) & every_row;
        }
        false
    }
}
