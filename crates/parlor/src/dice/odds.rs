//! `parlor dice odds`: one pool against another, or several at once.

use std::{
    cmp::Ordering,
    io::{self, Write},
};

use anyhow::Result;
use clap::value_parser;
use parlor_dice::{Contest, Duel, Grid, Length, Odds, Rules, Standing, Ties};

use super::{
    columns::{self, listed},
    options::{Match, SET_HELP, SetFile, write_json},
    pools::Pools,
    work::Budget,
};
use crate::failure::wrong_call;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  parlor dice odds green red --grid
  parlor dice odds red green --dice 2 --throws 50
  parlor dice odds red green blue
  parlor dice odds 2,2,4,4,9,9 1,1,6,6,8,8
  parlor dice odds d20 d20+2 --first-to 3
  parlor dice odds '3d{1,2,5}' 2d6 --ties reroll --json")]
pub struct Arguments {
    #[command(flatten)]
    pools: Pools<2>,
    #[arg(long, default_value = "classic", help = format!("Where names come from: {SET_HELP}"))]
    set: String,
    #[command(flatten)]
    file: SetFile,
    /// How many copies of its dice each side throws and adds up
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    dice: u32,
    #[command(flatten)]
    length_and_ties: Match,
    /// Show every face of A against every face of B
    #[arg(long)]
    grid: bool,
    /// Print JSON, with the fractions whole
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: Budget,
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
        let pools = self.pools.parse(&self.file.load(&self.set)?)?;
        let (rules, is_json) = (self.length_and_ties.rules(self.dice), self.json);
        let grid = match &pools[..] {
            _ if !self.grid => None,
            [a, b] => {
                let grid = || Grid::new([&a.times(rules.dice)?, &b.times(rules.dice)?]);
                Some(grid().map_err(wrong_call)?)
            }
            _ => return Err(wrong_call("a grid shows two players; leave out --grid, or the others")),
        };
        let text = self.budget.run("counting the throws", move |watch| {
            let mut out = Vec::new();
            if let [a, b] = &pools[..] {
                let answer =
                    Answer { a: a.name(), b: b.name(), duel: Duel::new([a, b], rules, watch)?, rules, grid };
                if is_json { write_json(&mut out, &answer)? } else { answer.write(&mut out)? }
            } else {
                let contest = Contest::new(&pools, rules, watch)?;
                if is_json { write_json(&mut out, &contest)? } else { write_contest(&mut out, &contest)? }
            }
            Ok(out)
        })?;
        Ok(io::stdout().write_all(&text)?)
    }
}

fn write_contest(out: &mut impl Write, contest: &Contest) -> io::Result<()> {
    let players = || contest.players.iter();
    writeln!(out, "{}: {}", listed(players().map(|player| &player.name), "and"), contest.rules_in_words())?;
    let chances = |chance: fn(&Standing) -> &parlor_dice::Chance| {
        players().map(move |player| (&player.name, chance(player)))
    };
    let has_ties = contest.rules.ties == Ties::Keep;
    writeln!(out, "\n{}:", if has_ties { "Highest alone" } else { "Wins" })?;
    columns::write_chances(out, chances(|player| &player.win))?;
    if contest.shared.is_zero() {
        return if has_ties { writeln!(out, "\nThe top is never shared.") } else { Ok(()) };
    }
    writeln!(out, "\nHighest with others:")?;
    columns::write_chances(out, chances(|player| &player.tie))?;
    writeln!(out, "\nThe top is shared in {} of throws.", contest.shared.in_words())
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
