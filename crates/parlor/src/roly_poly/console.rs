//! The terminal as a game console: direction keys with their releases, and time in milliseconds.

use std::{
    io,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use crossterm::{
    event::{
        DisableFocusChange, EnableFocusChange, Event, KeyCode, KeyEvent, KeyEventKind,
        KeyboardEnhancementFlags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
    },
    execute,
    terminal::supports_keyboard_enhancement,
};
use parlor_roly_poly::{Direction, Role};

use crate::screen::{self, Input, Screen};

/// The longest wait for a key, and so the time between frames.
const FRAME: Duration = Duration::from_millis(15);
/// After a stall (a suspended laptop, a slow link) the game resumes instead of racing ahead unseen.
const LONGEST_LEAP_MS: u16 = 250;

/// What a player did.
pub enum Action {
    /// A direction key went down or repeated: an arrow for the predator, WASD for the prey.
    Press(Role, Direction),
    Release(Role, Direction),
    /// The window lost the keyboard, so releases will go unreported.
    FocusLost,
    /// Another key went down. Letters are in lower case.
    Key(KeyCode),
    Quit,
}

pub struct Console {
    pub screen: Screen,
    enhanced: bool,
    has_seen_release: bool,
    counted_to: Instant,
}

impl Console {
    pub fn open() -> Result<Self> {
        ensure!(screen::is_interactive(), "Roly Poly is played live: run it in a terminal, without a pipe");
        let screen = Screen::open()?;
        let enhanced = supports_keyboard_enhancement().unwrap_or(false);
        let console = Self { screen, enhanced, has_seen_release: false, counted_to: Instant::now() };
        if enhanced {
            // Without the last flag, letters report no release.
            let flags = KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
                | KeyboardEnhancementFlags::REPORT_EVENT_TYPES
                | KeyboardEnhancementFlags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
            execute!(io::stdout(), PushKeyboardEnhancementFlags(flags))?;
        }
        execute!(io::stdout(), EnableFocusChange)?;
        Ok(console)
    }

    /// A terminal's word is not enough: Zellij offers key releases, and sends none.
    pub fn reports_releases(&self) -> bool {
        self.has_seen_release || cfg!(windows)
    }

    /// Waits at most a frame for the next thing that a player does.
    pub fn action(&mut self) -> io::Result<Option<Action>> {
        self.action_within(FRAME)
    }

    pub fn action_within(&mut self, wait: Duration) -> io::Result<Option<Action>> {
        Ok(match self.screen.next_input(wait)? {
            Input::Interrupt => Some(Action::Quit),
            Input::Event(Event::FocusLost) => Some(Action::FocusLost),
            Input::Event(Event::Key(key)) => {
                self.has_seen_release |= key.kind == KeyEventKind::Release;
                interpret(key)
            }
            Input::Event(_) | Input::Idle => None,
        })
    }

    /// Whole milliseconds since the last call. The fraction is kept for the next.
    pub fn elapsed_ms(&mut self) -> u16 {
        let whole = self.counted_to.elapsed().as_millis() as u64;
        self.counted_to += Duration::from_millis(whole);
        whole.min(LONGEST_LEAP_MS.into()) as u16
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // These fail only when no terminal is left to restore.
        let _ = execute!(io::stdout(), DisableFocusChange);
        if self.enhanced {
            let _ = execute!(io::stdout(), PopKeyboardEnhancementFlags);
        }
    }
}

fn interpret(key: KeyEvent) -> Option<Action> {
    let code = match key.code {
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        other => other,
    };
    let (role, direction) = match code {
        KeyCode::Up => (Role::Predator, Direction::Up),
        KeyCode::Down => (Role::Predator, Direction::Down),
        KeyCode::Left => (Role::Predator, Direction::Left),
        KeyCode::Right => (Role::Predator, Direction::Right),
        KeyCode::Char('w') => (Role::Prey, Direction::Up),
        KeyCode::Char('s') => (Role::Prey, Direction::Down),
        KeyCode::Char('a') => (Role::Prey, Direction::Left),
        KeyCode::Char('d') => (Role::Prey, Direction::Right),
        _ if key.kind != KeyEventKind::Press => return None,
        KeyCode::Char('q') | KeyCode::Esc => return Some(Action::Quit),
        _ => return Some(Action::Key(code)),
    };
    Some(match key.kind {
        KeyEventKind::Release => Action::Release(role, direction),
        KeyEventKind::Press | KeyEventKind::Repeat => Action::Press(role, direction),
    })
}
