//! What a network is: a tower of convolutions, and two heads.
//!
//! The tower is a chain. With `x[-1]` the input planes, layer `k` computes
//!
//! ```text
//! x[k] = convolution(relu(x[k - 1])) + bias + context * mean(relu(x[k - 1])) + x[skip]
//! ```
//!
//! where the mean is over the board, and the last two terms are optional. Plain residual blocks and nested
//! bottlenecks are both such chains, so a new shape needs no new code.

use crate::{
    kernel::Weights,
    lanes::{Group, Matrix},
};

/// The value head takes each channel's mean, its maximum, and its mean times the board's size.
pub(crate) const POOLS: usize = 3;

pub(crate) struct Layers {
    /// How many input planes the first layer takes.
    pub planes: usize,
    pub tower: Vec<Layer>,
    /// A cell's logit is this times `relu` of the tower's output there.
    pub policy: Vec<Group>,
    /// Likewise, the value of a move there.
    pub move_value: Vec<Group>,
    pub value: ValueHead,
}

pub(crate) struct Layer {
    /// For each group of output channels.
    pub weights: Vec<Weights>,
    /// Turns a real input into an integer one.
    pub input_scale: f32,
    /// Turns an integer sum into a real one.
    pub output_scale: Vec<Group>,
    pub bias: Vec<Group>,
    pub context: Option<Matrix>,
    pub output: Output,
}

/// What becomes of a layer's output, besides being the next layer's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Output {
    Dropped,
    /// It starts the residual stream of this number.
    Starts(usize),
    /// It is added to that stream, which holds `x[skip]`.
    Joins(usize),
}

pub(crate) struct ValueHead {
    /// By pool and channel.
    pub hidden: Matrix,
    pub hidden_bias: Vec<Group>,
    pub weights: Vec<Group>,
    pub bias: f32,
    /// The area at which the third pool is zero.
    pub middle_area: f32,
}

/// Each layer's [`Output`], from its `skip`. Streams are used again once no layer needs them, and the last layer
/// always has one. The error is a layer whose `skip` is not an earlier layer, or is another layer's too.
pub(crate) fn outputs(skips: &[Option<usize>]) -> Result<Vec<Output>, usize> {
    // For each stream, the layer whose output it holds.
    let mut streams: Vec<Option<usize>> = Vec::new();
    let output = |(number, &skip): (usize, &Option<usize>)| {
        let is_needed = number + 1 == skips.len() || skips.contains(&Some(number));
        let stream = match streams.iter().position(|&held| held == skip) {
            None if skip.is_some() => return Err(number),
            _ if skip.is_none() && !is_needed => return Ok(Output::Dropped),
            Some(stream) => stream,
            None => {
                streams.push(None);
                streams.len() - 1
            }
        };
        streams[stream] = is_needed.then_some(number);
        Ok(if skip.is_some() { Output::Joins(stream) } else { Output::Starts(stream) })
    };
    skips.iter().enumerate().map(output).collect()
}

#[cfg(test)]
mod tests {
    use super::{Output::*, *};

    #[test]
    fn nested_bottlenecks_need_two_streams() {
        let block = |first: usize| [None, None, Some(first), Some(first - 1)];
        let skips = [&[None][..], &block(1), &block(5)].concat();
        let expected = [Starts(1), Dropped, Joins(1), Joins(0)];
        assert_eq!(outputs(&skips), Ok([&[Starts(0)][..], &expected, &expected].concat()));
    }

    #[test]
    fn a_skip_comes_from_an_earlier_layer_that_no_other_has_used() {
        assert_eq!(outputs(&[None, Some(1)]), Err(1));
        assert_eq!(outputs(&[None, Some(0), Some(0)]), Err(2));
    }
}
