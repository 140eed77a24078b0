//! `parlor hex match`: games between two programs that speak HTP.

mod archive;
mod clock;
mod contestant;
mod jobs;
mod openings;
mod pairs;
mod process;
mod process_group;
mod referee;
mod standing;
mod statistics;
mod usage;

use std::{
    io::{self, Write},
    iter,
    ops::ControlFlow,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use anyhow::{Context, Result};
use archive::Archive;
use clock::Clock;
use contestant::Contestant;
use parlor_hex::{Color, Game, Size};
use standing::Standing;
use statistics::Sprt;

use super::thinking;
use crate::{interrupt, progress};

const USUAL_GAMES: u32 = 20;
const MAX_GAMES: u32 = 100_000;
const MAX_JOBS: u16 = 64;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor hex match \"parlor hex htp --level 5\" \"parlor hex htp --level 4\" --size 9
  parlor hex match \"./new\" \"./old\" --sprt 0,20 --clock 10+0.1 --jobs 4
  parlor hex match \"parlor hex htp --time 1\" \"mohex --quiet\" --games 60 --save games.sgf")]
pub struct Arguments {
    /// The command that starts engine A, in quotes
    engine_a: String,
    /// The command that starts engine B
    engine_b: String,
    /// The board: 13, or columns and rows like 6x5
    #[arg(long, default_value = "11")]
    size: Size,
    /// How many games; each opening is played twice, with the colours exchanged [default: 20, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES.into()))]
    games: Option<u32>,
    /// Stop once the games show whether A leads by ELO1 (accepted) or only by ELO0 (rejected)
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Games at a time, each with its own two engines
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS.into()))]
    jobs: u16,
    /// Each side's seconds for a game, and those added after each move; an engine that runs out loses
    #[arg(long, value_name = "SECONDS+INCREMENT")]
    clock: Option<Clock>,
    /// Play with the swap rule, from the empty board unless there are --openings
    #[arg(long)]
    swap: bool,
    /// Start the engines anew for each game, in case one remembers past `clear_board`
    #[arg(long)]
    restart: bool,
    /// A file of openings, as SGF or one move list a line [default: random stones that leave an even game]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Chooses the default openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Seconds after which an engine that has not answered counts as hung
    #[arg(long, value_name = "S", default_value = "120", value_parser = thinking::seconds)]
    timeout: Duration,
    /// Keep the games in this file: as SGF if its name ends in .sgf, or else as move lists
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// What holds for every game of a match.
struct Rules {
    clock: Option<Clock>,
    swap: bool,
    restart: bool,
    timeout: Duration,
    is_over: AtomicBool,
}

impl Rules {
    /// Breaks off the games under way.
    fn stop(&self) {
        self.is_over.store(true, Ordering::Relaxed);
    }

    fn is_stopped(&self) -> bool {
        self.is_over.load(Ordering::Relaxed) || interrupt::requested()
    }
}

impl Arguments {
    /// One for each pair, without end.
    fn openings(&self) -> Result<Box<dyn Iterator<Item = Game> + Send>> {
        Ok(match &self.openings {
            Some(path) => Box::new(openings::read(path, self.size)?.into_iter().cycle()),
            None if self.swap => Box::new(iter::repeat(Game::new(self.size, Color::Black))),
            None => Box::new(openings::Balanced::new(self.size, self.seed)?),
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { clock, swap, restart, timeout, sprt, .. } = *arguments;
    let rules = &Rules { clock, swap, restart, timeout, is_over: AtomicBool::new(false) };
    let games = arguments.games.unwrap_or(if sprt.is_some() { MAX_GAMES } else { USUAL_GAMES });
    let mut archive = arguments.save.as_deref().map(Archive::new).transpose()?;
    let mut openings =
        arguments.openings()?.flat_map(|game| [game.clone(), game]).take(games as usize).peekable();
    let first = openings.peek().context("there is no opening")?;

    let is_open_ended = sprt.is_some() && arguments.games.is_none();
    let bar = if is_open_ended { progress::spinner() } else { progress::bar(games.into()) };
    bar.set_message("starting the engines");
    let mut contestants = vec![[
        Contestant::enter('A', &arguments.engine_a, first, rules)?,
        Contestant::enter('B', &arguments.engine_b, first, rules)?,
    ]];
    let entries = contestants[0].each_ref().map(|contestant| contestant.entry.clone());
    contestants.resize_with(games.min(arguments.jobs.into()) as usize, || {
        entries.clone().map(|entry| Contestant::new(entry, rules))
    });
    // Saving nothing now finds a bad path before the games are played.
    archive.iter().try_for_each(Archive::write)?;

    let (mut standing, mut saving, mut printing) = (Standing::new(entries.clone(), sprt), Ok(()), Ok(()));
    // The bar's prefix is not drawn, and holds the score for the jobs to read.
    bar.set_prefix(standing.summary());
    let show = |number: usize, moves| {
        bar.set_message(format!("{}; game {}, move {moves}", bar.prefix(), number + 1))
    };
    jobs::play(contestants, rules, openings, show, |played| {
        saving = archive.iter_mut().try_for_each(|archive| archive.add(&played, &entries));
        if !arguments.json {
            printing = bar.suspend(|| writeln!(io::stdout(), "{:>4}. {played}", played.number + 1));
        }
        standing.add(&played);
        bar.set_prefix(standing.summary());
        bar.inc(1);
        let is_over = standing.is_final() || saving.is_err() || printing.is_err();
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    drop(bar);
    let saving = saving.and_then(|()| archive.iter().try_for_each(Archive::write));
    printing?;
    if arguments.json {
        writeln!(io::stdout(), "{}", standing.as_json())?;
    } else {
        standing.write_text(&mut io::stdout().lock())?;
    }
    saving.context("the match was stopped")
}
