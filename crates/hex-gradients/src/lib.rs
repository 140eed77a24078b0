//! The network's tower of convolutions and its gradients, for `training/tower.py` on x86 processors.
//!
//! The products are of 16-bit integers, scaled anew for each position and layer, and all else is in floats.
//! `training/test_tower.py` checks it against PyTorch's own layers, and `training/speed.py` times both.
#![cfg(target_arch = "x86_64")]
#![allow(unsafe_code)]

mod board;
mod convolution;
mod products;
mod tower;

use board::{Board, Group, TAPS, Words};
use products::{Avx2, Avx512, GROUP};

/// One layer of the chain that `parlor-hex-net` describes.
#[derive(Clone, Debug)]
pub struct Layer {
    /// Seven, or one.
    pub taps: usize,
    /// The outputs of the layer before, or for the first an even number of planes.
    pub inputs: usize,
    /// A multiple of 32.
    pub outputs: usize,
    /// Whether the mean of its input is added to its bias, through a matrix. The first layer has none.
    pub has_context: bool,
    /// The earlier layer whose output is added to its own.
    pub skip: Option<usize>,
}

impl Layer {
    /// Those of its weights, its bias and its context, which is their order among the parameters.
    fn lengths(&self) -> [usize; 3] {
        [
            self.outputs * self.taps * self.inputs,
            self.outputs,
            usize::from(self.has_context) * self.outputs * self.inputs,
        ]
    }
}

/// Positions on one board.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    /// By position, row, column and plane. None is negative.
    pub planes: &'a [f32],
    /// The board's rows.
    pub rows: usize,
    /// The board's columns.
    pub columns: usize,
}

/// What [`forward`] finds.
pub struct Forward {
    /// The last layer's, by position, row, column and channel.
    pub output: Vec<f32>,
    /// The mean over the board of the larger input of a pair: by position, layer from the second on, and pair of
    /// channels. The engine's kernels skip a pair only if both are zero.
    pub activities: Vec<f32>,
    /// The share of the cells where it is positive.
    pub densities: Vec<f32>,
    /// What the way back needs.
    pub tape: Tape,
}

/// The inputs of every layer, for the way back.
pub struct Tape {
    layers: Vec<Layer>,
    parameters: Vec<f32>,
    board: Board,
    /// By layer and position, in fixed point with their step.
    inputs: Vec<Vec<(Vec<Words>, f32)>>,
    /// By position, layer from the second on, and group.
    means: Vec<Group>,
}

/// Whether this processor can run [`forward`].
pub fn is_supported() -> bool {
    Avx2::detect().is_some()
}

/// Calls a function, compiled for the widest instructions that the processor has.
macro_rules! with_widest {
    ($function:path, $($argument:expr),+ $(,)?) => {
        if let Some(cpu) = Avx512::detect() {
            // SAFETY: the instructions have been detected.
            unsafe { with_avx512(#[inline(always)] || $function(cpu, $($argument),+)) }
        } else {
            let cpu = Avx2::detect().expect("the processor has no AVX2");
            // SAFETY: as above.
            unsafe { with_avx2(#[inline(always)] || $function(cpu, $($argument),+)) }
        }
    };
}

#[target_feature(enable = "avx2")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx512bw,avx512vnni")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Takes a batch through the layers.
///
/// # Panics
/// Unless [`is_supported`], or if the lengths do not fit the layers.
pub fn forward(layers: &[Layer], parameters: &[f32], batch: Batch<'_>) -> Forward {
    assert!(
        layers.iter().all(|layer| [1, TAPS].contains(&layer.taps) && layer.outputs.is_multiple_of(GROUP))
    );
    assert_eq!(parameters.len(), layers.iter().flat_map(Layer::lengths).sum());
    with_widest!(tower::forward, layers, parameters, batch)
}

impl Tape {
    /// The gradient of the parameters, from those of the output and of the activities.
    pub fn backward(&self, d_output: &[f32], d_activities: &[f32]) -> Vec<f32> {
        let by_channel: Vec<f32> = d_activities.iter().flat_map(|&pair| [pair; 2]).collect();
        with_widest!(tower::backward, self, d_output.as_chunks().0, by_channel.as_chunks().0)
    }
}
