//! The convolution: each cell's positive inputs are scattered to the seven cells around it.

use crate::{
    STRIDE, Shape, Taps,
    lanes::{Group, Instructions},
    positives::Positives,
};

#[inline(always)]
pub fn run(
    cpu: impl Instructions,
    shape: Shape,
    x: &[f32],
    weights: &[Taps],
    bias: &[Group],
    y: &mut [Group],
    [sums, counts]: [&mut [f32]; 2],
) {
    let (cells, inputs, groups) = (shape.cells(), shape.inputs, shape.groups());
    let mut positives = Positives::default();
    let (mut board, places) = (shape.bordered_board(), shape.places());
    let totals = sums.chunks_mut(inputs).zip(counts.chunks_mut(inputs));
    for ((x, y), (sums, counts)) in x.chunks(cells * inputs).zip(y.chunks_mut(cells * groups)).zip(totals) {
        positives.list(cpu, x, inputs);
        for cell in x.chunks(inputs) {
            for ((&value, sum), count) in cell.iter().zip(&mut *sums).zip(&mut *counts) {
                *sum += if value > 0.0 { value } else { 0.0 };
                *count += f32::from(value > 0.0);
            }
        }
        for (group, (weights, bias)) in weights.chunks(inputs).zip(bias).enumerate() {
            scatter(cpu, shape, x, &positives, weights, bias, &mut board);
            for (cell, &place) in places.iter().enumerate() {
                y[cell * groups + group] = board[place];
            }
        }
    }
}

/// Walks along each row with the sums of the seven cells in registers. A step to the right leaves three
/// of them behind, and the row below is always met for the first time.
#[inline(always)]
fn scatter<I: Instructions>(
    cpu: I,
    shape: Shape,
    x: &[f32],
    positives: &Positives,
    weights: &[Taps],
    bias: &Group,
    board: &mut [Group],
) {
    board[STRIDE..2 * STRIDE].fill(*bias);
    for row in 0..shape.rows {
        let board = &mut board[row * STRIDE..][..=3 * STRIDE];
        let mut sums = [I::load(bias); 7];
        (sums[0], sums[3]) = (I::load(&board[1]), I::load(&board[STRIDE + 1]));
        for column in 1..shape.columns + 1 {
            let cell = row * shape.columns + column - 1;
            let values = &x[cell * weights.len()..][..weights.len()];
            (sums[1], sums[4]) = (I::load(&board[column + 1]), I::load(&board[STRIDE + column + 1]));
            sums[6] = I::load(bias);
            for channel in positives.of(cell).iter().map(|&channel| usize::from(channel)) {
                let (taps, value) = (&weights[channel], cpu.splat(values[channel]));
                for tap in 0..7 {
                    sums[tap] = cpu.multiply_add(value, I::load(&taps[tap]), sums[tap]);
                }
            }
            board[column] = I::store(sums[0]);
            board[STRIDE + column - 1] = I::store(sums[2]);
            board[2 * STRIDE + column - 1] = I::store(sums[5]);
            (sums[0], sums[2], sums[3], sums[5]) = (sums[1], sums[3], sums[4], sums[6]);
        }
        board[STRIDE + shape.columns] = I::store(sums[2]);
        board[2 * STRIDE + shape.columns] = I::store(sums[5]);
    }
}
