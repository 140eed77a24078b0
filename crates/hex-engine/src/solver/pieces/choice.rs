//! Which leaves become units: those of the proof that looks likeliest.
//!
//! Where the mover looks to be winning, that is one move. Elsewhere every move needs a refutation.

use std::cmp::Reverse;

use parlor_hex::Cell;

use super::{
    Unit,
    hints::{Hint, Outlook},
    tree::{Node, Tree},
};
use crate::{Engine, Limit, cell_set::CellSet, grid::Stones};

/// The search that guesses who wins a leaf. Proof numbers are poor at that.
const JUDGE_VISITS: u64 = 128;
/// The most promising moves, among which a winning one is looked for.
const CANDIDATES: usize = 4;
/// While there are too few units, one is divided if a search has already spent so many positions on it: at the
/// start, and later. Small units repeat each other's work.
const WORTH_DIVIDING: [u32; 2] = [32, 50_000];

struct Chooser<'c, 'a, const W: usize> {
    tree: &'c mut Tree<'a, W>,
    judge: &'c mut Engine,
    wanted: usize,
    chosen: Vec<(Vec<Cell>, Stones<W>)>,
}

/// Up to `wanted` units below the `top`. The inner `None` says that more was proved on the way.
pub(super) fn units<const W: usize>(
    tree: &mut Tree<'_, W>,
    judge: &mut Engine,
    top: Node<W>,
    wanted: usize,
) -> Option<Option<Vec<Unit>>> {
    let mut chooser = Chooser { tree, judge, wanted, chosen: Vec::new() };
    chooser.gather(&top, &mut Vec::new());
    while let Some(index) = chooser.heaviest().filter(|_| chooser.chosen.len() < wanted) {
        let (mut line, stones) = chooser.chosen.remove(index);
        chooser.tree.divided.insert(line.clone());
        let position = chooser.tree.prover.surveyor.survey(stones);
        match chooser.tree.settle(&position, &mut line)? {
            Node::Proved(_) => return Some(None),
            node => chooser.gather(&node, &mut line),
        }
    }
    let grid = &chooser.tree.prover.surveyor.grid;
    Some(Some(
        chooser
            .chosen
            .into_iter()
            .map(|(line, stones)| Unit { line, position: grid.position(&stones) })
            .collect(),
    ))
}

impl<const W: usize> Chooser<'_, '_, W> {
    fn heaviest(&self) -> Option<usize> {
        let work = |(index, (line, stones)): (usize, &(Vec<Cell>, Stones<W>))| {
            let work = self.tree.hints.get(stones)?.work;
            (work >= WORTH_DIVIDING[usize::from(self.tree.has_results)] && line.len() < Unit::LONGEST_LINE)
                .then_some((work, index))
        };
        self.chosen.iter().enumerate().filter_map(work).max().map(|(_, index)| index)
    }

    fn gather(&mut self, node: &Node<W>, line: &mut Vec<Cell>) {
        match node {
            Node::Proved(_) => {}
            Node::Leaf(stones) if self.chosen.iter().any(|(_, other)| other == stones) => {}
            Node::Leaf(stones) => self.chosen.push((line.clone(), *stones)),
            Node::Divided { stones, moves, .. } => {
                let next =
                    self.winning(moves).map_or_else(|| self.defences(stones, moves), |best| vec![best]);
                for (cell, child) in next {
                    if self.chosen.len() < self.wanted {
                        line.push(self.tree.prover.surveyor.grid.cell(*cell));
                        self.gather(child, line);
                        line.pop();
                    }
                }
            }
        }
    }

    /// A move that looks to win: one that a search has proved, or else the one that has had the most work. A move whose
    /// proof is under way has larger proof numbers than its untried rivals, but is nearer to its end.
    fn winning<'n>(&mut self, moves: &'n [(usize, Node<W>)]) -> Option<&'n (usize, Node<W>)> {
        let merit = |child: &Node<W>| {
            let after = child.open_stones()?;
            let Hint { outlook, work } = self.tree.hints.get(after)?;
            match outlook {
                Outlook::Solved(winner, _) => (winner != after.to_move).then_some(u32::MAX),
                Outlook::Open(_) => Some(work),
            }
        };
        let mut order = Vec::from_iter(moves);
        order.sort_by_key(|(_, child)| Reverse(merit(child)));
        order.into_iter().take(CANDIDATES).find(|(_, child)| !self.looks_won(child))
    }

    /// For the side to move.
    fn looks_won(&mut self, node: &Node<W>) -> bool {
        let Some(stones) = node.open_stones() else { return true };
        match (self.tree.hints.get(stones).map(|hint| hint.outlook), node) {
            (Some(Outlook::Solved(winner, _)), _) => winner == stones.to_move,
            (_, Node::Divided { moves, .. }) => self.winning(moves).is_some(),
            _ => {
                self.judge.forget();
                let position = self.tree.prover.surveyor.grid.position(stones);
                let analysis = self.judge.estimate(&position, Limit::visits(JUDGE_VISITS));
                analysis.is_ok_and(|analysis| analysis.best().win_chance > 0.5)
            }
        }
    }

    /// The moves to refute. Those that a search has refuted come first, and will answer the moves outside their
    /// carriers, as a move answers its half turn.
    fn defences<'n>(&self, stones: &Stones<W>, moves: &'n [(usize, Node<W>)]) -> Vec<&'n (usize, Node<W>)> {
        let carrier = |child: &Node<W>| {
            let after = child.open_stones()?;
            let Outlook::Solved(_, carrier) = self.tree.hints.get(after)?.outlook else { return None };
            Some(carrier.resized() | (after.of(after.to_move) - stones.occupied()))
        };
        let (grid, mut live, mut order) =
            (&self.tree.prover.surveyor.grid, CellSet::FULL, Vec::from_iter(moves));
        order.sort_by_key(|(_, child)| carrier(child).is_none());
        order.retain(|(cell, child)| {
            let is_live = live.contains(*cell);
            if is_live {
                let left = carrier(child).unwrap_or(grid.all).without(*cell);
                live &= if grid.is_symmetric(stones) { left & grid.half_turn(left) } else { left };
            }
            is_live
        });
        order
    }
}
