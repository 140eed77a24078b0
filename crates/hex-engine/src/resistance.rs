//! The board as an electrical circuit between one side's edges (Shannon; Anshelevich).
//!
//! Own stones conduct well, empty cells less, and the opponent's stones not at all. The voltages and
//! currents depend on the whole board, so they tell a network what lies beyond its reach.

use parlor_hex::Color;

use crate::{
    cell_set::CellSet,
    grid::{Grid, MAX_AREA, MAX_SIDE, Stones},
};

/// The resistance of an opponent's stone, an empty cell, the carrier of a bridge and an own stone.
const RESISTANCES: [f32; 4] = [f32::INFINITY, 1.0, 0.4, 0.02];
/// Every cell leaks this much to the ground, which gives cut-off cells a voltage too.
const LEAK: f32 = 1e-4;
/// A cell's neighbours are at most a row away, so the equations form a band of this width.
const BAND: usize = MAX_SIDE as usize + 1;

/// The circuit with its first edge at 1 volt and its second at -1.
pub(crate) struct Circuit {
    pub voltages: [f32; MAX_AREA],
    /// The current through each cell.
    pub currents: [f32; MAX_AREA],
    /// The current from edge to edge.
    pub total: f32,
}

impl Circuit {
    /// `carriers` are the empty cells in `color`'s bridges.
    pub fn new(grid: &Grid, stones: &Stones, color: Color, carriers: CellSet) -> Self {
        let (area, columns) = (grid.size.area(), usize::from(grid.size.columns()));
        // The row beyond the board is made of the opponent's stones.
        let mut resistances = [RESISTANCES[0]; MAX_AREA + BAND];
        for (cells, resistance) in
            [grid.empty(stones), carriers, stones.of(color)].into_iter().zip(&RESISTANCES[1..])
        {
            cells.into_iter().for_each(|cell| resistances[cell] = *resistance);
        }
        // The conductance from each cell to its right, lower left and lower neighbour.
        let steps = [1, columns - 1, columns];
        let mut links = [[0.0; 3]; MAX_AREA];
        for (cell, column) in (0..area).zip((0..columns).cycle()) {
            let exists = [column + 1 < columns, column > 0, true];
            let conductance = |link: usize| 1.0 / (resistances[cell] + resistances[cell + steps[link]]);
            links[cell] = std::array::from_fn(|link| if exists[link] { conductance(link) } else { 0.0 });
        }
        let contacts = || {
            let edges = grid.edges(color).into_iter().zip([1.0_f32, -1.0]);
            edges.flat_map(|(edge, volts)| {
                edge.into_iter().map(move |cell| (cell, volts, 1.0 / resistances[cell]))
            })
        };

        // Kirchhoff's law for each cell: the sum of conductance * (its voltage - the neighbour's) is 0.
        let mut band = [[0.0; BAND]; MAX_AREA + BAND];
        let mut sources = [0.0; MAX_AREA + BAND];
        for cell in 0..area {
            band[cell][0] += LEAK;
            for (step, conductance) in steps.into_iter().zip(links[cell]) {
                band[cell][0] += conductance;
                band[cell + step][0] += conductance;
                band[cell][step] -= conductance;
            }
        }
        for (cell, volts, conductance) in contacts() {
            band[cell][0] += conductance;
            sources[cell] += volts * conductance;
        }
        let voltages = match columns {
            ..=11 => solve::<11>(&mut band, sources, area),
            12..=13 => solve::<13>(&mut band, sources, area),
            14..=15 => solve::<15>(&mut band, sources, area),
            _ => solve::<{ BAND - 1 }>(&mut band, sources, area),
        };

        // What flows into a cell also flows out, so each current counts half.
        let (mut currents, mut total) = ([0.0; MAX_AREA + BAND], 0.0);
        for cell in 0..area {
            for (step, conductance) in steps.into_iter().zip(links[cell]) {
                let half = 0.5 * conductance * (voltages[cell] - voltages[cell + step]).abs();
                currents[cell] += half;
                currents[cell + step] += half;
            }
        }
        for (cell, volts, conductance) in contacts() {
            let half = 0.5 * conductance * (volts - voltages[cell]).abs();
            currents[cell] += half;
            total += half;
        }
        let on_board = |values: [f32; MAX_AREA + BAND]| std::array::from_fn(|cell| values[cell]);
        Self { voltages: on_board(voltages), currents: on_board(currents), total }
    }
}

/// Gaussian elimination for a symmetric band matrix: `band[i][k]` is its entry in row `i` and column `i + k`.
/// None has a `k` above `WIDTH`, which is a constant so that the loops are unrolled.
fn solve<const WIDTH: usize>(
    band: &mut [[f32; BAND]; MAX_AREA + BAND],
    mut values: [f32; MAX_AREA + BAND],
    area: usize,
) -> [f32; MAX_AREA + BAND] {
    let mut pivot = [0.0; 2 * BAND];
    for row in 0..area {
        pivot[..BAND].copy_from_slice(&band[row]);
        let inverse = 1.0 / pivot[0];
        band[row].iter_mut().for_each(|entry| *entry *= inverse);
        for step in 1..WIDTH + 1 {
            let factor = pivot[step] * inverse;
            // Beyond its width the pivot's row is zero.
            let (entries, above) =
                (band[row + step].as_chunks_mut::<4>().0, pivot[step..].as_chunks::<4>().0);
            for (entries, above) in entries.iter_mut().zip(above).take((WIDTH - step) / 4 + 1) {
                *entries = std::array::from_fn(|lane| entries[lane] - factor * above[lane]);
            }
            values[row + step] -= factor * values[row];
        }
        values[row] *= inverse;
    }
    for row in (0..area).rev() {
        // The nearest cell comes last, since its voltage was found last.
        values[row] =
            (1..WIDTH + 1).rev().fold(values[row], |rest, step| rest - band[row][step] * values[row + step]);
    }
    values
}

#[cfg(test)]
mod tests {
    use parlor_hex::{Position, Size};
    use rand::{Rng, SeedableRng};

    use super::*;

    /// The voltages by relaxation: each cell in turn takes the weighted mean of its neighbours.
    fn relaxed(position: &Position, color: Color) -> Vec<f64> {
        let size = position.board.size();
        let grid: Grid = Grid::new(size).unwrap();
        let resistance = |cell| {
            f64::from(
                position
                    .board
                    .get(cell)
                    .map_or(RESISTANCES[1], |stone| RESISTANCES[if stone == color { 3 } else { 0 }]),
            )
        };
        let mut voltages = vec![0.0; size.area()];
        for cell in size.cells().collect::<Vec<_>>().repeat(3000) {
            let neighbors = size
                .neighbors(cell)
                .map(|next| (1.0 / (resistance(cell) + resistance(next)), voltages[grid.index(next)]));
            let edges = size.on_edges(cell, color).into_iter().zip([1.0, -1.0]).filter(|edge| edge.0);
            let all = neighbors.chain(edges.map(|edge| (1.0 / resistance(cell), edge.1)));
            let (weight, sum) =
                all.fold((f64::from(LEAK), 0.0), |(weight, sum), (g, v)| (weight + g, sum + g * v));
            voltages[grid.index(cell)] = sum / weight;
        }
        voltages
    }

    #[test]
    fn the_voltages_are_those_of_relaxation() {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        for (columns, rows) in [(1, 1), (1, 4), (4, 1), (2, 2), (5, 5), (6, 3), (13, 2), (14, 2), (19, 2)] {
            let mut position = Position::new(Size::new(columns, rows).unwrap(), Color::Black);
            for cell in position.board.size().cells() {
                position.board.set(cell, Color::BOTH.get(random.random_range(0..7)).copied());
            }
            let grid = Grid::new(position.board.size()).unwrap();
            for color in Color::BOTH {
                let circuit = Circuit::new(&grid, &grid.stones(&position), color, CellSet::EMPTY);
                for (actual, expected) in circuit.voltages.iter().zip(relaxed(&position, color)) {
                    assert!(
                        (f64::from(*actual) - expected).abs() < 0.01,
                        "{columns}x{rows}: {actual} and {expected}"
                    );
                }
            }
        }
    }

    #[test]
    fn one_column_is_a_chain_of_resistors() {
        let grid = Grid::new(Size::new(1, 4).unwrap()).unwrap();
        let stones = grid.stones(&Position::new(grid.size, Color::Black));
        let circuit = Circuit::new(&grid, &stones, Color::Black, CellSet::EMPTY);
        // Each cell has a resistance of 1 on either side, and the edges are 2 volts apart.
        for current in [circuit.total].iter().chain(&circuit.currents[..4]) {
            assert!((current - 2.0 / 8.0).abs() < 1e-3);
        }
    }
}
