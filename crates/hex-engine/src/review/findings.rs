//! What is known of each position of a game, and the review that follows from it.

use std::iter;

use parlor_hex::{Cell, Color, Move, Node, NodeId, Position};

use super::{Prospect, Review, ReviewError, ReviewedMove, SwapAdvice, Verdict, is_swap, verdict};
use crate::check_size;

/// A position, as the side to move finds it.
pub(super) struct Stand {
    pub position: Position,
    pub prospect: Prospect,
    /// The best move and what follows it.
    pub line: Vec<Cell>,
}

/// A move, between two [`Stand`]s.
pub(super) struct Turn {
    node: NodeId,
    color: Color,
    action: Move,
    pub before: usize,
    after: usize,
}

impl Turn {
    fn follows(&self, line: &[Cell]) -> bool {
        line.first().is_some_and(|&cell| self.action == Move::Place(cell))
    }
}

pub(super) struct Findings {
    pub stands: Vec<Stand>,
    pub turns: Vec<Turn>,
    /// The moves before the last setup stones.
    earlier: usize,
}

impl Findings {
    pub fn new(last: Node<'_>) -> Result<Self, ReviewError> {
        let mut game = last.game()?;
        check_size(game.board().size())?;
        if game.moves().len() > Review::MAX_MOVES {
            return Err(ReviewError::TooLong(game.moves().len()));
        }
        let mut nodes =
            iter::successors(Some(last), |node| node.parent()).filter(|node| node.play().is_some());
        let mut played = Vec::new();
        while let Some(((color, action), node)) = game.undo().and_then(|play| Some((play, nodes.next()?))) {
            // A record may give one side two moves running, so each is judged as the mover's turn.
            let before = Position { board: game.board().clone(), to_move: color };
            played.extend((!action.concedes()).then_some((node.id(), action, before)));
        }
        let mut findings = Self { stands: Vec::new(), turns: Vec::new(), earlier: nodes.count() };
        for (node, action, mut position) in played.into_iter().rev() {
            let (color, before) = (position.to_move, findings.stand_at(&position));
            position.play(color, action).expect("the record has just been replayed");
            let after = findings.stand_at(&position);
            findings.turns.push(Turn { node, color, action, before, after });
        }
        findings.infer();
        Ok(findings)
    }

    fn stand_at(&mut self, position: &Position) -> usize {
        if self.stands.last().is_none_or(|last| last.position != *position) {
            let prospect = match position.board.winner() {
                Some(winner) if winner == position.to_move => Prospect::Won,
                Some(_) => Prospect::Lost,
                None => Prospect::Open(0.5),
            };
            self.stands.push(Stand { position: position.clone(), prospect, line: Vec::new() });
        }
        self.stands.len() - 1
    }

    /// Spreads proofs: a move that leaves the opponent lost was made from a won position, every
    /// move from a lost position leaves the opponent won, and the winning move leaves the opponent lost.
    pub fn infer(&mut self) {
        for turn in self.turns.iter().filter(|turn| !is_swap(turn.action)) {
            match [turn.before, turn.after].map(|stand| self.stands[stand].prospect) {
                [Prospect::Open(_), Prospect::Lost] => self.stands[turn.before].prospect = Prospect::Won,
                [Prospect::Lost, Prospect::Open(_)] => self.stands[turn.after].prospect = Prospect::Won,
                [Prospect::Won, Prospect::Open(_)] if turn.follows(&self.stands[turn.before].line) => {
                    self.stands[turn.after].prospect = Prospect::Lost;
                }
                _ => {}
            }
        }
    }

    pub fn review(&self) -> Review {
        let moves: Vec<_> = (0..self.turns.len()).map(|index| self.judge(index)).collect();
        let opening = self.turns.first().filter(|turn| self.stands[turn.before].position.board.is_empty());
        let swap = opening.and_then(|turn| turn.action.cell()).map(|opening| SwapAdvice {
            opening,
            prospect: moves[0].after,
            swapped: moves.get(1).map(ReviewedMove::is_swap),
        });
        Review { turning_point: verdict::turning_point(&moves), moves, swap }
    }

    fn judge(&self, index: usize) -> ReviewedMove {
        let Turn { node, color, action, before, after } = self.turns[index];
        let (stand, after) = (&self.stands[before], self.stands[after].prospect.reversed());
        let (mut before, mut best_line) = (stand.prospect, stand.line.clone());
        if stand.position.board.winner().is_some() || is_swap(action) {
            best_line.clear();
        } else if let Move::Place(cell) = action
            && (after == Prospect::Won || !before.is_proved() && after.chance() >= before.chance())
        {
            best_line = iter::once(cell).chain(self.stands[self.turns[index].after].line.clone()).collect();
        }
        // The engine's own move is no error, even if it looks worse once it is on the board.
        let is_best = self.turns[index].follows(&best_line);
        if is_best && !before.is_proved() {
            before = Prospect::estimated(after.chance());
        }
        let verdict = if is_best || is_swap(action) { Verdict::Ok } else { Verdict::of(before, after) };
        let proved = before.is_proved() && after.is_proved() && !is_swap(action);
        let number = self.earlier + index + 1;
        ReviewedMove { node, number, color, action, before, after, best_line, verdict, proved }
    }
}
