//! One convolution, scaled to integers.
//!
//! Inputs have 7 bits and weights 8, and a cell's products are summed in 16 bits, which doubles the
//! speed of summing in 32. The additions wrap, so only the final sum has to fit; each output channel's
//! weights are scaled to make it fit, from ranges that the trainer measured. `training/quantization.py` works
//! out the same scales, and rounds the weights better than can be done here.

use super::{
    Channels, GROUP, TAPS,
    weights::{Packing, Weights},
};
use crate::planes::ONE;

/// Room for positions with larger sums than any that the trainer saw.
const HEADROOM: f32 = 1.3;

pub(super) struct Ranges<'a> {
    /// The input that becomes the largest integer; larger ones are clipped.
    pub input: f32,
    /// The largest sum of each output channel.
    pub sums: &'a [f32],
}

pub(super) struct Convolution {
    /// For each group of output channels.
    pub weights: Vec<Weights>,
    /// Turns a real input into an integer one.
    pub input_scale: f32,
    /// Turns an integer sum into a real one.
    pub output_scale: Channels,
    pub bias: Channels,
}

impl Convolution {
    /// `weights` is indexed by output channel, tap, then input channel. A cell of the input takes `depth` bytes.
    pub fn quantize(
        weights: &[f32],
        depth: usize,
        bias: Channels,
        ranges: &Ranges<'_>,
        packing: Packing,
    ) -> Self {
        let input_scale = f32::from(ONE) / ranges.input.max(1e-6);
        let inputs = weights.len() / ranges.sums.len() / TAPS;
        let mut layer = Self {
            weights: vec![Weights::zero(inputs, depth, packing); bias.len()],
            input_scale,
            output_scale: vec![[0.0; GROUP]; bias.len()],
            bias,
        };
        for (output, weights) in weights.chunks(TAPS * inputs).enumerate() {
            let largest = weights.iter().fold(1e-6_f32, |largest, weight| largest.max(weight.abs()));
            let fits_sum = f32::from(i16::MAX) / (HEADROOM * ranges.sums[output] * input_scale);
            let scale = fits_sum.abs().min(126.0 / largest);
            layer.output_scale[output / GROUP][output % GROUP] = 1.0 / (scale * input_scale);
            for input in 0..inputs {
                let exact = std::array::from_fn(|tap| weights[tap * inputs + input] * scale);
                layer.weights[output / GROUP].set(output % GROUP, input, round_keeping_total(exact));
            }
        }
        layer
    }
}

/// Neighbouring cells hold similar values, so the total over the taps matters more than each tap.
fn round_keeping_total(exact: [f32; TAPS]) -> [i8; TAPS] {
    let mut rounded = exact.map(f32::round);
    let missing: f32 = (0..TAPS).map(|tap| exact[tap] - rounded[tap]).sum();
    let direction = missing.signum();
    for _ in 0..missing.abs().round() as usize {
        let shortfall = |tap: &usize| (exact[*tap] - rounded[*tap]) * direction;
        let tap = (0..TAPS).max_by(|a, b| shortfall(a).total_cmp(&shortfall(b))).unwrap_or(0);
        rounded[tap] += direction;
    }
    rounded.map(|weight| weight as i8)
}
