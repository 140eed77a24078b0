//! The search of one game for puzzles: first by proof, and where none is in reach by the engine's estimates. All effort
//! is counted in visits and positions, so a game gives the same puzzles on every machine.

use std::{iter, mem};

use parlor_hex::{Cell, Color, Move, Node, Position};
use parlor_hex_engine::{Engine, Limit, MoveAnalysis, Network, Prospect, ReviewError, Settings};

use super::{
    Chances, Puzzle,
    grade::Grader,
    proofs::{Listed, Proofs},
    sieve::{MOST_GOOD_MOVES, Sieve},
    suspect::{Outcome, Scrutiny, Suspect},
    timeline::{Timeline, Turn},
    weighing::Weighed,
};
use crate::hex::{prospect, review::reason};

/// The defences in a puzzle's line, and the engine's visits for each of its moves.
const DEFENCES: usize = 2;
const LINE_VISITS: u64 = 48;
/// The solver's share of the progress that is shown.
const PROVING_SHARE: f64 = 0.4;

/// What to look for in a game.
#[derive(Clone, Debug)]
pub struct Search {
    /// The sides whose errors are wanted.
    pub sides: Vec<Color>,
    /// If not empty, only the moves with these numbers are.
    pub numbers: Vec<usize>,
    /// A factor on the solver's usual effort.
    pub effort: f64,
    /// Whether errors that only the engine's estimates show are wanted too.
    pub with_estimates: bool,
}

impl Default for Search {
    fn default() -> Self {
        Self { sides: Color::BOTH.into(), numbers: Vec::new(), effort: 1.0, with_estimates: true }
    }
}

/// Finds the puzzles in one line of a game, in steps of some hundredths of a second.
pub struct Finder {
    engine: Engine,
    timeline: Timeline,
    proofs: Proofs,
    /// The moves that may still make estimated puzzles, and how many there were at first.
    waiting: Vec<Turn>,
    wanted: usize,
    stage: Stage,
    found: Vec<Puzzle>,
}

enum Stage {
    Proving,
    /// Between two moves.
    Choosing,
    Confirming(Suspect),
    Sieving(Turn, Weighed, Sieve),
    Grading(Box<Grader>),
}

impl Finder {
    /// Starts on the line that ends at `last`.
    ///
    /// # Errors
    /// As for a review.
    pub fn new(last: Node<'_>, search: &Search) -> Result<Self, ReviewError> {
        let timeline = Timeline::new(last, |position| !is_nearly_over(position))?;
        let is_wanted = |turn: Turn| {
            search.sides.contains(&turn.color)
                && (search.numbers.is_empty() || search.numbers.contains(&turn.number))
        };
        let waiting = Vec::from_iter(
            timeline.turns.iter().copied().filter(|&turn| search.with_estimates && is_wanted(turn)),
        );
        Ok(Self {
            engine: Engine::new(Settings::default()),
            proofs: Proofs::new(&timeline, is_wanted, search.effort, true),
            timeline,
            wanted: waiting.len(),
            waiting,
            stage: Stage::Proving,
            found: Vec::new(),
        })
    }

    /// The same search, with another network's estimates. Grades are still by the embedded one, so that they compare.
    #[must_use]
    pub fn with_network(self, network: Network) -> Self {
        let mut settings = Settings::default();
        settings.network = network;
        Self { engine: Engine::new(settings), ..self }
    }

    /// How far the search has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match self.stage {
            Stage::Proving => PROVING_SHARE * self.proofs.progress(),
            _ => 1.0 - (1.0 - PROVING_SHARE) * self.waiting.len() as f64 / self.wanted.max(1) as f64,
        }
    }

    /// Does all the steps, unless it `is_stopped` before one.
    pub fn run(mut self, is_stopped: impl Fn() -> bool) -> Option<Vec<Puzzle>> {
        iter::from_fn(|| (!is_stopped()).then(|| self.step())).flatten().next()
    }

    /// Does one step. The last returns the puzzles, in the order of the game.
    pub fn step(&mut self) -> Option<Vec<Puzzle>> {
        self.stage = match mem::replace(&mut self.stage, Stage::Choosing) {
            // 1. Estimate each position, and prove what can be proved.
            Stage::Proving => self.prove(),
            // 2. Take the proved errors, and then the suspected ones, each from the end of the game.
            Stage::Choosing => match self.next_proved().or_else(|| self.next_suspect()) {
                Some(stage) => stage,
                None => {
                    self.found.sort_by_key(|puzzle| puzzle.number);
                    return Some(mem::take(&mut self.found));
                }
            },
            // 3. Confirm a suspected error, and list the good moves.
            Stage::Confirming(suspect) => self.confirm(suspect),
            Stage::Sieving(turn, weighed, mut sieve) => {
                match sieve.step(&mut self.engine, self.timeline.position(turn)) {
                    Some(good) => self.estimated(turn, &weighed, &good).map_or(Stage::Choosing, grading),
                    None => Stage::Sieving(turn, weighed, sieve),
                }
            }
            // 4. Grade.
            Stage::Grading(mut grader) => {
                if grader.step() {
                    self.found.push(grader.puzzle);
                    Stage::Choosing
                } else {
                    Stage::Grading(grader)
                }
            }
        };
        None
    }

    fn prove(&mut self) -> Stage {
        if self.timeline.glance(&mut self.engine, Scrutiny::THOROUGH.glance)
            || self.proofs.step(&mut self.timeline, &mut self.engine)
        {
            return Stage::Proving;
        }
        let Proofs { listed, too_easy, .. } = &mut self.proofs;
        listed.sort_by_key(|proved| proved.turn.number);
        self.waiting.retain(|&Turn { number, .. }| {
            !too_easy.contains(&number) && listed.iter().all(|proved| proved.turn.number != number)
        });
        Stage::Choosing
    }

    fn next_proved(&mut self) -> Option<Stage> {
        let Listed { turn, winning_moves, refutation } = iter::from_fn(|| self.proofs.listed.pop())
            .find(|proved| !repeats(&self.found, proved.turn.color, &proved.winning_moves))?;
        let line = self.line(self.timeline.position(turn).clone(), &winning_moves);
        Some(grading(self.puzzle(turn, winning_moves, line, refutation)))
    }

    fn next_suspect(&mut self) -> Option<Stage> {
        iter::from_fn(|| self.waiting.pop())
            .find_map(|turn| Suspect::new(&self.timeline, turn, &Scrutiny::THOROUGH))
            .map(Stage::Confirming)
    }

    fn confirm(&mut self, mut suspect: Suspect) -> Stage {
        let turn = suspect.turn;
        let is_of_use = |weighed: &Weighed| !repeats(&self.found, turn.color, &weighed.best_line[..1]);
        match suspect.step(&mut self.timeline, &mut self.engine, is_of_use) {
            Outcome::Open => Stage::Confirming(suspect),
            Outcome::Cleared => Stage::Choosing,
            Outcome::Confirmed(weighed) => {
                Stage::Sieving(turn, weighed, Sieve::new(self.timeline.position(turn)))
            }
        }
    }

    /// The puzzle of a confirmed error, unless too many moves are `good`.
    fn estimated(&mut self, turn: Turn, weighed: &Weighed, good: &[MoveAnalysis]) -> Option<Puzzle> {
        let empty = self.timeline.position(turn).board.empty_cells().count();
        let cells = Vec::from_iter(good.iter().map(|next| next.cell));
        if cells.len() > MOST_GOOD_MOVES.min(empty / 3) || cells.contains(&turn.played) {
            return None;
        }
        let after = &self.timeline.positions[turn.before + 1].position;
        let refutation = match weighed.own_line.get(1) {
            Some(&reply) => reply,
            None => self.engine.analyze(after, Limit::visits(LINE_VISITS)).ok()?.best().cell,
        };
        // The line ends with a move of the player's.
        let length = (good[0].line.len() - 1).min(2 * DEFENCES) / 2 * 2 + 1;
        Some(Puzzle {
            is_estimated: true,
            chances: Some(Chances::new(good[0].win_chance, weighed.own.chance())),
            ..self.puzzle(turn, cells, good[0].line[..length].to_vec(), refutation)
        })
    }

    fn puzzle(&mut self, turn: Turn, good_moves: Vec<Cell>, line: Vec<Cell>, refutation: Cell) -> Puzzle {
        let Turn { number, last_move, played, .. } = turn;
        let position = self.timeline.position(turn).clone();
        let reasons = reason::why(&mut self.engine, &position, last_move, played, line[0]);
        Puzzle {
            why: reasons.expect("both moves are legal").first().map(ToString::to_string),
            position,
            last_move,
            is_estimated: false,
            good_moves,
            line,
            played,
            refutation,
            chances: None,
            number,
            grade: 0,
        }
    }

    /// The engine's choices for as long as the winner's are proved. The solver's own line is as true, but its
    /// defences are ones that nobody would try.
    fn line(&mut self, mut position: Position, winning_moves: &[Cell]) -> Vec<Cell> {
        let mut line = Vec::new();
        while line.len() <= 2 * DEFENCES
            && let Ok(analysis) = self.engine.analyze(&position, Limit::visits(LINE_VISITS))
        {
            let cell = match analysis.best() {
                _ if line.is_empty() => {
                    let mut liked = analysis.moves.iter().map(|next| next.cell);
                    liked.find(|cell| winning_moves.contains(cell)).unwrap_or(winning_moves[0])
                }
                best if line.len() % 2 == 1 || prospect(best) == Prospect::Won => best.cell,
                _ => break,
            };
            position.play(position.to_move, Move::Place(cell)).expect("the engine's moves are legal");
            line.push(cell);
        }
        if line.len() % 2 == 0 {
            line.pop();
        }
        line
    }
}

fn grading(puzzle: Puzzle) -> Stage {
    Stage::Grading(Grader::new(puzzle).into())
}

/// Whether one of these moves is the point of a puzzle of that side's already. A side that overlooks a move often does so turn
/// after turn.
fn repeats(found: &[Puzzle], color: Color, moves: &[Cell]) -> bool {
    let mut own = found.iter().filter(|puzzle| puzzle.position.to_move == color);
    own.any(|puzzle| {
        let point = if puzzle.is_estimated { &puzzle.good_moves[..1] } else { &puzzle.good_moves };
        moves.iter().any(|cell| point.contains(cell))
    })
}

/// Whether either side is connected, or one stone from it.
fn is_nearly_over(Position { board, .. }: &Position) -> bool {
    let connects = |cell, color| {
        let mut board = board.clone();
        board.set(cell, Some(color));
        board.winner().is_some()
    };
    board.empty_cells().any(|cell| Color::BOTH.into_iter().any(|color| connects(cell, color)))
}
