//! One step of a review, which any engine can take.

use std::iter;

use parlor_hex::{Cell, Move, Position};
use serde::{Deserialize, Serialize};

use super::{
    finding::{Depth, Estimate, Finding, Proof},
    notation,
};
use crate::{Engine, Goal, Limit, MoveAnalysis};

/// Enough for a first graph within a moment.
const GLANCE_VISITS: u64 = 4;
/// Further on, an unproved line is a guess.
const ESTIMATED_LINE: usize = 8;

/// A short piece of work on one position, from [`Reviewer::next_task`](super::Reviewer::next_task).
/// It needs nothing else of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewTask {
    #[serde(with = "notation::position")]
    pub(super) position: Position,
    pub(super) work: Work,
    /// The most that it may take of the whole review's time.
    pub(super) share: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Work {
    Glance,
    Search,
    /// Searches the position after this move, to give it as hard a look as the played move had.
    Verify(#[serde(with = "notation::cells")] Option<Cell>),
    Solve,
    /// Extends this proof's line to the connection.
    PlayOut(Proof),
}

impl ReviewTask {
    /// Does the work. It takes a sixteenth of the review's time at most.
    ///
    /// `clock` measures in whole reviews: it advances by 1 in the time that the whole review may
    /// take. It may start at this task or at the review, and ends the task at once by returning 1.
    pub fn run(&self, engine: &mut Engine, clock: &(dyn Fn() -> f64 + Sync)) -> Finding {
        let start = clock();
        let spent = || match clock() {
            1.0.. => 1.0,
            now => (now - start) / self.share,
        };
        let (limit, mut finding) = (Limit::clock(&spent), Finding::new(self.position.clone()));
        match &self.work {
            Work::Glance => {
                finding.estimate = self.search(engine, Depth::Glance, limit.with_visits(GLANCE_VISITS))
            }
            Work::Search => finding.estimate = self.search(engine, Depth::Search, limit),
            Work::Verify(cell) => finding.estimate = cell.and_then(|cell| self.verify(engine, cell, limit)),
            Work::Solve => finding.proof = self.solve(engine, Goal::Winner, limit),
            Work::PlayOut(known) => {
                let proof = self.solve(engine, Goal::Line, limit).unwrap_or_else(|| known.clone());
                finding.proof = Some(Proof { is_played_out: true, ..proof });
            }
        }
        let time = spent() * self.share;
        match self.work {
            Work::Solve | Work::PlayOut(_) => finding.solver_time = time,
            // A search that ends early has nothing left to find, and must not be asked for again.
            Work::Search => finding.search_time = time.max(self.share),
            _ => finding.search_time = time,
        }
        finding
    }

    pub(super) fn is_solve(&self) -> bool {
        self.work == Work::Solve
    }

    fn solve(&self, engine: &mut Engine, goal: Goal, limit: Limit<'_>) -> Option<Proof> {
        let solution = engine.solver().solve(&self.position, goal, limit).ok()?;
        Some(Proof {
            wins: solution.winner? == self.position.to_move,
            line: solution.line,
            is_played_out: false,
        })
    }

    fn search(&self, engine: &mut Engine, depth: Depth, limit: Limit<'_>) -> Option<Estimate> {
        let analysis = engine.estimate(&self.position, limit).ok()?;
        let lead = |next: &MoveAnalysis| (next.win_chance - 0.5).abs();
        let alternative = if self.position.board.is_empty() {
            analysis.moves.iter().min_by(|a, b| lead(a).total_cmp(&lead(b)))
        } else {
            analysis.moves.get(1)
        };
        let best = analysis.best();
        Some(Estimate {
            depth,
            chance: best.win_chance,
            line: best.line.iter().copied().take(ESTIMATED_LINE).collect(),
            alternative: alternative.map(|next| next.cell),
        })
    }

    fn verify(&self, engine: &mut Engine, cell: Cell, limit: Limit<'_>) -> Option<Estimate> {
        let mut next = self.position.clone();
        next.play(next.to_move, Move::Place(cell)).ok()?;
        // There is no reply to a move that connects.
        let reply = engine.estimate(&next, limit).ok().map(|analysis| analysis.best().clone());
        let (chance, rest) = reply.map_or((1.0, Vec::new()), |reply| (1.0 - reply.win_chance, reply.line));
        let line = iter::once(cell).chain(rest).take(ESTIMATED_LINE).collect();
        Some(Estimate { depth: Depth::Verified, chance, line, alternative: None })
    }
}
