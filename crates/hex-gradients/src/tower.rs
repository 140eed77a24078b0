//! A chain of layers, forwards and backwards.
//!
//! It is cut into blocks wherever no skip passes. Each block is taken through the whole batch, one position at a
//! time, so that both its weights and that position's activations stay in the cache.

use std::{mem, ops::Range};

use crate::{
    Batch, Forward, Layer, Tape,
    board::{Board, Group, Words, lanes, larger},
    convolution::{Convolution, Fixed, WeightGradient},
    products::{GROUP, Instructions},
};

/// The layers of each block. A skip comes from inside its block, or from the last layer before it.
fn blocks(layers: &[Layer]) -> Vec<Range<usize>> {
    let is_start =
        |&start: &usize| layers[start..].iter().all(|layer| layer.skip.is_none_or(|skip| skip + 1 >= start));
    let starts: Vec<_> = (0..=layers.len()).filter(is_start).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Where the weights, the bias and the context of each layer lie among the parameters.
fn parameter_ranges(layers: &[Layer]) -> Vec<[Range<usize>; 3]> {
    let mut end = 0;
    let mut next = |length: usize| {
        end += length;
        end - length..end
    };
    layers.iter().map(|layer| layer.lengths().map(&mut next)).collect()
}

/// Where the inputs of each layer lie among one position's means, in groups. The first layer has none there.
fn mean_ranges(layers: &[Layer]) -> Vec<Range<usize>> {
    let mut end = 0;
    let next = |(number, layer): (usize, &Layer)| {
        let start = end;
        end += if number == 0 { 0 } else { layer.inputs / GROUP };
        start..end
    };
    layers.iter().enumerate().map(next).collect()
}

/// For each channel, the sum over the cells of what `term` makes of it and of the other channel of its pair.
#[inline(always)]
fn sum_cells(values: &[Group], totals: &mut [Group], term: impl Fn(f32, f32) -> f32) {
    let groups = totals.len();
    for (group, total) in totals.iter_mut().enumerate() {
        let mut sum = [0.0; GROUP];
        for cell in values.chunks_exact(groups) {
            sum = lanes(|c| sum[c] + term(cell[group][c], cell[group][c ^ 1]));
        }
        *total = sum;
    }
}

/// For each channel, the mean of `relu(x)` over the board, and the activity and density of its pair.
#[inline(always)]
fn average_activity(board: &Board, x: &[Group], [means, activities, densities]: [&mut [Group]; 3]) {
    let share = 1.0 / board.places.len() as f32;
    sum_cells(x, means, |x, _| share * larger(x, 0.0));
    sum_cells(x, activities, |x, other| share * larger(larger(x, other), 0.0));
    sum_cells(x, densities, |x, other| if larger(x, other) > 0.0 { share } else { 0.0 });
}

fn by_pair(by_channel: &[Group]) -> Vec<f32> {
    by_channel.as_flattened().iter().step_by(2).copied().collect()
}

#[inline(always)]
fn add_scaled(totals: &mut [f32], factor: f32, values: &[f32]) {
    totals.iter_mut().zip(values).for_each(|(total, value)| *total += factor * value);
}

#[inline(always)]
pub fn forward(cpu: impl Instructions, layers: &[Layer], parameters: &[f32], batch: Batch<'_>) -> Forward {
    let board = Board::new(batch.rows, batch.columns);
    let (cells, planes) = (board.places.len(), layers[0].inputs);
    let (ranges, mean_ranges) = (parameter_ranges(layers), mean_ranges(layers));
    let mean_groups = mean_ranges[layers.len() - 1].end;
    // For each position, the input of the block that is next.
    let mut states: Vec<Vec<Group>> = Vec::new();
    for position in batch.planes.chunks(cells * planes) {
        let mut filled = vec![[0.0; GROUP]; cells * planes.div_ceil(GROUP)];
        for (filled, cell) in filled.chunks_mut(planes.div_ceil(GROUP)).zip(position.chunks(planes)) {
            filled.as_flattened_mut()[..planes].copy_from_slice(cell);
        }
        states.push(filled);
    }
    let mut means = vec![[0.0; GROUP]; states.len() * mean_groups];
    let (mut activities, mut densities) = (means.clone(), means.clone());
    let mut inputs = vec![Vec::new(); layers.len()];
    // The input of each layer, and the output of the last.
    let (mut x, mut shift) = (vec![Vec::new(); layers.len() + 1], Vec::new());

    for block in blocks(layers) {
        let mut convolutions = Vec::new();
        for number in block.clone() {
            convolutions.push(Convolution::new(
                &board,
                &parameters[ranges[number][0].clone()],
                &layers[number],
            ));
        }
        for (position, state) in states.iter_mut().enumerate() {
            mem::swap(state, &mut x[block.start]);
            for (number, convolution) in block.clone().zip(&convolutions) {
                let (layer, [_, bias, context]) = (&layers[number], ranges[number].clone());
                let (earlier, later) = x.split_at_mut(number + 1);
                let (input, output, groups) = (&earlier[number], &mut later[0], layer.outputs / GROUP);
                let mut words = vec![[0; GROUP]; board.length * input.len() / cells];
                let step = board.fix(input, 0.0, &mut words);
                let own = position * mean_groups + mean_ranges[number].start
                    ..position * mean_groups + mean_ranges[number].end;
                let averages = [&mut means, &mut activities, &mut densities].map(|all| &mut all[own.clone()]);
                average_activity(&board, input, averages);

                shift.clear();
                shift.extend_from_slice(parameters[bias].as_chunks::<GROUP>().0);
                for (shift, row) in
                    shift.as_flattened_mut().iter_mut().zip(parameters[context].chunks(layer.inputs))
                {
                    *shift +=
                        row.iter().zip(means[own.clone()].as_flattened()).map(|(a, b)| a * b).sum::<f32>();
                }
                output.resize(cells * groups, [0.0; GROUP]);
                let skipped: &[Group] = layer.skip.map_or(&[], |skip| &earlier[skip + 1]);
                convolution.apply(
                    cpu,
                    (&words, step),
                    #[inline(always)]
                    |cell, group, sums| {
                        let skipped = skipped.get(cell * groups + group).unwrap_or(&[0.0; GROUP]);
                        output[cell * groups + group] = lanes(|c| sums[c] + shift[group][c] + skipped[c]);
                    },
                );
                inputs[number].push((words, step));
            }
            // The next position's output takes the memory of this one's input.
            *state = mem::take(&mut x[block.end]);
            x.swap(block.start, block.end);
        }
    }
    Forward {
        output: states.concat().into_flattened(),
        activities: by_pair(&activities),
        densities: by_pair(&densities),
        tape: Tape { layers: layers.to_vec(), parameters: parameters.to_vec(), board, inputs, means },
    }
}

/// A convolution on the way back.
struct Backward {
    /// The first layer has none, since the planes need no gradient.
    transposed: Option<Convolution>,
    d_weights: WeightGradient,
    d_y: Vec<Words>,
}

impl Backward {
    /// Adds to the gradients of the weights and of `x`, from those of the output, the means and the activities.
    #[inline(always)]
    fn add(
        &mut self,
        cpu: impl Instructions,
        board: &Board,
        x: Fixed<'_>,
        [d_y, d_mean, d_activity]: [&[Group]; 3],
        d_x: &mut [Group],
    ) {
        let (groups, share) = (d_mean.len(), 1.0 / board.places.len() as f32);
        let step = board.fix(d_y, f32::MIN, &mut self.d_y);
        self.d_weights.add(cpu, board, x, (&self.d_y, step));
        let Some(transposed) = &self.transposed else { return };
        transposed.apply(
            cpu,
            (&self.d_y, step),
            #[inline(always)]
            |cell, group, sums| {
                let (x, d_mean) = (x.0[board.places[cell] * groups + group], d_mean[group]);
                let (d_x, d_activity) = (&mut d_x[cell * groups + group], d_activity[group]);
                let others: Words = lanes(|c| x[c ^ 1]);
                let d_averages: Group =
                    lanes(|c| d_mean[c] + if x[c] >= others[c] { d_activity[c] } else { 0.0 });
                *d_x = lanes(|c| d_x[c] + if x[c] > 0 { sums[c] + share * d_averages[c] } else { 0.0 });
            },
        );
    }
}

#[inline(always)]
pub fn backward(cpu: impl Instructions, tape: &Tape, d_output: &[Group], d_activities: &[Group]) -> Vec<f32> {
    let Tape { layers, parameters, board, inputs, means } = tape;
    let (cells, ranges, mean_ranges) = (board.places.len(), parameter_ranges(layers), mean_ranges(layers));
    let (mean_groups, mut d_parameters) = (mean_ranges[layers.len() - 1].end, vec![0.0; parameters.len()]);
    let mut states: Vec<_> =
        d_output.chunks(cells * layers[layers.len() - 1].outputs / GROUP).map(<[_]>::to_vec).collect();
    let (mut d_x, mut d_shift, mut d_mean) = (vec![Vec::new(); layers.len() + 1], Vec::new(), Vec::new());

    for block in blocks(layers).into_iter().rev() {
        let mut convolutions = Vec::new();
        for number in block.clone() {
            let (layer, weights) = (&layers[number], &parameters[ranges[number][0].clone()]);
            convolutions.push(Backward {
                transposed: if number > 0 {
                    Some(Convolution::transposed(board, weights, layer))
                } else {
                    None
                },
                d_weights: WeightGradient::new(board, layer),
                d_y: vec![[0; GROUP]; board.length * layer.outputs / GROUP],
            });
        }
        for (position, state) in states.iter_mut().enumerate() {
            mem::swap(state, &mut d_x[block.end]);
            for number in block.clone() {
                d_x[number].clear();
                d_x[number].resize(cells * mean_ranges[number].len(), [0.0; GROUP]);
            }
            for (number, convolution) in block.clone().zip(&mut convolutions).rev() {
                let (layer, [_, bias, context]) = (&layers[number], ranges[number].clone());
                let (earlier, later) = d_x.split_at_mut(number + 1);
                let d_y = &later[0];
                if let Some(skip) = layer.skip {
                    add_scaled(earlier[skip + 1].as_flattened_mut(), 1.0, d_y.as_flattened());
                }
                d_shift.resize(layer.outputs / GROUP, [0.0; GROUP]);
                sum_cells(d_y, &mut d_shift, |d, _| d);
                add_scaled(&mut d_parameters[bias], 1.0, d_shift.as_flattened());

                let own = position * mean_groups + mean_ranges[number].start
                    ..position * mean_groups + mean_ranges[number].end;
                d_mean.clear();
                d_mean.resize(own.len(), [0.0; GROUP]);
                let rows = parameters[context.clone()]
                    .chunks(layer.inputs)
                    .zip(d_parameters[context].chunks_mut(layer.inputs));
                for (&d_shift, (row, d_row)) in d_shift.as_flattened().iter().zip(rows) {
                    add_scaled(d_row, d_shift, means[own.clone()].as_flattened());
                    add_scaled(d_mean.as_flattened_mut(), d_shift, row);
                }
                let (words, step) = &inputs[number][position];
                let gradients = [d_y, &d_mean, &d_activities[own]];
                convolution.add(cpu, board, (words, *step), gradients, &mut earlier[number]);
            }
            *state = mem::take(&mut d_x[block.start]);
            d_x.swap(block.start, block.end);
        }
        for (number, convolution) in block.zip(&convolutions) {
            convolution.d_weights.write(&mut d_parameters[ranges[number][0].clone()]);
        }
    }
    d_parameters
}
