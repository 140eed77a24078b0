//! Openings with stray stones, and their chances by rollouts, one line each in the format of `record`.
//!
//! A teacher judges only sensible lines, and a game of self-play yields one opening for a second of work. From those
//! alone a network takes every opening for about even, even where one side has wasted two moves. A rollout of the
//! bare policy into the middle game shows such a lead, at a small part of a game's cost and with half its noise.

use anyhow::Result;
use parlor_hex::{Color, Game, Move, Position};
use parlor_hex_engine::{
    Network,
    training::{Rollout, earliness, sharpened},
};
use rand::{Rng, SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg64Mcg;

use crate::{
    generator::Generator,
    openings, player,
    record::{self, Judge, Label, Record},
};

/// The rollouts of one position. It is even, since half of them end on each side's turn.
const ROLLOUTS: usize = 4;
/// A rollout fills this share of the board. A longer one adds more noise than news.
const ROLLOUT_SHARE: f32 = 1.0 / 7.0;
const ROLLOUT_TEMPERATURE: f32 = 0.3;
/// The moves from the first stray one on fill at most this share of the board. Their number's logarithm is
/// uniform, since every game and every swap passes through the shortest openings.
const LONGEST_SHARE: f32 = 1.0 / 6.0;
const OPENING_TEMPERATURE: f32 = 0.7;
/// The share of those moves that stray too.
const STRAYS: f64 = 0.15;
/// The share of the stray moves that are passes.
const PASSES: f64 = 0.05;
/// The bare policy lets an early lead slip, which a searching player keeps. On an empty board the logit of
/// its chance is multiplied by this, and at the end of the opening by 1.
const EARLY_SHARPENING: f32 = 2.0;

pub fn run(generator: &Generator) -> Result<()> {
    let network = player::network_or_embedded(generator.network.as_deref())?;
    let lines = record::read_all(&generator.openings)?;
    let mut random = Pcg64Mcg::seed_from_u64(generator.seed);
    generator.print(|| {
        let game = stray_from(openings::sensible(&lines, &mut random)?, &network, &mut random)?;
        if game.winner().is_some() {
            return Ok(None);
        }
        let win_chance = judge(game.position(), &network, &mut random)?;
        let mut moves: Vec<_> = game.moves().iter().map(|&(_, action)| (action, Label::Nothing)).collect();
        moves.push((Move::Pass, Label::Judged { by: Judge::Rollouts, win_chance, policy: Vec::new() }));
        Ok(Some(Record { size: game.board().size(), winner: Color::Black, moves }))
    })
}

/// Plays a stray move, and then some that mostly follow the policy.
fn stray_from(mut game: Game, network: &Network, random: &mut Pcg64Mcg) -> Result<Game> {
    let longest = LONGEST_SHARE * game.board().size().area() as f32;
    for made in 0..longest.powf(random.random()) as usize {
        let cell = if made == 0 || random.random_bool(STRAYS) {
            game.board().empty_cells().choose(random).filter(|_| !random.random_bool(PASSES))
        } else {
            Rollout::new(network, game.position(), 1, OPENING_TEMPERATURE, random)?.moves.pop()
        };
        game.play(cell.map_or(Move::Pass, Move::Place))?;
        if game.winner().is_some() {
            break;
        }
    }
    Ok(game)
}

/// The mover's chance.
fn judge(position: &Position, network: &Network, random: &mut Pcg64Mcg) -> Result<f32> {
    let size = position.board.size();
    let (moves, mut chance) = ((ROLLOUT_SHARE * size.area() as f32) as usize, 0.0);
    for number in 0..ROLLOUTS {
        let rollout = Rollout::new(network, position, moves + number % 2, ROLLOUT_TEMPERATURE, random)?;
        chance += rollout.win_chance / ROLLOUTS as f32;
    }
    let stones = size.area() - position.board.empty_cells().count();
    Ok(sharpened(chance, 1.0 + (EARLY_SHARPENING - 1.0) * earliness(size, stones)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance(line: &str) -> f32 {
        let record: Record = line.parse().unwrap();
        let position = record.position(record.moves.len()).unwrap();
        let (network, mut random) = (Network::embedded(), Pcg64Mcg::seed_from_u64(1));
        (0..5).map(|_| judge(&position, &network, &mut random).unwrap()).sum::<f32>() / 5.0
    }

    #[test]
    fn wasted_moves_count_against_their_side_whoever_is_to_move() {
        assert!(chance("11 black d8 e1 h4 g1") > 0.8);
        assert!(chance("11 black d8 e1 h4 g1 f6") < 0.2);
        assert!(chance("11 black e1 d8 g1 h4") < 0.2);
    }

    #[test]
    fn a_decided_game_gets_its_result() {
        assert_eq!([chance("3 black b2 a1"), chance("3 black b2 a1 b1")], [1.0, 0.0]);
    }
}
