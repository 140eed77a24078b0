//! `parlor dice search`: finding and counting nontransitive sets.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use parlor_dice::{Beats, Numbering, Ring, Search};
use serde_json::json;

use super::{columns, options::Meaning, work::watched};
use crate::failure::wrong_call;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  parlor dice search
  parlor dice search --cycle 3 --faces 6 --max 7 --count
  parlor dice search --cycle 4 --max 7 --top 3
  parlor dice search --faces 3 --unshared
  parlor dice search --sum 21 --beats more")]
pub struct Arguments {
    /// How many dice are in the cycle
    #[arg(long, alias = "dice", value_name = "K", default_value_t = 3)]
    cycle: u32,
    /// How many faces each has
    #[arg(long, value_name = "N", default_value_t = 6)]
    faces: u32,
    /// The largest value; the smallest is 1 [default: --cycle times --faces, or as near as the limits allow]
    #[arg(long, value_name = "M")]
    max: Option<u32>,
    /// What it takes to beat a die
    #[arg(long, value_name = "RULE", value_enum, default_value_t = Meaning::Half)]
    beats: Meaning,
    /// Put each value from 1 to the largest on exactly one die
    #[arg(long)]
    unshared: bool,
    /// Make the faces of each die add up to this; the largest value is then by default the number of faces
    #[arg(long, value_name = "S", conflicts_with = "unshared")]
    sum: Option<u32>,
    /// How many sets to list, the best margin first
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: u32,
    /// Count the sets, and list none
    #[arg(long, conflicts_with = "top")]
    count: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let search = self.search();
        let candidates = search.candidates().map_err(wrong_call)?;
        let mut answer = json!(search);
        // Counts outgrow the numbers that readers of JSON keep exact.
        answer["candidates"] = candidates.to_string().into();
        let out = &mut BufWriter::new(io::stdout().lock());
        if self.count {
            let count = watched("counting sets", |watch| search.count(watch))?;
            answer["count"] = count.to_string().into();
            if !self.json {
                writeln!(out, "{}\nCount: {count}", describe(search))?;
            }
        } else {
            let rings = watched("searching", |watch| search.best(self.top, watch))?;
            match self.json {
                true => answer["sets"] = json!(rings),
                false => write_rings(out, search, &rings)?,
            }
        }
        if self.json {
            writeln!(out, "{answer:#}")?;
        }
        Ok(out.flush()?)
    }

    fn search(&self) -> Search {
        let all_different = self.cycle.saturating_mul(self.faces);
        let (numbering, max) = match (self.sum, self.unshared) {
            (Some(sum), _) => (Numbering::Sum(sum), self.faces),
            (None, true) => (Numbering::Unshared, all_different),
            (None, false) => (Numbering::Any, all_different),
        };
        let mut search = Search::new(self.cycle, self.faces, self.max.unwrap_or(max));
        (search.numbering, search.beats) = (numbering, self.beats.into());
        // A count is of exactly the dice that were asked for.
        if self.max.is_none() && numbering == Numbering::Any && !self.count {
            search.narrowed()
        } else {
            search
        }
    }
}

fn describe(search: Search) -> String {
    let Search { dice, faces, max, beats, .. } = search;
    let numbering = match search.numbering {
        Numbering::Unshared => ", each value on exactly one die".to_owned(),
        Numbering::Sum(sum) => format!(" that add up to {sum}"),
        _ => String::new(),
    };
    format!(
        "Cycles of {dice} dice with {faces} faces from 1 to {max}{numbering}.\n\
         Each die {beats} against the next."
    )
}

fn write_rings(out: &mut impl Write, search: Search, rings: &[Ring]) -> io::Result<()> {
    writeln!(out, "{}\n", describe(search))?;
    if rings.is_empty() {
        return writeln!(out, "There is none.");
    }
    let shows_losses = search.beats == Beats::More;
    let row = |ring: &Ring| {
        let losses = shows_losses.then(|| ring.weakest.lose.in_words());
        let dice = ring.dice.iter().map(|die| die.to_string().replace(' ', ","));
        [ring.weakest.win.in_words()].into_iter().chain(losses).chain(dice).collect()
    };
    let header = ["weakest win"].into_iter().chain(shows_losses.then_some("its losses")).chain(["dice"]);
    let rows = [header.map(str::to_owned).collect()].into_iter().chain(rings.iter().map(row));
    columns::write(out, &rows.collect::<Vec<_>>())
}
