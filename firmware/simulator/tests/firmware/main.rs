//! The firmware's machine code, judged by its pins and its serial bytes.
//!
//! `cargo test -- --show-output` prints the measurements.

#[macro_use]
mod builds;

mod controller;
mod display;
mod faults;
mod flashing;
mod movement;
mod prey;
mod rounds;
mod self_test;
mod serial;
mod wokwi;

use std::{env, process::Command};

use roly_poly_simulator::{Board, Figures, Parts, Span};

/// Bytes that 9600 baud carries in a second.
const FULL_RATE: usize = 960;

/// A board in the first moments of round 1, and where the figures started.
fn started(parts: Parts) -> (Board, Figures) {
    let mut board = Board::new(parts);
    let start = board.figures();
    (board, start)
}

/// Powers up boards made from `parts(seed)` until one starts as `wanted`.
fn started_where(parts: impl Fn(u64) -> Parts, wanted: impl Fn(Figures) -> bool) -> (Board, Figures) {
    (0..1000).map(|seed| started(parts(seed))).find(|&(_, start)| wanted(start)).expect("such a start")
}

/// Whether the prey can take a step in any direction, and meet neither an edge nor the predator.
fn prey_is_free(start: Figures) -> bool {
    matches!(start.prey, (1..=3, 1..=5))
}

/// Tilts the board until the prey moves, levels it, and returns the step as (right, down).
fn step_for_tilt(board: &mut Board, x: f64, y: f64) -> (i8, i8) {
    let before = board.figures().prey;
    board.sensor().gravity = [x, y, 0.8];
    board.run(50.0);
    board.sensor().gravity = [0.0, 0.0, 1.0];
    board.run(150.0);
    let after = board.figures().prey;
    (after.0 as i8 - before.0 as i8, after.1 as i8 - before.1 as i8)
}

/// Fills the line for `seconds` with bytes drawn from `alphabet`.
fn flood(board: &mut Board, alphabet: &[u8], seconds: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    board.send(Vec::from_iter((0..seconds * FULL_RATE).map(|_| alphabet[random.usize(..alphabet.len())])));
}

/// Every byte that is no request by itself.
fn junk() -> Vec<u8> {
    (0..=255).filter(|byte| !b"udlrUDLR?t".contains(byte)).collect()
}

fn texts(board: &Board, span: &Span) -> Vec<String> {
    board.lines(span).into_iter().map(|line| line.text).collect()
}

#[track_caller]
fn assert_within_1_percent(name: &str, measured: f64, wanted: f64) {
    println!("{name}: {measured:.2}");
    assert!((measured / wanted - 1.0).abs() <= 0.01, "{name} is {measured}, not {wanted}");
}

/// `parlor roly-poly`, from the program named by `PARLOR`, or else the workspace's debug build.
fn roly_poly() -> Command {
    let built = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/debug/parlor");
    let program = env::var("PARLOR").unwrap_or(built.into());
    assert!(std::path::Path::new(&program).exists(), "{program} is missing: run `cargo build` at the top");
    let mut command = Command::new(program);
    command.arg("roly-poly");
    command
}
