//! One try at an exercise: the player's moves are judged by proof, and answered by the toughest defence.
//! The tasks that need no proof are in `lead` and `defence`.

use anyhow::{Context, Result, ensure};
use parlor_hex::{Cell, Color, IllegalMove, Move, Position};
use parlor_hex_engine::{Engine, Goal, Limit, Prospect, Solver};

use super::{
    bridged_chain,
    threat::{narrowed, threat},
};
use crate::hex::{
    Palette,
    puzzle::{Puzzle, weighing::Weighing},
};

/// A refutation is shown as far as this many more positions take it. The proof has most of it already.
const REFUTATION_VISITS: u64 = 150;
/// Where nothing vouches for a proof, the solver gets this many positions before the engine's opinion takes over.
const PROOF_VISITS: u64 = 8_000;

/// A position, and what the side to move is to do in it.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The start.
    pub position: Position,
    /// The opponent's last stone.
    pub last: Option<Cell>,
    /// When it is done.
    pub task: Task,
    /// Every right first move. If there are none, that move is judged like the later ones. To keep the lead, other moves
    /// may do as well.
    pub answers: Vec<Move>,
    /// The opponent plays the first of these that is free, and with none the toughest defence.
    pub replies: Vec<Cell>,
    /// Whether a hint is all of one threat, which a beginner can see, and not the overlap of several.
    pub shows_whole_threat: bool,
}

/// What ends an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// An unbroken chain.
    Join,
    /// A chain in which only bridges are open.
    Win,
    /// One winning move.
    Find,
    /// One winning move, which may be the swap.
    Swap,
    /// Picking, of a few marked cells, the one that the engine prefers. Nothing is proved.
    Choose,
    /// Picking a dead cell.
    Dead,
    /// A few moves that the engine finds good, or fewer if they prove the win.
    Lead,
    /// Playing a lost game on until one side's win is plain.
    Defend,
}

impl From<Position> for Exercise {
    fn from(position: Position) -> Self {
        Self {
            position,
            last: None,
            task: Task::Win,
            answers: Vec::new(),
            replies: Vec::new(),
            shows_whole_threat: false,
        }
    }
}

impl From<&Puzzle> for Exercise {
    fn from(puzzle: &Puzzle) -> Self {
        let answers = puzzle.good_moves.iter().copied().map(Move::Place).collect();
        let task = if puzzle.is_estimated { Task::Lead } else { Task::Win };
        Self { last: puzzle.last_move, answers, task, ..puzzle.position.clone().into() }
    }
}

/// What the coach makes of a move, or of a call for help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Feedback {
    /// The move is right, and has been answered.
    Reply(Cell),
    /// The move ends the exercise.
    Done,
    /// The move loses to these replies and the player's best tries between them. It has been taken back.
    Refuted(Move, Vec<Cell>),
    /// The cell is not the one to choose.
    Declined(Cell),
    /// The cell is not dead.
    Alive(Cell),
    /// The first hint: every move outside these cells loses, or if that is not proved, they hold the engine's move.
    Region(Vec<Cell>),
    /// The second hint: a right move.
    Answer(Move),
}

/// What a board shows of an attempt.
#[derive(Clone, Debug)]
pub struct Picture {
    /// After a wrong move, the end of its refutation.
    pub position: Position,
    /// The stone that was put down last, outside a refutation.
    pub last: Option<Cell>,
    /// The wrong move and its refutation.
    pub line: Vec<Move>,
    /// The winner's stones and the cells of its bridges, if its win is plain.
    pub chain: Vec<Cell>,
}

/// How far a player has come in an exercise.
#[derive(Clone, Debug)]
pub struct Attempt {
    exercise: Exercise,
    position: Position,
    moves: Vec<Move>,
    /// Whether the first hint has been given for this move.
    pub has_region: bool,
    /// The engine's move around which that hint lay. More search might prefer another.
    pub(super) hinted: Option<Cell>,
    /// Whether there has been a wrong move or a hint.
    pub is_missed: bool,
    /// Whether there has been a hint.
    pub is_helped: bool,
    /// The positions that the solver has left for this move, if the engine's opinion may take over from it.
    patience: Option<u64>,
    /// The search on the move that is being judged by the engine's opinion.
    pub(super) weighing: Option<Weighing>,
    /// What that search found for the best move and for the player's.
    pub(super) prospects: Option<[Prospect; 2]>,
}

impl Attempt {
    /// An attempt with no move made.
    pub fn new(exercise: &Exercise) -> Self {
        let position = exercise.position.clone();
        Self {
            exercise: exercise.clone(),
            position,
            moves: Vec::new(),
            has_region: false,
            hinted: None,
            is_missed: false,
            is_helped: false,
            patience: None,
            weighing: None,
            prospects: None,
        }
    }

    /// An attempt at a position that may prove too hard for the solver. The task is then to keep the lead.
    pub(super) fn unvouched(exercise: &Exercise) -> Self {
        Self { patience: Some(PROOF_VISITS), ..Self::new(exercise) }
    }

    /// Leaves the judging to the engine's opinion, if this attempt may.
    pub(super) fn give_up_proof(&mut self) {
        if self.patience.take().is_some() {
            self.exercise.task = Task::Lead;
        }
    }

    /// What ends it.
    pub fn task(&self) -> Task {
        self.exercise.task
    }

    /// Goes back to the start. A miss stays a miss.
    pub fn restart(&mut self) {
        let Self { is_missed, is_helped, patience, .. } = *self;
        *self = Self { is_missed, is_helped, patience, ..Self::new(&self.exercise) };
    }

    /// The player's side.
    pub fn side(&self) -> Color {
        self.exercise.position.to_move
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The right moves so far, and the replies.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether the task is done. Every other move of the player's has a reply.
    pub fn is_done(&self) -> bool {
        self.moves.len() % 2 == 1 || (self.task() == Task::Defend && self.is_beaten())
    }

    /// One step of the work on a move, or with none on a hint, whatever the task. Call it until it gives the feedback.
    ///
    /// # Errors
    /// As for [`Self::play`] and [`Self::hint`].
    pub fn answer(
        &mut self,
        action: Option<Move>,
        engine: &mut Engine,
        limit: Limit<'_>,
    ) -> Result<Option<Feedback>> {
        ensure!(!self.is_done(), "this exercise is done");
        let cell = |action: Move| action.cell().context("choose a cell");
        match (self.task(), action) {
            (Task::Lead | Task::Defend, None) => self.suggest(engine),
            (Task::Lead, Some(action)) => self.weigh(cell(action)?, engine),
            (Task::Defend, Some(action)) => self.defend(cell(action)?, engine),
            (_, None) => self.patiently(engine.solver(), limit, Self::hint),
            (_, Some(action)) => self.patiently(engine.solver(), limit, |attempt, solver, limit| {
                attempt.play(action, solver, limit)
            }),
        }
    }

    /// One step of checking a position that came by link alone. Call it until it gives a result.
    pub(super) fn check_start(&mut self, solver: &mut Solver, limit: Limit<'_>) -> Result<Option<()>> {
        let winner = self.patiently(solver, limit, |attempt, solver, limit| {
            Ok(solver.solve(&attempt.position, Goal::Winner, limit)?.winner)
        })?;
        ensure!(winner != Some(self.side().opponent()), "this position is no puzzle: every move loses");
        Ok((winner.is_some() || self.task() == Task::Lead).then_some(()))
    }

    /// Has the solver `work`, and gives the proof up if that uses the last of the patience.
    fn patiently<T>(
        &mut self,
        solver: &mut Solver,
        limit: Limit<'_>,
        work: impl FnOnce(&mut Self, &mut Solver, Limit<'_>) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let result = work(self, solver, limit.with_visits(self.patience.unwrap_or(u64::MAX)))?;
        let left = |patience: u64| patience.saturating_sub(solver.progress().positions());
        self.patience =
            self.patience.map(|patience| if result.is_some() { PROOF_VISITS } else { left(patience) });
        if self.patience == Some(0) {
            self.give_up_proof();
        }
        Ok(result)
    }

    /// Judges a move by proof, and answers it. `None` if the limit came first; the same call then goes on with the work.
    ///
    /// # Errors
    /// If the move is illegal, or the board is too large.
    pub fn play(&mut self, action: Move, solver: &mut Solver, limit: Limit<'_>) -> Result<Option<Feedback>> {
        let Exercise { task, replies, .. } = &self.exercise;
        ensure!(!self.is_done(), "this exercise is done");
        ensure!(
            action.cell().is_some() || (*task, action) == (Task::Swap, Move::SwapPieces),
            "choose a cell"
        );
        let next = after(&self.position, [action])?;
        let is_listed = self.answers().contains(&action);
        let is_done = match task {
            Task::Join => next.board.winner().is_some(),
            Task::Win | Task::Lead | Task::Defend => bridged_chain(&next.board, self.side()).is_some(),
            Task::Find | Task::Swap | Task::Choose | Task::Dead => is_listed,
        };
        let feedback = match (task, action) {
            _ if is_done => Feedback::Done,
            (Task::Choose, Move::Place(cell)) => Feedback::Declined(cell),
            (Task::Dead, Move::Place(cell)) => Feedback::Alive(cell),
            _ => {
                let proof = solver.solve(&next, Goal::Winner, limit)?;
                let (Some(winner), Some(&toughest)) = (proof.winner, proof.line.first()) else {
                    return Ok(None);
                };
                if winner == self.side() {
                    let scripted = replies.iter().copied().find(|&cell| next.board.get(cell).is_none());
                    Feedback::Reply(scripted.unwrap_or(toughest))
                } else {
                    Feedback::Refuted(action, self.refutation(next, toughest, solver)?)
                }
            }
        };
        match feedback {
            Feedback::Done => self.advance(&[action])?,
            Feedback::Reply(reply) => self.advance(&[action, Move::Place(reply)])?,
            _ => self.is_missed = true,
        }
        Ok(Some(feedback))
    }

    /// The must-play region, and when asked again a right move. `None` as for [`Self::play`].
    ///
    /// # Errors
    /// If the position is lost, or the board is too large.
    pub fn hint(&mut self, solver: &mut Solver, limit: Limit<'_>) -> Result<Option<Feedback>> {
        ensure!(!self.is_done(), "this exercise is done");
        if !self.has_region && !matches!(self.exercise.task, Task::Swap | Task::Choose | Task::Dead) {
            // If the opponent would win after a pass, a move outside that proof's carrier is no better.
            let proof = solver.solve(&after(&self.position, [Move::Pass])?, Goal::Winner, limit)?;
            let Some(winner) = proof.winner else { return Ok(None) };
            if winner != self.side() {
                let mut region = threat(&self.position, proof.carrier, solver)?;
                if !self.exercise.shows_whole_threat {
                    region = narrowed(&self.position, region, solver, limit)?;
                }
                (self.has_region, self.is_missed, self.is_helped) = (true, true, true);
                return Ok(Some(Feedback::Region(region)));
            }
        }
        // Of several answers, the one nearest the centre is the least surprising.
        let size = self.position.board.size();
        let from_centre = |action: &Move| action.cell().map(|cell| distance(cell, size.half_turn(cell)));
        let mut answer = self.answers().iter().copied().min_by_key(from_centre);
        if answer.is_none() {
            let proof = solver.solve(&self.position, Goal::Winner, limit)?;
            ensure!(proof.winner != Some(self.side().opponent()), "every move loses here");
            answer = proof.line.first().copied().map(Move::Place);
        }
        self.is_missed |= answer.is_some();
        self.is_helped |= answer.is_some();
        Ok(answer.map(Feedback::Answer))
    }

    /// What the board shows after the latest feedback.
    pub fn picture(&self, feedback: Option<&Feedback>) -> Picture {
        if let Some(Feedback::Refuted(action, replies)) = feedback {
            let line = Vec::from_iter([*action].into_iter().chain(replies.iter().copied().map(Move::Place)));
            let position = after(&self.position, line.iter().copied()).expect("a refutation is legal");
            let chain = bridged_chain(&position.board, self.side().opponent()).unwrap_or_default();
            return Picture { position, last: None, line, chain };
        }
        let last = self.moves.last().map_or(self.exercise.last, |action| action.cell());
        let chain_of = |color| bridged_chain(&self.position.board, color);
        let chain = self.is_done().then(|| Color::BOTH.into_iter().find_map(chain_of)).flatten();
        Picture { position: self.position.clone(), last, line: Vec::new(), chain: chain.unwrap_or_default() }
    }

    /// Feedback in words.
    pub fn words(&self, feedback: &Feedback, palette: Palette) -> String {
        let opponent = palette.title(self.side().opponent());
        let own_words = match self.task() {
            Task::Lead => self.opinion(feedback, palette),
            Task::Defend => self.report(feedback, palette),
            _ => None,
        };
        own_words.unwrap_or_else(|| match feedback {
            Feedback::Reply(cell) => format!("Right. {opponent} answers {cell}. Go on."),
            Feedback::Done if self.position.board.winner().is_some() => "Your edges are joined.".into(),
            Feedback::Done if self.exercise.task == Task::Win => {
                format!("Only bridges are left: {opponent} cannot stop you.")
            }
            Feedback::Done if self.exercise.task == Task::Choose => "The engine agrees.".into(),
            Feedback::Done => "Right.".into(),
            Feedback::Refuted(Move::Place(cell), line) => {
                format!("{cell} loses: {opponent} answers {}.", line[0])
            }
            Feedback::Refuted(_, line) => format!("The swap loses: {opponent} answers {}.", line[0]),
            Feedback::Declined(cell) => format!("{cell} is not the engine's choice."),
            Feedback::Alive(cell) => format!("A chain could still need {cell}."),
            Feedback::Region(_) => format!("Any move outside the marked cells lets {opponent} win."),
            Feedback::Answer(Move::Place(cell)) => format!("Try {cell}."),
            Feedback::Answer(_) => "Swap.".into(),
        })
    }

    pub(super) fn answers(&self) -> &[Move] {
        if self.moves.is_empty() { &self.exercise.answers } else { &[] }
    }

    /// Makes moves that have been judged already.
    pub(super) fn advance(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        self.position = after(&self.position, moves.iter().copied())?;
        (self.has_region, self.hinted) = (false, None);
        self.moves.extend(moves);
        Ok(())
    }

    /// The opponent's winning line from `position`, until its win is as plain as the task wants the player's.
    fn refutation(&self, mut position: Position, first: Cell, solver: &mut Solver) -> Result<Vec<Cell>> {
        let mut line = solver.solve(&position, Goal::Line, Limit::visits(REFUTATION_VISITS))?.line;
        if line.is_empty() {
            line.push(first);
        }
        let (opponent, mut length) = (position.to_move, 0);
        for (index, &cell) in line.iter().enumerate() {
            position.play(position.to_move, Move::Place(cell))?;
            if index % 2 == 0 {
                length = index + 1;
                if self.exercise.task != Task::Join && bridged_chain(&position.board, opponent).is_some() {
                    break;
                }
            }
        }
        line.truncate(length);
        Ok(line)
    }
}

pub(super) fn after(
    start: &Position,
    moves: impl IntoIterator<Item = Move>,
) -> Result<Position, IllegalMove> {
    let mut position = start.clone();
    moves.into_iter().try_for_each(|action| position.play(position.to_move, action))?;
    Ok(position)
}

/// The steps from one cell to another: max(|Δcolumn|, |Δrow|, |Δcolumn + Δrow|).
fn distance(from: Cell, to: Cell) -> i16 {
    let across = i16::from(to.column()) - i16::from(from.column());
    let down = i16::from(to.row()) - i16::from(from.row());
    across.abs().max(down.abs()).max((across + down).abs())
}
