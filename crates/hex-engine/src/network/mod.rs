//! The policy and value network: a residual tower of hexagonal convolutions, for any board size.
//!
//! The convolutions run on 8-bit integers; the trunk between them and the heads stay in floats.
//! Every kernel gives the same bits, so a search does not depend on the processor.

mod convolution;
mod file;
mod forward;
mod kernel;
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

const CHANNELS: usize = 32;

/// One float for each channel.
type Channels = [f32; CHANNELS];

/// Trained weights. Cloning shares them.
#[derive(Clone)]
pub struct Network {
    layers: Arc<Layers>,
    kernel: Kernel,
}

struct Layers {
    stem: Convolution,
    blocks: Vec<Block>,
    policy: Channels,
    value_from_mean: Matrix,
    value_from_max: Matrix,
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

/// For each input channel, its weight in each output channel.
type Matrix = [Channels; CHANNELS];

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network")
            .field("blocks", &self.layers.blocks.len())
            .field("kernel", &self.kernel)
            .finish_non_exhaustive()
    }
}

impl Network {
    /// The network that ships with the engine.
    pub fn embedded() -> Self {
        static PLAYER: LazyLock<Network> =
            LazyLock::new(|| Network::shipped(include_bytes!("../../network/hex.net")));
        PLAYER.clone()
    }

    /// The network that ships with the solver.
    pub(crate) fn embedded_guide() -> Self {
        static GUIDE: LazyLock<Network> =
            LazyLock::new(|| Network::shipped(include_bytes!("../../network/guide.net")));
        GUIDE.clone()
    }

    fn shipped(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes).expect("tests read the embedded networks")
    }

    /// Reads a network file that the trainer wrote.
    ///
    /// # Errors
    /// If the bytes are not such a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Ok(Self { layers: Arc::new(file::read(bytes)?), kernel: Kernel::fastest() })
    }

    /// The same network, evaluated by another kernel.
    pub(crate) fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }
}

#[cfg(test)]
mod tests;
