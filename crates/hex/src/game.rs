use crate::{Board, Color, IllegalMove, Move, Position, Size};

/// A game in progress: a starting position and moves that can be taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    moves: Vec<(Color, Move)>,
    /// The position before each move.
    earlier: Vec<Position>,
}

impl Game {
    /// A game on an empty board, in which `opener` moves first.
    pub fn new(size: Size, opener: Color) -> Self {
        Self::from_position(Position::new(size, opener))
    }

    /// A game that starts from stones already set up.
    pub fn from_position(position: Position) -> Self {
        Self { position, moves: Vec::new(), earlier: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        self.earlier.first().unwrap_or(&self.position)
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The current stones.
    pub fn board(&self) -> &Board {
        &self.position.board
    }

    /// The side that moves next.
    pub fn to_move(&self) -> Color {
        self.position.to_move
    }

    /// The moves so far, each with the side that made it.
    pub fn moves(&self) -> &[(Color, Move)] {
        &self.moves
    }

    /// The side that is connected, or whose opponent has resigned or forfeited.
    pub fn winner(&self) -> Option<Color> {
        self.board().winner().or_else(|| match self.moves.last() {
            Some((loser, Move::Resign | Move::Forfeit)) => Some(loser.opponent()),
            _ => None,
        })
    }

    /// Whether `color` may answer with a swap: the opponent's opening stone is the only move made.
    pub fn may_swap(&self, color: Color) -> bool {
        matches!(self.moves[..], [(_, Move::Place(_))])
            && self.position.holds_only_opening_stone(color.opponent())
            && self.winner().is_none()
    }

    /// Makes a move for the side whose turn it is.
    ///
    /// # Errors
    /// As for [`Game::play_as`].
    pub fn play(&mut self, action: Move) -> Result<(), IllegalMove> {
        self.play_as(self.to_move(), action)
    }

    /// Makes a move for `color`, whether or not it is that side's turn.
    ///
    /// # Errors
    /// If the move is illegal or the game is over; the game is then unchanged.
    /// The loser of a finished board may still resign.
    pub fn play_as(&mut self, color: Color, action: Move) -> Result<(), IllegalMove> {
        if let Some(winner) = self.winner() {
            let concedes = action == Move::Resign && color != winner;
            if !concedes || self.moves.last() == Some(&(color, action)) {
                return Err(IllegalMove::GameOver(winner));
            }
        }
        if matches!(action, Move::SwapPieces | Move::SwapSides) && !self.may_swap(color) {
            return Err(IllegalMove::SwapNotOffered);
        }
        let before = self.position.clone();
        self.position.play(color, action)?;
        self.earlier.push(before);
        self.moves.push((color, action));
        Ok(())
    }

    /// Takes the last move back and returns it, or `None` at the start.
    pub fn undo(&mut self) -> Option<(Color, Move)> {
        self.position = self.earlier.pop()?;
        self.moves.pop()
    }
}
