//! Positions as arrays. The cells are in the order of the mover's [`View`], so the mover joins the rows.
//! A cell is 1 for the mover's stone, -1 for the opponent's and 0 for none.

use parlor_hex::{Color, Position, Size};
use parlor_hex_grid::{
    grid::{BoardTooLarge, Grid, Stones},
    view::View,
};
use parlor_hex_net::{Evaluator, Network, PLANES, Planes};
use rayon::prelude::*;

use crate::Outputs;

/// Fewer boards than this are not worth another thread.
const FEWEST_A_THREAD: usize = 32;

pub(crate) fn cells(size: Size, stones: &Stones) -> impl Iterator<Item = i8> {
    let [own, other] = [stones.to_move, stones.to_move.opponent()].map(|color| stones.of(color));
    View::new(size, stones.to_move)
        .cells()
        .map(move |cell| i8::from(own.contains(cell)) - i8::from(other.contains(cell)))
}

/// The position of one board, with Black to move.
pub fn position(size: Size, board: &[i8]) -> Position {
    let mut position = Position::new(size, Color::Black);
    for (cell, &stone) in size.cells().zip(board).filter(|(_, stone)| **stone != 0) {
        position.board.set(cell, Some(if stone > 0 { Color::Black } else { Color::White }));
    }
    position
}

/// The network's inputs, by board, cell and plane.
///
/// # Errors
/// If the size is too large.
pub fn planes(size: Size, boards: &[i8]) -> Result<Vec<u8>, BoardTooLarge> {
    let (grid, mut planes) = (Grid::new(size)?, vec![0; boards.len() * PLANES]);
    let pairs = boards.par_chunks(size.area()).zip(planes.par_chunks_mut(size.area() * PLANES));
    pairs.with_min_len(FEWEST_A_THREAD).for_each_init(Planes::default, |input, (board, planes)| {
        write_planes(input, &grid, &stones(board), planes);
    });
    Ok(planes)
}

/// What the `network` makes of the boards, with the engine's kernels.
///
/// # Errors
/// If the size is too large.
pub fn outputs(network: &Network, size: Size, boards: &[i8]) -> Result<Outputs, BoardTooLarge> {
    let (grid, area, cells) = (Grid::new(size)?, size.area(), vec![0.0; boards.len()]);
    let (mut policy, mut value, mut move_value) = (cells.clone(), vec![0.0; boards.len() / area], cells);
    let places =
        (boards.par_chunks(area), policy.par_chunks_mut(area), &mut value, move_value.par_chunks_mut(area));
    places.into_par_iter().with_min_len(FEWEST_A_THREAD).for_each_init(
        || Evaluator::new(network.clone()),
        |evaluator, (board, policy, value, move_value)| {
            let found = evaluator.evaluate(&grid, &stones(board));
            policy.copy_from_slice(&found.policy[..area]);
            move_value.copy_from_slice(&found.move_value[..area]);
            *value = found.value;
        },
    );
    Ok(Outputs { policy, value, move_value })
}

fn stones(board: &[i8]) -> Stones {
    let side = |sign: i8| (0..board.len()).filter(|&cell| board[cell].signum() == sign).collect();
    Stones::new([side(1), side(-1)], Color::Black)
}

pub(crate) fn write_planes(input: &mut Planes, grid: &Grid, stones: &Stones, planes: &mut [u8]) {
    planes
        .chunks_exact_mut(PLANES)
        .zip(input.of(grid, stones))
        .for_each(|(slot, cell)| slot.copy_from_slice(cell));
}
