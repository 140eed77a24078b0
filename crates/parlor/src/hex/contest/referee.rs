//! One game of a match, and the ruling on a fault.

use std::fmt;

use parlor_hex::{Color, Game, Move};
use parlor_hex_engine::{Goal, Limit, Settings, Solver};

use super::{Rules, contestant::Contestant, pairs::color_of_a, process::Fault, usage::Usage};
use crate::{
    hex::{spelling::spaced, thinking},
    text::printable,
};

/// The positions that the solver may search for a ruling.
const RULING_VISITS: u64 = 100_000;

pub struct Played {
    /// From 0.
    pub number: usize,
    pub game: Game,
    /// The opening, in words.
    opening: String,
    /// `None` if the game does not count.
    pub winner: Option<Color>,
    /// The side that ended the game early, and how.
    pub fault: Option<(Color, Fault)>,
    /// A's and B's.
    pub usage: [Usage; 2],
}

impl Played {
    /// 0 if engine A had this colour, and 1 if B had.
    pub fn seat(&self, color: Color) -> usize {
        usize::from(color != color_of_a(self.number))
    }

    pub fn letter(&self, color: Color) -> char {
        ['A', 'B'][self.seat(color)]
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.game.moves().len();
        write!(f, "A is {}, from {}: ", color_of_a(self.number), self.opening)?;
        if let Some((color, fault)) = &self.fault {
            write!(f, "{} {} at move {}; ", self.letter(*color), printable(&fault.to_string()), moves + 1)?;
        }
        match self.winner.map(|winner| self.letter(winner)) {
            None => write!(f, "not counted"),
            Some(winner) if matches!(self.fault, Some((_, Fault::Time))) => write!(f, "{winner} wins"),
            Some(winner) if self.fault.is_some() => write!(f, "{winner} wins, by proof"),
            Some(winner) if self.game.board().winner().is_some() => {
                write!(f, "{winner} wins in {moves} moves")
            }
            Some(winner) => write!(f, "{winner} wins by resignation at move {moves}"),
        }
    }
}

pub struct Referee<'a> {
    /// A and B.
    contestants: [Contestant<'a>; 2],
    rules: &'a Rules,
}

impl<'a> Referee<'a> {
    pub fn new(contestants: [Contestant<'a>; 2], rules: &'a Rules) -> Self {
        Self { contestants, rules }
    }

    /// Plays from the opening to the end. `show` is told the number of each move.
    pub fn play(&mut self, number: usize, mut game: Game, show: impl Fn(usize)) -> Played {
        let opening = match game.moves() {
            [] if game.board().is_empty() => "the empty board".into(),
            [] => "a set-up position".into(),
            moves => spaced(moves.iter().map(|(_, action)| action)),
        };
        let [a, b] = &mut self.contestants;
        let mut sides = if color_of_a(number) == Color::Black { [a, b] } else { [b, a] };
        let fault = play_out(&mut sides, self.rules, &mut game, show).err();
        let usage = self.contestants.each_mut().map(Contestant::take_usage);
        let winner = match fault {
            None => game.winner(),
            Some((loser, Fault::Time)) => Some(loser.opponent()),
            Some(_) => self.proved_winner(&game),
        };
        let played = Played { number, game, opening, winner, fault, usage };
        // After a fault an engine's state cannot be trusted.
        let at_fault = played.fault.as_ref().map(|(color, _)| played.seat(*color));
        for (seat, contestant) in self.contestants.iter_mut().enumerate() {
            if self.rules.restart || at_fault == Some(seat) {
                contestant.dismiss();
            }
        }
        played
    }

    /// A fault says nothing about strength, so its game counts only if the solver proves who had won it.
    fn proved_winner(&self, game: &Game) -> Option<Color> {
        let rules = self.rules;
        let clock = thinking::clock(None, || rules.is_stopped());
        let limit = Limit::clock(&clock).with_visits(RULING_VISITS);
        Solver::new(Settings::default()).solve(game.position(), Goal::Winner, limit).ok()?.winner
    }
}

/// `sides` are Black and White.
fn play_out(
    sides: &mut [&mut Contestant<'_>; 2],
    rules: &Rules,
    game: &mut Game,
    show: impl Fn(usize),
) -> Result<(), (Color, Fault)> {
    set_up(sides, game)?;
    let mut clocks = [rules.clock; 2];
    while game.winner().is_none() {
        show(game.moves().len() + 1);
        let (mover, other) = (game.to_move(), game.to_move().opponent());
        let illegal = |reason: String| (mover, Fault::IllegalMove(reason));
        let chosen = sides[mover as usize].choose(mover, &mut clocks[mover as usize]);
        let action = match chosen.map_err(|fault| (mover, fault))? {
            action @ (Move::Place(_) | Move::Resign) => action,
            // The two swaps give the same game, and with this one each engine keeps its colour.
            Move::SwapPieces | Move::SwapSides if rules.swap => Move::SwapPieces,
            action => return Err(illegal(format!("this match has no {action}"))),
        };
        game.play(action).map_err(|reason| illegal(reason.to_string()))?;
        if action == Move::SwapPieces {
            set_up(sides, game)?;
        } else if game.winner().is_none() {
            sides[other as usize].tell(mover, action).map_err(|fault| (other, fault))?;
        }
    }
    Ok(())
}

fn set_up(sides: &mut [&mut Contestant<'_>; 2], game: &Game) -> Result<(), (Color, Fault)> {
    Color::BOTH
        .into_iter()
        .try_for_each(|color| sides[color as usize].set_up(game).map_err(|fault| (color, fault)))
}
