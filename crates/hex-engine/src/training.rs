//! What the training tools need from the engine. It changes with the network, and is not supported.

use parlor_hex::{Cell, Position, Size};
use rand_pcg::Pcg64Mcg;

use crate::{
    BoardTooLarge, Engine, EngineError, Solver, engine::Mind, grid::Grid, planes::Planes, search::gumbel,
};
pub use crate::{
    connections::template::{Spot, Template},
    planes::PLANES,
    rollout::Rollout,
    search::{anchor::earliness, score::sharpened},
    solver::training_data::ProofLesson,
};

/// A position as the network sees it.
pub struct Input {
    /// The board's size, turned so that the side to move joins the rows.
    pub size: Size,
    /// For each cell of the turned board, row by row: the real cell and its input values.
    pub cells: Vec<(Cell, [u8; PLANES])>,
}

/// Turns positions of one size into inputs.
pub struct Encoder(Grid);

impl Encoder {
    /// # Errors
    /// If the board is too large for the engine.
    pub fn new(size: Size) -> Result<Self, BoardTooLarge> {
        Grid::new(size).map(Self)
    }

    /// The input for a position of the encoder's size.
    pub fn input(&self, position: &Position) -> Input {
        let mut planes = Planes::new();
        planes.fill(&self.0, &self.0.stones(position), PLANES);
        let values = planes.cells.iter().map(|cell| std::array::from_fn(|plane| cell[plane]));
        let cells = planes.view.cells().map(|index| self.0.cell(index)).zip(values).collect();
        Input { size: planes.view.size, cells }
    }
}

/// A move of self-play, with what the network should learn from its search.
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

/// The network's own opinion, and a move drawn from its policy.
///
/// # Errors
/// As for [`Engine::analyze`].
pub fn glance(engine: &mut Engine, position: &Position) -> Result<Exploration, EngineError> {
    explore(engine, position, 0, 1, 1.0)
}

/// Searches about `visits` times among `width` sampled moves, and draws one at this `temperature`.
///
/// # Errors
/// As for [`Engine::analyze`].
pub fn explore(
    engine: &mut Engine,
    position: &Position,
    visits: u64,
    width: usize,
    temperature: f32,
) -> Result<Exploration, EngineError> {
    let Mind { search, random, .. } = engine.prepare(position)?;
    let chosen = gumbel::choose(search, visits, width.max(1), temperature, random);
    let cell = search.grid.cell(chosen);
    let root = search.root();
    let logits = gumbel::improved_logits(root);
    let top = logits.iter().fold(f32::MIN, |top, entry| top.max(entry.1));
    let total: f32 = logits.iter().map(|entry| (entry.1 - top).exp()).sum();
    let shares: Vec<f32> = logits.iter().map(|entry| (entry.1 - top).exp() / total).collect();

    // The root's own mean includes every bad move that was sampled; the improved policy's does not.
    let (mut weight, mut wins) = (1e-6, 1e-6 * root.score.win_chance());
    for (edge, share) in root.edges.iter().zip(&shares) {
        weight += share;
        wins += share * edge.score.win_chance();
    }
    let proved = root.score.proof.is_some();
    let win_chance = if proved { root.score.win_chance() } else { wins / weight };
    let candidate = |(index, (&(cell, _), share)): (usize, (&(usize, f32), f32))| {
        let searched = root.edges.get(index).filter(|edge| edge.visits > 0);
        Candidate {
            cell: search.grid.cell(cell),
            share,
            win_chance: searched.map(|edge| edge.score.win_chance()),
        }
    };
    let policy = logits.iter().zip(shares).enumerate().map(candidate).collect();
    Ok(Exploration { cell, win_chance, proved, policy })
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
