//! `parlor dice odds`: one pool against another.

use std::{
    cmp::Ordering,
    io::{self, BufWriter, Write},
};

use anyhow::Result;
use clap::value_parser;
use parlor_dice::{Duel, Grid, Length, Odds, Pool, Rules, Ties};

use super::{
    columns,
    options::{Contest, SET_HELP, load_set},
    work::watched,
};
use crate::failure::wrong_call;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  parlor dice odds green red --grid
  parlor dice odds red green --dice 2 --throws 50
  parlor dice odds 2,2,4,4,9,9 1,1,6,6,8,8
  parlor dice odds d20 d20+2 --first-to 3
  parlor dice odds '3d{1,2,5}' 2d6 --ties reroll --json")]
pub struct Arguments {
    /// A name from the set, faces as in 2,2,4,4,9,9, or dice as in 2d6, d20+2, '3d{1,2,5}' or '3 red'
    #[arg(value_name = "A", allow_hyphen_values = true)]
    first: String,
    /// The dice that A plays against
    #[arg(value_name = "B", allow_hyphen_values = true)]
    second: String,
    #[arg(long, default_value = "classic", help = format!("Where names come from: {SET_HELP}"))]
    set: String,
    /// How many copies of its dice each side throws and adds up
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    dice: u32,
    #[command(flatten)]
    contest: Contest,
    /// Show every face of A against every face of B
    #[arg(long)]
    grid: bool,
    /// Print JSON, with the fractions whole
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Answer<'a> {
    a: &'a str,
    b: &'a str,
    #[serde(flatten)]
    duel: Duel,
    rules: Rules,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Grid>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let set = load_set(&self.set)?;
        let [first, second] =
            [&self.first, &self.second].map(|text| Pool::parse(text, &set).map_err(wrong_call));
        let pools = [&first?, &second?];
        let rules = self.contest.rules(self.dice);
        let grid = || Grid::new([&pools[0].times(self.dice)?, &pools[1].times(self.dice)?]);
        let grid = self.grid.then(grid).transpose().map_err(wrong_call)?;
        let duel = watched("counting the throws", |watch| Duel::new(pools, rules, watch))?;
        let answer = Answer { a: pools[0].name(), b: pools[1].name(), duel, rules, grid };

        let out = &mut BufWriter::new(io::stdout().lock());
        match self.json {
            true => writeln!(out, "{}", serde_json::to_string_pretty(&answer)?)?,
            false => answer.write(out)?,
        }
        Ok(out.flush()?)
    }
}

impl Answer<'_> {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let each = if self.rules.dice > 1 { self.rules.to_string() } else { self.rules.contest() };
        writeln!(out, "{} against {}: {each}", self.a, self.b)?;
        write_odds(out, &self.duel.odds)?;
        let is_plain = self.rules.length == Length::Throws(1)
            && (self.rules.ties == Ties::Keep || self.duel.throw.tie.is_zero());
        if !is_plain {
            writeln!(out, "\nEach throw:")?;
            write_odds(out, &self.duel.throw)?;
        }
        self.grid.iter().try_for_each(|grid| self.write_grid(out, grid))
    }

    fn write_grid(&self, out: &mut impl Write, grid: &Grid) -> io::Result<()> {
        writeln!(out, "\n{} in the rows, {} in the columns:", self.a, self.b)?;
        let width =
            grid.rows.iter().chain(&grid.columns).map(|face| face.to_string().len()).max().unwrap_or(1);
        let cell = |text: &dyn std::fmt::Display| format!("{text:>width$}");
        let header = [cell(&"")].into_iter().chain(grid.columns.iter().map(|face| cell(face))).collect();
        let mark = |outcome: &Ordering| match outcome {
            Ordering::Greater => cell(&'W'),
            Ordering::Equal => cell(&'='),
            Ordering::Less => cell(&'.'),
        };
        let rows = grid.rows.iter().zip(grid.outcomes());
        let rows =
            rows.map(|(face, outcomes)| [cell(face)].into_iter().chain(outcomes.iter().map(mark)).collect());
        columns::write_folded(out, &[header].into_iter().chain(rows).collect::<Vec<_>>())?;
        let [wins, ties, losses] =
            [Ordering::Greater, Ordering::Equal, Ordering::Less].map(|kind| grid.count(kind));
        let pairs = wins + ties + losses;
        writeln!(out, "Of {pairs} pairs, {} wins {wins} (W), ties {ties} (=) and loses {losses} (.).", self.a)
    }
}

fn write_odds(out: &mut impl Write, odds: &Odds) -> io::Result<()> {
    for (outcome, chance) in [("win", &odds.win), ("tie", &odds.tie), ("lose", &odds.lose)] {
        writeln!(out, "  {outcome:<4} {:>8}  {}", chance.percent(), chance.short())?;
    }
    Ok(())
}
