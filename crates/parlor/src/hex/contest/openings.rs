//! The positions from which the games of a match start.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use parlor_hex::{
    Color, Game, Move, Size,
    format::{self, Lines, Options},
};
use parlor_hex_engine::{Engine, Limit, Settings};
use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::hex::source::Origin;

/// The search behind the choice of even first moves, for each cell of the board.
const VISITS_A_CELL: u64 = 40;

/// The quarter of the first moves that come nearest to an even game. A lopsided opening is won by
/// its colour, and says nothing about the players.
pub fn even(size: Size, seed: u64) -> Result<Vec<Game>> {
    let start = Game::new(size, Color::Black);
    let limit = Limit::visits(VISITS_A_CELL * size.area() as u64);
    let analysis = Engine::new(Settings::default()).analyze(start.position(), limit);
    let mut moves = analysis.context("give the openings with --openings")?.moves;
    moves.sort_by(|a, b| (a.win_chance - 0.5).abs().total_cmp(&(b.win_chance - 0.5).abs()));
    moves.truncate(size.area().div_ceil(4));
    moves.shuffle(&mut Pcg64Mcg::seed_from_u64(seed));
    let opening = |cell| {
        let mut game = start.clone();
        game.play(Move::Place(cell)).map(|()| game)
    };
    Ok(moves.iter().map(|next| opening(next.cell)).collect::<Result<_, _>>()?)
}

pub fn read(path: &Path, size: Size) -> Result<Vec<Game>> {
    let origin = Origin::File(path.into());
    let mut options = Options::default();
    (options.size, options.lines) = (Some(size), Some(Lines::ManyGames));
    let text = origin.text()?;
    let openings = format::read(&text, options).map(|found| {
        let found = found?;
        let game = found.record.game().with_context(|| format!("line {}", found.line))?;
        ensure!(game.winner().is_none(), "line {}: the game is over already", found.line);
        Ok(game)
    });
    openings.collect::<Result<_>>().map_err(|error| origin.blame(error))
}
