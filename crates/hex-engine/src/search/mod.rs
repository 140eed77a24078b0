//! The search: PUCT, as in AlphaZero, on a graph that several threads share.
//!
//! A thread holds the graph's lock while it walks down and while it backs up, and lets go of it
//! for the network, which takes nearly all of the time.

pub(crate) mod anchor;
mod bias;
pub(crate) mod candidate;
mod graph;
pub(crate) mod gumbel;
pub(crate) mod node;
pub(crate) mod score;

use std::{
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicU64, Ordering},
    },
    thread,
};

use graph::{Graph, Path};
use node::Node;
use parlor_hex::Cell;
use score::Proof;

use crate::{
    grid::{Grid, Stones},
    network::Evaluator,
};

pub(crate) struct Search {
    pub grid: Grid,
    graph: Graph,
    /// One for each thread.
    evaluators: Vec<Evaluator>,
    memory: usize,
    root: u32,
    stones: Stones,
}

/// What the threads of one run share.
struct Run<'a> {
    grid: &'a Grid,
    graph: Mutex<&'a mut Graph>,
    memory: usize,
    root: u32,
    stones: Stones,
    first: Option<usize>,
    visits: &'a AtomicU64,
    is_done: &'a (dyn Fn(u64, &Node) -> bool + Sync),
}

impl Search {
    /// A search of `stones`, in which nobody is connected.
    pub fn new(grid: Grid, stones: Stones, evaluators: Vec<Evaluator>, memory: usize) -> Self {
        let mut search = Self { grid, graph: Graph::default(), evaluators, memory, root: 0, stones };
        search.set_root(stones);
        search
    }

    /// Moves on to another position, keeping all that is known about it.
    pub fn set_root(&mut self, stones: Stones) {
        self.stones = stones;
        self.graph.keep_futures(&stones);
        self.root = self.graph.find(&stones).unwrap_or_else(|| {
            self.graph.insert(stones, Node::new(&self.grid, &stones, &mut self.evaluators[0]))
        });
        self.graph.change(self.root, |root| root.symmetrize(&self.grid, &stones, &mut self.evaluators[0]));
    }

    pub fn root(&self) -> &Node {
        self.graph.node(self.root)
    }

    /// Takes note that a move wins, in about so many moves.
    pub fn mark_won(&mut self, cell: Cell, moves: u16) {
        self.graph.change(self.root, |root| root.settle(self.grid.index(cell), Proof::Win(moves)));
    }

    /// Takes note that these moves lose, unless no other would be left to play.
    pub fn mark_lost(&mut self, cells: &[Cell]) {
        let lost = self.grid.set(cells.iter().copied());
        if self.root().candidates().any(|next| !lost.contains(next.cell())) {
            let moves = self.grid.empty(&self.stones).len() as u16;
            lost.into_iter()
                .for_each(|cell| self.graph.change(self.root, |root| root.settle(cell, Proof::Loss(moves))));
        }
    }

    /// The moves that the search expects, starting with `cell`.
    pub fn line(&self, cell: usize) -> Vec<usize> {
        let next = |&(before, cell): &(Stones, usize)| {
            let stones = before.after(cell);
            Some((stones, self.graph.node(self.graph.find(&stones)?).ranking().first()?.candidate.cell()))
        };
        std::iter::successors(Some((self.stones, cell)), next).map(|(_, cell)| cell).collect()
    }

    /// Visits until `is_done`, which sees the visits made and the root. Returns their number.
    ///
    /// With `first`, every visit begins with that move. Without it, a proof of the root ends the run.
    pub fn run(&mut self, first: Option<usize>, is_done: &(dyn Fn(u64, &Node) -> bool + Sync)) -> u64 {
        let visits = AtomicU64::new(0);
        loop {
            let (grid, memory, root, stones) = (&self.grid, self.memory, self.root, self.stones);
            let graph = Mutex::new(&mut self.graph);
            let run = &Run { grid, graph, memory, root, stones, first, visits: &visits, is_done };
            let (own, others) = self.evaluators.split_at_mut(1);
            thread::scope(|scope| {
                for evaluator in others {
                    // A thread that the system refuses only makes the search slower.
                    let _ = thread::Builder::new().spawn_scoped(scope, move || run.work(evaluator));
                }
                run.work(&mut own[0]);
            });
            if self.graph.bytes() <= self.memory {
                return visits.into_inner();
            }
            self.graph.shrink(&stones, self.memory / 2);
            self.root = self.graph.find(&stones).expect("shrinking keeps the root");
        }
    }
}

impl<'a> Run<'a> {
    fn lock(&self) -> MutexGuard<'_, &'a mut Graph> {
        self.graph.lock().expect("another search thread has panicked")
    }

    fn work(&self, evaluator: &mut Evaluator) {
        let mut path = Path::new();
        let mut graph = self.lock();
        while graph.bytes() <= self.memory && !self.is_over(graph.node(self.root)) {
            self.visits.fetch_add(1, Ordering::Relaxed);
            // 1. Follow the most promising moves to a position not seen before.
            let mut leaf = None;
            if let Some(stones) = graph.descend(self.root, self.stones, self.first, &mut path) {
                // 2. Ask the network about it.
                drop(graph);
                let node = Node::new(self.grid, &stones, evaluator);
                graph = self.lock();
                leaf = Some(graph.insert_leaf(self.grid, &path, stones, node));
            }
            // 3. Carry its score up to the root.
            graph.back_up(&mut path, leaf);
        }
    }

    fn is_over(&self, root: &Node) -> bool {
        let settled = match self.first {
            Some(cell) => {
                root.edges.iter().any(|edge| edge.candidate.cell() == cell && edge.score.proof.is_some())
            }
            None => root.score.proof.is_some(),
        };
        settled || (self.is_done)(self.visits.load(Ordering::Relaxed), root)
    }
}
