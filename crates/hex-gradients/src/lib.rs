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

use lanes::{GROUP, Group};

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
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") && is_x86_feature_detected!("popcnt")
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
        forward::run(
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
        backward::run(*shape, x, slice::from_raw_parts(weights, shape.groups() * shape.inputs), gradients);
    }
}
