//! A game being played: what each command does, and what the players are told, on any screen.

use std::path::PathBuf;

use parlor_app::hex::{Refusal, Strength};
use parlor_hex::{
    Cell, Color, Game, Move, Outcome, Record, Victory,
    diagram::{Diagram, Letters},
};

use super::{
    Playable,
    command::{Command, HELP},
    saves::SaveFile,
    terms::Terms,
    thinker::{Purpose, Thinker},
};

pub struct Session {
    /// The record that play started from, whose comments and variations every save keeps.
    record: Record,
    game: Game,
    terms: Terms,
    file: SaveFile,
    thinker: Thinker,
    hint: Option<Cell>,
    /// The answer to the latest command.
    message: Option<String>,
    /// That the game has had to move to another file since the latest command.
    moved: Option<String>,
    /// Why the latest save failed.
    save_failure: Option<String>,
}

/// The letter of a side's stones.
pub fn letter(color: Color) -> char {
    Letters::NoughtsAndCrosses.letter(color)
}

impl Session {
    pub fn new(record: Record, game: Game, terms: Terms, file: SaveFile, thinker: Thinker) -> Self {
        let mut session = Self {
            record,
            game,
            terms,
            file,
            thinker,
            hint: None,
            message: None,
            moved: None,
            save_failure: None,
        };
        // A file that the player named shows at once whether it can be written.
        if session.file.path().is_some() {
            session.save();
        }
        session.prompt_engine();
        session
    }

    pub fn has_failed_to_save(&self) -> bool {
        self.save_failure.is_some()
    }

    fn play(&mut self, action: Move) -> Result<Option<String>, Refusal> {
        self.terms.seating.play(&mut self.game, action)?;
        self.changed();
        Ok(self.swap_news())
    }

    fn undo(&mut self) -> Result<Option<String>, Refusal> {
        let taken: Vec<_> = self.terms.seating.undo(&mut self.game)?.into_iter().map(spoken).collect();
        self.changed();
        Ok(Some(format!("Took back {}.", taken.join(" and "))))
    }

    fn ask_for_hint(&mut self) -> Result<Option<String>, Refusal> {
        self.terms.seating.check_hint(&self.game)?;
        self.thinker.start(Purpose::Hint, &self.game, Strength::hint(), self.terms.seating.swap);
        Ok(None)
    }

    fn start_again(&mut self) -> Option<String> {
        let kept = self.file.path().map(|path| format!("The last game is in {}.", path.display()));
        self.game = Game::new(self.record.size(), self.game.start().to_move);
        self.record = Record::from(&self.game);
        self.file.start_another();
        self.changed();
        kept
    }

    fn changed(&mut self) {
        self.thinker.cancel();
        self.hint = None;
        if self.file.path().is_some() || !self.game.moves().is_empty() {
            self.save();
        }
        self.prompt_engine();
    }

    fn prompt_engine(&mut self) {
        if self.terms.seating.is_engine_turn(&self.game) {
            self.thinker.start(Purpose::Move, &self.game, self.terms.strength, self.terms.seating.swap);
        }
    }

    fn sgf(&self) -> String {
        let mut record = self.record.clone();
        record.set_main_line(&self.game);
        self.terms.write_into(&mut record);
        record.to_sgf()
    }

    fn save(&mut self) {
        match self.file.store(&self.sgf()) {
            Ok(left) => self.note_saved(left),
            Err(error) => self.save_failure = Some(format!("Not saved: {error:#}.")),
        }
    }

    /// `left` is the file that the game was in, if it had to leave it.
    fn note_saved(&mut self, left: Option<PathBuf>) {
        self.save_failure = None;
        if let Some((left, path)) = left.zip(self.saved_in()) {
            let left = left.display();
            self.moved = Some(format!("Something else has changed {left}, so this game goes on in {path}."));
        }
    }

    /// From here on the game is kept in `path`.
    fn save_as(&mut self, path: Option<PathBuf>) -> Option<String> {
        if let Some(path) = path {
            let sgf = self.sgf();
            let stored = |mut file: SaveFile| file.store(&sgf).map(|left| (file, left));
            match SaveFile::chosen(&path, &self.file).and_then(stored) {
                Ok((file, left)) => {
                    self.file = file;
                    self.note_saved(left);
                }
                Err(error) => return Some(format!("Not saved: {error:#}.")),
            }
        } else if self.file.is_on() {
            self.save();
        } else {
            return Some("Name a file, as in: save game.sgf".into());
        }
        self.saved_in().map(|path| format!("Saved in {path}."))
    }

    fn saved_in(&self) -> Option<String> {
        self.file.path().filter(|_| self.save_failure.is_none()).map(|path| path.display().to_string())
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

impl Playable for Session {
    const BUTTONS: &[&str] = &["undo", "hint", "swap", "resign", "new", "help", "quit"];
    const COMMANDS: &str = "undo, hint, swap, resign, save FILE, help, quit";

    fn is_open(&self) -> bool {
        !self.is_over()
    }

    fn is_over(&self) -> bool {
        self.game.winner().is_some()
    }

    fn game(&self) -> &Game {
        &self.game
    }

    fn is_thinking(&self) -> bool {
        self.thinker.activity().is_some()
    }

    fn hint(&self) -> Option<Cell> {
        self.hint
    }

    fn obey(&mut self, typed: &str) -> bool {
        self.moved = None;
        let answer = match typed.parse() {
            Ok(Command::Quit) => return false,
            Ok(Command::Play(action)) => self.play(action),
            Ok(Command::Undo) => self.undo(),
            Ok(Command::Hint) => self.ask_for_hint(),
            Ok(Command::Save(path)) => Ok(self.save_as(path)),
            Ok(Command::New) => Ok(self.start_again()),
            Ok(Command::Help) => Ok(Some(HELP.into())),
            Err(explanation) => Ok(Some(explanation)),
        };
        self.message = answer.unwrap_or_else(|refusal| Some(sentence(refusal)));
        true
    }

    fn poll_engine(&mut self) {
        if self.thinker.has_answer() {
            self.wait_for_engine();
        }
    }

    fn wait_for_engine(&mut self) {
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

    /// The stones, with `<` at the last, `*` along a winning chain and `?` on a hint.
    fn diagram(&self) -> Diagram<'_> {
        let marks = [(self.game.last_stone(), "<"), (self.hint, "?")];
        let marks = marks.into_iter().filter_map(|(cell, mark)| Some((cell?, mark)));
        let diagram = Diagram::new(self.game.board());
        marks.fold(diagram, |diagram, (cell, mark)| diagram.label(cell, mark)).mark_winning_chain()
    }

    fn role(&self, color: Color) -> String {
        let player = match self.terms.seating.engine {
            Some(engine) if engine == color => format!(" ({})", self.terms.strength),
            Some(_) => " (you)".into(),
            None => String::new(),
        };
        format!("{}{player} joins {}.", letter(color), color.edges())
    }

    fn caption(&self) -> Option<String> {
        let &(color, action) = self.game.moves().last().filter(|(_, action)| !action.concedes())?;
        Some(format!("Move {}: {} played {}.", self.game.moves().len(), letter(color), spoken(action)))
    }

    fn status(&self, with_time: bool) -> String {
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
            let may_swap = self.terms.seating.allows(&self.game, Move::SwapPieces);
            return format!("{mover} to move{}.", if may_swap { ", or to swap" } else { "" });
        };
        let time = if with_time { format!(" {:.1} s", spent.as_secs_f64()) } else { String::new() };
        match purpose {
            Purpose::Move => format!("{mover} is thinking...{time}"),
            Purpose::Hint => format!("Thinking of a hint...{time}"),
        }
    }

    fn news(&self) -> impl Iterator<Item = &str> {
        self.message.iter().chain(&self.moved).chain(&self.save_failure).map(String::as_str)
    }
}

/// A cell at the start of a sentence stays in lower case.
fn sentence(refusal: Refusal) -> String {
    let mut text = format!("{refusal}.");
    if !matches!(refusal, Refusal::Illegal(_)) {
        text[..1].make_ascii_uppercase();
    }
    text
}

fn spoken(action: Move) -> String {
    if action == Move::SwapPieces { "swap".into() } else { action.to_string() }
}

/// A path as one word of a shell command.
fn quoted(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "/._-:\\".contains(c));
    if is_plain { path.into() } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
