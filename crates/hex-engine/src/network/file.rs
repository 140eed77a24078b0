//! Reads the trainer's files, whose layout `training/network_file.py` gives.

use half::f16;

use super::{
    Block, Channels, GROUP, Layers, Matrix, TAPS,
    convolution::{Convolution, Ranges},
    weights::Packing,
};
use crate::planes::{BASIC_PLANES, CellPlanes, PLANES};

const MOST_BLOCKS: usize = 255;
const MOST_CHANNELS: usize = 256;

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
    /// Its format or its shape is not one that this version knows.
    #[error("the network file has a format or shape that needs a later version of Parlor")]
    Unsupported,
}

struct Shape {
    blocks: usize,
    channels: usize,
    planes: usize,
    /// The logits of each cell: its move, then some that only training uses.
    cell_outputs: usize,
    /// The inputs of the value head, for each channel.
    pools: usize,
}

fn header<const N: usize>(body: &[u8]) -> Result<([usize; N], &[u8]), NetworkError> {
    let words: &[[u8; 4]; N] = body.as_chunks().0.first_chunk().ok_or(NetworkError::Damaged)?;
    Ok((words.map(|word| u32::from_le_bytes(word) as usize), &body[4 * N..]))
}

fn floats<const N: usize>(body: &[u8], read: impl Fn([u8; N]) -> f32) -> Result<Vec<f32>, NetworkError> {
    let (words, rest) = body.as_chunks();
    let numbers: Vec<f32> = words.iter().map(|&word| read(word)).collect();
    (rest.is_empty() && numbers.iter().all(|number| number.is_finite()))
        .then_some(numbers)
        .ok_or(NetworkError::Damaged)
}

fn shape_and_numbers(bytes: &[u8]) -> Result<(Shape, Vec<f32>), NetworkError> {
    match bytes.strip_prefix(b"PHEXNET").and_then(<[u8]>::split_first).ok_or(NetworkError::NotANetwork)? {
        (b'1', body) => {
            let ([blocks @ ..=MOST_BLOCKS], body) = header(body)? else {
                return Err(NetworkError::Damaged);
            };
            let shape = Shape { blocks, channels: GROUP, planes: BASIC_PLANES, cell_outputs: 4, pools: 2 };
            Ok((shape, floats(body, f32::from_le_bytes)?))
        }
        (b'2', body) => match header(body)? {
            (
                [blocks @ ..=MOST_BLOCKS, channels @ GROUP..=MOST_CHANNELS, planes @ (BASIC_PLANES | PLANES)],
                body,
            ) if channels.is_multiple_of(GROUP) => {
                let shape = Shape { blocks, channels, planes, cell_outputs: 6, pools: 3 };
                Ok((shape, floats(body, |word| f16::from_le_bytes(word).to_f32())?))
            }
            _ => Err(NetworkError::Unsupported),
        },
        _ => Err(NetworkError::Unsupported),
    }
}

struct Reader<'a> {
    numbers: &'a [f32],
    channels: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [f32], NetworkError> {
        self.numbers.split_off(..count).ok_or(NetworkError::Damaged)
    }

    fn channels(&mut self) -> Result<Channels, NetworkError> {
        Ok(self.take(self.channels)?.as_chunks().0.to_vec())
    }

    /// A linear layer's weights, as one matrix for each of the `parts` of its input.
    fn matrices(&mut self, parts: usize) -> Result<Vec<Matrix>, NetworkError> {
        let inputs = parts * self.channels;
        let numbers = self.take(inputs * self.channels)?;
        let column = |input: usize| numbers[input..].iter().step_by(inputs).copied().collect::<Vec<_>>();
        let columns: Vec<Channels> = (0..inputs).map(|input| column(input).as_chunks().0.to_vec()).collect();
        Ok(columns.chunks(self.channels).map(<[_]>::to_vec).collect())
    }

    fn convolution(
        &mut self,
        inputs: usize,
        depth: usize,
        ranges: &mut Self,
        packing: Packing,
    ) -> Result<Convolution, NetworkError> {
        let ranges = Ranges { input: ranges.take(1)?[0], sums: ranges.take(self.channels)? };
        Ok(Convolution::quantize(
            self.take(self.channels * TAPS * inputs)?,
            depth,
            self.channels()?,
            &ranges,
            packing,
        ))
    }
}

pub(super) fn read(bytes: &[u8], packing: Packing) -> Result<Layers, NetworkError> {
    let (Shape { blocks, channels, planes, cell_outputs, pools }, numbers) = shape_and_numbers(bytes)?;
    let mut reader = Reader { numbers: &numbers, channels };
    let ranges = &mut Reader { numbers: reader.take((1 + 2 * blocks) * (1 + channels))?, channels };
    let stem = reader.convolution(planes, size_of::<CellPlanes>(), ranges, packing)?;
    let block = |_| {
        let context = reader.matrices(1)?.remove(0);
        let first = reader.convolution(channels, channels, ranges, packing)?;
        Ok(Block { context, first, second: reader.convolution(channels, channels, ranges, packing)? })
    };
    let blocks = (0..blocks).map(block).collect::<Result<_, _>>()?;
    let policy = reader.channels()?;
    // The move's bias is skipped too: it is the same on every cell.
    reader.take((cell_outputs - 1) * channels + cell_outputs)?;
    let value_hidden = reader.matrices(pools)?;
    let (value_hidden_bias, value) = (reader.channels()?, reader.channels()?);
    let &[value_bias] = reader.numbers else {
        return Err(NetworkError::Damaged);
    };
    Ok(Layers { planes, stem, blocks, policy, value_hidden, value_hidden_bias, value, value_bias })
}
