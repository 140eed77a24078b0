//! The search and the solver take turns at one position, each turn twice as long as the last.
//!
//! The turns are counted in visits and never in time, so a limit of visits gives the same move on
//! every machine.

use parlor_hex::{Cell, Move, Position};

use crate::{
    Goal, Limit, Solution, Solver, book,
    cell_set::CellSet,
    distance::Routes,
    search::{Search, focus::Focus, node::Node, score::Proof},
};

const FIRST_TURN: u64 = 32;
/// The value from which the search counts as sure. A proof is seldom in reach before that.
const SURE: f32 = 0.8;
/// With no more empty cells than this, a proof is in reach however even the game looks.
const FEW_EMPTY: usize = 64;
/// The solver's positions for each visit of the search, on a board of [`FEW_EMPTY`] empty cells:
/// when a proof is in reach, and otherwise. It gets fewer where there are more, since each takes longer.
const EAGER_SHARE: f64 = 1.0;
const IDLE_SHARE: f64 = 0.1;
/// The search's favourites that are tried as shorter ways to a proved win.
const SHORTCUTS: usize = 3;
/// The solver's positions for each of them.
const SHORTCUT_VISITS: u64 = 16;

/// What the thinking is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Only the best move matters, so it ends when that is clear.
    Move,
    Analysis(Focus),
}

pub(crate) struct Turns<'a> {
    search: &'a mut Search,
    solver: &'a mut Solver,
    position: &'a Position,
    limit: Limit<'a>,
    /// The search's visits so far.
    pub visits: u64,
    /// Whether the solver has proved that every move loses. The search is not told, so that it goes
    /// on to find the move that is hardest to answer.
    pub is_lost: bool,
}

impl<'a> Turns<'a> {
    /// `search` must point at `position`.
    pub fn new(
        search: &'a mut Search,
        solver: &'a mut Solver,
        position: &'a Position,
        limit: Limit<'a>,
    ) -> Self {
        Self { search, solver, position, limit, visits: 0, is_lost: false }
    }

    pub fn run(mut self, purpose: Purpose) -> Self {
        let focus = if let Purpose::Analysis(focus) = purpose { focus } else { Focus::FREE };
        let mut turn = FIRST_TURN;
        loop {
            let (before, limit) = (self.visits, self.limit);
            let is_done = |visits: u64, root: &Node| {
                let spent = limit.spent(visits);
                (spent >= 1.0 || (purpose == Purpose::Move && is_decided(root, visits, spent)))
                    && focus.has_result(root)
            };
            self.visits += self.search.run(focus, &|made, root| made >= turn || is_done(before + made, root));
            if !self.is_lost && !focus.is_settled(self.search.tree.root()) && !limit.is_out_of_time() {
                match focus {
                    Focus::FREE => self.prove(self.visits - before),
                    _ => self.prove_moves(focus, self.visits - before),
                }
            }
            let root = self.search.tree.root();
            let is_hopeless = self.is_lost && root.score.value < -SURE;
            if focus.is_settled(root) || is_hopeless || is_done(self.visits, root) {
                return self;
            }
            turn = turn.saturating_mul(2);
        }
    }

    /// The solver's positions, after so many `visits` have found this `value`.
    fn solver_effort(&self, visits: u64, value: f32) -> u64 {
        let empty = self.position.board.empty_cells().count();
        let share = if empty <= FEW_EMPTY || value.abs() >= SURE { EAGER_SHARE } else { IDLE_SHARE };
        let cost = (empty as f64 / FEW_EMPTY as f64).max(1.0);
        (visits as f64 * share / (cost * cost)) as u64
    }

    /// The solver's turn, after one of `visits` by the search.
    fn prove(&mut self, visits: u64) {
        let solution =
            self.solve(self.position, self.solver_effort(visits, self.search.tree.root().score.value));
        match solution.winner {
            Some(winner) if winner == self.position.to_move => {
                let (cell, needed) = self.shortest_win(solution.line[0]);
                let tree = &mut self.search.tree;
                tree.settle(tree.grid.index(cell), Proof::Win(2 * u16::from(needed) + 1));
            }
            Some(_) => self.is_lost = true,
            None => self.search.tree.mark_lost(&solution.losing_moves),
        }
    }

    /// As [`Self::prove`], but for each named move, or for the best of those that are not avoided.
    fn prove_moves(&mut self, focus: Focus, visits: u64) {
        let mut open = focus.ranking(self.search.tree.root());
        open.retain(|edge| edge.score.proof.is_none());
        if let Focus::Avoiding(_) = focus {
            open.truncate(1);
        }
        let length = self.position.board.empty_cells().count() as u16;
        for edge in &open {
            let (cell, positions) =
                (edge.candidate.cell(), self.solver_effort(visits / open.len() as u64, edge.score.value));
            let next = self.after(self.search.tree.grid.cell(cell));
            if let Some(winner) = self.solve(&next, positions).winner {
                let proof =
                    if winner == self.position.to_move { Proof::Win(length) } else { Proof::Loss(length) };
                self.search.tree.settle(cell, proof);
            }
        }
    }

    fn solve(&mut self, position: &Position, positions: u64) -> Solution {
        let (solver, limit) = (&mut *self.solver, self.limit.for_visits(positions));
        let search = || (positions > 0).then(|| solver.solve(position, Goal::Winner, limit).ok())?;
        book::solution(position).or_else(search).unwrap_or_default()
    }

    fn after(&self, cell: Cell) -> Position {
        let mut next = self.position.clone();
        next.play(next.to_move, Move::Place(cell)).expect("the search's moves are legal");
        next
    }

    /// A proof takes the first win that it finds, which may be a long way round. So this returns, of its
    /// move and the search's, the winning one that leaves the fewest stones to play, and their number.
    fn shortest_win(&mut self, proved: Cell) -> (Cell, u8) {
        let tree = &self.search.tree;
        let ranking = tree.root().ranking(CellSet::EMPTY);
        let favourites = ranking.iter().take(SHORTCUTS).map(|edge| tree.grid.cell(edge.candidate.cell()));
        let moves: Vec<Cell> = favourites.filter(|&cell| cell != proved).collect();
        let mut best = (proved, self.stones_needed_after(proved).unwrap_or(u8::MAX));
        for cell in moves {
            if let Some(needed) = self.stones_needed_after(cell).filter(|&needed| needed < best.1) {
                best = (cell, needed);
            }
        }
        best
    }

    /// The length of the way that a proof of the move takes across the board, if there is a quick proof.
    fn stones_needed_after(&mut self, cell: Cell) -> Option<u8> {
        let (mover, next) = (self.position.to_move, self.after(cell));
        let solution = self.solve(&next, SHORTCUT_VISITS);
        let grid = &self.search.tree.grid;
        let (stones, carrier) = (grid.stones(&next), grid.set(solution.carrier.into_iter()));
        (solution.winner == Some(mover)).then(|| Routes::within(grid, &stones, mover, carrier).needed)
    }
}

/// Whether the rest of the budget is very unlikely to change the move.
fn is_decided(root: &Node, made: u64, spent: f64) -> bool {
    // The first tenth of the budget gives the pace.
    root.is_forced() || (spent > 0.1 && root.is_choice_clear(made as f64 * (1.0 - spent) / spent))
}
