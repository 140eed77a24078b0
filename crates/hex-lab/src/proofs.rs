//! Positions from the solver's proofs, one line each on standard output, in the format of `record`.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use anyhow::{Context, Result};
use parlor_hex::{Color, Move, Position};
use parlor_hex_engine::{
    Goal, Limit, Settings, Solver,
    training::{self, Candidate, ProofLesson},
};
use rand::{
    Rng, SeedableRng,
    seq::{IndexedRandom, IteratorRandom},
};
use rand_pcg::Pcg64Mcg;

use crate::{
    player,
    record::{self, Label, Record},
};

/// Larger boards are slow to prove, and teach the same tactics.
const MOST_CELLS: usize = 121;
/// The guide is to learn tactics, and not the answers to openings.
const FEWEST_STONES: usize = 4;
/// The share of positions that get a random move for each side, as people's puzzles and blunders do.
const DISTURBED: f64 = 0.3;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files of games, whose late positions are proved
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The network that guides the solver [default: the embedded one]
    #[arg(long)]
    guide: Option<PathBuf>,
    /// How long to go on starting proofs
    #[arg(long, default_value_t = 10.0)]
    minutes: f64,
    /// Stop sooner, after the game that brings the output to this many lines
    #[arg(long)]
    lines: Option<usize>,
    /// The positions that one proof may search
    #[arg(long, default_value_t = 10_000)]
    visits: u64,
    /// Each generator needs a seed of its own
    #[arg(long)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut settings = Settings::default();
    settings.guide = arguments.guide.as_deref().map_or(Ok(settings.guide), player::network)?;
    let mut games = record::read_all(&arguments.games)?;
    games.retain(|game| game.size.area() <= MOST_CELLS);
    let (mut solver, mut random) = (Solver::new(settings), Pcg64Mcg::seed_from_u64(arguments.seed));
    let start = Instant::now();
    let mut written = 0;
    while start.elapsed().as_secs_f64() < arguments.minutes * 60.0
        && arguments.lines.is_none_or(|lines| written < lines)
    {
        let game =
            games.choose(&mut random).context("the files hold no game on a board that is small enough")?;
        // Going back from the end finds the positions that are just within reach.
        for moves in (FEWEST_STONES..game.moves.len()).rev().step_by(3) {
            let mut position = game.position(moves)?;
            for _ in 0..2 * usize::from(random.random_bool(DISTURBED)) {
                let cell = position.board.empty_cells().choose(&mut random);
                position.play(position.to_move, cell.map_or(Move::Pass, Move::Place))?;
            }
            solver.forget();
            let solution = solver.solve(&position, Goal::Winner, Limit::visits(arguments.visits))?;
            let lessons = training::proof_lessons(&mut solver, solution.positions / 2, &mut random);
            written += lessons.len();
            let lines: String =
                lessons.into_iter().map(|lesson| format!("{}\n", as_record(lesson))).collect();
            io::stdout().write_all(lines.as_bytes())?;
            if solution.positions > arguments.visits / 3 {
                break;
            }
        }
    }
    Ok(())
}

fn as_record(ProofLesson { position, winner, value, policy, carrier }: ProofLesson) -> Record {
    let Position { board, to_move } = position;
    let mut stones = Color::BOTH.map(|color| board.stones(color).collect::<Vec<_>>());
    let mut moves = Vec::new();
    while stones.iter().any(|left| !left.is_empty()) || moves.len() % 2 != to_move as usize {
        moves.push((stones[moves.len() % 2].pop().map_or(Move::Pass, Move::Place), Label::Nothing));
    }
    let policy =
        policy.into_iter().map(|(cell, share)| Candidate { cell, share, win_chance: None }).collect();
    moves.push((Move::Pass, Label::Proved { value, policy, carrier }));
    Record { size: board.size(), winner: winner.unwrap_or(to_move), moves }
}
