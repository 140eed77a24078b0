//! Reads the trainer's file, whose layout `training/network_file.py` gives.

use std::array;

use super::{
    Block, CHANNELS, Channels, Layers, Matrix,
    convolution::{Convolution, Ranges, TAPS},
};
use crate::planes::PLANES;

const MAGIC: &[u8] = b"PHEXNET1";
/// The logits of each cell: its move, then three that only training uses.
const CELL_OUTPUTS: usize = 4;

/// Why a network file cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// It does not start as a network does.
    #[error("this is not a Parlor network file")]
    NotANetwork,
    /// It is cut short, too long, or holds a number that is not finite.
    #[error("the network file is damaged")]
    Damaged,
}

struct Numbers<'a>(&'a [f32]);

impl<'a> Numbers<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [f32], NetworkError> {
        self.0.split_off(..count).ok_or(NetworkError::Damaged)
    }

    fn channels(&mut self) -> Result<Channels, NetworkError> {
        self.take(CHANNELS).map(|numbers| array::from_fn(|channel| numbers[channel]))
    }

    /// A linear layer's weights, as one matrix for each `CHANNELS` of its inputs.
    fn matrices<const N: usize>(&mut self) -> Result<[Matrix; N], NetworkError> {
        let numbers = self.take(N * CHANNELS * CHANNELS)?;
        let weight =
            |part: usize, input: usize, output: usize| numbers[(output * N + part) * CHANNELS + input];
        Ok(array::from_fn(|part| {
            array::from_fn(|input| array::from_fn(|output| weight(part, input, output)))
        }))
    }

    fn convolution(&mut self, inputs: usize, ranges: &mut Self) -> Result<Convolution, NetworkError> {
        let ranges = Ranges { input: ranges.take(1)?[0], sums: ranges.channels()? };
        Ok(Convolution::quantize(self.take(CHANNELS * TAPS * inputs)?, self.channels()?, &ranges))
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Layers, NetworkError> {
    let body = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
    let ([blocks, words @ ..], []) = body.as_chunks::<4>() else {
        return Err(NetworkError::Damaged);
    };
    let blocks = usize::from(u8::try_from(u32::from_le_bytes(*blocks)).map_err(|_| NetworkError::Damaged)?);
    let numbers: Vec<f32> = words.iter().map(|&word| f32::from_le_bytes(word)).collect();
    if !numbers.iter().all(|number| number.is_finite()) {
        return Err(NetworkError::Damaged);
    }

    let mut numbers = Numbers(&numbers);
    let ranges = &mut Numbers(numbers.take((1 + 2 * blocks) * (1 + CHANNELS))?);
    let stem = numbers.convolution(PLANES, ranges)?;
    let block = |_| {
        let [context] = numbers.matrices()?;
        let first = numbers.convolution(CHANNELS, ranges)?;
        Ok(Block { context, first, second: numbers.convolution(CHANNELS, ranges)? })
    };
    let blocks = (0..blocks).map(block).collect::<Result<_, _>>()?;
    let policy = numbers.channels()?;
    // The move's bias is skipped too: it is the same on every cell.
    numbers.take((CELL_OUTPUTS - 1) * CHANNELS + CELL_OUTPUTS)?;
    let [value_from_mean, value_from_max] = numbers.matrices()?;
    let (value_hidden_bias, value) = (numbers.channels()?, numbers.channels()?);
    let &[value_bias] = numbers.0 else {
        return Err(NetworkError::Damaged);
    };
    Ok(Layers { stem, blocks, policy, value_from_mean, value_from_max, value_hidden_bias, value, value_bias })
}
