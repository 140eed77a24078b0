//! The search: PUCT, as in AlphaZero, on a graph that several threads share.
//!
//! A thread holds the graph's lock while it walks down and while it backs up, and lets go of it
//! for the network, which takes nearly all of the time.

pub(crate) mod anchor;
pub(crate) mod ask;
mod bias;
mod buckets;
pub(crate) mod candidate;
pub(crate) mod focus;
mod graph;
pub(crate) mod gumbel;
mod history;
pub(crate) mod node;
pub(crate) mod score;
pub(crate) mod tree;

use std::{
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicU64, Ordering},
    },
    thread,
};

use ask::at_once;
use focus::Focus;
use graph::{Graph, Path};
use node::Node;
use parlor_hex_net::Evaluate;
use rand::Rng;
use tree::Tree;

use crate::grid::{Grid, Stones};

const BUCKETS: usize = 1 << 16;

pub(crate) struct Search {
    pub tree: Tree,
    /// One for each thread.
    evaluators: Vec<Box<dyn Evaluate>>,
    /// As [`crate::Network::calibration`].
    calibration: f32,
    memory: usize,
}

/// What the threads of one run share.
struct Run<'a> {
    grid: &'a Grid,
    graph: Mutex<&'a mut Graph>,
    memory: usize,
    root: u32,
    stones: Stones,
    focus: Focus,
    visits: &'a AtomicU64,
    is_done: &'a (dyn Fn(u64, &Node) -> bool + Sync),
}

impl Search {
    /// A search of `stones`, in which nobody is connected.
    pub fn new(
        grid: Grid,
        stones: Stones,
        mut evaluators: Vec<Box<dyn Evaluate>>,
        calibration: f32,
        memory: usize,
    ) -> Self {
        let tree = at_once(Tree::new(grid, stones, BUCKETS, &mut *evaluators[0]));
        Self { tree, evaluators, calibration, memory }
    }

    /// Moves on to another position, keeping all that is known about it.
    pub fn set_root(&mut self, stones: Stones) {
        at_once(self.tree.set_root(stones, &mut *self.evaluators[0]));
    }

    /// The chance of winning that people are shown for a value.
    pub fn forecast(&self, value: f32) -> f32 {
        score::forecast(value, self.calibration)
    }

    /// A move by [`gumbel::choose`].
    pub fn sample(&mut self, visits: u64, width: usize, random: &mut impl Rng) -> usize {
        at_once(gumbel::choose(&mut self.tree, visits, width, 1.0, random, &mut *self.evaluators[0]))
    }

    /// Visits until the `focus` is settled, or until `is_done`, which sees the visits made and the root. Returns their number.
    pub fn run(&mut self, focus: Focus, is_done: &(dyn Fn(u64, &Node) -> bool + Sync)) -> u64 {
        let (visits, memory) = (AtomicU64::new(0), self.memory);
        loop {
            let Tree { ref grid, ref mut graph, root, stones } = self.tree;
            let run = &Run {
                grid,
                graph: Mutex::new(graph),
                memory,
                root,
                stones,
                focus,
                visits: &visits,
                is_done,
            };
            let (own, others) = self.evaluators.split_at_mut(1);
            thread::scope(|scope| {
                for evaluator in others {
                    // A thread that the system refuses only makes the search slower.
                    let _ = thread::Builder::new().spawn_scoped(scope, move || run.work(&mut **evaluator));
                }
                run.work(&mut *own[0]);
            });
            let graph = &mut self.tree.graph;
            if graph.bytes() <= memory {
                return visits.into_inner();
            }
            graph.shrink(&stones, memory / 2);
            self.tree.root = graph.find(&stones).expect("shrinking keeps the root");
        }
    }
}

impl<'a> Run<'a> {
    fn lock(&self) -> MutexGuard<'_, &'a mut Graph> {
        self.graph.lock().expect("another search thread has panicked")
    }

    fn work(&self, evaluator: &mut dyn Evaluate) {
        let mut path = Path::new();
        let mut graph = self.lock();
        while graph.bytes() <= self.memory && !self.is_over(graph.node(self.root)) {
            self.visits.fetch_add(1, Ordering::Relaxed);
            // 1. Follow the most promising moves to a position not seen before.
            let mut leaf = None;
            if let Some(stones) = graph.descend(self.root, self.stones, self.focus, &mut path) {
                // 2. Ask the network about it.
                drop(graph);
                let node = at_once(Node::new(self.grid, &stones, evaluator));
                graph = self.lock();
                leaf = Some(graph.insert_leaf(self.grid, &path, stones, node));
            }
            // 3. Carry its score up to the root.
            graph.back_up(self.grid, &mut path, leaf);
        }
    }

    fn is_over(&self, root: &Node) -> bool {
        self.focus.is_settled(root) || (self.is_done)(self.visits.load(Ordering::Relaxed), root)
    }
}
