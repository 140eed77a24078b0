//! One pass through the network, in buffers that a thread keeps from position to position.

use bytemuck::cast_slice;
use parlor_hex_grid::grid::{Grid, MAX_AREA, Stones};

use crate::{
    Evaluate, Evaluation, Network, Planes,
    kernel::{Arranged, Convolve, Input},
    lanes::{GROUP, Group, add_product, dot, each, relu},
    layers::{Layers, Output},
};

/// No load of it straddles two cache lines.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Aligned(Group);

/// A network with working memory of its own.
pub struct Evaluator {
    network: Network,
    planes: Planes,
    /// A layer's input, and the next layer's, by cell and group.
    activations: [Vec<[u8; GROUP]>; 2],
    arranged: Arranged,
    /// The residual streams, by group and cell.
    streams: Vec<Vec<Aligned>>,
    /// For each cell of the view, the logits of the policy and of the move's value.
    logits: Vec<[f32; 2]>,
    /// Each channel's mean and maximum over the board, and the output of a linear layer.
    pools: [Vec<Group>; 3],
}

impl Evaluate for Evaluator {
    fn evaluate_batch(&mut self, grid: &Grid, batch: &[Stones]) -> Vec<Evaluation> {
        batch.iter().map(|stones| self.evaluate(grid, stones)).collect()
    }
}

impl Evaluator {
    /// An evaluator for one thread.
    pub fn new(network: Network) -> Self {
        Self {
            network,
            planes: Planes::default(),
            activations: Default::default(),
            arranged: Arranged::default(),
            streams: Vec::new(),
            logits: Vec::new(),
            pools: Default::default(),
        }
    }

    /// Evaluates one position as it lies.
    pub fn evaluate(&mut self, grid: &Grid, stones: &Stones) -> Evaluation {
        self.planes.fill(grid, stones, self.network.contents.layers.planes);
        let value = self.network.kernel.forward(self);
        let mut found = Evaluation { policy: [0.0; MAX_AREA], value, move_value: [0.0; MAX_AREA] };
        for (cell, &logits) in self.planes.view.cells().zip(&self.logits) {
            [found.policy[cell], found.move_value[cell]] = logits;
        }
        found
    }

    /// The products that its convolutions have done so far. Those that a kernel skips are not counted.
    pub fn products(&self) -> u64 {
        self.arranged.products
    }

    /// Fills the logits and returns the value. It is inlined into each kernel, so that its float loops use
    /// that kernel's registers too.
    #[inline(always)]
    pub(crate) fn forward<K: Convolve>(&mut self, kernel: &K) -> f32 {
        let Self { network, planes, activations, arranged, streams, pools: [mean, _, bias], .. } = self;
        let (tower, size) = (&network.contents.layers.tower, planes.view.size);
        let (area, columns) = (size.area(), usize::from(size.columns()));
        let [current, next] = activations;
        let mut groups = 0;
        for (number, layer) in tower.iter().enumerate() {
            let cells = if number == 0 {
                planes.cells.as_flattened().as_chunks().0
            } else {
                &current[..area * groups]
            };
            let input = Input { cells, groups: cells.len() / area, columns };
            kernel.arrange(input, arranged);

            bias.clone_from(&layer.bias);
            if let Some(context) = &layer.context {
                mean.resize(groups, [0.0; GROUP]);
                for (group, mean) in mean.iter_mut().enumerate() {
                    let total = input.total(group, 0, 1, area);
                    *mean = each(|c| total[c].into());
                }
                add_product(bias, context, mean, 1.0 / (area as f32 * layer.input_scale));
            }
            groups = bias.len();
            next.resize(next.len().max(area * groups), [0; GROUP]);
            if let Output::Starts(index) = layer.output {
                streams.resize_with(streams.len().max(index + 1), Vec::new);
                streams[index].clear();
                streams[index].resize(area * groups, Aligned::default());
            }

            let next_scale = tower.get(number + 1).map_or(0.0, |next| next.input_scale);
            for (group, weights) in layer.weights.iter().enumerate() {
                let (scale, bias, next) = (layer.output_scale[group], bias[group], &mut next[group..]);
                if let Output::Starts(index) | Output::Joins(index) = layer.output {
                    let stream = &mut streams[index][group * area..];
                    kernel.convolve(
                        input,
                        arranged,
                        weights,
                        #[inline(always)]
                        move |cell, sums| {
                            let x = each(|c| stream[cell].0[c] + (sums[c] as f32 * scale[c] + bias[c]));
                            (stream[cell].0, next[cell * groups]) = (x, K::activate(&x, next_scale));
                        },
                    );
                } else {
                    let (scale, bias): (Group, Group) =
                        (each(|c| scale[c] * next_scale), each(|c| bias[c] * next_scale));
                    kernel.convolve(
                        input,
                        arranged,
                        weights,
                        #[inline(always)]
                        move |cell, sums| {
                            let x = each(|c| sums[c] as f32 * scale[c] + bias[c]);
                            next[cell * groups] = K::activate(&x, 1.0);
                        },
                    );
                }
            }
            std::mem::swap(current, next);
        }
        self.heads()
    }

    #[inline(always)]
    fn heads(&mut self) -> f32 {
        let Self { network, planes, streams, logits, pools: [mean, largest, hidden], .. } = self;
        let (Layers { tower, policy, move_value, value, .. }, area) =
            (&network.contents.layers, planes.view.size.area());
        let Some(Output::Starts(last) | Output::Joins(last)) = tower.last().map(|layer| layer.output) else {
            unreachable!("the last layer always has a stream");
        };
        let trunk: &[Group] = cast_slice(&streams[last]);
        logits.clear();
        logits.resize(area, [0.0; 2]);
        mean.clear();
        largest.clear();
        for ((trunk, policy), move_value) in trunk.chunks_exact(area).zip(policy).zip(move_value) {
            let (mut total, mut most) = ([0.0; GROUP], [0.0; GROUP]);
            for (cell, logits) in trunk.iter().zip(&mut *logits) {
                let features = each(|c| relu(cell[c]));
                *logits = [logits[0] + dot(&features, policy), logits[1] + dot(&features, move_value)];
                total = each(|c| total[c] + features[c]);
                most = each(|c| if cell[c] > most[c] { cell[c] } else { most[c] });
            }
            mean.push(each(|c| total[c] / area as f32));
            largest.push(most);
        }

        // A local advantage is the same on every board, but its mean shrinks as the board grows.
        let growth = (area as f32 - value.middle_area) / value.middle_area;
        hidden.clone_from(&value.hidden_bias);
        let pools = [(&*mean, 1.0), (largest, 1.0), (mean, growth)];
        for (matrix, (pool, factor)) in value.hidden.chunks(mean.len() * GROUP).zip(pools) {
            add_product(hidden, matrix, pool, factor);
        }
        let sum: f32 =
            hidden.iter().zip(&value.weights).map(|(hidden, weights)| dot(&hidden.map(relu), weights)).sum();
        sum + value.bias
    }
}
