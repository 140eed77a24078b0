//! The engine's and the solver's work for the page, each kind within its own time.

use std::{
    ops::RangeInclusive,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use parlor_hex::{Game, Position};
use parlor_hex_engine::{Engine, Goal, Level, Limit, Manner, MoveAnalysis, Review, Solution, Solver};
use serde::Deserialize;
use serde_json::{Value, json};

use super::place::Place;
use crate::{
    hex::{review, spelling::names, thinking::Resources},
    web::job::Job,
};

const LONGEST_MOVE: Duration = Duration::from_secs(10);
const HINT_TIME: Duration = Duration::from_secs(1);
const LONGEST_ANALYSIS: Duration = Duration::from_secs(30);
const LONGEST_PROOF: Duration = Duration::from_secs(120);
const LONGEST_REVIEW: Duration = Duration::from_secs(120);
/// The time between two answers starts short, so that something shows at once, and doubles.
const FIRST_ROUND: Duration = Duration::from_millis(125);
const LONGEST_ROUND: Duration = Duration::from_secs(1);
/// In these rounds of an analysis the solver has a short try, since a proof is better than any estimate.
const PROOF_ROUNDS: RangeInclusive<u32> = 2..=6;
const PROOF_TRY: Duration = Duration::from_millis(300);
const SHOWN_LINE: usize = 12;

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Task {
    /// The engine's move at this level, or with none a hint.
    Move {
        level: Option<u8>,
        swap: bool,
    },
    Analyze,
    Solve,
    /// A review of the whole line.
    Review,
}

/// Engines at rest. They remember their searches, and the next question is seldom far from the last.
pub struct Minds {
    resources: Resources,
    idle: Mutex<Vec<Engine>>,
}

impl Minds {
    pub fn new(resources: &Resources) -> Self {
        Self { resources: resources.clone(), idle: Mutex::default() }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn think(&self, job: &Job, place: Place, task: Task) -> Result<()> {
        let (game, rested) = (place.game()?, self.idle().pop());
        let mut engine = rested.unwrap_or_else(|| self.resources.engine(None));
        let outcome = match task {
            Task::Move { level, swap } => choose(job, &mut engine, &game, level, swap),
            Task::Analyze => analyze(job, &mut engine, game.position()),
            Task::Solve => solve(job, engine.solver(), game.position()),
            Task::Review => review_line(job, &mut engine, place),
        };
        self.idle().push(engine);
        outcome
    }
}

fn choose(job: &Job, engine: &mut Engine, game: &Game, level: Option<u8>, swap: bool) -> Result<()> {
    let mut manner = Manner::default();
    (manner.level, manner.swap) = (level.map(Level::new).transpose()?, swap);
    // A level is a number of visits, so what analysis has left behind would make it stronger.
    if level.is_some() {
        engine.forget();
    }
    let clock = job.clock(if level.is_some() { LONGEST_MOVE } else { HINT_TIME });
    job.send(engine.choose(game, game.to_move(), manner, Limit::clock(&clock))?.to_string().into());
    Ok(())
}

/// Sends the answer of one round of work after another, until a round says that it is final.
fn in_rounds(
    job: &Job,
    time: Duration,
    mut round: impl FnMut(Limit<'_>) -> Result<(Value, bool)>,
) -> Result<()> {
    let (whole, mut length) = (job.clock(time), FIRST_ROUND);
    while whole() < 1.0 {
        let spent = job.clock(length);
        let (answer, is_final) = round(Limit::clock(&spent))?;
        job.send(answer);
        if is_final {
            break;
        }
        // Work that runs out early must not flood the page with answers.
        while spent() < 1.0 {
            thread::sleep(FIRST_ROUND / 10);
        }
        length = LONGEST_ROUND.min(2 * length);
    }
    Ok(())
}

fn analyze(job: &Job, engine: &mut Engine, position: &Position) -> Result<()> {
    let describe = |candidate: &MoveAnalysis| {
        json!({
            "cell": candidate.cell.to_string(),
            "win_chance": candidate.win_chance,
            "proved": candidate.proved,
            "visits": candidate.visits,
            "line": names(candidate.line.iter().take(SHOWN_LINE)),
        })
    };
    let (mut round, mut proof) = (0, Solution::default());
    in_rounds(job, LONGEST_ANALYSIS, |limit| {
        let analysis = engine.analyze(position, limit)?;
        round += 1;
        if PROOF_ROUNDS.contains(&round) && proof.winner.is_none() {
            proof = engine.solver().solve(position, Goal::Line, Limit::clock(&job.clock(PROOF_TRY)))?;
        }
        let answer = json!({
            "candidates": analysis.moves.iter().map(describe).collect::<Value>(),
            "winner": proof.winner.map(|winner| winner.to_string()),
            "line": names(&proof.line),
        });
        // On an empty board every move is of interest, and not only one that wins.
        let is_mapped = analysis.moves.iter().all(|candidate| candidate.proved);
        Ok((answer, proof.winner.is_some() && (is_mapped || !position.board.is_empty())))
    })
}

fn solve(job: &Job, solver: &mut Solver, position: &Position) -> Result<()> {
    let (mut positions, mut line) = (0, Vec::new());
    in_rounds(job, LONGEST_PROOF, |limit| {
        let solution = solver.solve(position, Goal::AllMoves, limit)?;
        positions += solution.positions;
        // A round whose time went on sorting the moves has none left for the line.
        if solution.line.len() > line.len() {
            line = solution.line;
        }
        let answer = json!({
            "winner": solution.winner.map(|winner| winner.to_string()),
            "winning": names(&solution.winning_moves),
            "losing": names(&solution.losing_moves),
            "open": solution.open_moves.len(),
            "line": names(&line),
            "positions": positions,
        });
        Ok((answer, solution.winner.is_some() && solution.open_moves.is_empty()))
    })
}

fn review_line(job: &Job, engine: &mut Engine, mut place: Place) -> Result<()> {
    let clock = job.clock(review::usual_time(&place.last().game()?).min(LONGEST_REVIEW));
    let mut sent: Option<Instant> = None;
    let follow = |so_far: &Review| {
        if sent.is_none_or(|sent| sent.elapsed() >= 2 * FIRST_ROUND) {
            job.send(json!({ "review": review::json::review(so_far), "done": clock().min(1.0) }));
            sent = Some(Instant::now());
        }
    };
    let finished = Review::new(place.last(), engine, &clock, follow)?;
    finished.annotate(&mut place.record);
    job.send(json!({ "review": review::json::review(&finished), "done": 1, "sgf": place.record.to_sgf() }));
    Ok(())
}
