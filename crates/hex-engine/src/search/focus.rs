//! Which of the root's moves a search looks at.

use super::node::{Edge, Node};
use crate::cell_set::CellSet;

/// The root explores so many times as widely as other positions: there only the best move counts, and not the mean.
const ROOT_WIDTH: f32 = 1.3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Focus {
    /// The most promising moves, but none of these.
    Avoiding(CellSet),
    /// Each of these moves alike. They must be among the root's candidates.
    Each(CellSet),
}

impl Focus {
    pub const FREE: Self = Self::Avoiding(CellSet::EMPTY);

    pub fn on(cell: usize) -> Self {
        Self::Each(CellSet::single(cell))
    }

    pub fn avoided(self) -> CellSet {
        match self {
            Self::Avoiding(avoided) => avoided,
            Self::Each(moves) => CellSet::FULL - moves,
        }
    }

    /// The edge with which the next visit begins. The focus must not be settled.
    pub fn select(self, root: &mut Node) -> usize {
        let Self::Each(moves) = self else { return root.select(self.avoided(), ROOT_WIDTH) };
        let effort = |edge: &Edge| (edge.score.proof.is_some(), edge.visits + u32::from(edge.in_flight));
        let least = moves.into_iter().min_by_key(|&cell| root.edge(cell).map(effort));
        least.and_then(|cell| root.edge_to(cell)).expect("the moves are candidates")
    }

    /// Whether proofs have left nothing to search.
    pub fn is_settled(self, root: &Node) -> bool {
        match self {
            Self::FREE => root.score.proof.is_some(),
            Self::Avoiding(avoided) => {
                root.tried(avoided).any(|edge| edge.score.is_won())
                    || root.tried(avoided).all(|edge| edge.score.is_lost())
                        && root.next_untried(avoided).is_none()
            }
            Self::Each(moves) => {
                moves.into_iter().all(|cell| root.edge(cell).is_some_and(|edge| edge.score.proof.is_some()))
            }
        }
    }

    /// Whether there is enough to show: a visit to each named move, or else to one that is not known to lose.
    pub fn has_result(self, root: &Node) -> bool {
        match self {
            Self::Avoiding(avoided) => {
                root.tried(avoided).any(|edge| edge.visits > 0 && !edge.score.is_lost())
            }
            Self::Each(moves) => {
                moves.into_iter().all(|cell| root.edge(cell).is_some_and(|edge| edge.visits > 0))
            }
        }
    }

    /// The moves that were searched, best first.
    pub fn ranking(self, root: &Node) -> Vec<Edge> {
        let mut edges = root.ranking(self.avoided());
        if let Self::Each(_) = self {
            // All had the same effort, so their values can be compared as they are.
            edges.sort_by(|a, b| b.score.value.total_cmp(&a.score.value));
        }
        edges
    }
}
