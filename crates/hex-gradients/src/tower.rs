//! The stem and the residual blocks of `training/model.py`, forwards and backwards.
//!
//! Each block is taken through the whole batch, so that its weights stay in the cache.

use crate::{
    Shape,
    board::{Board, Group, TAPS, Words, lanes, larger},
    convolution::{Convolution, Fixed, WeightGradient},
    products::{GROUP, Instructions},
};

/// What the backward pass needs to know about the inputs of the blocks' convolutions. All but the words have
/// the layout of their tensors: by block, position and convolution, and then by place or channel.
pub struct Tape<'a> {
    pub words: &'a mut [Words],
    pub steps: &'a mut [[f32; 2]],
    pub means: &'a mut [Group],
    pub densities: &'a mut [Group],
}

impl Shape {
    /// The lengths of the stem's weights and bias.
    fn stem_lengths(self) -> [usize; 2] {
        [self.channels * TAPS * self.planes, self.channels]
    }

    /// The lengths of a block's context, and of its two convolutions' weights and biases.
    fn block_lengths(self) -> [usize; 5] {
        let (square, bias) = (self.channels * self.channels, self.channels);
        [square, TAPS * square, bias, TAPS * square, bias]
    }

    /// Where a block's parameters start.
    pub(crate) fn start(self, block: usize) -> usize {
        self.stem_lengths().iter().sum::<usize>() + block * self.block_lengths().iter().sum::<usize>()
    }

    pub(crate) fn board(self) -> Board {
        Board::new(self.rows, self.columns)
    }
}

fn split<const N: usize>(mut numbers: &[f32], lengths: [usize; N]) -> [&[f32]; N] {
    lengths.map(|length| numbers.split_off(..length).expect("the shape gives the length"))
}

fn split_mut<const N: usize>(mut numbers: &mut [f32], lengths: [usize; N]) -> [&mut [f32]; N] {
    lengths.map(|length| numbers.split_off_mut(..length).expect("the shape gives the length"))
}

/// Hands `visit` the number of each position, and its planes filled up to whole groups.
#[inline(always)]
fn for_each_input(shape: Shape, board: &Board, planes: &[f32], mut visit: impl FnMut(usize, Fixed<'_>)) {
    let (cells, groups) = (board.places.len(), shape.planes.div_ceil(GROUP));
    let (mut filled, mut words) =
        (vec![[0.0; GROUP]; cells * groups], vec![[0; GROUP]; board.length * groups]);
    for (position, planes) in planes.chunks(cells * shape.planes).enumerate() {
        for (filled, planes) in filled.chunks_mut(groups).zip(planes.chunks(shape.planes)) {
            filled.as_flattened_mut()[..planes.len()].copy_from_slice(planes);
        }
        let step = board.fix(&filled, 0.0, &mut words);
        visit(position, (&words, step));
    }
}

/// For each channel, the sum over the cells of what `term` makes of it.
#[inline(always)]
fn sum_cells(values: &[Group], totals: &mut [Group], term: impl Fn(f32) -> f32) {
    let groups = totals.len();
    for (group, total) in totals.iter_mut().enumerate() {
        let mut sum = [0.0; GROUP];
        for cell in values.chunks_exact(groups) {
            sum = lanes(|c| sum[c] + term(cell[group][c]));
        }
        *total = sum;
    }
}

/// For each channel, the mean of `relu(x)` over the board, and the share of the cells where it is positive.
#[inline(always)]
fn average_activity(board: &Board, x: &[Group], means: &mut [Group], densities: &mut [Group]) {
    let share = 1.0 / board.places.len() as f32;
    sum_cells(x, means, |x| share * larger(x, 0.0));
    sum_cells(x, densities, |x| if x > 0.0 { share } else { 0.0 });
}

#[inline(always)]
fn add_scaled(totals: &mut [f32], factor: f32, values: &[f32]) {
    totals.iter_mut().zip(values).for_each(|(total, value)| *total += factor * value);
}

#[inline(always)]
pub fn forward(
    cpu: impl Instructions,
    shape: Shape,
    planes: &[f32],
    parameters: &[f32],
    trunks: &mut [Group],
    tape: Tape<'_>,
) {
    let (board, groups) = (&shape.board(), shape.channels / GROUP);
    let size = board.places.len() * groups;
    let [weights, bias] = split(parameters, shape.stem_lengths());
    let (stem, bias) = (Convolution::new(board, weights, shape.planes), bias.as_chunks::<GROUP>().0);
    for_each_input(
        shape,
        board,
        planes,
        #[inline(always)]
        |position, x| {
            stem.apply(
                cpu,
                x,
                #[inline(always)]
                |cell, group, sums| {
                    trunks[position * size + cell * groups + group] = lanes(|c| sums[c] + bias[group][c]);
                },
            );
        },
    );

    let (mut hidden, mut shift) = (vec![[0.0; GROUP]; size], vec![[0.0; GROUP]; groups]);
    for block in 0..shape.blocks {
        let [context, first, first_bias, second, bias] =
            split(&parameters[shape.start(block)..], shape.block_lengths());
        let (first, second) =
            (Convolution::new(board, first, shape.channels), Convolution::new(board, second, shape.channels));
        let bias = bias.as_chunks::<GROUP>().0;
        for (pass, trunk) in (block * shape.positions..).zip(trunks.chunks_mut(size)) {
            let words = &mut tape.words[2 * pass * board.length * groups..][..2 * board.length * groups];
            let (outer, inner) = words.split_at_mut(board.length * groups);
            let means = &mut tape.means[2 * pass * groups..][..2 * groups];
            let densities = &mut tape.densities[2 * pass * groups..][..2 * groups];

            let outer_step = board.fix(trunk, 0.0, outer);
            average_activity(board, trunk, &mut means[..groups], &mut densities[..groups]);
            for ((shift, bias), row) in
                shift.as_flattened_mut().iter_mut().zip(first_bias).zip(context.chunks(shape.channels))
            {
                *shift = bias + row.iter().zip(means.as_flattened()).map(|(a, b)| a * b).sum::<f32>();
            }
            first.apply(
                cpu,
                (outer, outer_step),
                #[inline(always)]
                |cell, group, sums| {
                    hidden[cell * groups + group] = lanes(|c| sums[c] + shift[group][c]);
                },
            );

            let inner_step = board.fix(&hidden, 0.0, inner);
            average_activity(board, &hidden, &mut means[groups..], &mut densities[groups..]);
            second.apply(
                cpu,
                (inner, inner_step),
                #[inline(always)]
                |cell, group, sums| {
                    let trunk = &mut trunk[cell * groups + group];
                    *trunk = lanes(|c| trunk[c] + sums[c] + bias[group][c]);
                },
            );
            tape.steps[pass] = [outer_step, inner_step];
        }
    }
}

/// The gradient of the loss by each tensor. That of the trunks is used up, and that of the parameters starts at zero.
pub struct Gradients<'a> {
    pub trunks: &'a mut [Group],
    pub means: &'a [Group],
    pub parameters: &'a mut [f32],
}

/// A convolution on the way back.
struct Layer {
    transposed: Convolution,
    d_weights: WeightGradient,
    d_y: Vec<Words>,
}

impl Layer {
    #[inline(always)]
    fn new(board: &Board, weights: &[f32], channels: usize) -> Self {
        Self {
            transposed: Convolution::transposed(board, weights, channels),
            d_weights: WeightGradient::new(board, channels, channels),
            d_y: vec![[0; GROUP]; board.length * channels / GROUP],
        }
    }

    /// Adds to the gradients of the weights and of `x`, from those of the output and of the mean of `relu(x)`.
    #[inline(always)]
    fn add(
        &mut self,
        cpu: impl Instructions,
        board: &Board,
        x: Fixed<'_>,
        [d_y, d_mean]: [&[Group]; 2],
        d_x: &mut [Group],
    ) {
        let (groups, share) = (d_mean.len(), 1.0 / board.places.len() as f32);
        let step = board.fix(d_y, f32::MIN, &mut self.d_y);
        self.d_weights.add(cpu, board, x, (&self.d_y, step));
        self.transposed.apply(
            cpu,
            (&self.d_y, step),
            #[inline(always)]
            |cell, group, sums| {
                let (x, d_mean) = (x.0[board.places[cell] * groups + group], d_mean[group]);
                let d_x = &mut d_x[cell * groups + group];
                *d_x = lanes(|c| d_x[c] + if x[c] > 0 { sums[c] + share * d_mean[c] } else { 0.0 });
            },
        );
    }
}

#[inline(always)]
pub fn backward(
    cpu: impl Instructions,
    shape: Shape,
    planes: &[f32],
    parameters: &[f32],
    tape: &Tape<'_>,
    d: Gradients<'_>,
) {
    let (board, channels, groups) = (&shape.board(), shape.channels, shape.channels / GROUP);
    let (size, length) = (board.places.len() * groups, board.length * groups);
    let (mut d_hidden, mut d_shift, mut d_mean) =
        (vec![[0.0; GROUP]; size], vec![[0.0; GROUP]; groups], vec![[0.0; GROUP]; groups]);
    for block in (0..shape.blocks).rev() {
        let [context, first, _, second, _] = split(&parameters[shape.start(block)..], shape.block_lengths());
        let [d_context, d_first, d_first_bias, d_second, d_bias] =
            split_mut(&mut d.parameters[shape.start(block)..], shape.block_lengths());
        let (mut first, mut second) =
            (Layer::new(board, first, channels), Layer::new(board, second, channels));
        for (pass, d_trunk) in (block * shape.positions..).zip(d.trunks.chunks_mut(size)) {
            let input = |layer: usize| {
                (&tape.words[(2 * pass + layer) * length..][..length], tape.steps[pass][layer])
            };
            let (d_outer_mean, d_inner_mean) = d.means[2 * pass * groups..][..2 * groups].split_at(groups);
            sum_cells(d_trunk, &mut d_shift, |d| d);
            add_scaled(d_bias, 1.0, d_shift.as_flattened());
            d_hidden.fill([0.0; GROUP]);
            second.add(cpu, board, input(1), [d_trunk, d_inner_mean], &mut d_hidden);

            sum_cells(&d_hidden, &mut d_shift, |d| d);
            add_scaled(d_first_bias, 1.0, d_shift.as_flattened());
            d_mean.copy_from_slice(d_outer_mean);
            for (&d_shift, (row, d_row)) in d_shift
                .as_flattened()
                .iter()
                .zip(context.chunks(channels).zip(d_context.chunks_mut(channels)))
            {
                add_scaled(d_row, d_shift, tape.means[2 * pass * groups..].as_flattened());
                add_scaled(d_mean.as_flattened_mut(), d_shift, row);
            }
            first.add(cpu, board, input(0), [&d_hidden, &d_mean], d_trunk);
        }
        first.d_weights.write(d_first);
        second.d_weights.write(d_second);
    }

    let [d_weights, d_bias] = split_mut(d.parameters, shape.stem_lengths());
    let (mut stem, mut d_y) = (WeightGradient::new(board, shape.planes, channels), vec![[0; GROUP]; length]);
    for_each_input(
        shape,
        board,
        planes,
        #[inline(always)]
        |position, x| {
            let step = board.fix(&d.trunks[position * size..][..size], f32::MIN, &mut d_y);
            stem.add(cpu, board, x, (&d_y, step));
        },
    );
    stem.write(d_weights);
    sum_cells(d.trunks, d_bias.as_chunks_mut().0, |d| d);
}
