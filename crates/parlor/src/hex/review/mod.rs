//! `parlor hex review`: where a game was won and lost.

mod chart;
mod many;
mod table;

use std::time::Duration;

use anyhow::{Result, ensure};
use parlor_app::hex::review::{for_each_move, json, usual_time};
use parlor_hex::Record;
use parlor_hex_engine::{Review, Reviewer};

use super::{
    source::{Loaded, Source},
    thinking::{Resources, clock, seconds},
};
use crate::{failure::notify, file, interrupt, progress, screen::has_color};

const BAR_STEPS: u64 = 1000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor hex review game.sgf
  parlor hex review \"a1 b2 c2\" --size 4 --json
  parlor hex review game.hsgf --time 2 --sgf --output reviewed.sgf
  parlor hex review games/ --player Ann")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Report on this player's games, in several files, a folder or an archive: a name, or black or white
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Review even those of many games that an earlier run has done
    #[arg(long)]
    fresh: bool,
    /// Seconds a move, on average [default: 0.5, or 0.1 in many games, and more in a short game]
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<Duration>,
    /// The game had the swap rule, even though nobody swapped
    #[arg(long)]
    swap_rule: bool,
    #[command(flatten)]
    resources: Resources,
    /// Print the review as JSON
    #[arg(long)]
    json: bool,
    /// Print the game as SGF, with comments and the better lines; the default if --output ends in .sgf
    #[arg(long, conflicts_with = "json")]
    sgf: bool,
    #[command(flatten)]
    output: file::Output,
}

/// What the review is written as, if not as a table.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
    Sgf,
}

impl Arguments {
    fn format(&self) -> Option<Format> {
        self.json.then_some(Format::Json).or(self.sgf.then_some(Format::Sgf)).or(self.output.format())
    }

    fn reviewer(&self, record: &Record) -> Result<Reviewer> {
        let mut reviewer = Reviewer::new(record.main_line().last().unwrap_or(record.root()))?;
        if self.swap_rule {
            reviewer.assume_swap_rule();
        }
        Ok(reviewer)
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let source = &arguments.source;
    let text = match &source.origins()[..] {
        [origin] if !origin.is_folder() && arguments.player.is_none() => origin.text()?,
        _ => return many::run(arguments, None),
    };
    if source.is_archive(&text) && source.number().is_none() {
        return many::run(arguments, Some(text));
    }
    let Loaded { mut record, game, is_whole_file, .. } = source.load_from(Some(text))?;
    let format = arguments.format();
    let destination = arguments.output.prepare(is_whole_file && matches!(format, Some(Format::Sgf)))?;
    let time = arguments.time.map_or_else(|| usual_time(&game), |time| for_each_move(&game, time));
    let mut engine = arguments.resources.engine(None);
    let (spent, bar) = (clock(Some(time), interrupt::requested), progress::bar(BAR_STEPS));
    let follow = |review: &Review| {
        let proved = review.moves.iter().filter(|reviewed| reviewed.proved).count();
        bar.set_position((spent() * BAR_STEPS as f64) as u64);
        bar.set_message(format!("reviewing: {proved} of {} moves proved", review.moves.len()));
    };
    let review = arguments.reviewer(&record)?.run(&mut engine, &spent, follow);
    drop(bar);

    let text = match format {
        Some(Format::Json) => format!("{}\n", json::review(&review)),
        Some(Format::Sgf) => {
            review.annotate(&mut record);
            record.to_sgf()
        }
        None => table::report(&review, &record, !arguments.output.is_file() && has_color()),
    };
    if review.moves.is_empty() && format.is_some() {
        notify("note: the game has no moves");
    }
    destination.write(text)?;
    ensure!(!interrupt::requested(), "the review was stopped early, so its estimates are rough");
    Ok(())
}
