//! The search of one position: its place in the graph, and the steps that one thread takes there.

use parlor_hex::Cell;

use super::{
    ask::Ask,
    focus::Focus,
    graph::{Graph, Path},
    node::Node,
    score::Proof,
};
use crate::{
    cell_set::CellSet,
    grid::{Grid, Stones},
};

pub(crate) struct Tree {
    pub grid: Grid,
    pub(super) graph: Graph,
    pub(super) root: u32,
    pub(super) stones: Stones,
}

impl Tree {
    /// A search of `stones`, in which nobody is connected. `buckets` is a power of two up to 2^16.
    pub async fn new(grid: Grid, stones: Stones, buckets: usize, asked: &mut (impl Ask + ?Sized)) -> Self {
        let mut tree = Self { grid, graph: Graph::new(buckets), root: 0, stones };
        tree.set_root(stones, asked).await;
        tree
    }

    /// Moves on to another position, keeping all that is known about it.
    pub async fn set_root(&mut self, stones: Stones, asked: &mut (impl Ask + ?Sized)) {
        self.stones = stones;
        self.graph.keep_futures(&stones);
        self.root = match self.graph.find(&stones) {
            Some(known) => known,
            None => self.graph.insert(stones, Node::new(&self.grid, &stones, asked).await),
        };
        if let Some(second) = self.root().second_opinion(&self.grid, &stones, asked).await {
            self.graph.change(self.root, |root| root.symmetrize(&self.grid, &stones, second));
        }
    }

    pub fn root(&self) -> &Node {
        self.graph.node(self.root)
    }

    pub fn stones(&self) -> Stones {
        self.stones
    }

    /// Makes one visit, unless the `focus` is settled.
    pub async fn visit(&mut self, focus: Focus, asked: &mut (impl Ask + ?Sized)) {
        if focus.is_settled(self.root()) {
            return;
        }
        let (mut path, mut leaf) = (Path::new(), None);
        if let Some(stones) = self.graph.descend(self.root, self.stones, focus, &mut path) {
            let node = Node::new(&self.grid, &stones, asked).await;
            leaf = Some(self.graph.insert_leaf(&self.grid, &path, stones, node));
        }
        self.graph.back_up(&self.grid, &mut path, leaf);
    }

    /// Makes candidates of these empty cells, also of those that the root has ruled out.
    pub fn admit(&mut self, cells: CellSet) {
        let connecting = self.grid.connecting_cells(&self.stones, self.stones.to_move);
        self.graph.change(self.root, |root| {
            cells.into_iter().for_each(|cell| root.admit(cell));
            (cells & connecting).into_iter().for_each(|cell| root.settle(cell, Proof::Win(1)));
        });
    }

    /// Takes note of a move's proof.
    pub fn settle(&mut self, cell: usize, proof: Proof) {
        self.graph.change(self.root, |root| root.settle(cell, proof));
    }

    /// Takes note that these moves lose, unless no other would be left to play.
    pub fn mark_lost(&mut self, cells: &[Cell]) {
        let lost = self.grid.set(cells.iter().copied());
        if self.root().candidates().any(|next| !lost.contains(next.cell())) {
            let moves = self.grid.empty(&self.stones).len() as u16;
            lost.into_iter().for_each(|cell| self.settle(cell, Proof::Loss(moves)));
        }
    }

    /// The moves that the search expects, starting with `cell`.
    pub fn line(&self, cell: usize) -> Vec<usize> {
        let next = |&(before, cell): &(Stones, usize)| {
            let stones = before.after(cell);
            Some((stones, self.graph.node(self.graph.find(&stones)?).best_move()?))
        };
        std::iter::successors(Some((self.stones, cell)), next).map(|(_, cell)| cell).collect()
    }
}
