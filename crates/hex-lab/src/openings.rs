//! Where games of self-play start. A lopsided game teaches little, so most start about even.

use anyhow::Result;
use parlor_hex::{Color, Game, Move, Size};
use parlor_hex_engine::{Engine, training};
use rand::{
    Rng,
    seq::{IndexedRandom, IteratorRandom},
};
use rand_pcg::Pcg64Mcg;

use crate::record::Record;

/// Board sides, and how much of the time each gets. There is no side 14: the yardstick tests on it how
/// well the network carries over to a size that it has never seen.
const SIDES: [(usize, f64); 12] = [
    (7, 0.5),
    (8, 1.0),
    (9, 4.0),
    (10, 2.0),
    (11, 24.0),
    (12, 3.0),
    (13, 27.0),
    (15, 7.0),
    (16, 1.5),
    (17, 8.0),
    (18, 1.0),
    (19, 21.0),
];
/// The share of games on a rectangle or a tiny board.
const ODD_BOARDS: f64 = 0.06;
/// The share of games from scattered stones, which good play would never reach.
const SET_UPS: f64 = 0.15;
/// The share of the other games that start from a given line, on a size that has some.
const GIVEN_LINES: f64 = 0.5;

/// 1 for an even game, and 0 for a decided one.
pub fn evenness(win_chance: f32) -> f32 {
    4.0 * win_chance * (1.0 - win_chance)
}

/// The game after the first `moves` of a record.
pub fn replay(record: &Record, moves: usize) -> Result<Game> {
    let mut game = Game::new(record.size, Color::Black);
    record.moves[..moves].iter().try_for_each(|&(action, _)| game.play(action))?;
    Ok(game)
}

fn size(random: &mut Pcg64Mcg) -> Result<Size> {
    if random.random_bool(ODD_BOARDS) {
        let columns = random.random_range(3..=11);
        return Ok(Size::new(columns, columns + random.random_range(0..=2) - 1)?);
    }
    // Both a game's length and the cost of a move grow with the area.
    Ok(Size::square(SIDES.choose_weighted(random, |&(side, time)| time / side.pow(4) as f64)?.0)?)
}

fn given_line<'a>(lines: &'a [Record], size: Size, random: &mut Pcg64Mcg) -> Option<&'a Record> {
    random.random_bool(GIVEN_LINES).then(|| lines.iter().filter(|line| line.size == size).choose(random))?
}

/// The start of one of the `lines`, or an empty board. Each side has its share of the draws, and not of the time.
pub fn sensible(lines: &[Record], random: &mut Pcg64Mcg) -> Result<Game> {
    let size = Size::square(SIDES.choose_weighted(random, |&(_, share)| share)?.0)?;
    match given_line(lines, size, random) {
        Some(line) => replay(line, random.random_range(0..=line.moves.len())),
        None => Ok(Game::new(size, Color::Black)),
    }
}

/// One of the `lines`, or random stones, on one of the `sizes` if any are given.
pub fn draw(engine: &mut Engine, sizes: &[Size], lines: &[Record], random: &mut Pcg64Mcg) -> Result<Game> {
    let size = sizes.choose(random).copied().map_or_else(|| size(random), Ok)?;
    let set_up = random.random_bool(SET_UPS);
    if !set_up && let Some(line) = given_line(lines, size, random) {
        return replay(line, line.moves.len());
    }
    random_stones(engine, size, set_up, random)
}

/// A few stones, or for a `set_up` many, drawn again until the game is not one-sided.
pub fn random_stones(engine: &mut Engine, size: Size, set_up: bool, random: &mut Pcg64Mcg) -> Result<Game> {
    loop {
        let mut game = Game::new(size, Color::Black);
        let turns = if set_up {
            random.random_range(2..=size.area() / 5 + 2)
        } else {
            *[0, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 4].choose(random).unwrap_or(&1)
        };
        while game.moves().len() < turns && game.winner().is_none() {
            let cell =
                game.board().empty_cells().choose(random).filter(|_| !(set_up && random.random_bool(0.15)));
            game.play(cell.map_or(Move::Pass, Move::Place))?;
        }
        if game.winner().is_none() {
            let chance = training::glance(engine, game.position())?.win_chance;
            if random.random::<f32>() < evenness(chance).powi(3) + 0.04 {
                return Ok(game);
            }
        }
    }
}
