//! The full-screen terminal, restored however the program leaves it.

use std::{
    io::{self, IsTerminal},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use crossterm::{
    cursor::Show,
    event::{self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyModifiers},
    execute,
};
use ratatui::{DefaultTerminal, Frame, style::Color};

use crate::interrupt;

/// Whether a person is at both ends: input and output are a terminal.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Whether standard output takes colour: it is a terminal, and `NO_COLOR` is unset or empty.
pub fn has_color() -> bool {
    io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// What [`Screen::next_input`] saw.
pub enum Input {
    /// A key, the mouse or a resize.
    Event(Event),
    /// Nothing within the wait.
    Idle,
    /// Ctrl-C or a signal: the caller saves what it must and leaves.
    Interrupt,
}

/// The terminal in raw mode on its alternate screen, until this is dropped.
pub struct Screen {
    terminal: std::mem::ManuallyDrop<DefaultTerminal>,
    mouse: bool,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        // From here on a signal must come through `next_input`, or the terminal stays raw.
        interrupt::requested();
        // Ratatui's own drop panics when the terminal has gone, so ours does its work instead.
        let terminal = std::mem::ManuallyDrop::new(ratatui::try_init()?);
        Ok(Self { terminal, mouse: false })
    }

    pub fn capture_mouse(&mut self) -> io::Result<()> {
        self.mouse = true;
        execute!(io::stdout(), EnableMouseCapture)
    }

    /// Draws one frame, without its colours if the user wants none.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(|frame| {
            render(frame);
            if !has_color() {
                for cell in &mut frame.buffer_mut().content {
                    cell.set_fg(Color::Reset).set_bg(Color::Reset);
                }
            }
        })?;
        Ok(())
    }

    pub fn next_input(&mut self, wait: Duration) -> io::Result<Input> {
        if interrupt::requested() {
            return Ok(Input::Interrupt);
        }
        // Crossterm never returns from reading a terminal that has been closed, so it gets a thread.
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            sender.send(event::poll(wait).and_then(|ready| ready.then(event::read).transpose()))
        });
        let event = loop {
            match receiver.recv_timeout(Duration::from_millis(100)) {
                Ok(Ok(Some(event))) => break event,
                Ok(Ok(None)) => return Ok(Input::Idle),
                Ok(Err(error)) => return Err(error),
                Err(RecvTimeoutError::Timeout) if is_interactive() => {}
                Err(_) => return Ok(Input::Interrupt),
            }
        };
        Ok(match event {
            Event::Key(key)
                if key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL) =>
            {
                Input::Interrupt
            }
            other => Input::Event(other),
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // These fail only when no terminal is left to restore.
        if self.mouse {
            let _ = execute!(io::stdout(), DisableMouseCapture);
        }
        let _ = ratatui::try_restore();
        let _ = execute!(io::stdout(), Show);
    }
}
