//! The gradients, one input channel at a time, with that channel's seven taps in registers.

use std::mem::take;

use crate::{
    STRIDE, Shape, TAPS, Taps,
    lanes::{Group, Instructions},
    positives::Positives,
};

/// The gradient of the loss by each tensor.
pub struct Gradients<'a> {
    pub y: &'a [Group],
    pub sums: &'a [f32],
    pub x: &'a mut [f32],
    pub weights: &'a mut [Taps],
    pub bias: &'a mut [Group],
}

/// A positive input of one channel.
#[derive(Clone, Copy, Default)]
struct Entry {
    cell: u16,
    /// The place of the cell above it in a bordered board.
    above: u16,
    value: f32,
}

#[inline(always)]
pub fn run<I: Instructions>(cpu: I, shape: Shape, x: &[f32], weights: &[Taps], d: Gradients<'_>) {
    let (cells, inputs, groups) = (shape.cells(), shape.inputs, shape.groups());
    // Each channel has room for an entry in every cell.
    let (mut entries, mut counts) = (vec![Entry::default(); inputs * cells], vec![0; inputs]);
    let (mut boards, places) = (vec![shape.bordered_board(); groups], shape.places());
    // The lanes of a part add up to the gradient of an entry.
    let (mut positives, mut parts) = (Positives::default(), vec![Group::default(); cells]);
    let outputs = d.y.chunks(cells * groups).zip(d.sums.chunks(inputs));
    for ((x, d_x), (d_y, d_sums)) in x.chunks(cells * inputs).zip(d.x.chunks_mut(cells * inputs)).zip(outputs)
    {
        positives.list(cpu, x, inputs);
        counts.fill(0);
        for (cell, &place) in places.iter().enumerate() {
            for channel in positives.of(cell).iter().map(|&channel| usize::from(channel)) {
                let (above, value) = ((place - STRIDE) as u16, x[cell * inputs + channel]);
                entries[channel * cells + counts[channel]] = Entry { cell: cell as u16, above, value };
                counts[channel] += 1;
            }
        }
        for (group, (board, d_bias)) in boards.iter_mut().zip(&mut *d.bias).enumerate() {
            let mut sum = I::load(d_bias);
            for (cell, &place) in places.iter().enumerate() {
                board[place] = d_y[cell * groups + group];
                sum = cpu.add(sum, I::load(&board[place]));
            }
            *d_bias = I::store(sum);
        }
        d_x.fill(0.0);
        for (channel, (entries, &count)) in entries.chunks(cells).zip(&counts).enumerate() {
            let (entries, parts) = (&entries[..count], &mut parts[..count]);
            for (group, board) in boards.iter().enumerate() {
                let (taps, d_taps) =
                    (&weights[group * inputs + channel], &mut d.weights[group * inputs + channel]);
                if I::HOLDS_TWO_SETS {
                    add_gradients(cpu, board, entries, Some(d_taps), Some((taps, parts)));
                } else {
                    add_gradients(cpu, board, entries, Some(d_taps), None);
                    add_gradients(cpu, board, entries, None, Some((taps, parts)));
                }
            }
            for (entry, parts) in entries.iter().zip(parts) {
                d_x[usize::from(entry.cell) * inputs + channel] = cpu.total(take(parts)) + d_sums[channel];
            }
        }
    }
}

/// The seven cells around the one below `above`.
#[inline(always)]
fn around(board: &[Group], above: u16) -> [&Group; TAPS] {
    let window = &board[usize::from(above)..usize::from(above) + 2 * STRIDE + 1];
    [0, 1, STRIDE - 1, STRIDE, STRIDE + 1, 2 * STRIDE - 1, 2 * STRIDE].map(|offset| &window[offset])
}

/// Adds to the gradient of one channel's weights, to the parts of its entries' gradients, or to both.
#[inline(always)]
fn add_gradients<I: Instructions>(
    cpu: I,
    board: &[Group],
    entries: &[Entry],
    d_taps: Option<&mut Taps>,
    inputs: Option<(&Taps, &mut [Group])>,
) {
    let mut sums = [cpu.splat(0.0); TAPS];
    let mut inputs = inputs.map(|(taps, parts)| (taps.each_ref().map(I::load), &mut parts[..entries.len()]));
    for (number, entry) in entries.iter().enumerate() {
        let (d_y, value) = (around(board, entry.above), cpu.splat(entry.value));
        if d_taps.is_some() {
            for tap in 0..TAPS {
                sums[tap] = cpu.multiply_add(value, I::load(d_y[tap]), sums[tap]);
            }
        }
        if let Some((taps, parts)) = &mut inputs {
            let mut sum = I::load(&parts[number]);
            for tap in 0..TAPS {
                sum = cpu.multiply_add(taps[tap], I::load(d_y[tap]), sum);
            }
            parts[number] = I::store(sum);
        }
    }
    for (d_tap, sum) in d_taps.into_iter().flatten().zip(sums) {
        *d_tap = I::store(cpu.add(sum, I::load(d_tap)));
    }
}
