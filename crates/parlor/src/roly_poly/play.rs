//! `parlor roly-poly play`: the whole game in the terminal.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use crossterm::event::KeyCode;
use parlor_roly_poly::{Computer, Direction, Game, Keys, Level, Role};
use ratatui::{layout::Rect, style::Stylize, text::Line};

use super::{
    console::{Action, Console},
    leds,
    lobby::{self, Sides},
    scoreboard,
};

#[derive(clap::Args)]
#[command(after_help = "The arrows move the predator, and W A S D the prey. P pauses and Q quits.

Examples:
  parlor roly-poly play
  parlor roly-poly play --as prey --level easy
  parlor roly-poly play --two-players")]
pub struct Arguments {
    /// The side that you play [default: choose on screen]
    #[arg(long = "as", value_name = "SIDE", ignore_case = true)]
    sides: Option<Sides>,
    /// Two people at one keyboard, the same as --as both
    #[arg(long, conflicts_with = "sides")]
    two_players: bool,
    /// How well the computer plays
    #[arg(long, default_value = Level::default().name(), value_parser = levels(), ignore_case = true)]
    level: Level,
    /// Repeat the same starting places
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
}

fn levels() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).map(|name| {
        Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(&name)).unwrap_or_default()
    })
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut console = Console::open()?;
        let choice = match self.sides.or(self.two_players.then_some(Sides::Both)) {
            Some(sides) => Some((sides, self.level)),
            None => lobby::choose(&mut console, self.level)?,
        };
        let Some((sides, level)) = choice else { return Ok(()) };
        let seed = self.seed.unwrap_or_else(rand::random);
        let mut table = Table::new(sides, level, seed, console.reports_releases());
        // The time spent choosing is not part of round 1.
        console.elapsed_ms();
        loop {
            console.screen.draw(|frame| scoreboard::show(frame, table.page(frame.area())))?;
            let action = console.action()?;
            table.pass(console.elapsed_ms());
            match action {
                Some(Action::Quit) => break,
                Some(action) => table.act(action),
                None => {}
            }
        }
        drop(console);
        Ok(scoreboard::print_final(table.game.standing().score)?)
    }
}

/// A game and its players.
struct Table {
    game: Game,
    sides: Sides,
    level: Level,
    computers: Vec<Computer>,
    keys: [Keys; 2],
    reports_releases: bool,
    paused: bool,
}

impl Table {
    fn new(sides: Sides, level: Level, seed: u32, reports_releases: bool) -> Self {
        let computers = (Role::ALL.into_iter().filter(|&role| !sides.include(role)))
            .map(|role| Computer::new(role, level, !seed ^ role as u32))
            .collect();
        let keys = Role::ALL.map(|_| Keys::new(reports_releases));
        Self { game: Game::new(seed), sides, level, computers, keys, reports_releases, paused: false }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Press(owner, direction) => self.press(owner, direction),
            Action::Release(owner, direction) => {
                if let Some(role) = self.sides.steered_by(owner) {
                    self.keys[role as usize].release(direction);
                }
            }
            Action::LetGo => self.keys.iter_mut().for_each(Keys::release_all),
            Action::Key(KeyCode::Char('p' | ' ')) => self.paused = !self.paused,
            Action::Key(_) | Action::Quit => {}
        }
    }

    fn press(&mut self, owner: Role, direction: Direction) {
        if let Some(role) = self.sides.steered_by(owner)
            && self.keys[role as usize].press(direction)
            && !self.paused
        {
            self.game.push(role, direction);
        }
    }

    fn pass(&mut self, milliseconds: u16) {
        for _ in 0..milliseconds {
            for role in Role::ALL.into_iter().filter(|&role| self.sides.include(role)) {
                self.game.lean(role, self.keys[role as usize].tilt());
                self.keys[role as usize].pass(1);
            }
            if !self.paused {
                self.computers.iter_mut().for_each(|computer| computer.play(&mut self.game));
                self.game.tick();
            }
        }
    }

    /// The roomiest layout that fits the window.
    fn page(&self, window: Rect) -> Vec<Line<'static>> {
        let layout = |glyphs| {
            let mut lines = vec![scoreboard::score(self.game.standing().score), self.clock().into()];
            lines.extend(leds::draw(&self.game, glyphs));
            lines.extend(self.legend());
            lines
        };
        let large = layout(&leds::LARGE);
        if large.len() <= window.height.into() && large.iter().all(|line| line.width() <= window.width.into())
        {
            return large;
        }
        layout(&leds::SMALL)
    }

    fn clock(&self) -> String {
        let standing = self.game.standing();
        let (round, seconds) = (scoreboard::round(standing), self.game.remaining_ms().div_ceil(1000));
        match standing.winner {
            _ if self.paused => "Paused: P goes on".into(),
            None => format!("{round}: {seconds:2} s left"),
            Some(_) => format!("{round}. Next in {seconds}"),
        }
    }

    fn legend(&self) -> Vec<Line<'static>> {
        let player = |role, figure: &str, keys: &str| {
            let computer = format!("computer, {}", self.level.name());
            let who = if self.sides.include(role) { keys } else { &computer };
            Line::from(format!("{figure:<11} {who:<16}").fg(scoreboard::color(role)))
        };
        let mut lines = vec![
            player(Role::Predator, "■ Predator", "arrow keys"),
            player(Role::Prey, "• Prey", "W A S D"),
            "P pause   Q quit".dim().into(),
        ];
        if self.sides == Sides::Both && !self.reports_releases {
            lines.push("This terminal sees one held key: tap.".dim().into());
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Holds a key for long enough to cross the display, and returns where the figures then are.
    fn after_holding(sides: Sides, owner: Role, first: Option<Action>) -> parlor_roly_poly::Field {
        let mut table = Table::new(sides, Level::Easy, seed(), true);
        table.computers.clear();
        first.into_iter().for_each(|action| table.act(action));
        table.act(Action::Press(owner, Direction::Up));
        table.pass(2000);
        table.game.field()
    }

    /// Neither figure starts at the top, nor in the other's columns.
    fn seed() -> u32 {
        let suits = |seed: &u32| {
            let field = Game::new(*seed).field();
            field.prey.row > 0 && field.predator.row > 0 && field.prey.column < field.predator.column
        };
        (0..1000).find(suits).unwrap()
    }

    #[test]
    fn two_players_have_their_own_keys_and_one_has_both_sets() {
        for (sides, owner, moved) in [
            (Sides::Both, Role::Predator, (true, false)),
            (Sides::Both, Role::Prey, (false, true)),
            (Sides::Prey, Role::Predator, (false, true)),
            (Sides::Neither, Role::Prey, (false, false)),
        ] {
            let field = after_holding(sides, owner, None);
            assert_eq!((field.predator.row == 0, field.prey.row == 0), moved);
        }
    }

    #[test]
    fn nothing_moves_while_the_game_is_paused() {
        let pause = Action::Key(KeyCode::Char('p'));
        assert_eq!(after_holding(Sides::Both, Role::Prey, Some(pause)), Game::new(seed()).field());
    }
}
