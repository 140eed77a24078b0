//! Spending a review's time.
//!
//! Positions are taken from the last to the first. The late ones are the easiest to prove, and what
//! the solver and the engine learn there shortens their work on the earlier ones.

use parlor_hex::Move;

use super::{Prospect, Review, Verdict, findings::Findings};
use crate::{BoardTooLarge, Engine, Goal, Limit};

/// Enough for a first graph within a moment.
const GLANCE_VISITS: u64 = 4;
/// The most of the time that proofs may take, on boards where they seldom reach the opening and on others.
const PROOF_SHARE: f64 = 0.5;
const SMALL_BOARD_PROOF_SHARE: f64 = 0.9;
const SMALL_BOARD_CELLS: usize = 64;
/// One failure says little, since a win is far easier to prove than the loss next to it.
const MOST_FAILURES: usize = 2;
/// The share of the rest that is kept for a second look at the errors.
const CHECK_SHARE: f64 = 0.2;
/// Further on, an unproved line is a guess.
const ESTIMATED_LINE: usize = 8;

pub(super) struct Study<'a> {
    pub findings: Findings,
    pub engine: &'a mut Engine,
    pub clock: &'a (dyn Fn() -> f64 + Sync),
    pub watch: &'a mut dyn FnMut(&Review),
}

impl<'a> Study<'a> {
    pub fn run(mut self) -> Result<Review, BoardTooLarge> {
        // 1. Glance at every position, so that the review is whole whenever the time ends.
        for stand in self.open_stands() {
            self.estimate(stand, Limit::clock(self.clock).with_visits(GLANCE_VISITS));
        }
        self.report();
        // 2. Prove backwards from the end, as far as the solver gets.
        self.prove_backwards()?;
        // 3. Share most of the time left among the other positions.
        let end = 1.0 - CHECK_SHARE * (1.0 - (self.clock)());
        let open = self.open_stands();
        for (done, &stand) in open.iter().enumerate() {
            let Some(clock) = self.part(end, open.len() - done) else { break };
            self.estimate(stand, Limit::clock(&clock));
            self.report();
        }
        // 4. Look as hard at each better move as at the move that it would replace.
        let moves = self.findings.review().moves;
        let errors: Vec<_> = (0..moves.len()).rev().filter(|&at| moves[at].verdict != Verdict::Ok).collect();
        for (done, &turn) in errors.iter().enumerate() {
            let Some(clock) = self.part(1.0, errors.len() - done) else { break };
            self.check_best(self.findings.turns[turn].before, Limit::clock(&clock))?;
            self.report();
        }
        Ok(self.findings.review())
    }

    fn report(&mut self) {
        self.findings.infer();
        (self.watch)(&self.findings.review());
    }

    fn is_open(&self, stand: usize) -> bool {
        !self.findings.stands[stand].prospect.is_proved()
    }

    fn open_stands(&self) -> Vec<usize> {
        (0..self.findings.stands.len()).rev().filter(|&stand| self.is_open(stand)).collect()
    }

    /// A clock for one of `parts` equal parts of the time from now to `end`, unless that has passed.
    fn part(&self, end: f64, parts: usize) -> Option<impl Fn() -> f64 + Sync + use<'a>> {
        let (clock, now) = (self.clock, (self.clock)());
        (now < end).then_some(move || (clock() - now) / (end - now) * parts as f64)
    }

    fn prove_backwards(&mut self) -> Result<(), BoardTooLarge> {
        let stands = &self.findings.stands;
        let is_small = stands.iter().all(|stand| stand.position.board.size().area() <= SMALL_BOARD_CELLS);
        let end = if is_small { SMALL_BOARD_PROOF_SHARE } else { PROOF_SHARE };
        let mut failures = 0;
        for stand in (0..stands.len()).rev() {
            if !self.is_open(stand) {
                continue;
            }
            let Some(clock) = self.part(end, MOST_FAILURES.min(stand) + 1) else { break };
            self.prove(stand, Goal::Winner, Limit::clock(&clock))?;
            failures = if self.is_open(stand) { failures + 1 } else { 0 };
            self.report();
            if failures == MOST_FAILURES {
                break;
            }
        }
        // A gap among the proofs leaves two verdicts open, so it is worth what time is left.
        let earliest = (0..self.findings.stands.len()).find(|&stand| !self.is_open(stand));
        let mut gaps = self.open_stands();
        gaps.retain(|&stand| earliest.is_some_and(|earliest| stand > earliest));
        for (done, &stand) in gaps.iter().enumerate() {
            let Some(clock) = self.part(end, gaps.len() - done) else { break };
            self.prove(stand, Goal::Winner, Limit::clock(&clock))?;
            self.report();
        }
        Ok(())
    }

    fn prove(&mut self, stand: usize, goal: Goal, limit: Limit<'_>) -> Result<(), BoardTooLarge> {
        let stand = &mut self.findings.stands[stand];
        let solution = self.engine.solver().solve(&stand.position, goal, limit)?;
        if let Some(winner) = solution.winner {
            stand.prospect = if winner == stand.position.to_move { Prospect::Won } else { Prospect::Lost };
            stand.line = solution.line;
        }
        Ok(())
    }

    fn estimate(&mut self, stand: usize, limit: Limit<'_>) {
        let stand = &mut self.findings.stands[stand];
        if !stand.prospect.is_proved()
            && let Ok(analysis) = self.engine.estimate(&stand.position, limit)
        {
            let best = analysis.best();
            stand.prospect = Prospect::estimated(best.win_chance);
            stand.line = best.line.iter().copied().take(ESTIMATED_LINE).collect();
        }
    }

    /// Plays a proved win out to the connection, or searches the position after an estimated best move.
    fn check_best(&mut self, stand: usize, limit: Limit<'_>) -> Result<(), BoardTooLarge> {
        if !self.is_open(stand) {
            return self.prove(stand, Goal::Line, limit);
        }
        let stand = &mut self.findings.stands[stand];
        let mut next = stand.position.clone();
        if let Some(&best) = stand.line.first()
            && next.play(next.to_move, Move::Place(best)).is_ok()
            && let Ok(analysis) = self.engine.estimate(&next, limit)
        {
            let reply = analysis.best();
            stand.prospect = Prospect::estimated(1.0 - reply.win_chance);
            stand.line.truncate(1);
            stand.line.extend(reply.line.iter().take(ESTIMATED_LINE - 1));
        }
        Ok(())
    }
}
