//! Options that several commands share.

use std::path::Path;

use anyhow::{Context, Result};
use clap::{ValueEnum, value_parser};
use parlor_dice::{Beats, Length, Reading, Rules, Set, Ties};

use crate::{
    failure::{notify, wrong_call},
    file,
};

const MAX_FILE_MEGABYTES: u64 = 4;

pub const SET_HELP: &str = "classic, efron, grime, miwin, oskar, magic-square, or a text, CSV or JSON file";

#[derive(clap::Args, Default, PartialEq)]
pub struct Contest {
    /// Play a match of N throws, which the side that wins more of them takes
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    throws: Option<u32>,
    /// Play a match until one side has won N throws
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), conflicts_with = "throws")]
    first_to: Option<u32>,
    /// What happens to a tied throw
    #[arg(long, value_name = "RULE", value_enum, default_value_t)]
    ties: TieRule,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum TieRule {
    /// It counts as a throw and scores for nobody
    #[default]
    Keep,
    /// It is thrown again
    Reroll,
    /// A coin decides it
    Split,
}

impl Contest {
    pub fn rules(&self, dice: u32) -> Rules {
        let ties = match self.ties {
            TieRule::Keep => Ties::Keep,
            TieRule::Reroll => Ties::Reroll,
            TieRule::Split => Ties::Split,
        };
        let length = self.first_to.map_or(Length::Throws(self.throws.unwrap_or(1)), Length::FirstTo);
        Rules::each(dice).playing(length).with_ties(ties)
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Meaning {
    /// It wins more often than it loses
    More,
    /// It wins more than half the time
    Half,
}

impl From<Meaning> for Beats {
    fn from(meaning: Meaning) -> Self {
        match meaning {
            Meaning::More => Self::More,
            Meaning::Half => Self::Half,
        }
    }
}

/// A built-in set, or the one in a file.
pub fn load_set(source: &str) -> Result<Set> {
    if let Some(set) = Set::built_in(source) {
        return Ok(set);
    }
    let path = Path::new(source);
    if source != "-" && !path.exists() && path.extension().is_none() && path.components().count() < 2 {
        let names = Set::built_in_names().collect::<Vec<_>>().join(", ");
        return Err(wrong_call(format!("\"{source}\" is neither a file nor a built-in set ({names})")));
    }
    let name = if source == "-" { "standard input" } else { source };
    let reading =
        Reading::new(&file::read_text(path, MAX_FILE_MEGABYTES)?).with_context(|| name.to_owned())?;
    match reading.titles[..] {
        [] => {}
        [line] => notify(format_args!("note: {name}: line {line} is read as a title")),
        [first, .., last] => notify(format_args!("note: {name}: lines {first} to {last} are read as titles")),
    }
    Ok(reading.set)
}
