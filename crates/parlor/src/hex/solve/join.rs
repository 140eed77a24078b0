//! `solve --split` and `solve --join`: what the results in a folder prove, and which units come next.

use std::{
    fs::{self, File},
    io::{self, BufReader},
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, bail};
use parlor_hex::{Color, Position};
use parlor_hex_engine::{Goal, Limit, Part, Plan, Split, Unit};
use parlor_hex_proof::Joiner;

use super::{
    Arguments, MAX_UNITS,
    folder::{self, CHECKPOINT, Folder, JOB, PROOF, UNITS},
    receipt,
    report::Report,
    search::Search,
    unit,
};
use crate::{
    failure::notify,
    file::{self, Destination},
    hex::{proof_file, thinking},
    interrupt, ordered, progress,
};

/// The positions of the first search, for each unit that is asked for. The units go on from it.
const FIRST_SEARCH: u64 = 500;

pub fn run(arguments: &Arguments, path: &Path, position: &Position) -> Result<()> {
    let (folder, start) = (Folder::new(path, position), Instant::now());
    let destination =
        arguments.proof.as_deref().map(|path| Destination::new(path, "--proof", false)).transpose()?;
    let mut split = Split::new(arguments.resources.solver_settings()?, position)?;
    if let Some(wanted) = arguments.split {
        begin(arguments, &folder, position, wanted)?;
    }
    let files = folder.files()?;
    let wanted = wanted_units(&folder, &files)?;
    let results = read_results(&mut split, &files, arguments)?;
    read_progress(&mut split, &folder, &files);

    let (spinner, clock) =
        (progress::spinner().with_message("joining"), thinking::clock(None, interrupt::requested));
    let plan = split.plan(wanted as usize, Limit::clock(&clock)).context("the results cannot be joined")?;
    let Plan { solution, units, parts, .. } =
        plan.context("it was stopped, and the units are as they were")?;
    drop(spinner);
    write_jobs(&folder, &files, &units)?;

    let winner = solution.winner;
    let report =
        Report { position, solution, all_moves: false, open_units: Some(units.len()), time: start.elapsed() };
    report.print(arguments)?;
    match (winner, destination) {
        (Some(winner), Some(destination)) => {
            write_certificate(&destination, position, winner, &parts, &results)
        }
        (Some(_), None) => Ok(()),
        (None, _) => {
            let path = path.display();
            notify(format_args!(
                "Prove each {path}/*.{JOB} with `parlor hex solve`, and then use --join {path}."
            ));
            Ok(())
        }
    }
}

/// Prepares the folder. One that is in use only gets the new number of units.
fn begin(arguments: &Arguments, folder: &Folder<'_>, position: &Position, wanted: u32) -> Result<()> {
    fs::create_dir_all(folder.path)
        .with_context(|| format!("cannot make the folder {}", folder.path.display()))?;
    file::replace(&folder.file(&[], UNITS), format!("{wanted}\n"))?;
    let checkpoint = folder.file(&[], CHECKPOINT);
    if !checkpoint.exists() {
        let mut search = Search::new(arguments.resources.alone().solver()?, position, arguments.time);
        search.solve(Goal::Winner, unit::POSITIONS.min(FIRST_SEARCH * u64::from(wanted)))?;
        file::replace(&checkpoint, search.checkpoint()?)?;
    }
    Ok(())
}

/// The number that `--split` was given. If its file is lost or damaged, as many as have been begun.
fn wanted_units(folder: &Folder<'_>, files: &[PathBuf]) -> Result<u32> {
    let own: Vec<_> = files.iter().filter(|file| folder.line(file).is_some()).collect();
    if own.is_empty() {
        bail!(
            "{} holds no units of this position; make them with --split N --into FOLDER",
            folder.path.display()
        );
    }
    let saved = fs::read_to_string(folder.file(&[], UNITS)).ok().and_then(|text| text.trim().parse().ok());
    let jobs = own.iter().filter(|file| folder::is_a(file, JOB)).count();
    Ok(saved.unwrap_or(jobs as u32).clamp(1, MAX_UNITS))
}

/// Checks every new certificate, and returns those that `split` has taken, in its order.
fn read_results(split: &mut Split, files: &[PathBuf], arguments: &Arguments) -> Result<Vec<PathBuf>> {
    let proofs: Vec<_> = files.iter().filter(|file| folder::is_a(file, PROOF)).collect();
    let (bar, mut taken) =
        (progress::bar(proofs.len() as u64).with_message("checking the results"), Vec::new());
    ordered::map(
        thinking::all_cores(arguments.resources.threads),
        |give| proofs.iter().try_for_each(give),
        |&path| (path, receipt::checked(path)),
        |(path, result)| {
            bar.inc(1);
            match result.map(|result| result.map(|result| split.add_result(result))) {
                Ok(Some(Some(_))) => taken.push(path.clone()),
                Ok(None) => {}
                Ok(Some(None)) => {
                    bar.suspend(|| notify(format_args!("note: {} is of another problem", path.display())))
                }
                Err(error) => bar.suspend(|| notify(format_args!("note: {error:#}"))),
            }
            Ok(())
        },
    )?;
    Ok(taken)
}

/// The files' names say which positions have been divided, and a checkpoint that its unit was too hard.
fn read_progress(split: &mut Split, folder: &Folder<'_>, files: &[PathBuf]) {
    for (path, line) in files.iter().filter_map(|path| Some((path, folder.line(path)?))) {
        split.divide(&line[..line.len().saturating_sub(1)]);
        if folder::is_a(path, CHECKPOINT) {
            let read = File::open(path).map(|file| split.add_hints(BufReader::new(file)));
            match read.map_err(anyhow::Error::from).and_then(|read| Ok(read?)) {
                Ok(()) => split.divide(&line),
                Err(error) => notify(format_args!("note: {} is left aside: {error}", path.display())),
            }
        }
    }
}

/// Leaves just these units of this problem in the folder.
fn write_jobs(folder: &Folder<'_>, files: &[PathBuf], units: &[Unit]) -> Result<()> {
    let jobs: Vec<_> = units.iter().map(|unit| folder.file(&unit.line, JOB)).collect();
    for (job, unit) in jobs.iter().zip(units) {
        file::replace(job, folder::job_text(&unit.position))?;
    }
    let is_stale =
        |file: &&PathBuf| folder::is_a(file, JOB) && folder.line(file).is_some() && !jobs.contains(file);
    for job in files.iter().filter(is_stale) {
        fs::remove_file(job).with_context(|| format!("cannot remove {}", job.display()))?;
    }
    Ok(())
}

fn write_certificate(
    destination: &Destination<'_>,
    position: &Position,
    winner: Color,
    parts: &[Part],
    results: &[PathBuf],
) -> Result<()> {
    let write = |out: &mut dyn io::Write| {
        let mut joiner = Joiner::new(out, position, winner)?;
        for part in parts {
            match part {
                _ if interrupt::requested() => return Err(io::Error::other("the work was stopped")),
                Part::Result(number) => joiner.add_certificate(&mut file::open_text(&results[*number])?)?,
                Part::Steps(steps) => joiner.add_steps(steps)?,
            }
        }
        joiner.finish()
    };
    proof_file::write_checked(destination, write)
}
