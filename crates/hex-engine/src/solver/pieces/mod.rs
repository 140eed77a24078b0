//! A proof in pieces, for many processes. It is job-level search (Wu and others, "Job-level proof-number search").
//!
//! The top of the proof's tree is **divided**: its positions are only expanded here. Their leaves are **units**, which
//! other solvers prove. The tree is built anew from the results each time, so there is no state that could go wrong.

mod choice;
mod hints;
mod tree;

use std::io::BufRead;

use hints::Hints;
use parlor_hex::{Cell, Color, Position};
use parlor_hex_proof::{
    Theorem,
    parts::{Rule, Step},
};
use rustc_hash::FxHashSet;
use tree::{Node, Tree};

use super::{
    AnyProver, CertificateError, CheckpointError, Solution, Solver,
    certificate::needed_by_last,
    prover::{Budget, Prover},
    with_prover,
};
use crate::{BoardTooLarge, Engine, Limit, Settings, grid::Grid};

/// The memory of the search that guesses who wins a unit.
const JUDGE_MEMORY: usize = 4 << 20;

/// A position that another solver is to prove.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unit {
    /// The moves that lead to it. There is at least one.
    pub line: Vec<Cell>,
    /// The stones after them, with dead and captured cells filled in.
    pub position: Position,
}

/// What the checked certificate of a unit has proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitResult {
    /// The position that was checked.
    pub position: Position,
    /// Who wins it.
    pub winner: Color,
    /// The empty cells that the proof needs.
    pub carrier: Vec<Cell>,
}

impl UnitResult {
    /// `None` for a certificate of several pieces, which cannot be part of another.
    pub fn of(Theorem { position, winner, carrier, pieces, .. }: Theorem) -> Option<Self> {
        (pieces == 1).then_some(Self { position, winner, carrier })
    }
}

/// One piece of the joined certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// The certificate of a result, by the number that [`Split::add_result`] gave it.
    Result(usize),
    /// Steps that rest on earlier pieces.
    Steps(Vec<Step>),
}

/// What the results prove, and what to do next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// What is settled. Its line has at most the winning move.
    pub solution: Solution,
    /// While the winner is unknown: the units to prove next. There is at least one.
    pub units: Vec<Unit>,
    /// Once it is known: the pieces of the certificate, in order.
    pub parts: Vec<Part>,
}

/// Splits the proof of a position into units, and joins their results.
pub struct Split {
    solver: Solver,
    judge: Engine,
    position: Position,
    grid: Grid,
    results: Vec<UnitResult>,
    divided: FxHashSet<Vec<Cell>>,
    hints: Hints,
}

impl Split {
    /// A proof of which nothing is known yet. It uses one thread, so that the same results give the same units.
    ///
    /// # Errors
    /// If the board is too large.
    pub fn new(mut settings: Settings, position: &Position) -> Result<Self, BoardTooLarge> {
        settings.threads = 1;
        Ok(Self {
            judge: Engine::new(Settings { memory: JUDGE_MEMORY, ..settings.clone() }),
            solver: Solver::new(settings),
            position: position.clone(),
            grid: Grid::new(position.board.size())?,
            results: Vec::new(),
            divided: FxHashSet::from_iter([Vec::new()]),
            hints: Hints::default(),
        })
    }

    /// Takes a result, and numbers it from 0. `None` if it is of another problem.
    pub fn add_result(&mut self, result: UnitResult) -> Option<usize> {
        let follows = result.position.board.size() == self.grid.size
            && self.grid.stones(&result.position).includes(&self.grid.stones(&self.position));
        follows.then(|| {
            self.results.push(result);
            self.results.len() - 1
        })
    }

    /// Makes the position after these moves no unit, and so all that lead to it.
    pub fn divide(&mut self, line: &[Cell]) {
        self.divided
            .extend((1..=line.len().min(Unit::LONGEST_LINE - 1)).map(|length| line[..length].to_vec()));
    }

    /// Learns from an unfinished search which moves look best. That steers the choice of units, and proves nothing.
    ///
    /// # Errors
    /// If the bytes are no whole checkpoint of this position or a later one.
    pub fn add_hints(&mut self, mut checkpoint: impl BufRead) -> Result<(), CheckpointError> {
        let Self { solver, position, hints, .. } = self;
        let any =
            AnyProver::of(&mut solver.prover, position.board.size(), &solver.settings, &solver.templates)?;
        with_prover!(any, prover => hints.read(&prover.surveyor.grid, position, &mut checkpoint))
    }

    /// Joins the results, and chooses up to `wanted` units. `None` if `limit` came first.
    ///
    /// # Errors
    /// If the steps that join the results do not fit in memory.
    pub fn plan(&mut self, wanted: usize, limit: Limit<'_>) -> Result<Option<Plan>, CertificateError> {
        let Self { solver, judge, position, results, divided, hints, .. } = self;
        let any =
            AnyProver::of(&mut solver.prover, position.board.size(), &solver.settings, &solver.templates)?;
        solver.progress.reset();
        let budget = Budget { limit, progress: &solver.progress };
        let plan = with_prover!(any, prover => {
            let tree = Tree::new(prover, &solver.templates, budget, results, divided, hints);
            plan(tree, judge, position, wanted.max(1))
        });
        if plan.is_none() && !budget.is_spent() {
            return Err(CertificateError::OutOfMemory);
        }
        Ok(plan.map(|plan| Plan {
            solution: Solution { positions: solver.progress.positions(), ..plan.solution },
            ..plan
        }))
    }
}

impl Unit {
    /// A unit so many moves deep is never divided. This keeps a file that is named by its moves within the usual limit.
    pub const LONGEST_LINE: usize = 48;
}

fn plan<const W: usize>(
    mut tree: Tree<'_, W>,
    judge: &mut Engine,
    position: &Position,
    wanted: usize,
) -> Option<Plan> {
    let grid = tree.prover.surveyor.grid.clone();
    let stones = grid.stones(position);
    let (root, filling) = tree.prover.surveyor.filled(stones);
    let empty = grid.empty(&stones);
    loop {
        let top = match tree.settle(&root, &mut Vec::new())? {
            Node::Proved(piece) => {
                let solution = solution(tree.prover, position, piece.winner);
                return Some(Plan {
                    solution,
                    units: Vec::new(),
                    parts: needed_by_last(tree.conclude(stones, piece.winner)?, cited),
                });
            }
            top => top,
        };
        let lost = top.refuted(empty - filling.captured(stones.to_move.opponent()));
        // Dividing a unit may settle it, and then the tree is built again.
        if let Some(units) = choice::units(&mut tree, judge, top, wanted)? {
            let (losing_moves, open_moves) = (grid.cells(lost), grid.cells(empty - lost));
            let solution = Solution { losing_moves, open_moves, ..Solution::default() };
            return Some(Plan { solution, units, parts: Vec::new() });
        }
    }
}

/// What a tree with a proved root says of the moves.
fn solution<const W: usize>(prover: &mut Prover<W>, position: &Position, winner: Color) -> Solution {
    let (stones, known) =
        (prover.surveyor.grid.stones(position), Solution { winner: Some(winner), ..Solution::default() });
    let mut moves: Vec<Cell> = position.board.empty_cells().collect();
    if position.board.winner().is_some() {
        return known;
    } else if winner != position.to_move {
        return Solution { losing_moves: moves, ..known };
    }
    let (proved, _) =
        prover.table.solved(&prover.surveyor.filled(stones).0.stones).expect("the root is in the table");
    let index = prover.best_move(&stones, &proved);
    let cell = prover.surveyor.grid.cell(index);
    moves.retain(|&other| other != cell);
    Solution { line: vec![cell], winning_moves: vec![cell], open_moves: moves, ..known }
}

/// The numbers of the earlier parts on which one rests.
fn cited(part: &mut Part) -> Vec<&mut usize> {
    let steps = if let Part::Steps(steps) = part { &mut steps[..] } else { &mut [] };
    steps
        .iter_mut()
        .filter_map(|step| if let Rule::From(number) = &mut step.rule { Some(number) } else { None })
        .collect()
}
