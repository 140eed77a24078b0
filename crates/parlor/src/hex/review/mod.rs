//! `parlor hex review`: where a game was won and lost.

mod chart;
pub mod json;
mod table;

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use parlor_hex_engine::{Engine, Review, Solver};

use super::{
    source::Source,
    thinking::{Resources, clock, seconds},
};
use crate::{failure::notify, file, interrupt, progress, screen::has_color};

const TIME_A_MOVE: Duration = Duration::from_millis(500);
/// By default a short game gets this much, since its few positions are the hardest to prove.
const LEAST_TIME: Duration = Duration::from_secs(8);
const BAR_STEPS: u64 = 1000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor hex review game.sgf
  parlor hex review \"a1 b2 c2\" --size 4 --json
  parlor hex review game.hsgf --time 2 --sgf --output reviewed.sgf")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Seconds a move, on average [default: 0.5, and 8 in all for a short game]
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    resources: Resources,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
    /// Print the game as SGF, with comments and the better lines
    #[arg(long, conflicts_with = "json")]
    sgf: bool,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The time that a whole review gets unless the user names one.
pub fn usual_time(moves: usize) -> Duration {
    TIME_A_MOVE.mul_f64(moves as f64).max(LEAST_TIME)
}

/// An engine and a solver that share the memory allowed.
pub fn engine_and_solver(resources: &Resources) -> (Engine, Solver) {
    let half = Resources { memory: resources.memory.div_ceil(2), ..resources.clone() };
    (half.engine(None), Solver::new(half.settings()))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let loaded = arguments.source.load()?;
    let (mut record, moves) = (loaded.record, loaded.game.moves().len().min(Review::MAX_MOVES));
    let time = arguments.time.map_or_else(|| usual_time(moves), |time| time.mul_f64(moves as f64));
    let (mut engine, mut solver) = engine_and_solver(&arguments.resources);
    let (spent, bar) = (clock(Some(time), interrupt::requested), progress::bar(BAR_STEPS));
    let follow = |review: &Review| {
        let proved = review.moves.iter().filter(|reviewed| reviewed.proved).count();
        bar.set_position((spent() * BAR_STEPS as f64) as u64);
        bar.set_message(format!("reviewing: {proved} of {} moves proved", review.moves.len()));
    };
    let last = record.main_line().last().unwrap_or(record.root());
    let review = Review::new(last, &mut engine, &mut solver, &spent, follow)?;
    drop(bar);

    let text = if arguments.json {
        format!("{}\n", json::review(&review))
    } else if arguments.sgf {
        review.annotate(&mut record);
        record.to_sgf()
    } else {
        table::report(&review, &record, arguments.output.is_none() && has_color())
    };
    if review.moves.is_empty() && (arguments.json || arguments.sgf) {
        notify("note: the game has no moves");
    }
    file::replace(arguments.output.as_deref().unwrap_or("-".as_ref()), text)?;
    ensure!(!interrupt::requested(), "the review was stopped early, so its estimates are rough");
    Ok(())
}
