//! A game being played: what each command does, and what the players are told, on any screen.

use std::{path::PathBuf, time::Duration};

use parlor_hex::{
    Cell, Color, Game, IllegalMove, Move, Outcome, Record, Victory,
    diagram::{Diagram, Letters},
};
use parlor_hex_engine::{Level, check_size};

use super::{
    command::{Command, HELP},
    seating::{Seating, Strength},
    shelf::Shelf,
    thinker::{Purpose, Thinker},
};

/// A hint is as good at every level, and never keeps a player waiting.
const HINT_LEVEL: u8 = 9;
const HINT_TIME: Duration = Duration::from_secs(2);

pub struct Table {
    /// The record that play started from, whose comments and variations every save keeps.
    record: Record,
    game: Game,
    seating: Seating,
    shelf: Shelf,
    thinker: Thinker,
    hint: Option<Cell>,
    /// The answer to the latest command.
    message: Option<String>,
    /// Why the latest save failed.
    save_failure: Option<String>,
}

/// The letter of a side's stones.
pub fn letter(color: Color) -> char {
    Letters::NoughtsAndCrosses.letter(color)
}

impl Table {
    pub fn new(record: Record, game: Game, seating: Seating, shelf: Shelf, thinker: Thinker) -> Self {
        let mut table =
            Self { record, game, seating, shelf, thinker, hint: None, message: None, save_failure: None };
        // A file that the player named shows at once whether it can be written.
        if table.shelf.path().is_some() {
            table.save();
        }
        table.prompt_engine();
        table
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_thinking(&self) -> bool {
        self.thinker.activity().is_some()
    }

    pub fn has_failed_to_save(&self) -> bool {
        self.save_failure.is_some()
    }

    pub fn hint(&self) -> Option<Cell> {
        self.hint
    }

    /// Carries out what a player typed, and returns whether play goes on.
    pub fn obey(&mut self, typed: &str) -> bool {
        self.message = None;
        let answer = match typed.parse() {
            Ok(Command::Quit) => return false,
            Ok(Command::Play(action)) => self.play(action),
            Ok(Command::Undo) => self.undo(),
            Ok(Command::Hint) => self.ask_for_hint(),
            Ok(Command::Save(path)) => self.save_as(path),
            Ok(Command::New) => self.start_again(),
            Ok(Command::Help) => Some(HELP.into()),
            Err(explanation) => Some(explanation),
        };
        self.message = answer;
        true
    }

    fn play(&mut self, action: Move) -> Option<String> {
        let player = self.seating.engine.map_or(self.game.to_move(), Color::opponent);
        let refusal = match action {
            _ if self.game.winner().is_some() => "The game is over.".into(),
            Move::SwapPieces if !self.seating.swap => "This game has no swap rule.".into(),
            _ if player != self.game.to_move() && action != Move::Resign => {
                "Wait for the engine's move.".into()
            }
            _ => match self.game.play_as(player, action) {
                Ok(()) => {
                    self.changed();
                    return self.swap_news();
                }
                Err(IllegalMove::SwapNotOffered) => {
                    "Only the reply to the opening stone can be a swap.".into()
                }
                Err(illegal) => format!("{illegal}."),
            },
        };
        Some(refusal)
    }

    /// Takes back the latest move that a person made, with the engine's reply.
    fn undo(&mut self) -> Option<String> {
        let Some(kept) = self.game.moves().iter().rposition(|&(color, _)| Some(color) != self.seating.engine)
        else {
            return Some("There is no move to take back.".into());
        };
        let taken: Vec<_> = self.game.moves()[kept..].iter().map(|&(_, action)| spoken(action)).collect();
        while self.game.moves().len() > kept {
            self.game.undo();
        }
        self.changed();
        Some(format!("Took back {}.", taken.join(" and ")))
    }

    fn ask_for_hint(&mut self) -> Option<String> {
        if let Err(error) = check_size(self.game.board().size()) {
            return Some(format!("No hint: {error}."));
        } else if self.game.winner().is_some() {
            return Some("The game is over.".into());
        } else if self.seating.engine == Some(self.game.to_move()) {
            return Some("Wait for the engine's move.".into());
        }
        let strength = Strength::new(Level::new(HINT_LEVEL).ok(), Some(HINT_TIME));
        self.thinker.start(Purpose::Hint, &self.game, strength, self.seating.swap);
        None
    }

    fn start_again(&mut self) -> Option<String> {
        let kept = self.shelf.path().map(|path| format!("The last game is in {}.", path.display()));
        self.game = Game::new(self.record.size(), self.game.start().to_move);
        self.record = Record::from(&self.game);
        self.shelf.start_another();
        self.changed();
        kept
    }

    fn changed(&mut self) {
        self.thinker.cancel();
        self.hint = None;
        if self.shelf.path().is_some() || !self.game.moves().is_empty() {
            self.save();
        }
        self.prompt_engine();
    }

    fn prompt_engine(&mut self) {
        if self.game.winner().is_none() && self.seating.engine == Some(self.game.to_move()) {
            self.thinker.start(Purpose::Move, &self.game, self.seating.strength, self.seating.swap);
        }
    }

    /// Takes the engine's move or hint, if it is ready.
    pub fn poll_engine(&mut self) {
        if self.thinker.has_answer() {
            self.wait_for_engine();
        }
    }

    pub fn wait_for_engine(&mut self) {
        self.message = match self.thinker.wait() {
            None => return,
            Some((_, Err(error))) => Some(format!("The engine has no move: {error}.")),
            Some((Purpose::Hint, Ok(action))) => {
                self.hint = action.cell();
                Some(format!("Hint: {}.", spoken(action)))
            }
            Some((Purpose::Move, Ok(action))) => {
                self.game.play(action).expect("the engine's moves are legal");
                self.changed();
                self.swap_news()
            }
        };
    }

    fn sgf(&self) -> String {
        let mut record = self.record.clone();
        record.set_main_line(&self.game);
        self.seating.write_into(&mut record);
        record.to_sgf()
    }

    fn save(&mut self) {
        let sgf = self.sgf();
        self.save_failure = self.shelf.store(&sgf).err().map(|error| format!("Not saved: {error:#}."));
    }

    /// From here on the game is kept in `path`.
    fn save_as(&mut self, path: Option<PathBuf>) -> Option<String> {
        if let Some(path) = path {
            let sgf = self.sgf();
            let stored = |mut shelf: Shelf| shelf.store(&sgf).map(|()| shelf);
            match Shelf::chosen(&path, self.shelf.path()).and_then(stored) {
                Ok(shelf) => (self.shelf, self.save_failure) = (shelf, None),
                Err(error) => return Some(format!("Not saved: {error:#}.")),
            }
        } else if self.shelf.is_on() {
            self.save();
        } else {
            return Some("Name a file, as in: save game.sgf".into());
        }
        self.saved_in().map(|path| format!("Saved in {path}."))
    }

    fn saved_in(&self) -> Option<String> {
        self.shelf.path().filter(|_| self.save_failure.is_none()).map(|path| path.display().to_string())
    }
}

/// What the players are told.
impl Table {
    /// The stones, with `<` at the last, `*` along a winning chain and `?` on a hint.
    pub fn diagram(&self) -> Diagram<'_> {
        let marks = [(self.game.last_stone(), "<"), (self.hint, "?")];
        let marks = marks.into_iter().filter_map(|(cell, mark)| Some((cell?, mark)));
        let diagram = Diagram::new(self.game.board());
        marks.fold(diagram, |diagram, (cell, mark)| diagram.label(cell, mark)).mark_winning_chain()
    }

    /// Who plays a side, and which edges it joins.
    pub fn role(&self, color: Color) -> String {
        let player = match self.seating.engine {
            Some(engine) if engine == color => format!(" ({})", self.seating.strength),
            Some(_) => " (you)".into(),
            None => String::new(),
        };
        format!("{}{player} joins {}.", letter(color), color.edges())
    }

    pub fn last_move(&self) -> Option<String> {
        let &(color, action) = self.game.moves().last().filter(|(_, action)| !action.concedes())?;
        Some(format!("Move {}: {} played {}.", self.game.moves().len(), letter(color), spoken(action)))
    }

    /// Whose turn it is, or who has won. `with_time` adds how long the engine has thought.
    pub fn status(&self, with_time: bool) -> String {
        if let Some(Outcome { winner, by, .. }) = Outcome::of(&self.game) {
            let (won, lost) = (letter(winner), letter(winner.opponent()));
            return match by {
                Victory::Connection => format!("{won} wins, joining {}.", winner.edges()),
                Victory::Resignation => format!("{lost} resigns. {won} wins."),
                _ => format!("{won} wins by {by}."),
            };
        }
        let mover = letter(self.game.to_move());
        let Some((purpose, spent)) = self.thinker.activity() else {
            let may_swap = self.seating.swap && self.game.may_swap(self.game.to_move());
            return format!("{mover} to move{}.", if may_swap { ", or to swap" } else { "" });
        };
        let time = if with_time { format!(" {:.1} s", spent.as_secs_f64()) } else { String::new() };
        match purpose {
            Purpose::Move => format!("{mover} is thinking...{time}"),
            Purpose::Hint => format!("Thinking of a hint...{time}"),
        }
    }

    /// The answer to the latest command, and any failure to save.
    pub fn news(&self) -> impl Iterator<Item = &str> {
        self.message.iter().chain(&self.save_failure).map(String::as_str)
    }

    fn swap_news(&self) -> Option<String> {
        let [(_, Move::Place(cell)), (swapper, Move::SwapPieces)] = self.game.moves()[..] else {
            return None;
        };
        let moved = Some(cell.transposed()).filter(|&mirror| mirror != cell);
        let moved = moved.map(|mirror| format!(", which is mirrored to {mirror}")).unwrap_or_default();
        Some(format!("{} took over the opening stone {cell}{moved}.", letter(swapper)))
    }

    /// Where the game is when play stops. One that no file holds is printed, so that it is not lost.
    pub fn farewell(&self) -> Vec<String> {
        match (self.saved_in(), &self.save_failure) {
            (Some(path), _) if self.game.winner().is_some() => vec![format!("The game is saved in {path}.")],
            (Some(path), _) => {
                vec![format!("The game is saved. To go on: parlor hex play {}", quoted(&path))]
            }
            (None, Some(failure)) => {
                vec![format!("{failure} This is the game:"), self.sgf().replace('\n', "")]
            }
            (None, None) => Vec::new(),
        }
    }
}

fn spoken(action: Move) -> String {
    if action == Move::SwapPieces { "swap".into() } else { action.to_string() }
}

/// A path as one word of a shell command.
fn quoted(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-:\\".contains(c));
    if is_plain { path.into() } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
