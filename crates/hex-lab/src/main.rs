//! Tools for developing the Hex engine: training data, self-play and benchmarks.

mod batches;
mod calibration;
mod fixture;
mod generator;
mod openings;
mod player;
mod proofs;
mod puzzles;
mod record;
mod rollouts;
mod self_play;
mod targets;
mod templates;

use clap::Parser;

/// Tools for developing the Hex engine.
#[derive(Parser)]
enum Command {
    /// Stream training batches to standard output
    Batches(batches::Arguments),
    /// Write games of the engine against itself to standard output
    SelfPlay(self_play::Arguments),
    /// Write openings with stray stones, judged by rollouts, to standard output
    Rollouts(generator::Generator),
    /// Write positions from the solver's proofs to standard output, for its guide to learn from
    Proofs(proofs::Arguments),
    /// Print the built-in puzzles, found in games between the levels
    Puzzles(puzzles::Arguments),
    /// Find edge templates for the solver, and print them
    Templates(templates::Arguments),
    /// Print how often positions with each chance are won, in games of the engine against itself
    Calibration(calibration::Arguments),
    /// Print the inputs on which the engine is compared with PyTorch
    FixtureInputs,
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Batches(arguments) => batches::run(&arguments),
        Command::SelfPlay(arguments) => self_play::run(&arguments),
        Command::Rollouts(arguments) => rollouts::run(&arguments),
        Command::Proofs(arguments) => proofs::run(&arguments),
        Command::Puzzles(arguments) => puzzles::run(&arguments),
        Command::Templates(arguments) => templates::run(&arguments),
        Command::Calibration(arguments) => calibration::run(&arguments),
        Command::FixtureInputs => fixture::run(),
    }
}
