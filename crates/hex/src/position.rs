use crate::{Board, Cell, Color, Move, Size};

/// A board and the side whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The stones.
    pub board: Board,
    /// The side that moves next.
    pub to_move: Color,
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The cell has a stone already.
    #[error("{0} is occupied")]
    Occupied(Cell),
    /// The board has no such cell.
    #[error("{0} is off the {1} board")]
    OffBoard(Cell, Size),
    /// There is no opening stone to take over.
    #[error("a swap is allowed only as the reply to the opening stone")]
    SwapNotOffered,
    /// One side has won already.
    #[error("the game is over: {0} has won")]
    GameOver(Color),
}

impl Position {
    /// An empty board on which `opener` moves first.
    pub fn new(size: Size, opener: Color) -> Self {
        Self { board: Board::new(size), to_move: opener }
    }

    /// Makes a move for `color`, whether or not it is that side's turn, as records and HTP allow.
    ///
    /// A position has no history, so a swap only needs the board to hold a single stone, the
    /// opponent's. [`Game`](crate::Game) also checks that it is the second move.
    ///
    /// # Errors
    /// If the move is illegal; the position is then unchanged.
    pub fn play(&mut self, color: Color, action: Move) -> Result<(), IllegalMove> {
        let size = self.board.size();
        match action {
            Move::Place(cell) if !size.contains(cell) => return Err(IllegalMove::OffBoard(cell, size)),
            Move::Place(cell) if self.board.get(cell).is_some() => return Err(IllegalMove::Occupied(cell)),
            Move::Place(cell) => self.board.set(cell, Some(color)),
            Move::SwapPieces | Move::SwapSides if !self.holds_only_opening_stone(color.opponent()) => {
                return Err(IllegalMove::SwapNotOffered);
            }
            Move::SwapPieces => self.board = self.board.mirrored(),
            Move::SwapSides | Move::Pass | Move::Resign | Move::Forfeit => {}
        }
        self.to_move = action.next_turn(color, self.to_move);
        Ok(())
    }

    pub(crate) fn holds_only_opening_stone(&self, opener: Color) -> bool {
        self.board.count(opener) == 1 && self.board.count(opener.opponent()) == 0
    }
}
