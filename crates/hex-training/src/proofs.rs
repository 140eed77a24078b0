//! Positions from the solver's proofs, for its guide to learn from.

use parlor_hex::{Game, Position};
use parlor_hex_engine::{
    BoardTooLarge, Goal, Limit, Network, Settings, Solver,
    training::{self, Candidate, ProofLesson},
};
use parlor_hex_grid::grid::Grid;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{SampleSet, openings, targets::Targets};

/// The share of positions that get a random move for each side, as people's puzzles and blunders do.
const DISTURBED: f64 = 0.3;
/// The size of a proof moves its value only a little, and yet steers the solver.
const VALUE_WEIGHT: f32 = 4.0;

/// Tries to prove a position within so many `visits`. Returns what that teaches, and the visits that it took.
/// A sample's owners are the carrier of its proof.
///
/// # Errors
/// If the board is too large.
pub fn prove(
    position: Position,
    guide: Network,
    visits: u64,
    seed: u64,
) -> Result<(SampleSet, u64), BoardTooLarge> {
    let (grid, mut random) = (Grid::new(position.board.size())?, Pcg64Mcg::seed_from_u64(seed));
    let (mut settings, mut game) = (Settings::default(), Game::from_position(position));
    settings.guide = guide;
    for _ in 0..2 * usize::from(random.random_bool(DISTURBED)) {
        if game.winner().is_none() {
            openings::play_at_random(&mut game, 0.0, &mut random);
        }
    }
    let (mut solver, mut set, opening) = (Solver::new(settings), SampleSet::default(), random.random());
    let work = solver.solve(game.position(), Goal::Winner, Limit::visits(visits))?.positions;
    for ProofLesson { position, winner, value, frequency, policy, carrier } in
        training::proof_lessons(&mut solver, work / 2, &mut random)
    {
        let mut end = position.board.clone();
        carrier.into_iter().for_each(|cell| end.set(cell, winner));
        let policy: Vec<_> =
            policy.into_iter().map(|(cell, share)| Candidate { cell, share, win_chance: None }).collect();
        let (policy_weight, end) = (f32::from(!policy.is_empty()), winner.map(|_| end));
        set.add(
            &grid,
            &Targets {
                policy_weight,
                value_weight: VALUE_WEIGHT,
                end,
                frequency,
                opening,
                ..Targets::new(position, value, policy)
            },
        );
    }
    Ok((set, work))
}
