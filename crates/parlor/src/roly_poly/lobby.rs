//! Choosing sides before a game.

use std::io;

use clap::{
    ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use crossterm::event::KeyCode;
use parlor_roly_poly::{Direction, Level, Role};
use ratatui::{style::Stylize, text::Line};

use super::{
    console::{Action, Console},
    scoreboard,
};

/// The sides that people play. The computer takes the rest.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Sides {
    /// Chase the computer
    Predator,
    /// Flee from the computer
    Prey,
    /// Two people at one keyboard
    Both,
    /// Watch the computer play itself
    Neither,
}

impl Sides {
    pub fn include(self, role: Role) -> bool {
        matches!((self, role), (Self::Both, _) | (Self::Predator, Role::Predator) | (Self::Prey, Role::Prey))
    }

    /// The side that a key of `owner` steers. One person alone may use either set of keys.
    pub fn steered_by(self, owner: Role) -> Option<Role> {
        [owner, owner.opponent()].into_iter().find(|&role| self.include(role))
    }
}

/// Reads the computer's level from the command line.
pub fn levels() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).map(|name| {
        Level::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(&name)).unwrap_or_default()
    })
}

const CHOICES: [(Sides, &str); 4] = [
    (Sides::Predator, "Be the predator (arrows)"),
    (Sides::Prey, "Be the prey (W A S D)"),
    (Sides::Both, "Two players"),
    (Sides::Neither, "Watch the computer"),
];

/// Asks who plays, and how well the computer does. `None` if the user leaves instead.
pub fn choose(console: &mut Console, level: Level) -> io::Result<Option<(Sides, Level)>> {
    let (mut choice, mut level) = (0, level as usize);
    loop {
        console.screen.draw(|frame| {
            scoreboard::show(frame, page(choice, Level::ALL[level], frame.area().height));
        })?;
        match console.action()? {
            Some(Action::Quit) => return Ok(None),
            Some(Action::Press(_, Direction::Up)) => choice = (choice + CHOICES.len() - 1) % CHOICES.len(),
            Some(Action::Press(_, Direction::Down)) => choice = (choice + 1) % CHOICES.len(),
            Some(Action::Press(_, Direction::Left)) => level = level.saturating_sub(1),
            Some(Action::Press(_, Direction::Right)) => level = (level + 1).min(Level::ALL.len() - 1),
            Some(Action::Key(KeyCode::Enter | KeyCode::Char(' '))) => break,
            Some(Action::Key(KeyCode::Char(digit @ '1'..='4'))) => {
                choice = digit as usize - '1' as usize;
                break;
            }
            _ => {}
        }
    }
    Ok(Some((CHOICES[choice].0, Level::ALL[level])))
}

fn page(choice: usize, level: Level, height: u16) -> Vec<Line<'static>> {
    let introduction = [
        "Roly Poly".bold().into(),
        Line::default(),
        "The blinking square has 15 seconds".into(),
        "to catch the dot, which is twice as fast.".into(),
        Line::default(),
    ];
    let mut lines = Vec::new();
    for (index, (_, label)) in CHOICES.iter().enumerate() {
        let entry = format!("{} {}  {label:<25}", if index == choice { '>' } else { ' ' }, index + 1);
        lines.push(if index == choice { entry.reversed().into() } else { entry.into() });
    }
    lines.extend([
        Line::default(),
        format!("Computer: ← {:^6} →", level.name()).into(),
        Line::default(),
        "↑ ↓ choose   Enter play   Q quit".dim().into(),
    ]);
    if introduction.len() + lines.len() <= height.into() {
        lines.splice(..0, introduction);
    }
    lines
}
