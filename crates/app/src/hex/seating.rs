//! Who plays which side, and what a person may do when.

use parlor_hex::{Color, Game, IllegalMove, Move};
use parlor_hex_engine::{BoardTooLarge, check_size};
use serde::{Deserialize, Deserializer, de::Error};

/// The players of a game and its one optional rule. The default is two people, with the swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Seating {
    /// The engine's side; `None` for two people.
    #[serde(deserialize_with = "side")]
    pub engine: Option<Color>,
    /// Whether the swap rule applies.
    pub swap: bool,
}

/// Why a person may not do something now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it all")]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("wait for the engine's move")]
    EngineToMove,
    #[error("this game has no swap rule")]
    NoSwapRule,
    #[error("only the reply to the opening stone can be a swap")]
    SwapNotOffered,
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("no hint: {0}")]
    NoHint(BoardTooLarge),
    #[error(transparent)]
    Illegal(IllegalMove),
}

fn side<'de, D: Deserializer<'de>>(name: D) -> Result<Option<Color>, D::Error> {
    Option::<String>::deserialize(name)?.map(|name| name.parse().map_err(D::Error::custom)).transpose()
}

impl Default for Seating {
    fn default() -> Self {
        Self { engine: None, swap: true }
    }
}

impl Seating {
    /// Whether the game is waiting for the engine.
    pub fn is_engine_turn(self, game: &Game) -> bool {
        self.check_turn(game) == Err(Refusal::EngineToMove)
    }

    /// Whether the game is waiting for a person.
    pub fn may_move(self, game: &Game) -> bool {
        self.check_turn(game).is_ok()
    }

    fn check_turn(self, game: &Game) -> Result<(), Refusal> {
        match game.winner() {
            Some(_) => Err(Refusal::GameOver),
            None if self.engine == Some(game.to_move()) => Err(Refusal::EngineToMove),
            None => Ok(()),
        }
    }

    /// Whether a person could make this move now.
    pub fn allows(self, game: &Game, action: Move) -> bool {
        self.play(&mut game.clone(), action).is_ok()
    }

    /// Makes a person's move. One may resign while the engine thinks.
    ///
    /// # Errors
    /// If the move may not be made; the game is then unchanged.
    pub fn play(self, game: &mut Game, action: Move) -> Result<(), Refusal> {
        match self.check_turn(game) {
            Err(Refusal::EngineToMove) if action == Move::Resign => {}
            turn => turn?,
        }
        if !self.swap && matches!(action, Move::SwapPieces | Move::SwapSides) {
            return Err(Refusal::NoSwapRule);
        }
        let person = self.engine.map_or(game.to_move(), Color::opponent);
        game.play_as(person, action).map_err(|illegal| match illegal {
            IllegalMove::SwapNotOffered => Refusal::SwapNotOffered,
            other => Refusal::Illegal(other),
        })
    }

    /// Whether a person has made a move that could be taken back.
    pub fn may_undo(self, game: &Game) -> bool {
        self.last_own_move(game).is_some()
    }

    fn last_own_move(self, game: &Game) -> Option<usize> {
        game.moves().iter().rposition(|&(color, _)| Some(color) != self.engine)
    }

    /// Takes back a person's latest move with the engine's reply, and returns them in the order played.
    ///
    /// # Errors
    /// If no person has moved.
    pub fn undo(self, game: &mut Game) -> Result<Vec<Move>, Refusal> {
        let kept = self.last_own_move(game).ok_or(Refusal::NothingToUndo)?;
        let taken = game.moves()[kept..].iter().map(|&(_, action)| action).collect();
        while game.moves().len() > kept {
            game.undo();
        }
        Ok(taken)
    }

    /// Checks that a person can be given a hint, which is a move at [`Strength::hint`](super::Strength::hint).
    ///
    /// # Errors
    /// If it is no person's turn, or the board is too large for the engine.
    pub fn check_hint(self, game: &Game) -> Result<(), Refusal> {
        check_size(game.board().size()).map_err(Refusal::NoHint)?;
        self.check_turn(game)
    }
}
