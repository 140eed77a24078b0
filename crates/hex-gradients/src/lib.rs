//! The network's tower of convolutions and its gradients, for `training/tower.py`.
//!
//! The products are of 16-bit integers, scaled anew for each position and layer, and all else is in floats. That
//! is several times as fast as PyTorch's own layers, against which `training/test_training.py` checks it.
#![cfg(target_arch = "x86_64")]
#![allow(unsafe_code)]

mod board;
mod convolution;
mod products;
mod tower;

use std::slice;

use board::{Group, Words};
use products::{Avx2, Avx512, GROUP};
use tower::{Gradients, Tape};

/// The sizes of a batch and of the network.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shape {
    positions: usize,
    rows: usize,
    columns: usize,
    /// An even number.
    planes: usize,
    /// A multiple of 32.
    channels: usize,
    blocks: usize,
}

impl Shape {
    fn cells(self) -> usize {
        self.positions * self.rows * self.columns
    }

    /// The groups of a tensor that has a number for each block, position, convolution and channel.
    fn mean_groups(self) -> usize {
        self.blocks * self.positions * 2 * self.channels / GROUP
    }
}

/// The tensors that both passes take.
#[repr(C)]
pub struct Tensors {
    /// By position, row, column and plane. None is negative.
    planes: *const f32,
    /// Those of the stem and the blocks, in PyTorch's order.
    parameters: *const f32,
    /// By block, position, convolution, each of the [`places`], and channel.
    words: *mut Words,
    /// By block, position and convolution.
    steps: *mut [f32; 2],
    /// The mean of each convolution's `relu(x)` over the board: by block, position, convolution and channel.
    means: *mut Group,
    /// The share of the cells where it is positive.
    densities: *mut Group,
}

impl Tensors {
    /// # Safety
    /// As for [`forward`].
    unsafe fn slices<'a>(&self, shape: Shape) -> (&'a [f32], &'a [f32], Tape<'a>) {
        // SAFETY: the caller vouches for the lengths.
        unsafe {
            let tape = Tape {
                words: slice::from_raw_parts_mut(self.words, shape.mean_groups() * places(&shape)),
                steps: slice::from_raw_parts_mut(self.steps, shape.blocks * shape.positions),
                means: slice::from_raw_parts_mut(self.means, shape.mean_groups()),
                densities: slice::from_raw_parts_mut(self.densities, shape.mean_groups()),
            };
            let planes = slice::from_raw_parts(self.planes, shape.cells() * shape.planes);
            (planes, slice::from_raw_parts(self.parameters, shape.start(shape.blocks)), tape)
        }
    }
}

/// Whether this processor can run [`forward`] and [`backward`].
#[unsafe(no_mangle)]
pub extern "C" fn is_supported() -> bool {
    Avx2::detect().is_some()
}

/// The cells of a board and of its border.
#[unsafe(no_mangle)]
pub extern "C" fn places(shape: &Shape) -> usize {
    shape.board().length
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

#[target_feature(enable = "avx2")]
fn with_avx2(work: impl FnOnce()) {
    work();
}

#[target_feature(enable = "avx512bw,avx512vnni")]
fn with_avx512(work: impl FnOnce()) {
    work();
}

/// Writes the last block's output to `trunks`, by position, row, column and channel, and fills the other tensors.
///
/// # Safety
/// The pointers must lead to separate tensors of `shape`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn forward(shape: &Shape, tensors: &Tensors, trunks: *mut Group) {
    // SAFETY: the caller vouches for the lengths, and the instructions are detected.
    unsafe {
        let (planes, parameters, tape) = tensors.slices(*shape);
        let trunks = slice::from_raw_parts_mut(trunks, shape.cells() * shape.channels / GROUP);
        with_widest!(tower::forward, *shape, planes, parameters, trunks, tape);
    }
}

/// From the gradients of [`forward`]'s trunks, which it overwrites, and of its means, it finds that of the
/// parameters, which must start at zero.
///
/// # Safety
/// As for [`forward`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn backward(
    shape: &Shape,
    tensors: &Tensors,
    d_trunks: *mut Group,
    d_means: *const Group,
    d_parameters: *mut f32,
) {
    // SAFETY: the caller vouches for the lengths, and the instructions are detected.
    unsafe {
        let (planes, parameters, tape) = tensors.slices(*shape);
        let gradients = Gradients {
            trunks: slice::from_raw_parts_mut(d_trunks, shape.cells() * shape.channels / GROUP),
            means: slice::from_raw_parts(d_means, shape.mean_groups()),
            parameters: slice::from_raw_parts_mut(d_parameters, parameters.len()),
        };
        with_widest!(tower::backward, *shape, planes, parameters, &tape, gradients);
    }
}
