//! The positions searched so far, each stored once however many move orders lead to it.
//!
//! Visits are counted on the edges, and a node's score is recomputed from its children, as in
//! Monte Carlo graph search (Czech, Korus and Kersting). Stones are only ever added, so there are
//! no cycles. The graph is also the cache of evaluations, and it is kept from move to move.

use rustc_hash::FxHashMap;

use super::{
    bias::{BiasEntry, Biases},
    focus::Focus,
    history::{Context, History},
    node::Node,
};
use crate::{
    cell_set::CellSet,
    grid::{Grid, Stones},
};

/// A node's fixed cost, allowing for the spare half of a growing vector and table.
const NODE_BYTES: usize = 2 * (size_of::<Node>() + size_of::<(Stones, u32)>()) + 32;

pub(crate) struct Graph {
    nodes: Vec<Node>,
    index: FxHashMap<Stones, u32>,
    bytes: usize,
    biases: Biases,
    history: History,
}

/// A node that a visit passed, and the edge that it took.
pub(crate) struct Step {
    id: u32,
    stones: Stones,
    choice: usize,
}

pub(crate) type Path = Vec<Step>;

impl Graph {
    pub fn new(buckets: usize) -> Self {
        Self {
            nodes: Vec::new(),
            index: FxHashMap::default(),
            bytes: 0,
            biases: Biases::new(buckets),
            history: History::new(buckets),
        }
    }

    pub fn node(&self, id: u32) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn find(&self, stones: &Stones) -> Option<u32> {
        self.index.get(stones).copied()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Adds a position, unless another thread has done so meanwhile.
    pub fn insert(&mut self, stones: Stones, node: Node) -> u32 {
        *self.index.entry(stones).or_insert_with(|| {
            self.bytes += NODE_BYTES + node.heap_bytes();
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        })
    }

    fn last_move(&self, path: &Path) -> Option<usize> {
        path.last().map(|step| self.node(step.id).edges[step.choice].candidate.cell())
    }

    /// Adds the position at the end of a visit's `path`, corrected by what is known of positions like it.
    pub fn insert_leaf(&mut self, grid: &Grid, path: &Path, stones: Stones, mut node: Node) -> u32 {
        if let (last @ Some(cell), None) = (self.last_move(path), node.score.proof) {
            self.history.correct(Context { grid, stones: &stones, last }, &mut node.untried);
            let entry = BiasEntry::new(grid, &stones, cell);
            (node.correction, node.bias_entry) = (self.biases.correction(&entry), Some(entry));
            node.rescore();
        }
        self.insert(stones, node)
    }

    /// Changes a node from outside the search.
    pub fn change(&mut self, id: u32, change: impl FnOnce(&mut Node)) {
        let node = &mut self.nodes[id as usize];
        let held = node.heap_bytes();
        change(node);
        self.bytes += node.heap_bytes() - held;
    }

    /// Walks down from a root whose `focus` is not settled. Returns the position
    /// to evaluate, or `None` if the walk ended on something already known.
    pub fn descend(
        &mut self,
        root: u32,
        mut stones: Stones,
        focus: Focus,
        path: &mut Path,
    ) -> Option<Stones> {
        let mut id = root;
        loop {
            let node = &mut self.nodes[id as usize];
            let held = node.heap_bytes();
            let choice = if id == root { focus.select(node) } else { node.select(CellSet::EMPTY, 1.0) };
            self.bytes += node.heap_bytes() - held;
            path.push(Step { id, stones, choice });
            let edge = &mut node.edges[choice];
            edge.in_flight += 1;
            stones = stones.after(edge.candidate.cell());
            edge.child = edge.child.or_else(|| self.index.get(&stones).copied());
            let (Some(child), visits) = (edge.child, edge.visits) else {
                return Some(stones);
            };
            // A child searched deeper by another move order has news for this edge at no cost.
            if self.node(child).score.proof.is_some() || self.node(child).visits > visits {
                return None;
            }
            id = child;
        }
    }

    /// Completes a visit, and empties its path. `leaf` is the node that it evaluated.
    pub fn back_up(&mut self, grid: &Grid, path: &mut Path, mut leaf: Option<u32>) {
        while let Some(Step { id, stones, choice }) = path.pop() {
            let edge = &mut self.nodes[id as usize].edges[choice];
            edge.child = leaf.take().or(edge.child);
            edge.in_flight -= 1;
            edge.visits = edge.visits.saturating_add(1);
            for index in 0..self.node(id).edges.len() {
                if let Some(child) = self.node(id).edges[index].child {
                    self.nodes[id as usize].edges[index].score = self.node(child).score.one_move_earlier();
                }
            }
            let node = &mut self.nodes[id as usize];
            node.edges[choice].remember_value();
            node.visits = node.visits.saturating_add(1);
            node.correction = node.bias_entry.map_or(0.0, |entry| self.biases.correction(&entry));
            let error = node.rescore();
            if let Some(entry) = &mut node.bias_entry {
                self.biases.report(entry, error, node.visits - 1);
            }
            let last = self.last_move(path);
            self.history.learn(Context { grid, stones: &stones, last }, &self.nodes[id as usize]);
        }
    }

    /// Drops the positions that cannot follow `root`.
    pub fn keep_futures(&mut self, root: &Stones) {
        self.retain(|stones, _| stones.includes(root));
    }

    /// Drops the least visited positions until at most `bytes` are in use.
    pub fn shrink(&mut self, root: &Stones, bytes: usize) {
        let mut fewest = 1_u32;
        while self.bytes > bytes && self.nodes.len() > 1 {
            self.retain(|stones, node| node.visits > fewest || stones == root);
            fewest = fewest.saturating_mul(2);
        }
    }

    /// An edge whose child is dropped keeps its score until it is visited again.
    fn retain(&mut self, keep: impl Fn(&Stones, &Node) -> bool) {
        let mut new_ids = vec![None; self.nodes.len()];
        self.index.retain(|stones, id| {
            new_ids[*id as usize] = keep(stones, &self.nodes[*id as usize]).then_some(0);
            new_ids[*id as usize].is_some()
        });
        new_ids.iter_mut().flatten().zip(0..).for_each(|(slot, id)| *slot = id);
        self.index.values_mut().for_each(|id| *id = new_ids[*id as usize].unwrap_or_default());
        let mut kept = new_ids.iter();
        self.nodes.retain(|_| matches!(kept.next(), Some(Some(_))));
        for edge in self.nodes.iter_mut().flat_map(|node| &mut node.edges) {
            edge.child = edge.child.and_then(|child| new_ids[child as usize]);
        }
        if self.nodes.len() < new_ids.len() {
            self.biases.decay(self.nodes.iter_mut().filter_map(|node| node.bias_entry.as_mut()));
            self.history.decay();
        }
        self.bytes = self.nodes.iter().map(|node| NODE_BYTES + node.heap_bytes()).sum();
    }
}
