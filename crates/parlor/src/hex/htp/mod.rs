//! `parlor hex htp`: the engine and the solver behind the Hex Text Protocol.

mod parameters;
mod request;
mod session;

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use parameters::Parameters;
use parlor_hex_engine::Level;
use request::Requests;
use session::Session;

use super::thinking::{self, Resources};
use crate::text::printable;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor hex htp --time 5
  printf 'boardsize 7\\nplay b a4\\ngenmove w\\n' | parlor hex htp --level 4")]
pub struct Arguments {
    /// Seconds a move [default: 2, unless --visits or --level sets the effort]
    #[arg(long, value_name = "S", value_parser = thinking::seconds)]
    time: Option<Duration>,
    /// Positions to search for a move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    visits: Option<u64>,
    /// Strength from 1 to 10 [default: as strong as the time allows]
    #[arg(long, value_name = "L")]
    level: Option<Level>,
    #[command(flatten)]
    resources: Resources,
    /// With one thread and no time limit, the same seed and commands give the same moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play with this network, as the trainer writes it [default: the embedded one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut session = Session::new(Parameters::new(arguments)?);
    for request in Requests::from_standard_input() {
        let request = request?;
        let (sign, text) = match session.answer(&request) {
            Ok(text) => ('=', text),
            Err(error) => ('?', format!("{error:#}")),
        };
        // A blank line would end the reply early.
        let is_kept = |(number, line): &(usize, &str)| *number == 0 || !line.trim().is_empty();
        let lines: Vec<_> =
            text.lines().enumerate().filter(is_kept).map(|(_, line)| printable(line)).collect();
        let mut out = io::stdout().lock();
        write!(out, "{sign}{} {}\n\n", request.id, lines.join("\n"))?;
        out.flush()?;
        if session.has_quit() {
            break;
        }
    }
    Ok(())
}
