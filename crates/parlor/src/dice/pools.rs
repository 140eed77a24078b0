//! Any number of dice as arguments.

use anyhow::Result;
use clap::{Arg, ArgMatches, Command};
use parlor_dice::{Pool, Set};

use crate::failure::wrong_call;

/// At least `LEAST` dice or pools, as they were typed.
///
/// Dice may start with a minus. A list that allows that would swallow the flags after it, so each die is an
/// argument of its own, and all but the first few are hidden.
pub struct Pools<const LEAST: usize>(pub Vec<String>);

impl<const LEAST: usize> Pools<LEAST> {
    pub fn parse(&self, set: &Set) -> Result<Vec<Pool>> {
        let parse = |text: &String| match text.starts_with("--") {
            true => Err(wrong_call(format!("there is no flag {text}; --help lists the flags"))),
            false => Pool::parse(text, set).map_err(wrong_call),
        };
        self.0.iter().map(parse).collect()
    }
}

impl<const LEAST: usize> clap::Args for Pools<LEAST> {
    fn augment_args(command: Command) -> Command {
        command.args((0..Set::MAX_DICE).map(|index| {
            let argument = Arg::new(&*index.to_string().leak()).allow_hyphen_values(true).required(index < LEAST);
            let dice = "A name from the set, faces as in 2,2,4,4,9,9, or dice as in 2d6, d20+2, '3d{1,2,5}' or '3 red'";
            match (index, LEAST) {
                (0, 0) => argument.value_name("A").help(format!("{dice}; or a set [default: all the dice of --set]")),
                (0, _) => argument.value_name("A").help(dice),
                (1, 0) => argument.value_name("B").help("More dice"),
                (1, _) => argument.value_name("B").help("The dice that A plays against"),
                (2, 1..) => argument.value_name("C").help("More players, any number of them, who all throw at once"),
                _ => argument.hide(true),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const LEAST: usize> clap::FromArgMatches for Pools<LEAST> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self((0..Set::MAX_DICE).map_while(|index| matches.get_one(&index.to_string()).cloned()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|pools| *self = pools)
    }
}
