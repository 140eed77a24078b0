//! The policy and value network: a residual tower of hexagonal convolutions, for any board size.
//!
//! The convolutions run on 8-bit integers, and most kernels skip the many inputs that are zero. The trunk
//! between them and the heads stay in floats. Every kernel gives the same bits, so a search does not
//! depend on the processor.

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod amx;
#[cfg(target_arch = "x86_64")]
mod bordered;
mod convolution;
mod file;
mod forward;
mod kernel;
mod portable;
mod scatter;
#[cfg(target_arch = "x86_64")]
mod vnni;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

use convolution::Convolution;
pub use file::NetworkError;
pub(crate) use forward::Evaluator;
pub use kernel::Kernel;

/// Channels come in groups of this many.
const GROUP: usize = 32;

/// A cell and its six neighbours, row by row.
const TAPS: usize = 7;

/// A convolution's input, by cell and group.
type Inputs = [[u8; GROUP]];

/// A cell's sums, for one group of output channels.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Sums([i16; GROUP]);

/// One float for each channel of a group.
type Group = [f32; GROUP];

/// One float for each channel.
type Channels = Vec<Group>;

/// For each input channel, its weight in each output channel.
type Matrix = Vec<Channels>;

/// Trained weights. Cloning shares them.
#[derive(Clone)]
pub struct Network {
    layers: Arc<Layers>,
    kernel: Kernel,
}

struct Layers {
    /// How many input planes the stem takes.
    planes: usize,
    stem: Convolution,
    blocks: Vec<Block>,
    policy: Channels,
    /// The value head's first layer, by what it takes: each channel's mean, its maximum, and, except in
    /// a `PHEXNET1` file, its mean times the board's size.
    value_hidden: Vec<Matrix>,
    value_hidden_bias: Channels,
    value: Channels,
    value_bias: f32,
}

struct Block {
    /// Turns the mean over the board into a further bias of `first`.
    context: Matrix,
    first: Convolution,
    second: Convolution,
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network")
            .field("blocks", &self.layers.blocks.len())
            .field("channels", &(self.layers.policy.len() * GROUP))
            .field("kernel", &self.kernel)
            .finish_non_exhaustive()
    }
}

/// The file of the network that ships with the engine.
pub(crate) static PLAYER: &[u8] = include_bytes!("../../network/hex.net");

impl Network {
    /// The network that ships with the engine.
    pub fn embedded() -> Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::shipped(PLAYER, Kernel::fastest()));
        NETWORK.clone()
    }

    /// The network that ships with the solver.
    pub(crate) fn embedded_guide() -> Self {
        static NETWORK: LazyLock<Network> =
            LazyLock::new(|| Network::shipped(include_bytes!("../../network/guide.net"), Kernel::fastest()));
        NETWORK.clone()
    }

    pub(crate) fn shipped(bytes: &[u8], kernel: Kernel) -> Self {
        Self::for_kernel(bytes, kernel).expect("tests read the embedded networks")
    }

    /// Reads a network file that the trainer wrote. Its header gives its shape.
    ///
    /// # Errors
    /// If the bytes are not such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Self::for_kernel(bytes, Kernel::fastest())
    }

    fn for_kernel(bytes: &[u8], kernel: Kernel) -> Result<Self, NetworkError> {
        Ok(Self { layers: Arc::new(file::read(bytes, kernel.packing())?), kernel })
    }

    /// The multiplications in one evaluation's convolutions, counting those by zero that are skipped.
    pub(crate) fn products(&self, cells: usize) -> usize {
        let channels = self.layers.policy.len() * GROUP;
        cells * TAPS * channels * (self.layers.planes + 2 * self.layers.blocks.len() * channels)
    }
}

#[cfg(test)]
mod tests;
