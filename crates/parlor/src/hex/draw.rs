//! `parlor hex draw`: an empty board as ASCII art.

use std::{ops::RangeInclusive, path::PathBuf};

use parlor_hex::diagram::empty_art;

use crate::file;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "For a board to print, with coordinates: parlor hex show --size 11 --output board.svg

Examples:
  parlor hex draw 11 hex11.txt 4
  parlor hex draw 3 - 0"
)]
pub struct Arguments {
    /// The hexagons along each side, from 1 to 100
    #[arg(value_parser = within(1..=100))]
    size: usize,
    /// The file to write, or - for standard output
    file: PathBuf,
    /// The spaces between the left margin and the board, from 0 to 100
    #[arg(value_parser = within(0..=100))]
    indent: usize,
}

fn within(range: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("write a whole number from {} to {}", range.start(), range.end()))
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    file::replace(&arguments.file, empty_art(arguments.size, arguments.indent))
}
