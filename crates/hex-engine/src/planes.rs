//! The network's input: a position as the side to move sees it, turned so that it joins the rows.

use parlor_hex::{Color, Size};

use crate::{
    distance::{Routes, UNREACHABLE},
    grid::{Grid, Stones},
};

/// The planes of each side; the mover's come first.
const SIDE_PLANES: usize = 11;

/// The input values of one cell.
pub const PLANES: usize = 2 * SIDE_PLANES + 2;

/// The input value that stands for 1.
pub(crate) const ONE: u8 = 127;

/// `CLOSENESS[d]` falls from [`ONE`] to 0 as `d` grows, in steps that are finest near 0.
const CLOSENESS: [u8; 256] = {
    let mut table = [0; 256];
    let mut distance = 0;
    while distance < UNREACHABLE as usize {
        table[distance] = (ONE as usize * 6 / (6 + distance)) as u8;
        distance += 1;
    }
    table
};

/// The board as the side to move sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub size: Size,
    transposed: bool,
}

impl View {
    pub fn new(size: Size, to_move: Color) -> Self {
        let transposed = to_move == Color::White;
        Self { size: if transposed { size.transposed() } else { size }, transposed }
    }

    /// For each cell of the view, row by row: its index on the real board.
    pub fn cells(self) -> impl Iterator<Item = usize> {
        let (columns, rows) = (usize::from(self.size.columns()), usize::from(self.size.rows()));
        let (row_step, column_step) = if self.transposed { (1, rows) } else { (columns, 1) };
        (0..rows).flat_map(move |row| (0..columns).map(move |column| row * row_step + column * column_step))
    }
}

/// The input of one position.
pub(crate) struct Planes {
    pub view: View,
    /// The cells of the view, row by row.
    pub cells: Vec<[u8; PLANES]>,
    /// The fewest stones that would connect the mover, and the opponent.
    pub needed: [u8; 2],
}

impl Planes {
    pub fn new(grid: &Grid, stones: &Stones) -> Self {
        let view = View::new(grid.size, stones.to_move);
        let empty = grid.empty(stones);
        let mut cells = vec![[0; PLANES]; grid.size.area()];
        let flag = |on: bool| u8::from(on) * ONE;
        let close = |distance: u8| CLOSENESS[usize::from(distance)];

        let (mut needed, mut best_sums) = ([0; 2], [0; 2]);
        for (side, color) in [stones.to_move, stones.to_move.opponent()].into_iter().enumerate() {
            let routes = Routes::new(grid, stones, color);
            let [first, second] = &routes.two_distance;
            let sum = |cell: usize| (first[cell] + second[cell]).min(UNREACHABLE);
            let best = empty.into_iter().map(sum).min().unwrap_or(UNREACHABLE);
            for (planes, cell) in cells.iter_mut().zip(view.cells()) {
                let slack =
                    if sum(cell) < UNREACHABLE { sum(cell).saturating_sub(best) } else { UNREACHABLE };
                planes[side * SIDE_PLANES..][..SIDE_PLANES].copy_from_slice(&[
                    flag(stones.of(color).contains(cell)),
                    flag(routes.reach[0].contains(cell)),
                    flag(routes.reach[1].contains(cell)),
                    close(first[cell]),
                    close(second[cell]),
                    close(sum(cell)),
                    flag(slack == 0),
                    close(slack.saturating_mul(3)),
                    close(best),
                    flag(routes.on_shortest.contains(cell)),
                    close(routes.needed),
                ]);
            }
            (needed[side], best_sums[side]) = (routes.needed, i32::from(best));
        }

        let lead = (64 + 9 * (best_sums[1] - best_sums[0]).clamp(-7, 7)) as u8;
        for (planes, cell) in cells.iter_mut().zip(view.cells()) {
            planes[2 * SIDE_PLANES..].copy_from_slice(&[flag(empty.contains(cell)), lead]);
        }
        Self { view, cells, needed }
    }
}
