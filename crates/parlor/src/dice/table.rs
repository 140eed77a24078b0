//! `parlor dice table`: a whole set at a glance.

use std::io::{self, Write};

use anyhow::Result;
use clap::ValueEnum;
use parlor_dice::{Beats, Chance, Flips, Odds, Opponents, Pool, Rules, Set, Table, Watch};

use super::{
    columns::{self, listed},
    flips, lesson, opponents,
    options::{Match, Meaning, SET_HELP, SetFile, write_json},
    work::Budget,
};
use crate::{failure::wrong_call, file};

const SHOWN_CYCLES: usize = 12;

#[derive(clap::Args)]
#[command(after_help = "\
With no arguments, it explains how to win the classic game.

Examples:
  parlor dice table
  parlor dice table grime --dice 2
  parlor dice table classic --dice 1..30 --format svg --output flips.svg
  parlor dice table grime --opponents 2 --dice 1..2
  parlor dice table my-dice.csv --format dot
  parlor dice table 2,4,9 1,6,8 3,5,7")]
pub struct Arguments {
    #[arg(help = format!("{SET_HELP}; or two or more dice [default: classic]"))]
    set: Vec<String>,
    #[command(flatten)]
    file: SetFile,
    /// How many dice each side throws and adds up; a range such as 1..30 shows where pairings flip [default: 1]
    #[arg(long, value_name = "K", value_parser = counts)]
    dice: Option<Counts>,
    #[command(flatten)]
    length_and_ties: Match,
    /// For every choice of N dice, the die that beats each of them; with a range, for any --dice in it
    #[arg(long, value_name = "N")]
    opponents: Option<u32>,
    /// What it takes to beat a die [default: more]
    #[arg(long, value_name = "RULE", value_enum)]
    beats: Option<Meaning>,
    /// How to print the table [default: text, or what --output ends in]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    output: file::Output,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy)]
enum Counts {
    One(u32),
    Range(u32, u32),
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    /// To read
    #[default]
    Text,
    /// A row for each pairing
    Csv,
    /// Everything, with the fractions whole
    Json,
    /// Who beats whom, for Graphviz
    Dot,
    /// The who-beats-whom diagram, or the plot over a range of dice
    Svg,
}

fn counts(text: &str) -> Result<Counts, String> {
    let count = |text: &str| text.trim().parse().ok().filter(|count| (1..=Pool::MAX_COUNT).contains(count));
    let counts = match ["..=", "..", "-"].iter().find_map(|dots| text.split_once(dots)) {
        Some((first, last)) => {
            count(first).zip(count(last)).filter(|(a, b)| a <= b).map(|(a, b)| Counts::Range(a, b))
        }
        None => count(text).map(Counts::One),
    };
    counts.ok_or_else(|| {
        format!("give a number from 1 to {}, or a rising range such as 1..30", Pool::MAX_COUNT)
    })
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let format =
            if self.json { Format::Json } else { self.format.or(self.output.format()).unwrap_or_default() };
        let is_bare =
            self.set.is_empty() && self.dice.is_none() && self.beats.is_none() && self.opponents.is_none();
        if is_bare && self.length_and_ties == Match::default() && format == Format::Text {
            let mut text = Vec::new();
            lesson::write(&mut text)?;
            return self.output.write(text);
        }
        if self.opponents.is_some() && matches!(format, Format::Dot | Format::Svg) {
            return Err(wrong_call("the replies to --opponents come as text, CSV or JSON"));
        }
        let question = Question {
            set: self.file.load_or_parse(&self.set)?,
            counts: self.dice.unwrap_or(Counts::One(1)),
            rules: self.length_and_ties.rules(1),
            meaning: self.beats.map_or(Beats::More, Beats::from),
            opponents: self.opponents,
        };
        self.output
            .prepare(false)?
            .write(self.budget.run("filling the table", move |watch| question.answer(format, watch))?)
    }
}

struct Question {
    set: Set,
    counts: Counts,
    rules: Rules,
    meaning: Beats,
    opponents: Option<u32>,
}

impl Question {
    fn answer(self, format: Format, watch: Watch) -> Result<Vec<u8>> {
        let Self { set, counts, mut rules, meaning, opponents } = self;
        let mut out = Vec::new();
        match (counts, opponents) {
            (Counts::One(first @ last) | Counts::Range(first, last), Some(opponents)) => {
                let replies = Opponents::new(set, opponents, first..=last, rules, meaning, watch)?;
                match format {
                    Format::Csv => out = replies.to_csv().into(),
                    Format::Json => write_json(&mut out, &replies)?,
                    _ => opponents::write(&mut out, &replies)?,
                }
            }
            (Counts::One(dice), None) => {
                rules.dice = dice;
                let table = Table::new(set, rules, meaning, watch)?;
                match format {
                    Format::Text => write(&mut out, &table)?,
                    Format::Csv => out = table.to_csv().into(),
                    Format::Json => write_json(&mut out, &table)?,
                    Format::Dot => out = table.to_dot().into(),
                    Format::Svg => out = table.to_svg().into(),
                }
            }
            (Counts::Range(first, last), None) => {
                let flips = Flips::new(set, first..=last, rules, meaning, watch)?;
                match format {
                    Format::Text => flips::write(&mut out, &flips)?,
                    Format::Csv => out = flips.to_csv().into(),
                    Format::Json => write_json(&mut out, &flips)?,
                    Format::Dot => out = flips.to_dot().into(),
                    Format::Svg => out = flips.to_svg().into(),
                }
            }
        }
        Ok(out)
    }
}

fn write(out: &mut impl Write, table: &Table) -> io::Result<()> {
    let Table { set, matrix, .. } = table;
    columns::write_set(out, set)?;
    writeln!(out, "\n{}.\nA die beats another (*) if it {}.", matrix.rules(), matrix.meaning())?;
    writeln!(out, "\nChance that the row wins against the column:")?;
    write_matrix(out, table, |odds| &odds.win, true)?;
    if matrix.pairs().any(|[die, other]| !matrix.odds(die, other).tie.is_zero()) {
        writeln!(out, "\nChance of a tie:")?;
        write_matrix(out, table, |odds| &odds.tie, false)?;
    }
    write_cycles(out, table)?;

    writeln!(out, "\nBest reply:")?;
    let reply = |(die, name): (usize, &String)| {
        let reply = matrix.best_reply(die);
        let best = listed(reply.dice.iter().map(|&best| &set.names()[best]), "or");
        let wins = format!("wins {}", reply.odds.win.in_words());
        let caveat = if matrix.beats(reply.dice[0], die) { "" } else { ", which does not beat it" };
        // Replies of one margin differ in their wins when they differ in their ties.
        let is_alike = reply.dice.iter().all(|&best| matrix.odds(best, die).win == reply.odds.win);
        let whose = if is_alike { String::new() } else { format!("{} ", set.names()[reply.dice[0]]) };
        vec![format!("  to {name}:"), best, format!("{whose}{wins}{caveat}")]
    };
    columns::write(out, &set.names().iter().enumerate().map(reply).collect::<Vec<_>>())?;

    writeln!(out, "\nSafe mix when both choose at once (no die gains on it):")?;
    let equals = listed(table.unbeaten.iter().map(|&die| &set.names()[die]), "and");
    match table.unbeaten.len() {
        0 | 1 => columns::write_chances(out, set.names().iter().zip(&table.safe_mix)),
        all if all == set.names().len() => writeln!(out, "  Any mix will do: the dice are equally good."),
        _ => writeln!(out, "  Any mix of {equals} will do."),
    }
}

fn write_matrix(
    out: &mut impl Write,
    table: &Table,
    chance: fn(&Odds) -> &Chance,
    is_marked: bool,
) -> io::Result<()> {
    let names = table.set.names();
    let cell = |die: usize, other: usize| {
        let chance = chance(table.matrix.odds(die, other));
        let mark = if is_marked && table.matrix.beats(die, other) { '*' } else { ' ' };
        let fraction = chance.simple().unwrap_or_default();
        if die == other { format!("{:>7}", '-') } else { format!("{:>7}{mark} {fraction}", chance.percent()) }
    };
    let header = [String::new()].into_iter().chain(names.iter().map(|name| format!("{name:>7}"))).collect();
    let row = |die: usize| {
        [format!("  {}", names[die])]
            .into_iter()
            .chain((0..names.len()).map(|other| cell(die, other)))
            .collect()
    };
    columns::write_folded(out, &[header].into_iter().chain((0..names.len()).map(row)).collect::<Vec<_>>())
}

fn write_cycles(out: &mut impl Write, table: &Table) -> io::Result<()> {
    match (table.cycles.len(), table.has_more_cycles) {
        (0, _) => writeln!(out, "\nThere is no cycle.")?,
        (1, _) => writeln!(out, "\nCycle:")?,
        (count @ ..=SHOWN_CYCLES, _) => writeln!(out, "\n{count} cycles:")?,
        (count, false) => writeln!(out, "\nThe shortest of {count} cycles (--json lists them all):")?,
        (count, true) => writeln!(out, "\nThe shortest of more than {count} cycles (--json lists {count}):")?,
    }
    table.cycles.iter().take(SHOWN_CYCLES).try_for_each(|cycle| writeln!(out, "  {}", table.set.chain(cycle)))
}
