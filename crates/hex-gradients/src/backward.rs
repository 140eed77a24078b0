//! The gradients, one input channel at a time, with that channel's seven taps in registers.

use crate::{
    STRIDE, Shape, TAPS, Taps,
    lanes::{self, Group},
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

#[target_feature(enable = "avx2,fma,popcnt")]
pub fn run(shape: Shape, x: &[f32], weights: &[Taps], d: Gradients<'_>) {
    let (cells, inputs, groups) = (shape.cells(), shape.inputs, shape.groups());
    // Each channel has room for an entry in every cell.
    let (mut entries, mut counts) = (vec![Entry::default(); inputs * cells], vec![0; inputs]);
    let (mut positives, mut parts) = (Positives::default(), Vec::new());
    let (mut board, places) = (shape.bordered_board(), shape.places());
    let outputs = d.y.chunks(cells * groups).zip(d.sums.chunks(inputs));
    for ((x, d_x), (d_y, d_sums)) in x.chunks(cells * inputs).zip(d.x.chunks_mut(cells * inputs)).zip(outputs)
    {
        positives.list(x, inputs);
        counts.fill(0);
        for (cell, &place) in places.iter().enumerate() {
            for channel in positives.of(cell).iter().map(|&channel| usize::from(channel)) {
                let (above, value) = ((place - STRIDE) as u16, x[cell * inputs + channel]);
                entries[channel * cells + counts[channel]] = Entry { cell: cell as u16, above, value };
                counts[channel] += 1;
            }
        }
        let channels = || entries.chunks(cells).zip(&counts).map(|(entries, &count)| &entries[..count]);
        // Each entry's gradient so far, in four parts.
        parts.clear();
        parts.resize(counts.iter().sum(), [0.0; 4]);
        for (group, (weights, d_weights)) in
            weights.chunks(inputs).zip(d.weights.chunks_mut(inputs)).enumerate()
        {
            let mut d_bias = lanes::load(&d.bias[group]);
            for (cell, &place) in places.iter().enumerate() {
                board[place] = d_y[cell * groups + group];
                d_bias = lanes::add(d_bias, lanes::load(&board[place]));
            }
            d.bias[group] = lanes::store(d_bias);
            let mut start = 0;
            for ((entries, taps), d_taps) in channels().zip(weights).zip(d_weights) {
                add_weight_gradient(&board, entries, d_taps);
                add_input_gradient(&board, entries, taps, &mut parts[start..]);
                start += entries.len();
            }
        }
        d_x.fill(0.0);
        let mut parts = parts.iter();
        for (channel, entries) in channels().enumerate() {
            for (entry, [a, b, c, e]) in entries.iter().zip(&mut parts) {
                d_x[usize::from(entry.cell) * inputs + channel] = (a + b) + (c + e) + d_sums[channel];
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

#[target_feature(enable = "avx2,fma")]
fn add_weight_gradient(board: &[Group], entries: &[Entry], d_taps: &mut Taps) {
    let mut sums = [lanes::splat(0.0); TAPS];
    for entry in entries {
        let (d_y, value) = (around(board, entry.above), lanes::splat(entry.value));
        for tap in 0..TAPS {
            sums[tap] = lanes::multiply_add(value, lanes::load(d_y[tap]), sums[tap]);
        }
    }
    for tap in 0..TAPS {
        d_taps[tap] = lanes::store(lanes::add(sums[tap], lanes::load(&d_taps[tap])));
    }
}

#[target_feature(enable = "avx2,fma")]
fn add_input_gradient(board: &[Group], entries: &[Entry], taps: &Taps, parts: &mut [[f32; 4]]) {
    let taps = *taps;
    for (entry, parts) in entries.iter().zip(parts) {
        let d_y = around(board, entry.above);
        let mut sum = lanes::splat(0.0);
        for tap in 0..TAPS {
            sum = lanes::multiply_add(lanes::load(&taps[tap]), lanes::load(d_y[tap]), sum);
        }
        *parts = lanes::fold_into(sum, *parts);
    }
}
