//! One game of a match, and the ruling on a fault.

use std::fmt;

use parlor_hex::{Color, Game, Move};
use parlor_hex_engine::{Goal, Limit, Settings, Solver};

use super::{contestant::Contestant, process::Fault};
use crate::{
    hex::{spelling::spaced, thinking},
    interrupt,
    text::printable,
};

/// The positions that the solver may search for a ruling.
const RULING_VISITS: u64 = 100_000;

pub struct Played {
    pub game: Game,
    pub color_of_a: Color,
    /// The opening, in words.
    opening: String,
    /// `None` if the game does not count.
    pub winner: Option<Color>,
    /// The side that ended the game early, and how.
    pub fault: Option<(Color, Fault)>,
}

impl Played {
    /// 0 if engine A had this colour, and 1 if B had.
    pub fn seat(&self, color: Color) -> usize {
        usize::from(color != self.color_of_a)
    }

    pub fn letter(&self, color: Color) -> char {
        ['A', 'B'][self.seat(color)]
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.game.moves().len();
        write!(f, "A is {}, from {}: ", self.color_of_a, self.opening)?;
        if let Some((color, fault)) = &self.fault {
            write!(f, "{} {} at move {}; ", self.letter(*color), printable(&fault.to_string()), moves + 1)?;
        }
        match self.winner.map(|winner| self.letter(winner)) {
            None => write!(f, "not counted"),
            Some(winner) if self.fault.is_some() => write!(f, "{winner} wins, by proof"),
            Some(winner) if self.game.board().winner().is_some() => {
                write!(f, "{winner} wins in {moves} moves")
            }
            Some(winner) => write!(f, "{winner} wins by resignation at move {moves}"),
        }
    }
}

pub struct Referee(Solver);

impl Default for Referee {
    fn default() -> Self {
        Self(Solver::new(Settings::default()))
    }
}

impl Referee {
    /// Plays from the opening to the end. `show` is told the number of each move.
    pub fn play(
        &mut self,
        contestants: &mut [Contestant; 2],
        color_of_a: Color,
        opening: &Game,
        show: impl Fn(usize),
    ) -> Played {
        let words = spaced(opening.moves().iter().map(|(_, action)| action));
        let words = if words.is_empty() { "a set-up position".into() } else { words };
        let mut played =
            Played { game: opening.clone(), color_of_a, opening: words, winner: None, fault: None };
        let [a, b] = contestants;
        let mut sides = if color_of_a == Color::Black { [a, b] } else { [b, a] };
        played.fault = play_out(&mut sides, &mut played.game, show).err();
        played.winner = played.game.winner();
        if let Some((color, _)) = played.fault {
            sides[color as usize].dismiss();
            played.winner = self.proved_winner(&played.game);
        }
        played
    }

    /// A fault says nothing about strength, so its game counts only if the solver proves who had won it.
    fn proved_winner(&mut self, game: &Game) -> Option<Color> {
        self.0.forget();
        let clock = thinking::clock(None, interrupt::requested);
        let solution =
            self.0.solve(game.position(), Goal::Winner, Limit::clock(&clock).with_visits(RULING_VISITS));
        solution.ok()?.winner
    }
}

/// `sides` are Black and White.
fn play_out(
    sides: &mut [&mut Contestant; 2],
    game: &mut Game,
    show: impl Fn(usize),
) -> Result<(), (Color, Fault)> {
    for color in Color::BOTH {
        sides[color as usize].set_up(game).map_err(|fault| (color, fault))?;
    }
    while game.winner().is_none() {
        show(game.moves().len() + 1);
        let (mover, other) = (game.to_move(), game.to_move().opponent());
        let illegal = |reason: String| (mover, Fault::IllegalMove(reason));
        let action = sides[mover as usize].choose(mover).map_err(|fault| (mover, fault))?;
        if !matches!(action, Move::Place(_) | Move::Resign) {
            return Err(illegal(format!("a match has no {action}")));
        }
        game.play(action).map_err(|reason| illegal(reason.to_string()))?;
        if game.winner().is_none() {
            sides[other as usize].tell(mover, action).map_err(|fault| (other, fault))?;
        } else {
            sides[other as usize].read_usage();
        }
    }
    Ok(())
}
