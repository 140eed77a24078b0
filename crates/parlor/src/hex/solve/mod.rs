//! `parlor hex solve`: a proof of who wins.

mod folder;
mod join;
mod receipt;
mod report;
mod search;
mod unit;

use std::{
    path::{self, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use parlor_hex::Position;
use parlor_hex_engine::{CertificateError, Goal};
use report::Report;
use search::Search;

use super::{
    proof_file,
    source::{Origin, PositionSource},
    thinking::{self, Resources},
};
use crate::{failure::wrong_call, file::Destination};

const MAX_UNITS: u32 = 10_000;

#[derive(clap::Args)]
#[command(mut_arg("memory", |memory| {
    memory.help("Megabytes for the search and the certificate [default: 256, or 1024 with --proof and for a unit]")
}))]
#[command(after_help = "Examples:
  parlor hex solve \"d4 c5\" --size 7
  parlor hex solve --size 6 --all-moves
  parlor hex solve game.sgf --move 30 --time 60
  parlor hex solve d4 --size 8 --checkpoint d4.checkpoint --proof d4.proof

A proof in pieces. Repeat the last two until no unit is open:
  parlor hex solve d5 --size 9 --split 8 --into work
  parallel parlor hex solve ::: work/*.job
  parlor hex solve d5 --size 9 --join work --proof d5.proof")]
#[command(group = clap::ArgGroup::new("folder").args(["into", "join"]).conflicts_with_all(["all_moves", "checkpoint"]))]
pub struct Arguments {
    #[command(flatten)]
    position: PositionSource,
    /// Find every winning move
    #[arg(long)]
    all_moves: bool,
    /// Seconds after which to give up [default: no limit]
    #[arg(long, value_name = "S", value_parser = thinking::seconds)]
    time: Option<Duration>,
    /// Write a certificate, which `parlor hex check` confirms
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Save the search here as it goes, and go on from here if the file exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Go on from a checkpoint that does not fit in --memory, and lose the positions that took least work
    #[arg(long, requires = "checkpoint")]
    shrink: bool,
    /// Write up to this many units of work, *.job, for other `solve` processes to prove
    #[arg(long, value_name = "N", requires = "folder", value_parser = clap::value_parser!(u32).range(1..=MAX_UNITS.into()))]
    split: Option<u32>,
    /// The folder for the units
    #[arg(long, value_name = "FOLDER", requires = "split")]
    into: Option<PathBuf>,
    /// Check the results in this folder, say what they settle, and write the next units
    #[arg(long, value_name = "FOLDER")]
    join: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let game = arguments.position.load()?.game;
    if let Some(folder) = arguments.into.as_ref().or(arguments.join.as_ref()) {
        return join::run(arguments, folder, game.position());
    }
    let is_plain = !arguments.all_moves && arguments.proof.is_none() && arguments.checkpoint.is_none();
    match &arguments.position.source.origins()[..] {
        [Origin::File(job)] if is_plain && folder::is_a(job, folder::JOB) => {
            unit::run(arguments, job, game.position())
        }
        _ => solve_whole(arguments, game.position()),
    }
}

fn solve_whole(arguments: &Arguments, position: &Position) -> Result<()> {
    let (proof, checkpoint) = (arguments.proof.as_deref(), arguments.checkpoint.as_deref());
    if proof.zip(checkpoint).is_some_and(|(a, b)| path::absolute(a).ok() == path::absolute(b).ok()) {
        return Err(wrong_call("--proof and --checkpoint need two different files"));
    }
    let destination = proof.map(|path| Destination::new(path, "--proof", false)).transpose()?;
    let (resources, start) = (&arguments.resources, Instant::now());
    let solver = if proof.is_some() { resources.for_proof().solver()? } else { resources.solver()? };
    let mut search = Search::new(solver, position, arguments.time);
    if let Some(path) = checkpoint {
        search.keep_in(path, arguments.shrink)?;
    }
    let solution = search.solve(if arguments.all_moves { Goal::AllMoves } else { Goal::Line }, u64::MAX)?;
    let report = Report {
        position,
        solution,
        all_moves: arguments.all_moves,
        open_units: None,
        time: start.elapsed(),
    };
    report.print(arguments)?;

    let Some(destination) = destination else { return Ok(()) };
    let certificate = match report.solution.winner.map(|_| search.certificate()).transpose() {
        Err(CertificateError::OutOfMemory) => {
            bail!("no certificate was written, since it needs a larger --memory")
        }
        made => made?.flatten().context("no certificate was written, since the work was stopped")?,
    };
    // The check needs the solver's memory.
    drop(search);
    proof_file::write_checked(&destination, move |out| write!(out, "{certificate}"))
}
