//! One convolution, scaled to integers.
//!
//! Inputs have 7 bits and weights 8, and a cell's 224 products are summed in 16 bits, which doubles
//! the speed of summing in 32. The additions wrap, so only the final sum has to fit; each output
//! channel's weights are scaled to make it fit, from ranges that the trainer measured.

use super::{CHANNELS, Channels};
use crate::planes::ONE;

/// A cell and its six neighbours.
pub(super) const TAPS: usize = 7;
/// The products in one sum.
pub(super) const TERMS: usize = TAPS * CHANNELS;
/// Room for positions with larger sums than any that the trainer saw.
const HEADROOM: f32 = 1.3;

pub(super) struct Ranges {
    /// The input that becomes the largest integer; larger ones are clipped.
    pub input: f32,
    /// The largest sum of each output channel.
    pub sums: Channels,
}

/// For each output channel, the weights of four inputs in a row.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Quad(pub [[i8; 4]; CHANNELS]);

pub(super) struct Convolution {
    /// The weights for byte-pair instructions.
    pub quads: Box<[Quad; TERMS / 4]>,
    /// The same weights for the portable kernel: for each output channel, the weight of each term.
    pub wide: Box<[[i16; TERMS]; CHANNELS]>,
    /// Turns a real input into an integer one.
    pub input_scale: f32,
    /// Turns an integer sum into a real one.
    pub output_scale: Channels,
    pub bias: Channels,
}

impl Convolution {
    /// `weights` is indexed by output channel, tap, then input channel.
    pub fn quantize(weights: &[f32], bias: Channels, ranges: &Ranges) -> Self {
        let input_scale = f32::from(ONE) / ranges.input.max(1e-6);
        let mut layer = Self {
            quads: Box::new([Quad([[0; 4]; CHANNELS]); TERMS / 4]),
            wide: Box::new([[0; TERMS]; CHANNELS]),
            input_scale,
            output_scale: [0.0; CHANNELS],
            bias,
        };
        let inputs = weights.len() / CHANNELS / TAPS;
        for (output, weights) in weights.chunks(TAPS * inputs).enumerate() {
            let largest = weights.iter().fold(1e-6_f32, |largest, weight| largest.max(weight.abs()));
            let fits_sum = f32::from(i16::MAX) / (HEADROOM * ranges.sums[output] * input_scale);
            let scale = fits_sum.min(126.0 / largest);
            layer.output_scale[output] = 1.0 / (scale * input_scale);
            for input in 0..inputs {
                let exact = std::array::from_fn(|tap| weights[tap * inputs + input] * scale);
                for (tap, weight) in round_keeping_total(exact).into_iter().enumerate() {
                    let term = tap * CHANNELS + input;
                    layer.quads[term / 4].0[output][term % 4] = weight;
                    layer.wide[output][term] = weight.into();
                }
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
