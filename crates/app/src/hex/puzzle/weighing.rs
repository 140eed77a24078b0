//! A move weighed against the engine's best, where no proof is in reach. Finding a puzzle and judging an answer to it
//! both do this. The work is done in steps, and counted in visits, which the engine keeps from step to step.

use parlor_hex::{Cell, Position};
use parlor_hex_engine::{Analysis, Engine, EngineError, Limit, MoveAnalysis, Prospect};

use crate::hex::prospect;

/// The visits behind each of two moves when an answer is judged.
pub const DEEP_VISITS: u64 = 512;
/// A move is nearly as good as the best if it loses less chance than this. A review has no mark for such a move.
pub const TOLERANCE: f32 = 0.1;
/// Above this chance the estimates no longer tell moves apart: a proved win is no better than a sure one.
const SURE: f32 = 0.95;
const STEP_VISITS: u64 = 128;

/// How much of the `best` chance is lost with another.
pub fn loss(best: f32, other: f32) -> f32 {
    best.min(SURE) - other
}

/// One step of a free search. It gives the analysis once that has so many `visits`, or a proof.
pub fn search(
    engine: &mut Engine,
    position: &Position,
    visits: u64,
) -> Result<Option<Analysis>, EngineError> {
    let analysis = engine.analyze(position, Limit::visits(STEP_VISITS.min(visits)))?;
    let made: u64 = analysis.moves.iter().map(|next| next.visits).sum();
    Ok((made >= visits || analysis.best().proved).then_some(analysis))
}

/// One step of a search of these moves alone. It gives them, best first, once each has so many `visits` or a proof.
pub fn search_each(
    engine: &mut Engine,
    position: &Position,
    cells: &[Cell],
    visits: u64,
) -> Result<Option<Vec<MoveAnalysis>>, EngineError> {
    let known = engine.analyze_moves(position, cells, Limit::clock(&|| 1.0))?.moves;
    let owed: u64 =
        known.iter().filter(|next| !next.proved).map(|next| visits.saturating_sub(next.visits)).sum();
    if owed == 0 {
        return Ok(Some(known));
    }
    engine.analyze_moves(position, cells, Limit::visits(owed.min(STEP_VISITS)))?;
    Ok(None)
}

/// The search for the best move, and then of that move and another alike.
#[derive(Clone, Debug)]
pub struct Weighing {
    pub cell: Cell,
    visits: u64,
    best: Option<Cell>,
}

/// What a [`Weighing`] found. The prospects are the mover's, and each line starts with its move.
#[derive(Clone, Debug)]
pub struct Weighed {
    pub best: Prospect,
    pub best_line: Vec<Cell>,
    pub own: Prospect,
    pub own_line: Vec<Cell>,
}

impl Weighed {
    pub fn loss(&self) -> f32 {
        loss(self.best.chance(), self.own.chance())
    }
}

impl Weighing {
    pub fn new(cell: Cell, visits: u64) -> Self {
        Self { cell, visits, best: None }
    }

    /// Does one step. The last gives the result.
    pub fn step(&mut self, engine: &mut Engine, position: &Position) -> Result<Option<Weighed>, EngineError> {
        let Some(best) = self.best else {
            let Some(analysis) = search(engine, position, self.visits)? else { return Ok(None) };
            let (best, best_line) = (prospect(analysis.best()), analysis.best().line.clone());
            self.best = Some(analysis.best().cell);
            let own_line = vec![self.cell];
            return Ok((best == Prospect::Lost).then_some(Weighed { best, best_line, own: best, own_line }));
        };
        let Some(moves) = search_each(engine, position, &[best, self.cell], self.visits)? else {
            return Ok(None);
        };
        let own = moves.iter().find(|next| next.cell == self.cell).expect("each named move is analysed");
        Ok(Some(Weighed {
            best: prospect(&moves[0]),
            best_line: moves[0].line.clone(),
            own: prospect(own),
            own_line: own.line.clone(),
        }))
    }
}
