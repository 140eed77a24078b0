//! The solver, which proves who wins.

mod certificate;
mod checkpoint;
mod dfpn;
mod expand;
mod guide;
mod history;
mod node;
mod pieces;
mod prover;
mod select;
mod table;
pub(crate) mod training_data;

use std::{
    borrow::Cow,
    fmt,
    io::BufRead,
    sync::{
        Arc,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

pub use certificate::CertificateError;
use checkpoint::Origin;
pub use checkpoint::{CheckpointError, Resumed};
use parlor_hex::{Cell, Color, Position, Size};
use parlor_hex_proof::Certificate;
pub use pieces::{Part, Plan, Split, Unit, UnitResult};
use prover::{Budget, Prover};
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
    prover: Option<AnyProver>,
}

/// A prover whose bit sets are just wide enough for its board.
enum AnyProver {
    Narrow(Box<Prover<1>>),
    Medium(Box<Prover<2>>),
    Large(Box<Prover<3>>),
    Wide(Box<Prover<WIDE>>),
}

macro_rules! with_prover {
    ($any:expr, $prover:ident => $body:expr) => {
        match $any {
            AnyProver::Narrow($prover) => $body,
            AnyProver::Medium($prover) => $body,
            AnyProver::Large($prover) => $body,
            AnyProver::Wide($prover) => $body,
        }
    };
}
use with_prover;

impl AnyProver {
    /// The prover that is `kept`, or a new one if that is for another size.
    fn of<'a>(
        kept: &'a mut Option<Self>,
        size: Size,
        settings: &Settings,
        templates: &[Template],
    ) -> Result<&'a mut Self, BoardTooLarge> {
        check_size(size)?;
        let fitting =
            kept.take().filter(|any| with_prover!(any, prover => prover.surveyor.grid.size == size));
        Ok(kept.insert(match (fitting, size.area()) {
            (Some(any), _) => any,
            (None, ..=64) => Self::Narrow(Prover::new(size, settings, templates)?.into()),
            (None, ..=128) => Self::Medium(Prover::new(size, settings, templates)?.into()),
            (None, ..=192) => Self::Large(Prover::new(size, settings, templates)?.into()),
            (None, _) => Self::Wide(Prover::new(size, settings, templates)?.into()),
        }))
    }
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
        let examples = |any: &mut _| with_prover!(any, prover => prover.examples(visits, budget, random));
        self.prover.as_mut().map_or_else(Vec::new, examples)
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
        let any = AnyProver::of(&mut self.prover, size, &self.settings, &self.templates)?;
        self.progress.reset();
        let budget = Budget { limit, progress: &self.progress };
        Ok(with_prover!(any, prover => prover.solve(position, goal, budget)))
    }

    /// The winner's whole strategy, in steps that `parlor_hex_proof::check` confirms without this crate.
    /// It goes over what [`Self::solve`] has proved, and searches for whatever is missing. `None` if `limit` came first.
    ///
    /// ```
    /// use parlor_hex::{Color, Position, Size};
    /// use parlor_hex_engine::{Limit, Settings, Solver};
    ///
    /// let position = Position::new(Size::square(5)?, Color::White);
    /// let certificate = Solver::new(Settings::default()).certificate(&position, Limit::visits(10_000))?;
    /// let theorem = parlor_hex_proof::check(&certificate.unwrap().to_string())?;
    /// assert_eq!((theorem.position, theorem.winner), (position, Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the board is too large, or the steps do not fit in the solver's memory.
    pub fn certificate(
        &mut self,
        position: &Position,
        limit: Limit<'_>,
    ) -> Result<Option<Certificate>, CertificateError> {
        let any = AnyProver::of(&mut self.prover, position.board.size(), &self.settings, &self.templates)?;
        self.progress.reset();
        let budget = Budget { limit, progress: &self.progress };
        with_prover!(any, prover => certificate::make(prover, position, &self.templates, budget))
    }

    /// All that it knows, as bytes from which [`Self::resume`] goes on with `position`.
    ///
    /// # Errors
    /// If the board is too large.
    pub fn checkpoint(&mut self, position: &Position) -> Result<Vec<u8>, BoardTooLarge> {
        let any = AnyProver::of(&mut self.prover, position.board.size(), &self.settings, &self.templates)?;
        Ok(with_prover!(any, prover => checkpoint::write(prover, position)))
    }

    /// Takes in a checkpoint, and returns how many positions it holds. What does not fit in memory is dropped.
    ///
    /// # Errors
    /// If the bytes are not a whole checkpoint of this `position`. Nothing of them is then used.
    pub fn resume(&mut self, position: &Position, bytes: &[u8]) -> Result<usize, CheckpointError> {
        Ok(self.resume_from(position, bytes)?.saved)
    }

    /// As [`Self::resume`], for a checkpoint of any length. It also says whether all of it did fit.
    ///
    /// # Errors
    /// As for [`Self::resume`], or if reading fails.
    pub fn resume_from(
        &mut self,
        position: &Position,
        mut input: impl BufRead,
    ) -> Result<Resumed, CheckpointError> {
        self.read(position, Origin::SamePosition, &mut input)
    }

    /// Takes from the checkpoint of `position`, or of one that leads to it, what bears on `position`.
    ///
    /// # Errors
    /// As for [`Self::resume_from`].
    pub fn inherit(&mut self, position: &Position, mut input: impl BufRead) -> Result<(), CheckpointError> {
        self.read(position, Origin::EarlierPosition, &mut input).map(drop)
    }

    fn read(
        &mut self,
        position: &Position,
        origin: Origin,
        input: &mut dyn BufRead,
    ) -> Result<Resumed, CheckpointError> {
        let any = AnyProver::of(&mut self.prover, position.board.size(), &self.settings, &self.templates)?;
        with_prover!(any, prover => checkpoint::read(prover, position, origin, input))
            .inspect_err(|_| self.forget())
    }
}
