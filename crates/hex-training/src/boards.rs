//! Positions as arrays. The cells are in the order of the mover's [`View`], so the mover joins the rows.
//! A cell is 1 for the mover's stone, -1 for the opponent's and 0 for none.

use parlor_hex::{Color, Position, Size};
use parlor_hex_grid::{
    grid::{BoardTooLarge, Grid, Stones},
    view::View,
};
use parlor_hex_net::{PLANES, Planes};
use rayon::prelude::*;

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
        let side = |sign: i8| (0..board.len()).filter(|&cell| board[cell].signum() == sign).collect();
        write_planes(input, &grid, &Stones::new([side(1), side(-1)], Color::Black), planes);
    });
    Ok(planes)
}

pub(crate) fn write_planes(input: &mut Planes, grid: &Grid, stones: &Stones, planes: &mut [u8]) {
    planes
        .chunks_exact_mut(PLANES)
        .zip(input.of(grid, stones))
        .for_each(|(slot, cell)| slot.copy_from_slice(cell));
}
