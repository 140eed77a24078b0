//! An exercise on the coach's page. The page keeps the attempt, and sends it back with each question.

use std::{collections::BTreeMap, time::Duration};

use anyhow::{Result, bail};
use parlor_hex::{Cell, Color, Move};
use parlor_hex_engine::{Engine, Goal, Limit};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    Attempt, Explanation, Feedback, Picture, Progress, Standing, Step, Subject, Task,
    attempt::after,
    mistake::{DEFENCE_SUFFIX, Mistake},
};
use crate::{
    hex::{
        EnginePool, Palette,
        puzzle::weighing::{DEEP_VISITS, search},
        review::reason::ShownReason,
    },
    job::Context,
    names,
};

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
    /// Whether the puzzle came by link, and was not chosen on the page.
    #[serde(default)]
    is_detour: bool,
    #[serde(default)]
    palette: Palette,
    action: Action,
}

#[derive(Default, Deserialize, Serialize, TS)]
#[ts(rename = "Attempt")]
struct State {
    moves: Vec<String>,
    has_region: bool,
    /// The engine's move that the region holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    hinted: Option<String>,
    is_missed: bool,
    is_helped: bool,
    /// Whether the engine's opinion judges the moves.
    #[serde(default)]
    is_estimated: bool,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Look,
    Play(String),
    Hint,
    Restart,
    /// Explains this wrong move, or with none the game's move in a puzzle that is solved.
    Why(Option<String>),
    /// Searches while the player thinks, so that the reply comes sooner. The answer is null.
    Prepare,
}

#[derive(Serialize, TS)]
pub struct View {
    attempt: State,
    /// If it has changed.
    progress: Option<Progress>,
    title: String,
    /// Which step of how many, in a lesson.
    step: Option<[usize; 2]>,
    /// The link of the lesson's next step, or of the next lesson; in a defence, that of the winner's side.
    following: Option<String>,
    /// The position at the start, as the fragment of a link.
    start: String,
    letters: Vec<String>,
    rows: u8,
    stones: BTreeMap<String, Stone>,
    last: Option<String>,
    /// The side whose chain is marked, if one is.
    #[ts(as = "crate::hex::side::Side")]
    chain_owner: String,
    /// A wrong move and its refutation.
    line: Vec<String>,
    #[ts(as = "crate::hex::side::Side")]
    side: String,
    may_play: bool,
    may_swap: bool,
    may_explain: bool,
    /// Why one move is better than another. The first is drawn.
    reasons: Vec<ShownReason>,
    task: String,
    words: String,
    tone: Tone,
    /// The cells of each kind of mark.
    marks: BTreeMap<&'static str, Vec<String>>,
}

#[derive(Serialize, TS)]
struct Stone {
    #[ts(as = "crate::hex::side::Side")]
    color: String,
    /// Its place in a refutation.
    number: Option<usize>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum Tone {
    Open,
    Right,
    Wrong,
    Done,
}

pub async fn answer(context: &Context, engines: &EnginePool, question: Question) -> Result<()> {
    let Question { link, puzzle, attempt: state, mut progress, now, is_detour, palette, action } = question;
    let subject = Subject::find(&link, puzzle.as_ref())?;
    let moves = state.moves.iter().map(|name| name.parse()).collect::<Result<Vec<Move>, _>>()?;
    let mut attempt = subject.attempt();
    if state.is_estimated {
        attempt.give_up_proof();
    }
    attempt.advance(&moves)?;
    (attempt.has_region, attempt.is_missed, attempt.is_helped) =
        (state.has_region, state.is_missed, state.is_helped);
    attempt.hinted = state.hinted.map(|name| name.parse()).transpose()?;
    after(attempt.position(), attempt.hinted.map(Move::Place))?;
    let mut engine = engines.lease();
    let mut explanation = None;
    let feedback = match action {
        // Nothing vouches for a position that came by link alone.
        Action::Look
            if subject.is_unlisted() && puzzle.is_none() && moves.is_empty() && !state.is_estimated =>
        {
            in_steps(context, |limit| attempt.check_start(engine.solver(), limit)).await?;
            None
        }
        Action::Look => None,
        Action::Restart => {
            attempt.restart();
            None
        }
        Action::Why(name) => {
            let wrong = name.as_deref().map(str::parse).transpose()?;
            explanation = Some(
                in_steps(context, |limit| subject.explain(&mut attempt, wrong, &mut engine, limit)).await?,
            );
            None
        }
        Action::Play(name) => {
            let action = name.parse()?;
            Some(in_steps(context, |limit| attempt.answer(Some(action), &mut engine, limit)).await?)
        }
        Action::Hint => Some(in_steps(context, |limit| attempt.answer(None, &mut engine, limit)).await?),
        Action::Prepare => return prepare(context, &mut engine, &attempt).await,
    };
    let is_new = progress.standing(&link) == Standing::New;
    let has_changed = subject.step.is_none() && progress.note(&link, &attempt, state.is_missed, now);
    if is_new && is_detour {
        progress.mark_detour(&link);
    }
    let view = View::new(&subject, &attempt, feedback, explanation, progress.standing(&link), palette);
    context.send(View { progress: has_changed.then_some(progress), ..view });
    Ok(())
}

async fn prepare(context: &Context, engine: &mut Engine, attempt: &Attempt) -> Result<()> {
    let position = attempt.position();
    let settle = |limit: Limit<'_>| match attempt.task() {
        Task::Choose => Ok(Some(())),
        Task::Lead | Task::Defend => Ok(search(engine, position, DEEP_VISITS)?.map(drop)),
        _ => Ok(engine.solver().solve(position, Goal::AllMoves, limit)?.open_moves.is_empty().then_some(())),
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
    bail!("Parlor could not judge this in {} seconds", LONGEST_PROOF.as_secs())
}

/// They stay for as long as the words that name them. The first right move meets the threats.
fn teacher_marks(step: &Step, attempt: &Attempt) -> BTreeMap<&'static str, Vec<String>> {
    let lasting = [("ringed", &step.ringed), ("template", &step.template), ("dead", &step.dead)];
    let pressing = [("threats", &step.threats), ("region", &step.region)];
    let pressing = pressing.into_iter().filter(|_| attempt.moves().is_empty());
    lasting.into_iter().chain(pressing).map(|(kind, cells)| (kind, names(cells))).collect()
}

impl View {
    fn new(
        subject: &Subject,
        attempt: &Attempt,
        feedback: Option<Feedback>,
        explanation: Option<Explanation>,
        standing: Standing,
        palette: Palette,
    ) -> Self {
        let Picture { mut position, mut last, line, chain } = attempt.picture(feedback.as_ref());
        let chain_owner = chain.iter().find_map(|&cell| position.board.get(cell)).unwrap_or(attempt.side());
        let mut marks = subject.step.map(|step| teacher_marks(step, attempt)).unwrap_or_default();
        let mut task = subject.words(attempt, standing, palette);
        let may_explain = explanation.is_none()
            && subject.may_explain(attempt, line.first().and_then(|wrong| wrong.cell()));
        let mut words =
            feedback.as_ref().map(|feedback| attempt.words(feedback, palette)).unwrap_or_default();
        let mut tone = if attempt.is_done() { Tone::Done } else { Tone::Open };
        match feedback {
            Some(Feedback::Reply(_)) => tone = Tone::Right,
            Some(Feedback::Refuted(action, _)) => {
                let step = subject.step.filter(|_| attempt.moves().is_empty());
                task = step.and_then(|step| step.advice(action)).map_or(task, |advice| palette.fill(advice));
                marks.insert("wrong", names(action.cell()));
                tone = Tone::Wrong;
            }
            Some(Feedback::Declined(cell)) => {
                let advice = subject.step.and_then(|step| step.advice(Move::Place(cell)));
                task = advice.map_or(task, |advice| palette.fill(advice));
                marks.insert("wrong", names([cell]));
                tone = Tone::Wrong;
            }
            Some(Feedback::Alive(cell)) => {
                marks.insert("wrong", names([cell]));
                tone = Tone::Wrong;
            }
            Some(Feedback::Region(cells)) => marks.extend([("region", names(cells))]),
            Some(Feedback::Answer(action)) => marks.extend([("answer", names(action.cell()))]),
            Some(Feedback::Done) | None => {}
        }
        if line.first().or(attempt.moves().first()) == Some(&Move::SwapPieces) {
            let opening = subject.exercise.position.board.stones(attempt.side().opponent());
            marks.insert("mirrored", names(opening.flat_map(|cell| [cell, cell.transposed()])));
        }
        if attempt.is_done() && subject.exercise.task == Task::Dead {
            (position, last) = (subject.exercise.position.clone(), None);
            marks.insert("dead", names(&subject.exercise.answers));
        } else {
            marks.insert("chain", names(chain));
        }
        if let Some(explained) = &explanation {
            (position, last, words, task) = (explained.shown(), None, explained.heading(), String::new());
            marks = [("wrong", names([explained.played])), ("answer", names([explained.better]))].into();
        }

        let (board, size) = (&position.board, position.board.size());
        let stone = |color: Color, cell: Cell| {
            let number = line.iter().position(|action| action.cell() == Some(cell)).map(|index| index + 1);
            (cell.to_string(), Stone { color: color.to_string(), number })
        };
        let stones = |color| board.stones(color).map(move |cell| stone(color, cell));
        let may_play = line.is_empty() && explanation.is_none() && !attempt.is_done();
        Self {
            attempt: State {
                moves: names(attempt.moves()),
                has_region: attempt.has_region,
                hinted: attempt.hinted.map(|cell| cell.to_string()),
                is_missed: attempt.is_missed,
                is_helped: attempt.is_helped,
                is_estimated: attempt.task() == Task::Lead,
            },
            progress: None,
            title: subject.title.clone(),
            step: subject.place,
            following: subject.following.clone(),
            start: subject.link.trim_end_matches(DEFENCE_SUFFIX).to_owned(),
            chain_owner: chain_owner.to_string(),
            letters: names((0..size.columns()).map(|column| Cell::new(column, 0).column_letters())),
            rows: size.rows(),
            stones: Color::BOTH.into_iter().flat_map(stones).collect(),
            last: last.map(|cell| cell.to_string()),
            line: names(&line),
            side: attempt.side().to_string(),
            may_play,
            may_swap: may_play && subject.exercise.task == Task::Swap,
            may_explain,
            reasons: explanation.map(|explained| explained.reasons).unwrap_or_default(),
            task,
            words,
            tone,
            marks,
        }
    }
}
