//! `parlor hex winner`: who won each game.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use parlor_hex::{Color, Outcome, Record, Victory};
use serde_json::json;

use super::source::{Origin, Remarks, Source};
use crate::{failure::notify, text::printable};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor hex winner \"b1 a1 a2\" --size 2
  parlor hex winner archive.hsgf
  parlor hex winner *.sgf --json")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let origins = arguments.source.origins();
    let mut report = Report {
        arguments,
        out: BufWriter::new(io::stdout().lock()),
        remarks: Remarks::default(),
        names_files: origins.len() > 1,
        judged: 0,
        failed: 0,
    };
    if let Some(number) = arguments.source.number() {
        let record = arguments.source.load()?.record;
        report.verdict(&origins[0], number, false, &record, record.outcome()?)?;
    } else {
        for origin in &origins {
            match origin.text() {
                Ok(text) => report.games(origin, &text)?,
                Err(error) => report.fail(error, report.names_files)?,
            }
        }
    }
    report.out.flush()?;
    let Report { judged, failed, .. } = report;
    ensure!(failed == 0, "{failed} of {} games could not be judged", judged + failed);
    Ok(())
}

struct Report<'a> {
    arguments: &'a Arguments,
    out: BufWriter<io::StdoutLock<'static>>,
    remarks: Remarks,
    names_files: bool,
    judged: usize,
    failed: usize,
}

impl Report<'_> {
    fn games(&mut self, origin: &Origin, text: &str) -> Result<()> {
        let source = &self.arguments.source;
        let mut games = source.read(text).zip(1..).peekable();
        while let Some((reading, number)) = games.next() {
            let is_archive = number > 1 || games.peek().is_some();
            let judged = reading.map_err(|error| origin.explain(&error)).and_then(|found| {
                self.remarks.about(&found, source);
                Ok((found.record.outcome()?, found.record))
            });
            match judged {
                Ok((outcome, record)) => self.verdict(origin, number, is_archive, &record, outcome)?,
                Err(error) if is_archive => {
                    self.fail(origin.blame(error.context(format!("game {number}"))), true)?
                }
                Err(error) => self.fail(origin.blame(error), self.names_files)?,
            }
        }
        Ok(())
    }

    /// One broken game among many is reported in its place, and stops nothing.
    fn fail(&mut self, error: anyhow::Error, is_one_of_many: bool) -> Result<()> {
        if !is_one_of_many {
            return Err(error);
        }
        self.out.flush()?;
        notify(format_args!("error: {error:#}"));
        self.failed += 1;
        Ok(())
    }

    fn verdict(
        &mut self,
        origin: &Origin,
        number: usize,
        is_archive: bool,
        record: &Record,
        outcome: Option<Outcome>,
    ) -> io::Result<()> {
        self.judged += 1;
        if self.arguments.json {
            let verdict = json!({
                "file": matches!(origin, Origin::File(_)).then(|| origin.to_string()),
                "game": number,
                "winner": outcome.map(|outcome| outcome.winner.to_string()),
                "by": outcome.map(|outcome| outcome.by.to_string()),
                "connected": outcome.is_some_and(|outcome| outcome.by == Victory::Connection),
                "black_player": record.player(Color::Black),
                "white_player": record.player(Color::White),
                "moves": record.length(),
            });
            return writeln!(self.out, "{verdict}");
        }
        let mut line = String::new();
        if self.names_files {
            line += &format!("{origin}: ");
        }
        if is_archive {
            line += &format!("game {number}: ");
        }
        line += &outcome.map_or("no winner".into(), |outcome| outcome.to_string());
        if let [Some(black), Some(white)] = Color::BOTH.map(|color| record.player(color)) {
            line += &match outcome.filter(|_| !record.has_side_swap()).map(|outcome| outcome.winner) {
                Some(Color::Black) => format!(" ({black} beat {white})"),
                Some(Color::White) => format!(" ({white} beat {black})"),
                None => format!(" ({black} against {white})"),
            };
        }
        writeln!(self.out, "{}", printable(&line))
    }
}
