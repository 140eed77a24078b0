//! The game on the whole terminal: keys and the mouse.

use std::{
    io::{self, Write},
    time::Duration,
};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use parlor_hex::{Cell, Size};

use super::{
    Playable,
    view::{self, Targets},
};
use crate::screen::{Input, Screen};

/// How often the screen looks for the engine's answer, and for a signal while it has none to wait for.
const BUSY_TICK: Duration = Duration::from_millis(30);
const IDLE_TICK: Duration = Duration::from_millis(250);
const LONGEST_ENTRY: usize = 4096;

/// What the player is about to play.
pub struct Hand {
    pub cursor: Cell,
    pub typed: String,
}

pub fn play(session: &mut impl Playable) -> io::Result<()> {
    let mut screen = Screen::open()?;
    screen.capture_mouse()?;
    let size = session.game().board().size();
    let mut hand = Hand { cursor: Cell::new(size.columns() / 2, size.rows() / 2), typed: String::new() };
    let mut targets = Targets::default();
    loop {
        hand.step(0, 0, session.game().board().size());
        screen.draw(|frame| targets = view::draw(frame, session, &hand))?;
        let entry = match screen.next_input(if session.is_thinking() { BUSY_TICK } else { IDLE_TICK })? {
            Input::Interrupt => break,
            Input::Event(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                hand.press(key, session.game().board().size())
            }
            Input::Event(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                targets
                    .at(mouse.column, mouse.row)
                    .inspect(|entry| hand.point_at(entry, session.game().board().size()))
            }
            Input::Event(_) | Input::Idle => None,
        };
        let hint = session.hint();
        session.poll_engine();
        hand.cursor = session.hint().filter(|&cell| Some(cell) != hint).unwrap_or(hand.cursor);
        if entry.is_some_and(|entry| !session.obey(&entry)) {
            break;
        }
    }
    drop(screen);
    if session.is_over() { writeln!(io::stdout(), "{}", session.status(false)) } else { Ok(()) }
}

impl Hand {
    /// Returns the cell or command that a key completes.
    fn press(&mut self, key: KeyEvent, size: Size) -> Option<String> {
        let control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Left => self.step(-1, 0, size),
            KeyCode::Right => self.step(1, 0, size),
            KeyCode::Up => self.step(0, -1, size),
            KeyCode::Down => self.step(0, 1, size),
            // A paste ends its lines with Ctrl-J.
            KeyCode::Char('j') if control => return self.enter(),
            KeyCode::Char('z') if control => return Some("undo".into()),
            KeyCode::Char('d') if control => return Some("quit".into()),
            KeyCode::Char('h') if control => drop(self.typed.pop()),
            KeyCode::Char('u') if control => self.typed.clear(),
            KeyCode::Char(_) if control => {}
            KeyCode::Char(' ') | KeyCode::Enter if self.typed.is_empty() => {
                return Some(self.cursor.to_string());
            }
            KeyCode::Enter => return self.enter(),
            KeyCode::Char(c) if self.typed.len() < LONGEST_ENTRY => {
                self.typed.push(c);
                self.point_at(&self.typed.clone(), size);
            }
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc if self.typed.is_empty() => return Some("quit".into()),
            KeyCode::Esc => self.typed.clear(),
            _ => {}
        }
        None
    }

    fn enter(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.typed)).filter(|entry| !entry.is_empty())
    }

    fn point_at(&mut self, entry: &str, size: Size) {
        self.cursor = entry.parse().ok().filter(|&cell| size.contains(cell)).unwrap_or(self.cursor);
    }

    /// Moves the cursor and keeps it on the board, which a swap may have turned.
    fn step(&mut self, right: i8, down: i8, size: Size) {
        let column = self.cursor.column().saturating_add_signed(right).min(size.columns() - 1);
        self.cursor = Cell::new(column, self.cursor.row().saturating_add_signed(down).min(size.rows() - 1));
        if (right, down) != (0, 0) {
            self.typed.clear();
        }
    }
}
