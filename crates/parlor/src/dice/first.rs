//! `parlor dice first`: whether a set is a fair way to decide who goes first.

use std::io::{self, Write};

use anyhow::Result;
use parlor_dice::{Fairness, Group};

use super::{
    columns,
    options::{SET_HELP, SetFile, write_json},
    work::Budget,
};

/// The groups of six dice.
const SHOWN_GROUPS: usize = 57;

#[derive(clap::Args)]
#[command(after_help = "\
Each player throws one die, and the highest goes first. No two dice may share a value.

Examples:
  parlor dice first classic
  parlor dice first 1,5,10,11,13,17 3,4,7,12,15,16 2,6,8,9,14,18
  parlor dice first my-dice.csv --json")]
pub struct Arguments {
    #[arg(required = true, help = format!("{SET_HELP}; or two or more dice"))]
    set: Vec<String>,
    #[command(flatten)]
    file: SetFile,
    /// Print JSON, with every group
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: Budget,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (set, is_json) = (self.file.load_or_parse(&self.set)?, self.json);
        let text = self.budget.run("trying each group", move |watch| {
            let (fairness, mut out) = (Fairness::new(set, watch)?, Vec::new());
            match is_json {
                true => write_json(&mut out, &fairness)?,
                false => write(&mut out, &fairness)?,
            }
            Ok(out)
        })?;
        Ok(io::stdout().write_all(&text)?)
    }
}

fn write(out: &mut impl Write, fairness: &Fairness) -> io::Result<()> {
    let Fairness { set, groups, .. } = fairness;
    let (whole, answer) = (fairness.whole(), |holds| if holds { "yes" } else { "no" });
    columns::write_set(out, set)?;
    writeln!(out, "\nChance to be highest when all {} throw:", whole.dice.len())?;
    columns::write_chances(out, set.names().iter().zip(&whole.first))?;
    writeln!(out, "\nEvery player is equally likely to be highest: {}.", answer(whole.is_first_fair))?;
    writeln!(out, "Every order of the players is equally likely: {}.", answer(whole.is_order_fair))?;
    if groups.len() == 1 {
        return Ok(());
    }
    let mut rows = vec![["  players", "fair to go first", "fair in every order"].map(str::to_owned).to_vec()];
    if groups.len() <= SHOWN_GROUPS {
        writeln!(out, "\nEach group:")?;
        rows.extend(groups.iter().map(|group| {
            let names: Vec<_> = group.dice.iter().map(|&die| set.names()[die].as_str()).collect();
            let [first, order] =
                [group.is_first_fair, group.is_order_fair].map(|holds| answer(holds).to_owned());
            vec![format!("  {}", names.join(", ")), first, order]
        }));
    } else {
        writeln!(out, "\nThe groups of each size (--json lists them all):")?;
        rows.extend(groups.chunk_by(|a, b| a.dice.len() == b.dice.len()).map(|alike| {
            let share = |holds: fn(&&Group) -> bool| {
                format!("{} of {}", alike.iter().filter(holds).count(), alike.len())
            };
            let size = format!("  {}", alike[0].dice.len());
            vec![size, share(|group| group.is_first_fair), share(|group| group.is_order_fair)]
        }));
    }
    columns::write(out, &rows)
}
