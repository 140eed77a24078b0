//! The choice of vector code, and the portable kernel that the others must equal.

use std::fmt;

use super::{
    CHANNELS,
    convolution::{Convolution, TAPS, TERMS},
};

/// Vector code that this processor can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(pub(super) Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Kernel {
    /// Every kernel that runs here, slowest first.
    pub fn available() -> Vec<Self> {
        let candidates = [
            (Instructions::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, is_x86_feature_detected!("avx512bw")),
        ];
        candidates.into_iter().filter(|(_, runs)| *runs).map(|(instructions, _)| Self(instructions)).collect()
    }

    /// The one that the engine uses.
    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self(Instructions::Portable))
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "avx512",
        })
    }
}

/// The cells that a kernel sums at once.
pub(super) const TILE: usize = 8;

/// One cell's input to a convolution.
pub(super) type Activations = [u8; CHANNELS];

/// A tile's sums, for each cell and output channel.
pub(super) type Sums = [[i32; CHANNELS]; TILE];

/// A board of activations with a border of zeros, so that every cell has six neighbours.
#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    pub board: &'a [Activations],
    /// Where each cell's first tap is: the cell above it.
    pub starts: &'a [u16; TILE],
    /// Where each tap is, counted from the first. The last is the largest.
    pub taps: &'a [usize; TAPS],
}

/// Long dot products in 16 bits: the loop that compilers vectorise best, for SSE2 and NEON alike.
pub(super) fn portable(layer: &Convolution, tile: Tile<'_>, sums: &mut Sums) {
    let mut inputs = [[0_i16; TERMS]; TILE];
    for (inputs, start) in inputs.iter_mut().zip(tile.starts) {
        for (inputs, tap) in inputs.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(tile.taps) {
            inputs
                .iter_mut()
                .zip(&tile.board[usize::from(*start) + tap])
                .for_each(|(wide, byte)| *wide = (*byte).into());
        }
    }
    for (output, weights) in layer.wide.iter().enumerate() {
        let mut totals = [0_i16; TILE];
        for (term, weight) in weights.iter().enumerate() {
            for (total, inputs) in totals.iter_mut().zip(&inputs) {
                *total = total.wrapping_add(inputs[term].wrapping_mul(*weight));
            }
        }
        sums.iter_mut().zip(totals).for_each(|(sums, total)| sums[output] = total.into());
    }
}
