//! One game of the engine against itself.
//!
//! Only some moves get a full search (Wu, "Accelerating Self-Play Learning in Go").

use parlor_hex::{Game, Move};
use parlor_hex_engine::training::{Ask, Effort, Exploration, Explorer};
use parlor_hex_grid::grid::Grid;
use rand::{Rng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use crate::{
    openings::{self, evenness},
    targets::{Searched, Targets, earliness},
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
/// Smaller shares of the policy are dropped, unless the move was searched.
const LEAST_SHARE: f32 = 0.003;

/// The doubt is `1 - the largest share` of the network's policy, and the chance is
/// `0.1 + doubt * evenness^(1/2) * (1 - earliness)`. A search of the opening adds little to the network's value.
fn full_search_chance(first: &Exploration, earliness: f32) -> f32 {
    let doubt = 1.0 - first.policy.iter().fold(0.0, |most, next| next.share.max(most));
    LEAST_FULL_CHANCE + doubt * evenness(first.win_chance).sqrt() * (1.0 - earliness)
}

/// Plays a game, from the `branch` if there is one. It may leave another for the next game.
pub async fn play(
    grid: &Grid,
    openings: &[Game],
    visits: u64,
    branch: &mut Option<Game>,
    random: &mut Pcg64Mcg,
    asked: &mut impl Ask,
) -> Vec<Targets> {
    let mut game = match branch.take() {
        Some(game) => game,
        None => openings::draw(grid, openings, random, asked).await,
    };
    let (mut explorer, to_the_end) =
        (Explorer::new(grid, game.position(), asked).await, random.random_bool(PLAYED_OUT));
    // For each number of moves, how much a branch there would teach.
    let (mut moves, mut surprises, mut decided_turns) = (Vec::new(), Vec::new(), 0);
    let winner = loop {
        let position = game.position().clone();
        let first = explorer.explore(&position, Effort::GLANCE, random, asked).await;
        let is_full_search = random.random::<f32>() < full_search_chance(&first, earliness(&position.board));
        let (visits, width) =
            if is_full_search { (visits, FULL_WIDTH) } else { (visits / FAST_FACTOR, FAST_WIDTH) };
        let effort = Effort { visits, width, temperature: TEMPERATURE };
        let Exploration { cell, win_chance, proved, mut policy } =
            explorer.explore(&position, effort, random, asked).await;
        surprises.push((game.moves().len(), (win_chance - first.win_chance).powi(2) * evenness(win_chance)));
        policy.retain(|next| next.share >= LEAST_SHARE || next.win_chance.is_some() || next.cell == cell);
        let total: f32 = policy.iter().map(|next| next.share).sum();
        policy.iter_mut().for_each(|next| next.share /= total);

        let (mover, played) = (position.to_move, if random.random_bool(STRAYS) { first.cell } else { cell });
        game.play(Move::Place(played)).expect("the search's moves are legal");
        moves.push(Searched { position, played, is_full_search, win_chance, policy });
        decided_turns = if win_chance.max(1.0 - win_chance) > DECIDED { decided_turns + 1 } else { 0 };
        // An opening that is only thought to be lost is no reason to resign.
        let resigns = decided_turns >= DECIDED_TURNS && game.moves().len() >= grid.size.area() / 7;
        if let Some(winner) = game.winner() {
            break winner;
        } else if !to_the_end && (proved || resigns) {
            break if win_chance > 0.5 { mover } else { mover.opponent() };
        }
    };
    if random.random_bool(BRANCHES) {
        *branch = surprises
            .choose_weighted(random, |surprise| surprise.1)
            .ok()
            .map(|&(made, _)| openings::cut(&game, made));
    }
    Targets::of_game(&game, winner, moves)
}
