//! `convolution(relu(x))` on a hexagonal board and its gradients, for `training/convolution.py`.
//!
//! About four inputs in five are not positive. Such an input adds nothing to the output or to the
//! weights' gradient, and has no gradient itself, so all three sums run over the others alone. That is
//! several times as fast as PyTorch's dense convolution, against which `training/test_training.py` checks it.
#![cfg(target_arch = "x86_64")]
#![allow(unsafe_code)]

mod backward;
mod forward;
mod lanes;
mod positives;

use std::slice;

use lanes::{Avx2, Avx512, GROUP, Group};

/// A cell and its six neighbours.
const TAPS: usize = 7;

/// The length of a row in a bordered board, which has spare places around the cells. As a constant it
/// keeps the taps' offsets out of the registers.
const STRIDE: usize = 21;

/// What one input channel of a cell adds to a group of output channels, in each cell around it.
type Taps = [Group; TAPS];

/// The sizes of a batch's tensors, which are indexed by position, row, column and channel.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shape {
    positions: usize,
    rows: usize,
    /// Up to 19.
    columns: usize,
    /// A multiple of 8.
    inputs: usize,
    /// A multiple of 16.
    outputs: usize,
}

impl Shape {
    fn cells(self) -> usize {
        self.rows * self.columns
    }

    fn groups(self) -> usize {
        self.outputs / GROUP
    }

    fn bordered_board(self) -> Vec<Group> {
        vec![Group::default(); (self.rows + 2) * STRIDE + 1]
    }

    /// Each cell's place in a bordered board.
    fn places(self) -> Vec<usize> {
        (1..=self.rows)
            .flat_map(move |row| (1..=self.columns).map(move |column| row * STRIDE + column))
            .collect()
    }
}

/// Whether this processor can run [`forward`] and [`backward`].
#[unsafe(no_mangle)]
pub extern "C" fn is_supported() -> bool {
    Avx2::detect().is_some()
}

/// Calls a function, compiled for the widest instructions that the processor has.
macro_rules! with_widest {
    ($function:path, $($argument:expr),+ $(,)?) => {
        if let Some(cpu) = Avx512::detect() {
            with_avx512(#[inline(always)] || $function(cpu, $($argument),+));
        } else if let Some(cpu) = Avx2::detect() {
            with_avx2(#[inline(always)] || $function(cpu, $($argument),+));
        }
    };
}

#[target_feature(enable = "avx2,fma,popcnt")]
fn with_avx2(work: impl FnOnce()) {
    work();
}

#[target_feature(enable = "avx512f,popcnt")]
fn with_avx512(work: impl FnOnce()) {
    work();
}

/// Writes `y = convolution(relu(x)) + bias`, and for each position and input channel the `sums` of
/// `relu(x)` and the `counts` of positive inputs. `weights` is indexed by group of outputs, input, tap and lane.
///
/// # Safety
/// [`is_supported`] must hold, and the pointers must lead to separate tensors of `shape`, aligned to 64 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forward(
    shape: &Shape,
    x: *const f32,
    weights: *const Taps,
    bias: *const Group,
    y: *mut Group,
    sums: *mut f32,
    counts: *mut f32,
) {
    let cells = shape.positions * shape.cells();
    // SAFETY: the caller vouches for the lengths and the processor.
    unsafe {
        with_widest!(
            forward::run,
            *shape,
            slice::from_raw_parts(x, cells * shape.inputs),
            slice::from_raw_parts(weights, shape.groups() * shape.inputs),
            slice::from_raw_parts(bias, shape.groups()),
            slice::from_raw_parts_mut(y, cells * shape.groups()),
            [sums, counts].map(|totals| slice::from_raw_parts_mut(totals, shape.positions * shape.inputs)),
        );
    }
}

/// From the gradients of [`forward`]'s `y` and `sums`, writes that of `x` and adds up those of `weights` and `bias`.
///
/// # Safety
/// As for [`forward`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn backward(
    shape: &Shape,
    x: *const f32,
    weights: *const Taps,
    d_y: *const Group,
    d_sums: *const f32,
    d_x: *mut f32,
    d_weights: *mut Taps,
    d_bias: *mut Group,
) {
    let cells = shape.positions * shape.cells();
    // SAFETY: the caller vouches for the lengths and the processor.
    unsafe {
        let gradients = backward::Gradients {
            y: slice::from_raw_parts(d_y, cells * shape.groups()),
            sums: slice::from_raw_parts(d_sums, shape.positions * shape.inputs),
            x: slice::from_raw_parts_mut(d_x, cells * shape.inputs),
            weights: slice::from_raw_parts_mut(d_weights, shape.groups() * shape.inputs),
            bias: slice::from_raw_parts_mut(d_bias, shape.groups()),
        };
        let x = slice::from_raw_parts(x, cells * shape.inputs);
        with_widest!(
            backward::run,
            *shape,
            x,
            slice::from_raw_parts(weights, shape.groups() * shape.inputs),
            gradients
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::Instructions;

    /// The outputs and gradients of a fixed batch.
    fn results(cpu: impl Instructions) -> Vec<f32> {
        let shape = Shape { positions: 2, rows: 3, columns: 4, inputs: 8, outputs: 2 * GROUP };
        let number = |seed: usize| (seed * seed % 17) as f32 - 8.0;
        let group = |seed: usize| Group(std::array::from_fn(|lane| number(seed * GROUP + lane)));
        let x: Vec<_> = (0..24 * 8).map(number).collect();
        let weights: Vec<Taps> = (0..16).map(|input| std::array::from_fn(|tap| group(input + tap))).collect();
        let (mut y, mut sums) = (vec![Group::default(); 24 * 2], [0.0; 16]);
        forward::run(cpu, shape, &x, &weights, &[group(1), group(2)], &mut y, [&mut sums, &mut [0.0; 16]]);
        let (mut d_x, mut d_weights, mut d_bias) = (x.clone(), weights.clone(), [Group::default(); 2]);
        let gradients = backward::Gradients {
            y: &y,
            sums: &sums,
            x: &mut d_x,
            weights: &mut d_weights,
            bias: &mut d_bias,
        };
        backward::run(cpu, shape, &x, &weights, gradients);
        let groups = y.iter().chain(d_weights.as_flattened()).chain(&d_bias);
        groups.flat_map(|group| group.0).chain(d_x).collect()
    }

    /// The trainer's tests hold only the widest instructions to PyTorch's results.
    #[test]
    fn both_instruction_sets_agree() {
        if let (Some(narrow), Some(wide)) = (Avx2::detect(), Avx512::detect()) {
            assert_eq!(results(narrow), results(wide));
        }
    }
}
