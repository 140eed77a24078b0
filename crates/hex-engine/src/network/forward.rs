//! One pass through the network, in buffers that a thread keeps from position to position.

use parlor_hex::Size;

use super::{
    CHANNELS, Channels, Matrix, Network,
    convolution::{Convolution, TAPS},
    kernel::{self, Activations, Sums, TILE, Tile},
};
use crate::{
    grid::{Grid, MAX_AREA, Stones},
    planes::{ONE, PLANES, Planes},
};

/// What the network makes of a position.
pub(crate) struct Evaluation {
    /// For each cell, the logit of playing there.
    pub policy: [f32; MAX_AREA],
    /// The logit of a win for the side to move.
    pub value: f32,
    /// The fewest stones that would connect the mover, and the opponent.
    pub needed: [u8; 2],
}

/// A network with working memory of its own.
pub(crate) struct Evaluator {
    pub(super) network: Network,
    layout: Layout,
    /// The inputs of a block's first and second convolution.
    boards: [Vec<Activations>; 2],
    trunk: Vec<Channels>,
}

/// Where the cells lie in a bordered board: a row of zeros above and below, and one zero between rows.
struct Layout {
    size: Size,
    stride: usize,
    tiles: Vec<[u16; TILE]>,
    taps: [usize; TAPS],
}

impl Layout {
    fn new(size: Size) -> Self {
        let stride = usize::from(size.columns()) + 1;
        let mut starts: Vec<u16> = size
            .cells()
            .map(|cell| u16::from(cell.row()) * stride as u16 + u16::from(cell.column()))
            .collect();
        starts.resize(size.area().next_multiple_of(TILE), 0);
        let taps = [0, 1, stride - 1, stride, stride + 1, 2 * stride - 1, 2 * stride];
        Self { size, stride, tiles: starts.as_chunks().0.to_vec(), taps }
    }

    /// Runs a convolution, and hands each cell's number, place in a bordered board and output to `finish`.
    #[inline(always)]
    fn convolve(
        &self,
        kernel: &impl Fn(&Convolution, Tile<'_>, &mut Sums),
        (layer, bias): (&Convolution, Channels),
        board: &[Activations],
        mut finish: impl FnMut(usize, usize, Channels),
    ) {
        let mut sums = [[0; CHANNELS]; TILE];
        let scale = layer.output_scale;
        for (number, starts) in self.tiles.iter().enumerate() {
            kernel(layer, Tile { board, starts, taps: &self.taps }, &mut sums);
            for ((cell, start), sums) in (number * TILE..self.size.area()).zip(starts).zip(&sums) {
                finish(
                    cell,
                    usize::from(*start) + self.stride,
                    each(|c| sums[c] as f32 * scale[c] + bias[c]),
                );
            }
        }
    }
}

impl Evaluator {
    pub fn new(network: Network) -> Self {
        Self { network, layout: Layout::new(Size::STANDARD), boards: Default::default(), trunk: Vec::new() }
    }

    pub fn evaluate(&mut self, grid: &Grid, stones: &Stones) -> Evaluation {
        let planes = Planes::new(grid, stones);
        self.load(&planes);
        #[cfg(target_arch = "x86_64")]
        let value = super::x86::forward(self).unwrap_or_else(|| self.forward(kernel::portable));
        #[cfg(not(target_arch = "x86_64"))]
        let value = self.forward(kernel::portable);

        let mut policy = [0.0; MAX_AREA];
        for (cell, trunk) in planes.view.cells().zip(&self.trunk) {
            policy[cell] = dot(&each(|c| relu(trunk[c])), &self.network.layers.policy);
        }
        Evaluation { policy, value, needed: planes.needed }
    }

    fn load(&mut self, planes: &Planes) {
        let size = planes.view.size;
        if self.trunk.is_empty() || size != self.layout.size {
            self.layout = Layout::new(size);
            let length = (usize::from(size.rows()) + 2) * self.layout.stride;
            self.boards = [0, 1].map(|_| vec![[0; CHANNELS]; length]);
            self.trunk = vec![[0.0; CHANNELS]; size.area()];
        }
        // The stem has no weights for the channels beyond the planes, so they may hold anything.
        for (start, planes) in self.layout.tiles.as_flattened().iter().zip(&planes.cells) {
            self.boards[1][usize::from(*start) + self.layout.stride][..PLANES].copy_from_slice(planes);
        }
    }

    /// Fills the trunk and returns the value.
    #[inline(always)]
    pub(super) fn forward(&mut self, kernel: impl Fn(&Convolution, Tile<'_>, &mut Sums)) -> f32 {
        let layers = &*self.network.layers;
        let (layout, trunk, [first_input, second_input]) = (&self.layout, &mut self.trunk, &mut self.boards);
        let share = 1.0 / trunk.len() as f32;
        trunk.fill([0.0; CHANNELS]);

        // Each round adds a layer to the trunk (the stem, then each block's second) and starts the next block.
        let (mut adding, mut blocks) = (&layers.stem, layers.blocks.iter());
        let mean = loop {
            let block = blocks.next();
            let scale = block.map_or(0.0, |block| block.first.input_scale);
            let mut total = [0.0; CHANNELS];
            layout.convolve(&kernel, (adding, adding.bias), second_input, |cell, place, output| {
                let sum = each(|c| trunk[cell][c] + output[c]);
                trunk[cell] = sum;
                total = each(|c| total[c] + relu(sum[c]));
                first_input[place] = activate(&sum, scale);
            });
            let mean = each(|c| total[c] * share);
            let Some(block) = block else { break mean };

            let (bias, scale) =
                (add_product(block.first.bias, &block.context, &mean), block.second.input_scale);
            layout.convolve(&kernel, (&block.first, bias), first_input, |_, place, output| {
                second_input[place] = activate(&output, scale);
            });
            adding = &block.second;
        };

        let mut largest = [0.0; CHANNELS];
        for cell in trunk.iter() {
            largest = each(|c| if cell[c] > largest[c] { cell[c] } else { largest[c] });
        }
        let hidden = add_product(layers.value_hidden_bias, &layers.value_from_mean, &mean);
        let hidden = add_product(hidden, &layers.value_from_max, &largest);
        dot(&hidden.map(relu), &layers.value) + layers.value_bias
    }
}

/// As `array::from_fn`, but certain to be inlined, and so to use the caller's vector instructions.
#[inline(always)]
fn each<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; CHANNELS] {
    let mut values = [T::default(); CHANNELS];
    for (channel, slot) in values.iter_mut().enumerate() {
        *slot = value(channel);
    }
    values
}

/// One instruction, where `f32::max` needs three to handle NaN.
#[inline(always)]
fn relu(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

#[inline(always)]
fn activate(values: &Channels, scale: f32) -> Activations {
    /// Adding this rounds a small float, and leaves the integer in its lowest bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    each(|c| {
        let scaled = relu(values[c]) * scale;
        (if scaled < f32::from(ONE) { scaled } else { f32::from(ONE) } + ROUNDER).to_bits() as u8
    })
}

#[inline(always)]
fn add_product(mut total: Channels, matrix: &Matrix, input: &Channels) -> Channels {
    for (weights, value) in matrix.iter().zip(input) {
        total = each(|c| total[c] + weights[c] * value);
    }
    total
}

/// Summed in four lanes, since a compiler may not reorder float additions itself.
#[inline(always)]
fn dot(a: &Channels, b: &Channels) -> f32 {
    let mut lanes = [0.0; 4];
    for channel in 0..CHANNELS {
        lanes[channel % 4] += a[channel] * b[channel];
    }
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}
