//! A quick match between two networks or levels, inside one process and at fixed visits.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use parlor_hex::{Color, Game, Move, Size};
use parlor_hex_engine::{Engine, Level, Limit, Manner};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use crate::player;

/// Openings further than this from an even game say little about the players.
const EVEN_WITHIN: f32 = 0.15;

#[derive(clap::Args)]
pub struct Arguments {
    /// The challenger's network [default: the embedded one]
    #[arg(long)]
    challenger: Option<PathBuf>,
    /// The champion's network [default: the embedded one]
    #[arg(long)]
    champion: Option<PathBuf>,
    /// The challenger's level; the champion then plays one level below
    #[arg(long)]
    level: Option<Level>,
    /// Visits a move, unless there is a level
    #[arg(long, default_value_t = 100)]
    visits: u64,
    #[arg(long, default_value = "11")]
    size: Size,
    /// Openings; each is played with both colours
    #[arg(long, default_value_t = 50)]
    pairs: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Prints the challenger's wins and the number of games.
pub fn run(arguments: &Arguments) -> Result<()> {
    let below = arguments.level.map(|level| Level::new(level.number() - 1)).transpose()?;
    let mut players = [
        (player::engine(arguments.challenger.as_deref(), arguments.seed)?, arguments.level),
        (player::engine(arguments.champion.as_deref(), !arguments.seed)?, below),
    ];
    let limit = Limit::visits(if below.is_some() { u64::MAX } else { arguments.visits });
    let mut random = Pcg64Mcg::seed_from_u64(arguments.seed);
    let mut wins = 0;
    for _ in 0..arguments.pairs {
        let opening = even_opening(&mut players[1].0, arguments.size, &mut random)?;
        for challenger in Color::BOTH {
            let mut game = opening.clone();
            players.iter_mut().for_each(|(engine, _)| engine.forget());
            while game.winner().is_none() {
                let (engine, level) = &mut players[usize::from(game.to_move() != challenger)];
                let mut manner = Manner::default();
                manner.level = *level;
                game.play(engine.choose(&game, game.to_move(), manner, limit)?)?;
            }
            wins += u32::from(game.winner() == Some(challenger));
        }
    }
    Ok(writeln!(io::stdout(), "{wins} {}", 2 * arguments.pairs)?)
}

/// Two random stones after which `judge` finds the game about even, if any such turn up.
fn even_opening(judge: &mut Engine, size: Size, random: &mut Pcg64Mcg) -> Result<Game> {
    let cells: Vec<_> = size.cells().collect();
    let mut game = Game::new(size, Color::Black);
    for _ in 0..50 {
        while game.undo().is_some() {}
        for &cell in cells.choose_multiple(random, 2) {
            game.play(Move::Place(cell))?;
        }
        if (judge.analyze(game.position(), Limit::visits(30))?.best().win_chance - 0.5).abs() < EVEN_WITHIN {
            break;
        }
    }
    Ok(game)
}
