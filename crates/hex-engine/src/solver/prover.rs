//! The solver for one size of board, on bit sets just wide enough for it.

use std::{
    sync::{Condvar, Mutex},
    thread,
};

use parlor_hex::{Position, Size};

use super::{
    Goal, Progress, Solution,
    dfpn::{Shared, Worker},
    expand::Expander,
    node::{Node, ProvedWin},
    table::Table,
};
use crate::{
    BoardTooLarge, Limit, Settings,
    cell_set::CellSet,
    connections::{Lemmas, template::Template},
    distance::Routes,
    grid::{Grid, Stones},
    inferior::Surveyor,
};

/// The search recurses once for each move of a line.
const STACK_BYTES: usize = 4 << 20;

#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    pub limit: Limit<'a>,
    pub progress: &'a Progress,
}

impl Budget<'_> {
    pub fn is_spent(&self) -> bool {
        self.limit.spent(self.progress.positions()) >= 1.0
    }
}

pub(super) struct Prover<const W: usize> {
    pub surveyor: Surveyor<W>,
    pub table: Table<W>,
    pub lemmas: Lemmas<W>,
    /// One for each thread.
    pub expanders: Vec<Expander<W>>,
    /// The bytes beside the table, if all the threads that were asked for run.
    pub overhead: usize,
}

impl<const W: usize> Prover<W> {
    pub fn new(size: Size, settings: &Settings, templates: &[Template]) -> Result<Self, BoardTooLarge> {
        let (wide, grid) = (Grid::new(size)?, Grid::new(size)?);
        let lemmas = Lemmas::new(&grid, templates);
        // The table gets the memory that is left. Threads that would take over half of it are not started.
        let (lemma_bytes, thread_bytes) = (lemmas.most_bytes(), Expander::<W>::bytes(size.area()));
        let free = settings.memory.saturating_sub(lemma_bytes);
        let threads = settings.threads.min(free / 2 / thread_bytes).max(1);
        let expanders = settings
            .evaluators(&settings.guide)
            .take(threads)
            .map(|evaluator| Expander::new(evaluator, wide.clone()))
            .collect();
        Ok(Self {
            surveyor: Surveyor::new(grid),
            table: Table::new(free.saturating_sub(threads * thread_bytes)),
            overhead: lemma_bytes + settings.threads.max(1) * thread_bytes,
            expanders,
            lemmas,
        })
    }

    pub fn solve(&mut self, position: &Position, goal: Goal, budget: Budget<'_>) -> Solution {
        let stones = self.surveyor.grid.stones(position);
        let empty = self.surveyor.grid.empty(&stones);
        let proved = self.prove(stones, budget);
        let (mut winning, mut losing) = (CellSet::EMPTY, self.refuted(stones));
        match proved {
            Some(proved) if proved.winner == stones.to_move => {
                winning.insert(self.best_move(&stones, &proved))
            }
            Some(_) => losing = empty,
            None => {}
        }
        if goal == Goal::AllMoves && proved.is_some() {
            self.sort_moves(stones, &mut winning, &mut losing, budget);
        }
        let length = if goal == Goal::Winner { 1 } else { usize::MAX };
        let line = proved.map_or_else(Vec::new, |proved| self.main_line(stones, proved, length, budget));
        let grid = &self.surveyor.grid;
        Solution {
            winner: proved.map(|proved| proved.winner),
            line: line.into_iter().map(|cell| grid.cell(cell)).collect(),
            carrier: proved.map_or_else(Vec::new, |proved| grid.cells(proved.carrier)),
            winning_moves: grid.cells(winning),
            losing_moves: grid.cells(losing),
            open_moves: grid.cells(empty - winning - losing),
            positions: budget.progress.positions(),
        }
    }

    /// Who wins, unless the budget ends first.
    pub fn prove(&mut self, stones: Stones<W>, budget: Budget<'_>) -> Option<ProvedWin<W>> {
        let (root, filling) = self.surveyor.filled(stones);
        let count = || {
            budget.progress.count_position();
            budget.is_spent()
        };
        let shared = &Shared {
            surveyor: &self.surveyor,
            table: Mutex::new(&mut self.table),
            expanded: Condvar::new(),
            count: &count,
            lemmas: &self.lemmas,
            is_parallel: self.expanders.len() > 1,
        };
        let (own, others) = self.expanders.split_at_mut(1);
        let proved = thread::scope(|scope| {
            for expander in others {
                // A thread that the system refuses only makes the search slower.
                let _ = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, || Worker::run(shared, expander, &root));
            }
            Worker::run(shared, &mut own[0], &root)
        })?;
        Some(ProvedWin { carrier: proved.carrier | filling.captured(proved.winner), ..proved })
    }

    /// The moves that an unfinished search has shown to lose.
    fn refuted(&self, stones: Stones<W>) -> CellSet<W> {
        let (root, filling) = self.surveyor.filled(stones);
        let Some(Node::Open(open)) = self.table.entries.get(&root.stones).map(|entry| &entry.node) else {
            return CellSet::EMPTY;
        };
        let (empty, captured) =
            (self.surveyor.grid.empty(&stones), filling.captured(stones.to_move.opponent()));
        open.threats.iter().fold(CellSet::EMPTY, |refuted, &threat| refuted | (empty - threat - captured))
    }

    /// Proves each move that is in neither set, until the budget ends.
    fn sort_moves(
        &mut self,
        stones: Stones<W>,
        winning: &mut CellSet<W>,
        losing: &mut CellSet<W>,
        budget: Budget<'_>,
    ) {
        let grid = self.surveyor.grid.clone();
        let (empty, is_symmetric) = (grid.empty(&stones), grid.is_symmetric(&stones));
        // Weak moves are the quickest to refute, and their refutations cover other moves.
        let policy = self.policy(&stones);
        let mut moves: Vec<usize> = empty.into_iter().collect();
        moves.sort_by(|&a, &b| policy[a].total_cmp(&policy[b]));
        for cell in moves {
            budget.progress.set_open_moves((empty - *winning - *losing).len());
            if (*winning | *losing).contains(cell) {
                continue;
            }
            match self.prove(stones.after(cell), budget) {
                Some(proved) if proved.winner == stones.to_move => winning.insert(cell),
                Some(proved) => *losing |= empty - proved.carrier,
                None => return,
            }
            if is_symmetric {
                (*winning, *losing) =
                    (*winning | grid.half_turn(*winning), *losing | grid.half_turn(*losing));
            }
        }
    }

    /// Winning moves against the toughest defence, up to the connection if length and budget allow.
    fn main_line(
        &mut self,
        mut stones: Stones<W>,
        mut proved: ProvedWin<W>,
        length: usize,
        budget: Budget<'_>,
    ) -> Vec<usize> {
        let mut line = Vec::new();
        loop {
            let cell = self.best_move(&stones, &proved);
            line.push(cell);
            stones = stones.after(cell);
            if line.len() == length || self.surveyor.grid.is_connected(&stones, proved.winner) {
                return line;
            }
            match self.prove(stones, budget) {
                Some(next) => proved = next,
                None => return line,
            }
        }
    }

    /// The move of the proof. Where any move would do, one on the winner's shortest way through the carrier.
    pub fn best_move(&mut self, stones: &Stones<W>, proved: &ProvedWin<W>) -> usize {
        let (winner, grid) = (proved.winner, &self.surveyor.grid);
        if let Some(cell) = grid.connecting_cells(stones, winner).first().or(proved.cell.map(usize::from)) {
            return cell;
        }
        let routes =
            Routes::within(&self.expanders[0].wide, &stones.resized(), winner, proved.carrier.resized());
        let shortest = routes.on_shortest.resized();
        let moves = if shortest.is_empty() { grid.empty(stones) } else { shortest };
        let policy = self.policy(stones);
        moves
            .into_iter()
            .max_by(|&a, &b| policy[a].total_cmp(&policy[b]))
            .expect("an unconnected board has an empty cell")
    }

    pub fn policy(&mut self, stones: &Stones<W>) -> Vec<f32> {
        let Expander { evaluator, wide, .. } = &mut self.expanders[0];
        evaluator.evaluate(wide, &stones.resized()).policy.to_vec()
    }
}
