//! The `parlor` command: three two-player games.

mod dice;
mod failure;
mod file;
mod hex;
mod interrupt;
mod menu;
mod progress;
mod prompt;
mod roly_poly;
mod screen;
mod text;
mod web;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Three two-player games: nontransitive dice, Hex and Roly Poly.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:\n  parlor                     a menu of the games\n  parlor hex play --size 9"
)]
struct Arguments {
    #[command(subcommand)]
    game: Option<Game>,
}

#[derive(Subcommand)]
enum Game {
    /// Nontransitive dice: play them, and get exact odds
    #[command(subcommand)]
    Dice(dice::Command),
    /// Hex: play, analyse and draw it
    #[command(subcommand)]
    Hex(hex::Command),
    /// Roly Poly: predator and prey on a 5x7 LED display
    #[command(subcommand)]
    RolyPoly(roly_poly::Command),
    /// All three games in your browser
    Web(web::Arguments),
}

fn main() -> ExitCode {
    failure::exit_code(run(Arguments::parse()))
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.game {
        Some(Game::Dice(command)) => command.run(),
        Some(Game::Hex(command)) => command.run(),
        Some(Game::RolyPoly(command)) => command.run(),
        Some(Game::Web(arguments)) => web::run(&arguments),
        None if !screen::is_interactive() => Ok(Arguments::command().print_help()?),
        None => menu::choose()?.map_or(Ok(()), |command| run(Arguments::parse_from(command.split(' ')))),
    }
}
