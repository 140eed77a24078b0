//! One pass through the network, in buffers that a thread keeps from position to position.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{
    Channels, GROUP, Group, Inputs, Layers, Matrix, Network, Sums,
    scatter::{Terms, Vector},
    weights::Weights,
};
use crate::{
    grid::{Grid, MAX_AREA, Stones},
    planes::{CellPlanes, Planes},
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

impl Evaluation {
    /// From -1 to 1. The hyperbolic tangent of half a logit is twice the probability, less one.
    pub fn expected_result(&self) -> f32 {
        libm::tanhf(self.value / 2.0)
    }
}

/// No load of it straddles two cache lines.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Aligned(Group);

/// A convolution's input in the form that its kernel reads, made once for all groups of outputs.
#[derive(Default)]
pub(super) struct Arranged {
    pub terms: Terms,
    #[cfg(target_arch = "x86_64")]
    pub bordered: super::bordered::Bordered,
}

/// A network with working memory of its own.
pub(crate) struct Evaluator {
    network: Network,
    planes: Planes,
    /// The inputs of a block's first and second convolution.
    inputs: [Vec<[u8; GROUP]>; 2],
    arranged: Arranged,
    sums: Vec<Sums>,
    /// By group and cell.
    trunk: Vec<Aligned>,
    /// The policy's logit for each cell of the view.
    logits: Vec<f32>,
    /// Each channel's mean and maximum over the board, and the output of a linear layer.
    pools: [Channels; 3],
}

impl Evaluator {
    pub fn new(network: Network) -> Self {
        let channels = vec![[0.0; GROUP]; network.layers.policy.len()];
        Self {
            network,
            planes: Planes::new(),
            inputs: Default::default(),
            arranged: Arranged::default(),
            sums: Vec::new(),
            trunk: Vec::new(),
            logits: Vec::new(),
            pools: [channels.clone(), channels.clone(), channels],
        }
    }

    pub fn evaluate(&mut self, grid: &Grid, stones: &Stones) -> Evaluation {
        self.planes.fill(grid, stones, self.network.layers.planes);
        let (size, groups) = (self.planes.view.size, self.network.layers.policy.len());
        self.inputs.iter_mut().for_each(|inputs| inputs.resize(size.area() * groups, [0; GROUP]));
        self.trunk.resize(size.area() * groups, Aligned::default());
        self.logits.resize(size.area(), 0.0);
        let places = (usize::from(size.rows()) + 2) * (usize::from(size.columns()) + 1) + 1;
        self.sums.resize(places, Sums([0; GROUP]));

        let value = self.network.kernel.forward(self);
        let mut policy = [0.0; MAX_AREA];
        self.planes.view.cells().zip(&self.logits).for_each(|(cell, logit)| policy[cell] = *logit);
        Evaluation { policy, value, needed: self.planes.needed }
    }

    /// As [`Self::forward`], with the scattering loops of `V`.
    pub(super) fn scatter_with<const LANES: usize, V: Vector<LANES>>(&mut self) -> f32 {
        self.forward(
            |inputs, groups, _, arranged| V::list(inputs, groups, &mut arranged.terms),
            |inputs, arranged, weights, columns, board| {
                V::scatter(inputs, &arranged.terms, weights, columns, board)
            },
            V::activate,
        )
    }

    /// Fills the logits and returns the value. The arguments are a kernel's own loops; the numbers that they
    /// take are a cell's groups and the board's columns.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        arrange: impl Fn(&Inputs, usize, usize, &mut Arranged),
        convolve: impl Fn(&Inputs, &Arranged, &Weights, usize, &mut [Sums]),
        activate: impl Fn(&Group, f32) -> [u8; GROUP],
    ) -> f32 {
        let Self {
            network,
            planes,
            inputs: [first, second],
            arranged,
            sums,
            trunk,
            pools: [mean, _, bias],
            ..
        } = self;
        let (layers, size) = (&*network.layers, planes.view.size);
        let (columns, groups, share) = (usize::from(size.columns()), mean.len(), 1.0 / size.area() as f32);
        let trunk: &mut [Group] = cast_slice_mut(trunk);
        trunk.fill([0.0; GROUP]);
        let mut source = planes.cells.as_flattened().as_chunks().0;
        arrange(source, size_of::<CellPlanes>() / GROUP, columns, arranged);

        // Each round adds a layer to the trunk (the stem, then each block's second) and starts the next block.
        let (mut adding, mut blocks) = (&layers.stem, layers.blocks.iter());
        loop {
            let block = blocks.next();
            let scale = block.map_or(0.0, |block| block.first.input_scale);
            for (group, trunk) in trunk.chunks_exact_mut(size.area()).enumerate() {
                convolve(source, arranged, &adding.weights[group], columns, sums);
                let mut total = [0.0; GROUP];
                for_each_output(
                    sums,
                    columns,
                    adding.output_scale[group],
                    adding.bias[group],
                    |cell, output| {
                        let sum = each(|c| trunk[cell][c] + output[c]);
                        trunk[cell] = sum;
                        total = each(|c| total[c] + relu(sum[c]));
                        first[cell * groups + group] = activate(&sum, scale);
                    },
                );
                mean[group] = each(|c| total[c] * share);
            }
            let Some(block) = block else { break };

            arrange(first, groups, columns, arranged);
            bias.copy_from_slice(&block.first.bias);
            add_product(bias, &block.context, mean, 1.0);
            let scale = block.second.input_scale;
            for (group, weights) in block.first.weights.iter().enumerate() {
                convolve(first, arranged, weights, columns, sums);
                for_each_output(
                    sums,
                    columns,
                    block.first.output_scale[group],
                    bias[group],
                    |cell, output| {
                        second[cell * groups + group] = activate(&output, scale);
                    },
                );
            }
            arrange(second, groups, columns, arranged);
            (adding, source) = (&block.second, &second[..]);
        }
        self.heads()
    }

    #[inline(always)]
    fn heads(&mut self) -> f32 {
        let Self { network, planes, trunk, logits, pools: [mean, largest, hidden], .. } = self;
        let (layers, size): (&Layers, _) = (&network.layers, planes.view.size);
        let trunk: &[Group] = cast_slice(trunk);
        logits.fill(0.0);
        for ((trunk, weights), largest) in
            trunk.chunks_exact(size.area()).zip(&layers.policy).zip(&mut *largest)
        {
            let mut most = [0.0; GROUP];
            for (cell, logit) in trunk.iter().zip(&mut *logits) {
                *logit += dot(&each(|c| relu(cell[c])), weights);
                most = each(|c| if cell[c] > most[c] { cell[c] } else { most[c] });
            }
            *largest = most;
        }

        // A local advantage is the same on every board, but its mean shrinks as the board grows.
        let growth = (size.area() as f32 - 144.0) / 144.0;
        hidden.copy_from_slice(&layers.value_hidden_bias);
        for (matrix, (pool, factor)) in
            layers.value_hidden.iter().zip([(&*mean, 1.0), (largest, 1.0), (mean, growth)])
        {
            add_product(hidden, matrix, pool, factor);
        }
        let sum: f32 =
            hidden.iter().zip(&layers.value).map(|(hidden, weights)| dot(&hidden.map(relu), weights)).sum();
        sum + layers.value_bias
    }
}

/// Hands each cell's number and `sums * scale + bias` to `finish`, leaving out the board's border.
#[inline(always)]
fn for_each_output(
    board: &[Sums],
    columns: usize,
    scale: Group,
    bias: Group,
    mut finish: impl FnMut(usize, Group),
) {
    let stride = columns + 1;
    for (row, places) in board[stride..board.len() - stride].chunks_exact(stride).enumerate() {
        for (column, sums) in places[1..].iter().enumerate() {
            finish(row * columns + column, each(|c| f32::from(sums.0[c]) * scale[c] + bias[c]));
        }
    }
}

/// As `array::from_fn`, but certain to be inlined, and so to use the caller's vector instructions.
#[inline(always)]
pub(super) fn each<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; GROUP] {
    let mut values = [T::default(); GROUP];
    for (channel, slot) in values.iter_mut().enumerate() {
        *slot = value(channel);
    }
    values
}

/// One instruction, where `f32::max` needs three to handle NaN.
#[inline(always)]
fn relu(value: f32) -> f32 {
    if 0.0 < value { value } else { 0.0 }
}

/// Adds `matrix` times `input` times `factor`.
#[inline(always)]
fn add_product(totals: &mut [Group], matrix: &Matrix, input: &[Group], factor: f32) {
    for (group, total) in totals.iter_mut().enumerate() {
        let mut sum = *total;
        for (weights, value) in matrix.iter().zip(input.as_flattened()) {
            let (weights, value) = (&weights[group], value * factor);
            sum = each(|c| sum[c] + weights[c] * value);
        }
        *total = sum;
    }
}

/// Summed in four lanes, since a compiler may not reorder float additions itself.
#[inline(always)]
fn dot(a: &Group, b: &Group) -> f32 {
    let mut lanes = [0.0; 4];
    for channel in 0..GROUP {
        lanes[channel % 4] += a[channel] * b[channel];
    }
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}
