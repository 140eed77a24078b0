//! The network's input: a position as the side to move sees it, turned so that it joins the rows.

use parlor_hex::{Color, Size};

use crate::{
    distance::{Routes, UNREACHABLE},
    grid::{Grid, MAX_SIDE, Stones},
    resistance::Circuit,
};

/// The planes of each side's stones and distances; the mover's come first.
const SIDE_PLANES: usize = 11;

/// The planes that every network takes: both sides', the empty cells, and the lead in distance.
pub(crate) const BASIC_PLANES: usize = 2 * SIDE_PLANES + 2;

/// All input values of one cell. After the basic ones come each side's bridges, voltage and current,
/// the lead in resistance, the board's size, and the closeness of its four edges.
pub const PLANES: usize = BASIC_PLANES + 12;

/// One cell's planes, filled up with zeros to whole vectors.
pub(crate) type CellPlanes = [u8; PLANES.next_multiple_of(32)];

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

/// The input of one position. Its memory serves for the next one too.
pub(crate) struct Planes {
    pub view: View,
    /// The cells of the view, row by row.
    pub cells: Vec<CellPlanes>,
    /// The fewest stones that would connect the mover, and the opponent.
    pub needed: [u8; 2],
}

fn flag(on: bool) -> u8 {
    u8::from(on) * ONE
}

fn close(distance: u8) -> u8 {
    CLOSENESS[usize::from(distance)]
}

/// A number from 0 to 1 as an input.
fn fraction(value: f32) -> u8 {
    (value.clamp(0.0, 1.0) * f32::from(ONE) + 0.5) as u8
}

impl Planes {
    pub fn new() -> Self {
        Self { view: View::new(Size::STANDARD, Color::Black), cells: Vec::new(), needed: [0; 2] }
    }

    /// Computes the first `count` planes, which is [`BASIC_PLANES`] or [`PLANES`].
    pub fn fill(&mut self, grid: &Grid, stones: &Stones, count: usize) {
        self.view = View::new(grid.size, stones.to_move);
        self.cells.resize(grid.size.area(), [0; _]);
        self.fill_distances(grid, stones);
        if count > BASIC_PLANES {
            self.fill_circuits(grid, stones);
        }
    }

    fn fill_distances(&mut self, grid: &Grid, stones: &Stones) {
        let (view, empty) = (self.view, grid.empty(stones));
        let mut best_sums = [0; 2];
        for (side, color) in [stones.to_move, stones.to_move.opponent()].into_iter().enumerate() {
            let routes = Routes::new(grid, stones, color);
            let [first, second] = &routes.two_distance;
            let sum = |cell: usize| (first[cell] + second[cell]).min(UNREACHABLE);
            let best = empty.into_iter().map(sum).min().unwrap_or(UNREACHABLE);
            for (planes, cell) in self.cells.iter_mut().zip(view.cells()) {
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
            (self.needed[side], best_sums[side]) = (routes.needed, i32::from(best));
        }

        let lead = (64 + 9 * (best_sums[1] - best_sums[0]).clamp(-7, 7)) as u8;
        for (planes, cell) in self.cells.iter_mut().zip(view.cells()) {
            planes[2 * SIDE_PLANES..BASIC_PLANES].copy_from_slice(&[flag(empty.contains(cell)), lead]);
        }
    }

    fn fill_circuits(&mut self, grid: &Grid, stones: &Stones) {
        let view = self.view;
        let mut totals = [0.0; 2];
        for (side, color) in [stones.to_move, stones.to_move.opponent()].into_iter().enumerate() {
            let carriers = grid.bridge_carriers(stones, color);
            let circuit = Circuit::new(grid, stones, color, carriers);
            totals[side] = circuit.total + 1e-3;
            for (planes, cell) in self.cells.iter_mut().zip(view.cells()) {
                planes[BASIC_PLANES + 3 * side..][..3].copy_from_slice(&[
                    flag(carriers.contains(cell)),
                    fraction(0.5 + 0.5 * circuit.voltages[cell]),
                    fraction((circuit.currents[cell] / totals[side]).sqrt()),
                ]);
            }
        }

        // The lead is 1/2 + x / (2 + 2|x|), where x = 3 ln(the mover's current / the opponent's).
        let ratio = 3.0 * libm::logf(totals[0] / totals[1]);
        let lead = fraction(0.5 + 0.5 * ratio / (1.0 + ratio.abs()));
        let (columns, rows) = (view.size.columns(), view.size.rows());
        let side = fraction(f32::from(columns + rows) / f32::from(2 * MAX_SIDE));
        // An edge counts up to the eighth line.
        let near = |lines: u8| 8_u8.saturating_sub(lines) * (ONE / 8);
        for (planes, cell) in self.cells.iter_mut().zip(view.size.cells()) {
            let (column, row) = (cell.column(), cell.row());
            let edges = [row, rows - 1 - row, column, columns - 1 - column].map(near);
            planes[BASIC_PLANES + 6..][..2].copy_from_slice(&[lead, side]);
            planes[BASIC_PLANES + 8..PLANES].copy_from_slice(&edges);
        }
    }
}
