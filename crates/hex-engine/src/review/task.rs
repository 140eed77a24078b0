//! One step of a review, which any engine can take.

use std::iter;

use parlor_hex::{Cell, Move, Position};
use serde::{Deserialize, Serialize};

use super::{
    finding::{Depth, Estimate, Finding, Proof},
    notation,
};
use crate::{Analysis, Engine, Goal, Limit, MoveAnalysis, book};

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
        let (finding, _) = self.work(engine, Limit::clock(&spent));
        self.charge(finding, spent() * self.share)
    }

    /// As [`Self::run`], where the whole review has so many `visits` in place of a time. A position that the solver
    /// looks at counts as a visit. `stop` ends the task by returning 1.
    pub(super) fn run_for_visits(
        &self,
        engine: &mut Engine,
        visits: u64,
        stop: &(dyn Fn() -> f64 + Sync),
    ) -> Finding {
        let allowed = (self.share * visits as f64).ceil() as u64;
        let (finding, made) = self.work(engine, Limit::clock(stop).with_visits(allowed));
        self.charge(finding, made.max(1) as f64 / visits as f64)
    }

    /// What it finds, and the visits that this took.
    fn work(&self, engine: &mut Engine, limit: Limit<'_>) -> (Finding, u64) {
        let (mut finding, mut worker) =
            (Finding::new(self.position.clone()), Worker { engine, limit, visits: 0 });
        let position = &self.position;
        match &self.work {
            Work::Glance => {
                worker.limit = limit.with_visits(GLANCE_VISITS);
                finding.estimate = worker.search(position, Depth::Glance);
                if book::solution(position).is_some() {
                    finding.proof = worker.solve(position, Goal::Winner);
                }
            }
            Work::Search => finding.estimate = worker.search(position, Depth::Search),
            Work::Verify(cell) => finding.estimate = cell.and_then(|cell| worker.verify(position, cell)),
            Work::Solve => finding.proof = worker.solve(position, Goal::Winner),
            Work::PlayOut(known) => {
                let proof = worker.solve(position, Goal::Line).unwrap_or_else(|| known.clone());
                finding.proof = Some(Proof { is_played_out: true, ..proof });
            }
        }
        (finding, worker.visits)
    }

    /// Notes the share of the whole review that the finding took.
    fn charge(&self, mut finding: Finding, time: f64) -> Finding {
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
}

/// An engine at one task.
struct Worker<'a> {
    engine: &'a mut Engine,
    limit: Limit<'a>,
    visits: u64,
}

impl Worker<'_> {
    fn solve(&mut self, position: &Position, goal: Goal) -> Option<Proof> {
        let solution = self.engine.solve(position, goal, self.limit).ok()?;
        self.visits += solution.positions;
        Some(Proof { wins: solution.winner? == position.to_move, line: solution.line, is_played_out: false })
    }

    fn estimate(&mut self, position: &Position) -> Option<Analysis> {
        self.engine.estimate(position, self.limit).ok().inspect(|analysis| self.visits += analysis.visits)
    }

    fn search(&mut self, position: &Position, depth: Depth) -> Option<Estimate> {
        let analysis = self.estimate(position)?;
        let lead = |next: &MoveAnalysis| (next.win_chance - 0.5).abs();
        let alternative = if position.board.is_empty() {
            analysis.moves.iter().min_by(|a, b| lead(a).total_cmp(&lead(b)))
        } else {
            analysis.moves.get(1)
        };
        let best = analysis.best();
        Some(Estimate {
            network: self.engine.network().name().into(),
            depth,
            chance: best.win_chance,
            line: best.line.iter().copied().take(ESTIMATED_LINE).collect(),
            alternative: alternative.map(|next| next.cell),
        })
    }

    fn verify(&mut self, position: &Position, cell: Cell) -> Option<Estimate> {
        let mut next = position.clone();
        next.play(next.to_move, Move::Place(cell)).ok()?;
        // There is no reply to a move that connects.
        let reply = self.estimate(&next).map(|analysis| analysis.best().clone());
        let (chance, rest) = reply.map_or((1.0, Vec::new()), |reply| (1.0 - reply.win_chance, reply.line));
        let line = iter::once(cell).chain(rest).take(ESTIMATED_LINE).collect();
        Some(Estimate {
            network: self.engine.network().name().into(),
            depth: Depth::Verified,
            chance,
            line,
            alternative: None,
        })
    }
}
