//! `parlor hex match`: games between two programs that speak HTP.

mod contestant;
mod openings;
mod process;
mod referee;
mod standing;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use contestant::Contestant;
use parlor_hex::{
    Color, Record, Size,
    format::{self, Target},
};
use referee::{Played, Referee};
use standing::Standing;

use super::{spelling, thinking};
use crate::{failure::wrong_call, file, interrupt, progress};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor hex match \"parlor hex htp --level 5\" \"parlor hex htp --level 4\" --size 9
  parlor hex match \"parlor hex htp --time 1\" \"mohex --quiet\" --games 60 --save games.sgf")]
pub struct Arguments {
    /// The command that starts engine A, in quotes
    engine_a: String,
    /// The command that starts engine B
    engine_b: String,
    /// The board: 13, or columns and rows like 6x5
    #[arg(long, default_value = "11")]
    size: Size,
    /// How many games; each opening is played twice, with the colours exchanged
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// A file of openings, as SGF or one move list a line [default: the most even first moves]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Shuffles the default openings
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

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some(path) =
        arguments.save.as_ref().filter(|path| path.metadata().is_ok_and(|file| file.len() > 0))
    {
        return Err(wrong_call(format_args!("{} exists already; name a new file", path.display())));
    }
    let openings = match &arguments.openings {
        Some(path) => openings::read(path, arguments.size)?,
        None => openings::even(arguments.size, arguments.seed)?,
    };
    // Saving nothing now finds a bad path before the games are played.
    let mut saved = String::new();
    let save = |text: &str| arguments.save.as_deref().map_or(Ok(()), |path| file::replace(path, text));
    let bar = progress::bar(arguments.games.into()).with_message("starting the engines");
    let mut contestants = [
        Contestant::enter('A', &arguments.engine_a, &openings[0], arguments.timeout)?,
        Contestant::enter('B', &arguments.engine_b, &openings[0], arguments.timeout)?,
    ];
    save("")?;

    let (mut referee, mut standing) = (Referee::default(), Standing::default());
    let mut saving = Ok(());
    for number in 0..arguments.games as usize {
        let (opening, color_of_a) = (&openings[number / 2 % openings.len()], Color::BOTH[number % 2]);
        let score = standing.score();
        let show = |moves| bar.set_message(format!("{score}; game {}, move {moves}", number + 1));
        let played = referee.play(&mut contestants, color_of_a, opening, show);
        if interrupt::requested() {
            break;
        }
        if let Some(path) = &arguments.save {
            saved += &as_text(&played, &contestants, path)?;
            saving = save(&saved);
        }
        if !arguments.json {
            bar.suspend(|| writeln!(io::stdout(), "{:>4}. {played}", number + 1))?;
        }
        standing.add(played);
        bar.inc(1);
        if saving.is_err() {
            break;
        }
    }
    drop(bar);
    if arguments.json {
        writeln!(io::stdout(), "{}", standing.as_json(&contestants))?;
    } else {
        standing.write_text(&mut io::stdout().lock(), &contestants)?;
    }
    saving.context("the match was stopped")
}

fn as_text(played: &Played, contestants: &[Contestant; 2], path: &Path) -> Result<String> {
    let mut record = Record::from(&played.game);
    for color in Color::BOTH {
        record.set_player(color, &contestants[played.seat(color)].title());
    }
    if played.fault.is_some() {
        record.set_property("GC", &played.to_string());
        record.set_property("RE", played.winner.map_or("Void", spelling::score));
    }
    let is_sgf = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
    Ok(format::write(&record, if is_sgf { Target::Sgf } else { Target::MoveList })?.text)
}
