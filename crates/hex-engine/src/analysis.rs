//! What a search found.

use parlor_hex::Cell;

use crate::{
    frame::Frame,
    search::{Search, node::Edge},
};

/// A move's chance is settled once it has this many visits, and has moved by less than [`STEADY`] since it had
/// half as many.
const SETTLING_VISITS: u32 = 64;
const STEADY: f32 = 0.03;

/// The engine's view of a position. Chances are for the side to move, and leave the swap aside.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The moves that were looked at, best first. There is at least one, and none has a higher chance than the first.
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
    /// Whether that chance is proved, or has stopped moving as the search goes on.
    pub settled: bool,
    /// Its share of the network's policy, which the search flattens a little, and corrects by what it has seen.
    pub prior: f32,
    /// How often the search came through it.
    pub visits: u64,
    /// The moves expected from here, starting with this one.
    pub line: Vec<Cell>,
}

impl Analysis {
    pub(crate) fn new(search: &Search, ranking: &[Edge], visits: u64, frame: Frame) -> Self {
        let (tree, best) = (&search.tree, search.forecast(ranking[0].score.value));
        let name = |cell| frame.outward(tree.grid.cell(cell));
        let describe = |edge: &Edge| {
            let (chance, proved) = (search.forecast(edge.score.value), edge.score.proof.is_some());
            let is_steady =
                edge.earlier_values().iter().all(|&value| (search.forecast(value) - chance).abs() < STEADY);
            // The search has seen this move's higher number, and has not believed it on so few visits.
            let is_doubted = chance > best;
            MoveAnalysis {
                cell: name(edge.candidate.cell()),
                win_chance: chance.min(best),
                proved,
                settled: proved || (edge.visits >= SETTLING_VISITS && is_steady && !is_doubted),
                prior: edge.candidate.prior(),
                visits: edge.visits.into(),
                line: tree.line(edge.candidate.cell()).into_iter().map(name).collect(),
            }
        };
        Self { moves: ranking.iter().map(describe).collect(), visits }
    }

    /// The move that the engine would play.
    pub fn best(&self) -> &MoveAnalysis {
        &self.moves[0]
    }
}
