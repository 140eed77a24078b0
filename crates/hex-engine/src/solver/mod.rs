//! The solver, which proves who wins.

mod dfpn;
mod expand;
mod guide;
mod node;
mod prover;
mod select;
mod table;
pub(crate) mod training_data;

use std::{
    borrow::Cow,
    fmt,
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use parlor_hex::{Cell, Color, Position};
use prover::{Budget, Prove, Prover};
use rand_pcg::Pcg64Mcg;

use crate::{
    BoardTooLarge, Limit, Settings,
    cell_set::WIDE,
    check_size,
    connections::template::{self, Template},
};

/// How much to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The winner and one move.
    Winner,
    /// Also a main line up to the connection.
    Line,
    /// Also whether each move wins or loses.
    AllMoves,
}

/// What has been proved about a position. Nothing in it is a guess, and the swap is left aside.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins with best play; `None` if the limit came first.
    pub winner: Option<Color>,
    /// Winning moves against the toughest defence, starting with the side to move. It is empty if
    /// the winner is unknown or connected already.
    pub line: Vec<Cell>,
    /// The empty cells that the proof needs: the winner would win even if the loser had all others.
    pub carrier: Vec<Cell>,
    /// The moves proved to win for the side to move, row by row.
    pub winning_moves: Vec<Cell>,
    /// The moves proved to lose.
    pub losing_moves: Vec<Cell>,
    /// The moves that are not settled.
    pub open_moves: Vec<Cell>,
    /// The positions that were looked at, not counting those kept from earlier calls.
    pub positions: u64,
}

/// A view of a [`Solver`]'s current call, for another thread or the limit's clock to read.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    positions: AtomicU64,
    open_moves: AtomicUsize,
}

impl Progress {
    /// The positions looked at so far.
    pub fn positions(&self) -> u64 {
        self.0.positions.load(Relaxed)
    }

    /// With [`Goal::AllMoves`], once the winner is known: the moves still to be settled.
    pub fn open_moves(&self) -> Option<usize> {
        Some(self.0.open_moves.load(Relaxed)).filter(|&moves| moves > 0)
    }

    fn reset(&self) {
        self.0.positions.store(0, Relaxed);
        self.set_open_moves(0);
    }

    fn count_position(&self) {
        self.0.positions.fetch_add(1, Relaxed);
    }

    fn set_open_moves(&self, moves: usize) {
        self.0.open_moves.store(moves, Relaxed);
    }
}

/// Proves who wins a position. It remembers its proofs, so keep one for related positions.
///
/// ```
/// use parlor_hex::{Color, Position, Size};
/// use parlor_hex_engine::{Goal, Limit, Settings, Solver};
///
/// let position = Position::new(Size::square(4)?, Color::Black);
/// let solution = Solver::new(Settings::default()).solve(&position, Goal::AllMoves, Limit::visits(10_000))?;
/// assert_eq!(solution.winner, Some(Color::Black));
/// assert_eq!(format!("{:?}", solution.winning_moves), "[d1, c2, b3, a4]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    settings: Settings,
    templates: Cow<'static, [Template]>,
    progress: Progress,
    prover: Option<Box<dyn Prove>>,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that has proved nothing yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            templates: template::EMBEDDED[..].into(),
            progress: Progress::default(),
            prover: None,
        }
    }

    /// Drops all that it has proved.
    pub fn forget(&mut self) {
        self.prover = None;
    }

    /// A view that follows this solver's calls.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    pub(crate) fn use_templates(&mut self, templates: Vec<Template>) {
        (self.templates, self.prover) = (templates.into(), None);
    }

    pub(crate) fn training_data(
        &mut self,
        visits: u64,
        random: &mut Pcg64Mcg,
    ) -> Vec<training_data::ProofLesson> {
        let budget = Budget { limit: Limit::visits(visits), progress: &self.progress };
        self.prover.as_mut().map_or_else(Vec::new, |prover| prover.training_data(visits, budget, random))
    }

    /// Works towards `goal` until `limit`, in which a visit is one position looked at.
    ///
    /// # Errors
    /// If the board is too large.
    pub fn solve(
        &mut self,
        position: &Position,
        goal: Goal,
        limit: Limit<'_>,
    ) -> Result<Solution, BoardTooLarge> {
        let size = position.board.size();
        check_size(size)?;
        if let Some(winner) = position.board.winner() {
            return Ok(Solution { winner: Some(winner), ..Solution::default() });
        }
        let prover: Box<dyn Prove> =
            match (self.prover.take().filter(|prover| prover.size() == size), size.area()) {
                (Some(prover), _) => prover,
                (None, ..=64) => Box::new(Prover::<1>::new(size, &self.settings, &self.templates)?),
                (None, ..=128) => Box::new(Prover::<2>::new(size, &self.settings, &self.templates)?),
                (None, _) => Box::new(Prover::<WIDE>::new(size, &self.settings, &self.templates)?),
            };
        self.progress.reset();
        Ok(self.prover.insert(prover).solve(position, goal, Budget { limit, progress: &self.progress }))
    }
}
