//! Games of the engine against itself, one line each on standard output, in the format of `record`.
//!
//! A generator shares nothing with any other, so many can run at once with different seeds. Only some
//! moves get a full search (Wu, "Accelerating Self-Play Learning in Go").

use anyhow::Result;
use parlor_hex::{Game, Move, Size};
use parlor_hex_engine::{
    Engine,
    training::{self, Exploration},
};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use crate::{
    generator::Generator,
    openings::{self, evenness},
    player,
    record::{self, Judge, Label, Record},
};

/// The sampled moves that a full search compares, and a fast one.
const FULL_WIDTH: usize = 8;
const FAST_WIDTH: usize = 3;
/// A full search has this many times the visits of a fast one.
const FAST_FACTOR: u64 = 5;
/// Moves drawn at 1 are so careless that a game's result says little about its earlier positions.
const TEMPERATURE: f32 = 0.35;
/// The chance of a full search when the network is sure of its move, or of the result.
const LEAST_FULL_CHANCE: f32 = 0.1;
/// The share of moves that are drawn from the policy with no search, to widen the games.
const STRAYS: f64 = 0.01;
/// A game is resigned after this many turns in a row with a chance beyond [`DECIDED`].
const DECIDED_TURNS: usize = 4;
const DECIDED: f32 = 0.97;
/// The share of decided games that are played out, so that endgames and false hopes are learned too.
const PLAYED_OUT: f64 = 0.2;
/// The share of games after which the next one branches from a position that the network misjudged.
const BRANCHES: f64 = 0.3;
/// Smaller shares of the policy are not written, unless the move was searched.
const LEAST_SHARE: f32 = 0.003;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    generator: Generator,
    /// Play on these boards alone [default: from 3x3 to 19x19]
    #[arg(long, value_delimiter = ',')]
    sizes: Vec<Size>,
    /// Visits of a full search
    #[arg(long, default_value_t = 64)]
    visits: u64,
}

pub fn run(Arguments { generator, sizes, visits }: &Arguments) -> Result<()> {
    let mut engine = player::engine(generator.network.as_deref(), generator.seed)?;
    let lines = record::read_all(&generator.openings)?;
    let (mut random, mut branch) = (Pcg64Mcg::seed_from_u64(!generator.seed), None);
    generator.print(|| {
        let game =
            branch.take().map_or_else(|| openings::draw(&mut engine, sizes, &lines, &mut random), Ok)?;
        let (record, surprises) = play_out(&mut engine, game, *visits, &mut random)?;
        if random.random_bool(BRANCHES)
            && let Ok(&(moves, _)) = surprises.choose_weighted(&mut random, |surprise| surprise.1)
        {
            branch = Some(openings::replay(&record, moves)?);
        }
        Ok(Some(record))
    })
}

/// The doubt is `1 - the largest share` of the network's policy, and the chance is
/// `0.1 + doubt * evenness^(1/2) * (1 - earliness)`. A search of the opening keeps to the policy anyway.
fn full_search_chance(first: &Exploration, earliness: f32) -> f32 {
    let doubt = 1.0 - first.policy.iter().fold(0.0, |most, next| next.share.max(most));
    LEAST_FULL_CHANCE + doubt * evenness(first.win_chance).sqrt() * (1.0 - earliness)
}

/// Plays a game that is not over yet. Also returns, for each number of moves, how much a branch there would teach.
fn play_out(
    engine: &mut Engine,
    mut game: Game,
    visits: u64,
    random: &mut Pcg64Mcg,
) -> Result<(Record, Vec<(usize, f32)>)> {
    let (mut labels, mut surprises) = (vec![Label::Nothing; game.moves().len()], Vec::new());
    let to_the_end = random.random_bool(PLAYED_OUT);
    // An opening that is only thought to be lost is no reason to resign.
    let earliest_resignation = game.board().size().area() / 7;
    let mut decided_turns = 0;
    let winner = loop {
        let mover = game.to_move();
        let first = training::glance(engine, game.position())?;
        let earliness = training::earliness(game.board().size(), labels.len());
        let (by, visits, width) = if random.random::<f32>() < full_search_chance(&first, earliness) {
            (Judge::FullSearch, visits, FULL_WIDTH)
        } else {
            (Judge::FastSearch, visits / FAST_FACTOR, FAST_WIDTH)
        };
        let Exploration { cell, win_chance, proved, mut policy } =
            training::explore(engine, game.position(), visits, width, TEMPERATURE)?;
        surprises.push((labels.len(), (win_chance - first.win_chance).powi(2) * evenness(win_chance)));
        game.play(Move::Place(if random.random_bool(STRAYS) { first.cell } else { cell }))?;
        decided_turns = if win_chance.max(1.0 - win_chance) > DECIDED { decided_turns + 1 } else { 0 };
        policy.retain(|next| next.share >= LEAST_SHARE || next.win_chance.is_some() || next.cell == cell);
        labels.push(Label::Judged { by, win_chance, policy });
        let resigns = decided_turns >= DECIDED_TURNS && labels.len() >= earliest_resignation;
        if let Some(winner) = game.winner() {
            break winner;
        } else if !to_the_end && (proved || resigns) {
            break if win_chance > 0.5 { mover } else { mover.opponent() };
        }
    };
    let moves = game.moves().iter().map(|&(_, action)| action).zip(labels).collect();
    Ok((Record { size: game.board().size(), winner, moves }, surprises))
}
