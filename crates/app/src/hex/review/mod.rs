//! A review as every front end runs it and writes it.

pub mod json;

use std::time::Duration;

use anyhow::Result;
use parlor_hex::Game;
use parlor_hex_engine::{Engine, Review};
use serde::Serialize;
use serde_json::Value;

use super::{place::Place, think::STEP};
use crate::job::Context;

const TIME_A_MOVE: Duration = Duration::from_millis(500);
/// By default a short game gets this much, since its few positions are the hardest to prove.
const LEAST_TIME: Duration = Duration::from_secs(8);
/// Up to 7x7 even the opening is within the solver's reach, and the review ends once it is proved.
const SOLVABLE_CELLS: usize = 49;
const LEAST_SOLVABLE_TIME: Duration = Duration::from_secs(30);
const LONGEST_ON_A_PAGE: Duration = Duration::from_secs(120);

/// The time that a whole review gets unless the user names one.
pub fn usual_time(game: &Game) -> Duration {
    let least = if game.board().size().area() <= SOLVABLE_CELLS { LEAST_SOLVABLE_TIME } else { LEAST_TIME };
    for_each_move(game, TIME_A_MOVE).max(least)
}

/// The time of a review that gives each move `time` on average.
pub fn for_each_move(game: &Game, time: Duration) -> Duration {
    time.mul_f64(game.moves().len().min(Review::MAX_MOVES) as f64)
}

#[derive(Serialize)]
struct Progress {
    review: Value,
    /// From 0 to 1.
    done: f64,
    /// The record with the review's comments, in the last answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    sgf: Option<String>,
}

pub(super) async fn answer(context: &Context, engine: &mut Engine, mut place: Place) -> Result<()> {
    let clock = context.clock(usual_time(&place.last().game()?).min(LONGEST_ON_A_PAGE));
    let mut due = Duration::ZERO;
    let follow = |so_far: &Review| {
        if context.host.now() >= due {
            context.send(Progress { review: json::review(so_far), done: clock().min(1.0), sgf: None });
            due = context.host.now() + 2 * STEP;
        }
    };
    let finished = Review::new(place.last(), engine, &clock, follow)?;
    finished.annotate(&mut place.record);
    context.send(Progress { review: json::review(&finished), done: 1.0, sgf: Some(place.record.to_sgf()) });
    Ok(())
}
