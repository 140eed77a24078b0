//! What the trainer needs from the engine. It changes with the network, and is not supported.

use parlor_hex::{Cell, Position};
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::{
    Solver,
    grid::Grid,
    search::{gumbel, tree::Tree},
};
pub use crate::{
    connections::template::{Spot, Template},
    rollout::Rollout,
    search::{
        anchor::earliness,
        ask::{Ask, at_once},
        score::sharpened,
    },
    solver::training_data::ProofLesson,
};

/// Thousands of games are played at once, and each has few visits to learn from.
const BUCKETS: usize = 1 << 11;

/// A move of self-play, with what the network should learn from its search.
#[derive(Debug)]
pub struct Exploration {
    /// The move to play, drawn from the improved policy.
    pub cell: Cell,
    /// The mover's chance of winning.
    pub win_chance: f32,
    /// Whether that chance is proved.
    pub proved: bool,
    /// The improved policy.
    pub policy: Vec<Candidate>,
}

/// A move in a policy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// Where the stone goes.
    pub cell: Cell,
    /// Its share of the policy.
    pub share: f32,
    /// The mover's chance of winning after it, if it was searched.
    pub win_chance: Option<f32>,
}

/// How hard [`Explorer::explore`] searches.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// About this many visits.
    pub visits: u64,
    /// The sampled moves that it compares.
    pub width: usize,
    /// At 1 the move is a draw from the improved policy, and at 0 the best of the sample.
    pub temperature: f32,
}

impl Effort {
    /// The network's own opinion, and a move drawn from its policy.
    pub const GLANCE: Self = Self { visits: 0, width: 1, temperature: 1.0 };
}

/// The search of one game of self-play, which is kept from move to move.
pub struct Explorer(Tree);

impl Explorer {
    /// Nobody may be connected in `position`, which has the grid's size.
    pub async fn new(grid: &Grid, position: &Position, asked: &mut impl Ask) -> Self {
        Self(Tree::new(grid.clone(), grid.stones(position), BUCKETS, asked).await)
    }

    /// Searches a position of the same size, in which nobody is connected.
    pub async fn explore(
        &mut self,
        position: &Position,
        effort: Effort,
        random: &mut impl Rng,
        asked: &mut impl Ask,
    ) -> Exploration {
        let tree = &mut self.0;
        let stones = tree.grid.stones(position);
        if stones != tree.stones() {
            tree.set_root(stones, asked).await;
        }
        let chosen =
            gumbel::choose(tree, effort.visits, effort.width, effort.temperature, random, asked).await;
        let root = tree.root();
        let logits = gumbel::improved_logits(root);
        let top = logits.iter().fold(f32::MIN, |top, entry| top.max(entry.1));
        let weights: Vec<f32> = logits.iter().map(|entry| (entry.1 - top).exp()).collect();
        let total: f32 = weights.iter().sum();
        let candidate = |(index, (&(cell, _), weight)): (usize, (&(usize, f32), f32))| {
            let searched = root.edges.get(index).filter(|edge| edge.visits > 0);
            let win_chance = searched.map(|edge| edge.score.win_chance());
            Candidate { cell: tree.grid.cell(cell), share: weight / total, win_chance }
        };
        let policy: Vec<_> = logits.iter().zip(weights).enumerate().map(candidate).collect();

        // The root's own mean includes every bad move that was sampled; the improved policy's does not.
        let (mut weight, mut wins) = (1e-6, 1e-6 * root.score.win_chance());
        for (edge, next) in root.edges.iter().zip(&policy) {
            weight += next.share;
            wins += next.share * edge.score.win_chance();
        }
        let proved = root.score.proof.is_some();
        let win_chance = if proved { root.score.win_chance() } else { wins / weight };
        Exploration { cell: tree.grid.cell(chosen), win_chance, proved, policy }
    }
}

/// What the solver's last search teaches the guide. Some of the positions that it left open share
/// `visits` more.
pub fn proof_lessons(solver: &mut Solver, visits: u64, random: &mut Pcg64Mcg) -> Vec<ProofLesson> {
    solver.training_data(visits, random)
}

/// Makes the solver use these edge templates, and no others.
pub fn use_templates(solver: &mut Solver, templates: Vec<Template>) {
    solver.use_templates(templates);
}
