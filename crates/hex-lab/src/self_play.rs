//! Games of the engine against itself, one line each on standard output, in the format of `record`.
//!
//! A generator shares nothing with any other, so many can run at once with different seeds.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use anyhow::Result;
use parlor_hex::{Color, Game, Move, Size};
use parlor_hex_engine::{Engine, training};
use rand::{
    Rng, SeedableRng,
    seq::{IndexedRandom, IteratorRandom},
};
use rand_pcg::Pcg64Mcg;

use crate::{
    player,
    record::{Lesson, Record},
};

/// Board sides, and how many games in a hundred have each. Large boards cost far more a game.
const SIDES: [(usize, f32); 13] = [
    (7, 5.0),
    (8, 5.0),
    (9, 12.0),
    (10, 6.0),
    (11, 28.0),
    (12, 6.0),
    (13, 36.0),
    (14, 0.6),
    (15, 0.5),
    (16, 0.2),
    (17, 0.2),
    (18, 0.1),
    (19, 0.4),
];
/// The share of games on a rectangle or a tiny board.
const ODD_BOARDS: f64 = 0.05;
/// The share of games from scattered stones, which good play would never reach.
const SET_UPS: f64 = 0.2;
/// The share of later moves that are drawn from the policy with no search, to widen the games.
const STRAYS: f64 = 0.02;
/// The sampled moves that a search compares.
const WIDTH: usize = 8;
/// Beyond this chance of winning a game counts as decided.
const DECIDED: f32 = 0.97;
/// The share of decided games that are played out, so that endgames and false hopes are learned too.
const PLAYED_OUT: f64 = 0.15;
/// Smaller shares of the policy are not written.
const LEAST_SHARE: f32 = 0.003;

#[derive(clap::Args)]
pub struct Arguments {
    /// The network that plays [default: the embedded one]
    #[arg(long)]
    network: Option<PathBuf>,
    /// How long to go on starting games
    #[arg(long, default_value_t = 10.0)]
    minutes: f64,
    /// Visits a move
    #[arg(long, default_value_t = 48)]
    visits: u64,
    /// Each generator needs a seed of its own
    #[arg(long)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut engine = player::engine(arguments.network.as_deref(), arguments.seed)?;
    let mut random = Pcg64Mcg::seed_from_u64(!arguments.seed);
    let start = Instant::now();
    while start.elapsed().as_secs_f64() < arguments.minutes * 60.0 {
        let game = opening(&mut engine, &mut random)?;
        if game.winner().is_none() {
            let line = format!("{}\n", play_out(&mut engine, game, arguments.visits, &mut random)?);
            io::stdout().write_all(line.as_bytes())?;
        }
    }
    Ok(())
}

/// Random stones, retried a few times until the game is not one-sided.
fn opening(engine: &mut Engine, random: &mut Pcg64Mcg) -> Result<Game> {
    let size = if random.random_bool(ODD_BOARDS) {
        let columns = random.random_range(3..=11);
        Size::new(columns, columns + random.random_range(0..=2) - 1)?
    } else {
        Size::square(SIDES.choose_weighted(random, |side| side.1)?.0)?
    };
    let set_up = random.random_bool(SET_UPS);
    loop {
        let mut game = Game::new(size, Color::Black);
        let turns = if set_up {
            random.random_range(2..=size.area() / 4 + 2)
        } else {
            *[0, 1, 1, 1, 1, 1, 2, 2, 2, 3].choose(random).unwrap_or(&1)
        };
        while game.moves().len() < turns && game.winner().is_none() {
            let cell =
                game.board().empty_cells().choose(random).filter(|_| !(set_up && random.random_bool(0.15)));
            game.play(cell.map_or(Move::Pass, Move::Place))?;
        }
        if game.winner().is_some() {
            return Ok(game);
        }
        let chance = training::explore(engine, game.position(), 0, 1)?.win_chance;
        if random.random::<f32>() < (4.0 * chance * (1.0 - chance)).powi(2) + 0.05 {
            return Ok(game);
        }
    }
}

fn play_out(engine: &mut Engine, mut game: Game, visits: u64, random: &mut Pcg64Mcg) -> Result<Record> {
    let mut lessons = vec![Lesson::Nothing; game.moves().len()];
    let to_the_end = random.random_bool(PLAYED_OUT);
    let mut decided_turns = 0;
    let winner = loop {
        let mover = game.to_move();
        let stray = random
            .random_bool(STRAYS)
            .then(|| training::explore(engine, game.position(), 0, 1))
            .transpose()?;
        let mut found = training::explore(
            engine,
            game.position(),
            if decided_turns < 3 { visits } else { visits / 2 },
            WIDTH,
        )?;
        game.play(Move::Place(stray.map_or(found.cell, |stray| stray.cell)))?;
        let decided = found.win_chance.max(1.0 - found.win_chance) > DECIDED;
        decided_turns = if decided { decided_turns + 1 } else { 0 };
        found.policy.retain(|&(cell, share)| share >= LEAST_SHARE || cell == found.cell);
        lessons.push(Lesson::Searched { win_chance: found.win_chance, policy: found.policy });
        if let Some(winner) = game.winner() {
            break winner;
        } else if !to_the_end && (found.proved || decided_turns >= 3) {
            break if found.win_chance > 0.5 { mover } else { mover.opponent() };
        }
    };
    let moves = game.moves().iter().map(|&(_, action)| action).zip(lessons).collect();
    Ok(Record { size: game.board().size(), winner, moves })
}
