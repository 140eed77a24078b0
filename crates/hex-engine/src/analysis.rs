//! What a search found.

use parlor_hex::Cell;

use crate::search::{Search, node::Edge};

/// The engine's view of a position. Chances are for the side to move, and leave the swap aside.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The moves that were looked at, best first. There is at least one.
    pub moves: Vec<MoveAnalysis>,
    /// The visits of this search, not counting those kept from earlier ones.
    pub visits: u64,
}

/// The engine's view of one move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveAnalysis {
    /// Where the stone goes.
    pub cell: Cell,
    /// The mover's chance of winning after it, from 0 to 1.
    pub win_chance: f32,
    /// Whether that chance is a proved 0 or 1, and no estimate.
    pub proved: bool,
    /// Its share of the network's policy, which the search flattens a little.
    pub prior: f32,
    /// How often the search came through it.
    pub visits: u64,
    /// The moves expected from here, starting with this one.
    pub line: Vec<Cell>,
}

impl Analysis {
    pub(crate) fn new(search: &Search, ranking: &[Edge], visits: u64) -> Self {
        let describe = |edge: &Edge| MoveAnalysis {
            cell: search.grid.cell(edge.candidate.cell()),
            win_chance: edge.score.forecast(),
            proved: edge.score.proof.is_some(),
            prior: edge.candidate.prior(),
            visits: edge.visits.into(),
            line: search.line(edge.candidate.cell()).into_iter().map(|cell| search.grid.cell(cell)).collect(),
        };
        Self { moves: ranking.iter().map(describe).collect(), visits }
    }

    /// The move that the engine would play.
    pub fn best(&self) -> &MoveAnalysis {
        &self.moves[0]
    }
}
