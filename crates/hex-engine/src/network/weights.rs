//! A convolution's weights, in the order in which a kernel reads them.

use bytemuck::cast_slice_mut;

use super::{GROUP, Sums, TAPS};

/// The inputs that a gathering kernel multiplies and adds in one step.
pub(super) const QUAD: usize = 4;
/// The taps in the order of gathering. Those of one row lie side by side on the board, and the row with an odd
/// number of them comes last.
pub(super) const GATHERED: [usize; TAPS] = [0, 1, 5, 6, 2, 3, 4];

/// How a kernel wants its weights.
#[derive(Clone, Copy)]
pub(super) enum Packing {
    /// By run of lanes, term, tap and lane.
    Scattering {
        /// The output channels that it sums at once. It divides [`GROUP`].
        lanes: usize,
        /// The input channels that make a term: one with a 16-bit weight, or two with 8-bit weights.
        term: usize,
    },
    /// By tap, quad of a cell's bytes, and output channel. A tap of zeros follows the last.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    Gathering,
}

/// The weights of one group of output channels.
#[derive(Clone)]
pub(super) struct Weights {
    /// In the type of the sums, for its alignment.
    words: Vec<Sums>,
    /// The input channels.
    pub inputs: usize,
    /// The bytes that a cell of the input takes. Those after its channels have no weight.
    depth: usize,
    packing: Packing,
}

impl Weights {
    pub fn zero(inputs: usize, depth: usize, packing: Packing) -> Self {
        let words = match packing {
            Packing::Scattering { term, .. } => inputs / term * TAPS,
            Packing::Gathering => (TAPS + 1) * depth * GROUP / size_of::<Sums>(),
        };
        Self { words: vec![Sums([0; GROUP]); words], inputs, depth, packing }
    }

    /// `taps` are the weights with which an output cell gathers, which mirror those that an input scatters with.
    pub fn set(&mut self, output: usize, input: usize, taps: [i8; TAPS]) {
        match self.packing {
            Packing::Scattering { lanes, term } => {
                let first = (output / lanes * self.inputs + input) / term * TAPS * lanes + output % lanes;
                for (index, weight) in (first..).step_by(lanes).zip(taps.into_iter().rev()) {
                    match term {
                        1 => cast_slice_mut::<_, i16>(&mut self.words)[index] = weight.into(),
                        _ => cast_slice_mut(&mut self.words)[index * term + input % term] = weight,
                    }
                }
            }
            Packing::Gathering => {
                let quads: &mut [[[i8; QUAD]; GROUP]] = cast_slice_mut(&mut self.words);
                for (quads, tap) in quads.chunks_exact_mut(self.depth / QUAD).zip(GATHERED) {
                    quads[input / QUAD][output][input % QUAD] = taps[tap];
                }
            }
        }
    }

    #[inline(always)]
    pub fn words(&self) -> &[Sums] {
        &self.words
    }
}
