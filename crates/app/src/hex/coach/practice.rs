//! An exercise on the coach's page. The page keeps the attempt, and sends it back with each question.

use std::{collections::BTreeMap, time::Duration};

use anyhow::{Result, bail, ensure};
use parlor_hex::{Cell, Color, Move, Position};
use parlor_hex_engine::{Goal, Limit, Solver};
use serde::{Deserialize, Serialize};

use super::{Attempt, Feedback, Picture, Progress, Step, Subject, Task, mistake::Mistake};
use crate::{hex::EnginePool, job::Context, names};

/// The work between two chances to stop. A move waits this long for the preparation to end.
const STEP: Duration = Duration::from_millis(50);
const LONGEST_PROOF: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
pub struct Question {
    /// What follows the `#` in the page's address.
    link: String,
    /// What is known of it, if it is from the player's games.
    puzzle: Option<Mistake>,
    #[serde(default)]
    attempt: State,
    /// It need hold only this puzzle's card.
    #[serde(default)]
    progress: Progress,
    /// Seconds since 1970.
    now: u64,
    action: Action,
}

#[derive(Default, Deserialize, Serialize)]
struct State {
    moves: Vec<String>,
    has_region: bool,
    is_missed: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Look,
    Play(String),
    Hint,
    Restart,
    /// Settles every move while the player thinks, so that the reply needs no search. The answer is null.
    Prepare,
}

#[derive(Serialize)]
struct View {
    attempt: State,
    /// If it has changed.
    progress: Option<Progress>,
    title: String,
    /// Which step of how many, in a lesson.
    step: Option<[usize; 2]>,
    /// The link of the lesson's next step, or of the next lesson.
    following: Option<String>,
    letters: Vec<String>,
    rows: u8,
    stones: BTreeMap<String, Stone>,
    last: Option<String>,
    side: String,
    may_play: bool,
    may_swap: bool,
    task: String,
    words: String,
    tone: Tone,
    /// The cells of each kind of mark.
    marks: BTreeMap<&'static str, Vec<String>>,
}

#[derive(Serialize)]
struct Stone {
    color: String,
    /// Its place in a refutation.
    number: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Tone {
    Open,
    Right,
    Wrong,
    Done,
}

pub async fn answer(context: &Context, engines: &EnginePool, question: Question) -> Result<()> {
    let Question { link, puzzle, attempt: state, mut progress, now, action } = question;
    let subject = Subject::find(&link, puzzle.as_ref())?;
    let moves = state.moves.iter().map(|name| name.parse()).collect::<Result<Vec<Move>, _>>()?;
    let mut attempt = Attempt::new(&subject.exercise);
    attempt.advance(&moves)?;
    (attempt.has_region, attempt.is_missed) = (state.has_region, state.is_missed);
    let mut engine = engines.lease();
    let solver = engine.solver();
    let feedback = match action {
        // Nothing vouches for a position that came by link alone.
        Action::Look if subject.exercise.answers.is_empty() && puzzle.is_none() && moves.is_empty() => {
            let position = attempt.position();
            let winner =
                in_steps(context, |limit| Ok(solver.solve(position, Goal::Winner, limit)?.winner)).await?;
            ensure!(winner == attempt.side(), "this position is no puzzle: every move loses");
            None
        }
        Action::Look => None,
        Action::Restart => {
            attempt.restart();
            None
        }
        Action::Play(name) => {
            let action = name.parse()?;
            Some(in_steps(context, |limit| attempt.play(action, solver, limit)).await?)
        }
        Action::Hint => Some(in_steps(context, |limit| attempt.hint(solver, limit)).await?),
        Action::Prepare => return prepare(context, solver, attempt.position()).await,
    };
    let has_changed = subject.step.is_none() && progress.note(&link, &attempt, state.is_missed, now);
    context
        .send(View { progress: has_changed.then_some(progress), ..View::new(&subject, &attempt, feedback) });
    Ok(())
}

async fn prepare(context: &Context, solver: &mut Solver, position: &Position) -> Result<()> {
    let settle = |limit: Limit<'_>| {
        Ok(solver.solve(position, Goal::AllMoves, limit)?.open_moves.is_empty().then_some(()))
    };
    // What is not settled in time is settled when it is played.
    context.send(in_steps(context, settle).await.ok());
    Ok(())
}

/// Repeats a step until it has a result.
async fn in_steps<T>(context: &Context, mut step: impl FnMut(Limit<'_>) -> Result<Option<T>>) -> Result<T> {
    let clock = context.clock(LONGEST_PROOF);
    while clock() < 1.0 {
        if let Some(result) = step(Limit::clock(&context.clock(STEP)))? {
            return Ok(result);
        }
        context.end_step().await;
    }
    bail!("Parlor could not prove this in {} seconds", LONGEST_PROOF.as_secs())
}

impl View {
    fn new(subject: &Subject, attempt: &Attempt, feedback: Option<Feedback>) -> Self {
        let Picture { mut position, mut last, line, chain } = attempt.picture(feedback.as_ref());
        let mut marks = BTreeMap::new();
        let mut task = subject.words(attempt);
        let words = feedback.as_ref().map(|feedback| attempt.words(feedback)).unwrap_or_default();
        let mut tone = if attempt.is_done() { Tone::Done } else { Tone::Open };
        let step = subject.step.filter(|_| attempt.moves().is_empty());
        if let Some(Step { ringed, template, threats, region, dead, .. }) = step {
            marks.extend(
                [
                    ("ringed", ringed),
                    ("template", template),
                    ("threats", threats),
                    ("region", region),
                    ("dead", dead),
                ]
                .map(|(kind, cells)| (kind, names(cells))),
            );
        }
        match feedback {
            Some(Feedback::Reply(_)) => tone = Tone::Right,
            Some(Feedback::Refuted(action, _)) => {
                task = step.and_then(|step| step.wrong).map_or(task, str::to_owned);
                (marks, tone) = (BTreeMap::from([("wrong", names(action.cell()))]), Tone::Wrong);
            }
            Some(Feedback::Alive(cell)) => {
                (marks, tone) = (BTreeMap::from([("wrong", names([cell]))]), Tone::Wrong)
            }
            Some(Feedback::Region(cells)) => marks.extend([("region", names(cells))]),
            Some(Feedback::Answer(action)) => marks.extend([("answer", names(action.cell()))]),
            Some(Feedback::Done) | None => {}
        }
        if attempt.is_done() && subject.exercise.task == Task::Dead {
            (position, last) = (subject.exercise.position.clone(), None);
            marks.insert("dead", names(&subject.exercise.answers));
        } else {
            marks.insert("chain", names(chain));
        }

        let (board, size) = (&position.board, position.board.size());
        let stone = |color: Color, cell: Cell| {
            let number = line.iter().position(|action| action.cell() == Some(cell)).map(|index| index + 1);
            (cell.to_string(), Stone { color: color.to_string(), number })
        };
        let stones = |color| board.stones(color).map(move |cell| stone(color, cell));
        let may_play = line.is_empty() && !attempt.is_done();
        Self {
            attempt: State {
                moves: names(attempt.moves()),
                has_region: attempt.has_region,
                is_missed: attempt.is_missed,
            },
            progress: None,
            title: subject.title.clone(),
            step: subject.place,
            following: subject.following.clone(),
            letters: names((0..size.columns()).map(|column| Cell::new(column, 0).column_letters())),
            rows: size.rows(),
            stones: Color::BOTH.into_iter().flat_map(stones).collect(),
            last: last.map(|cell| cell.to_string()),
            side: attempt.side().to_string(),
            may_play,
            may_swap: may_play && subject.exercise.task == Task::Swap,
            task,
            words,
            tone,
            marks,
        }
    }
}
