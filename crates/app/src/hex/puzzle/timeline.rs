//! The positions of one line of a game, the moves between them, and what is known of each position.

use std::iter;

use parlor_hex::{Cell, Color, Move, Node, Position};
use parlor_hex_engine::{Engine, Limit, Prospect, Review, ReviewError, check_size};

use crate::hex::prospect;

pub struct Timeline {
    pub positions: Vec<Known>,
    /// The moves that put a stone down, but no handicap stone, nor one on an empty board:
    /// an opening is chosen to be fair, and not to win.
    pub turns: Vec<Turn>,
}

pub struct Known {
    pub position: Position,
    /// For the side to move.
    pub prospect: Prospect,
    /// The move behind that prospect.
    pub best: Option<Cell>,
    is_seen: bool,
}

#[derive(Clone, Copy)]
pub struct Turn {
    /// The index of the position before the move. The next one is that after it.
    pub before: usize,
    pub number: usize,
    pub color: Color,
    pub last_move: Option<Cell>,
    pub played: Cell,
}

impl Known {
    fn new(position: Position) -> Self {
        // Only the side that has just moved can be connected.
        let is_seen = position.board.winner().is_some();
        let prospect = if is_seen { Prospect::Lost } else { Prospect::Open(0.5) };
        Self { position, prospect, best: None, is_seen }
    }

    /// Takes in a finding, unless a proof is known already.
    pub fn learn(&mut self, prospect: Prospect, best: Option<Cell>) {
        if !self.prospect.is_proved() {
            self.prospect = prospect;
        }
        if self.prospect == prospect {
            self.best = best.or(self.best);
        }
        self.is_seen = true;
    }
}

impl Timeline {
    /// The line that ends at `last`, with the moves from those positions alone that `is_kept`.
    pub fn new(last: Node<'_>, is_kept: impl Fn(&Position) -> bool) -> Result<Self, ReviewError> {
        let game = last.game()?;
        check_size(game.board().size())?;
        if game.moves().len() > Review::MAX_MOVES {
            return Err(ReviewError::TooLong(game.moves().len()));
        }
        let all = iter::successors(Some(last), |node| node.parent()).filter_map(Node::play).count();
        let first = all - game.moves().len() + 1;
        let after_handicap = first + last.handicap_moves(&game);
        let (mut positions, mut turns) = (Vec::<Known>::new(), Vec::new());
        let (mut position, mut last_move) = (game.start().clone(), None);
        for (&(color, action), number) in game.moves().iter().zip(first..) {
            // A record may give one side two moves running.
            let before = Position { to_move: color, ..position.clone() };
            position.play(color, action).expect("the record has just been replayed");
            if let Move::Place(played) = action
                && number >= after_handicap
                && !before.board.is_empty()
                && before.board.winner().is_none()
                && is_kept(&before)
            {
                if positions.last().is_none_or(|known| known.position != before) {
                    positions.push(Known::new(before));
                }
                turns.push(Turn { before: positions.len() - 1, number, color, last_move, played });
                positions.push(Known::new(position.clone()));
            }
            last_move = action.cell();
        }
        Ok(Self { positions, turns })
    }

    /// Estimates the last position of which nothing is known, and says whether there was one.
    pub fn glance(&mut self, engine: &mut Engine, visits: u64) -> bool {
        let Some(known) = self.positions.iter_mut().rfind(|known| !known.is_seen) else { return false };
        let analysis = engine.analyze(&known.position, Limit::visits(visits));
        let analysis = analysis.expect("no side is connected");
        known.learn(prospect(analysis.best()), Some(analysis.best().cell));
        true
    }

    /// The position before a move.
    pub fn position(&self, turn: Turn) -> &Position {
        &self.positions[turn.before].position
    }

    /// The mover's prospects before a move and after it.
    pub fn prospects(&self, turn: Turn) -> [Prospect; 2] {
        [self.positions[turn.before].prospect, self.positions[turn.before + 1].prospect.reversed()]
    }

    /// Whether a move is proved to have thrown a win away.
    pub fn is_thrown_win(&self, turn: Turn) -> bool {
        self.prospects(turn) == [Prospect::Won, Prospect::Lost]
    }
}
