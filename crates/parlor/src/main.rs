//! The `parlor` command: three two-player games.

mod dice;
mod failure;
mod file;
mod hex;
mod interrupt;
mod progress;
mod prompt;
mod roly_poly;
mod screen;
mod text;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Three two-player games: nontransitive dice, Hex and Roly Poly.
#[derive(Parser)]
#[command(version, after_help = "Example:\n  parlor hex play --size 9")]
struct Arguments {
    #[command(subcommand)]
    game: Game,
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
}

fn main() -> ExitCode {
    failure::exit_code(match Arguments::parse().game {
        Game::Dice(command) => command.run(),
        Game::Hex(command) => command.run(),
        Game::RolyPoly(command) => command.run(),
    })
}
