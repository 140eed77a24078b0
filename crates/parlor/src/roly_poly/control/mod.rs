//! `parlor roly-poly control`: the keyboard, relayed to a board.

mod self_test;
mod status;
mod steering;

use std::{
    mem,
    time::{Duration, Instant},
};

use anyhow::Result;
use crossterm::event::KeyCode;
use parlor_roly_poly::{
    Level, Role,
    protocol::{PreyRequest, Request},
};
use ratatui::{style::Stylize, text::Line};

use self::{status::Status, steering::Steering};
use super::{
    console::{Action, Console},
    link::Link,
    lobby, scoreboard,
};
use crate::{progress, text::printable};

/// The longest wait for a key, and so the most by which a step can be late.
const POLL: Duration = Duration::from_millis(2);
const REDRAW: Duration = Duration::from_millis(50);
const RETRY: Duration = Duration::from_millis(500);
/// A board that has not answered about the prey by now has firmware that cannot.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(
    after_help = "The arrows move the predator, and tilting the board moves the prey; without a sensor,
W A S D do. C hands the prey to the computer, T runs the board's self-test and Q quits.

Examples:
  parlor roly-poly control
  parlor roly-poly control --computer easy
  parlor roly-poly control --port /dev/ttyUSB0"
)]
pub struct Arguments {
    /// The board's serial port [default: the one that looks like an Uno R3 or a Nano]
    #[arg(long, value_name = "PORT")]
    port: Option<String>,
    /// Let the computer play the prey, at this level or else at normal
    #[arg(long, value_name = "LEVEL", value_parser = lobby::levels(), ignore_case = true)]
    #[arg(num_args = 0..=1, default_missing_value = Level::default().name())]
    computer: Option<Level>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        // Until the board has answered once, a failure is more likely a mistake than a loose cable.
        let mut link = Link::open(self.port.as_deref())?;
        let mut status = Status::default();
        let spinner = progress::spinner().with_message(format!("Waiting for {}", printable(&link.name)));
        while !link.is_ready() {
            status.follow(link.poll()?);
        }
        drop(spinner);

        let mut console = Console::open()?;
        let mut controller = Controller {
            named_port: self.port,
            connection: Connection::Open(link),
            status,
            steering: Steering::new(console.reports_releases()),
            computer: self.computer,
            player_sent: None,
        };
        let mut next_frame = Instant::now();
        loop {
            if Instant::now() >= next_frame {
                console.screen.draw(|frame| scoreboard::show(frame, controller.page()))?;
                next_frame = Instant::now() + REDRAW;
            }
            match console.action_within(POLL)? {
                Some(Action::Quit) => break,
                action => controller.advance(console.elapsed_ms(), action),
            }
        }
        drop(console);
        Ok(scoreboard::print_final(controller.status.standing.score)?)
    }
}

enum Connection {
    Open(Link),
    Lost { retry: Instant },
}

struct Controller {
    /// Without a name the port is looked for anew each time, since a board may come back under another.
    named_port: Option<String>,
    connection: Connection,
    status: Status,
    steering: Steering,
    /// The level at which the user wants the computer to play the prey.
    computer: Option<Level>,
    /// When this board was first told who plays the prey.
    player_sent: Option<Instant>,
}

impl Controller {
    fn advance(&mut self, milliseconds: u16, action: Option<Action>) {
        self.steering.pass(milliseconds);
        let keymap = self.status.keymap();
        let mut bytes = Vec::new();
        match action {
            Some(Action::Press(owner, direction)) => self.steering.press(keymap[owner as usize], direction),
            Some(Action::Release(owner, direction)) => {
                self.steering.release(keymap[owner as usize], direction)
            }
            Some(Action::FocusLost) => self.steering.release_all(),
            Some(Action::Key(KeyCode::Char('t'))) => bytes.push(Request::SelfTest.to_byte()),
            Some(Action::Key(KeyCode::Char('c'))) => {
                self.computer = Level::ALL.get(self.computer.map_or(0, |level| level as usize + 1)).copied();
                self.status.needs_player = true;
            }
            _ => {}
        }
        if mem::take(&mut self.status.needs_player) {
            bytes.extend(PreyRequest::Player(self.computer).to_bytes());
            self.player_sent.get_or_insert_with(Instant::now);
        }
        bytes.extend(self.steering.steps(Role::Predator).map(|step| Request::Step(step).to_byte()));
        bytes.extend(self.steering.steps(Role::Prey).flat_map(|step| PreyRequest::Step(step).to_bytes()));
        if let Err(error) = self.exchange(&bytes) {
            self.status =
                Status { standing: self.status.standing, remark: error.to_string(), ..Status::default() };
            (self.connection, self.player_sent) = (Connection::Lost { retry: Instant::now() + RETRY }, None);
        }
        // The release of a key that is down would go to the other side.
        if self.status.keymap() != keymap {
            self.steering.release_all();
        }
    }

    /// Requests made while the board is away are dropped: by its return they would be stale.
    fn exchange(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.connection {
            Connection::Open(link) => {
                if link.is_ready() && !bytes.is_empty() {
                    link.send(bytes)?;
                }
                self.status.follow(link.poll()?);
            }
            Connection::Lost { retry } if Instant::now() >= *retry => {
                self.connection = Connection::Open(Link::open(self.named_port.as_deref())?);
            }
            Connection::Lost { .. } => {}
        }
        Ok(())
    }

    fn page(&self) -> Vec<Line<'static>> {
        let status = &self.status;
        if let Some(test) = &status.self_test {
            let keys = if status.takes_prey_requests {
                "← ↑ ↓ → move and hold the dot   Q quit"
            } else {
                "Q quit"
            };
            return [test.page(), vec![keys.dim().into()]].concat();
        }
        let connection = match &self.connection {
            Connection::Open(link) if link.is_ready() => {
                format!("Connected to {}", printable(&link.name)).dim()
            }
            Connection::Open(_) => "Reconnecting: the board is starting".yellow(),
            Connection::Lost { .. } => "Reconnecting: plug the board in again".yellow(),
        };
        let prey = match status.computer {
            Some(level) => format!("The computer plays the prey: {}", level.name()).into(),
            None if status.prey_has_keys() => "Sensor fault or no sensor: W A S D move the prey".yellow(),
            None if status.has_sensor_fault => {
                "Sensor fault: the prey cannot move. Check its wires.".yellow()
            }
            None => "".into(),
        };
        // A sentence a line, so that a long message fits the window. Two lines are always set aside.
        let mut remarks: Vec<_> =
            self.remark().split(". ").map(|sentence| Line::from(printable(sentence))).collect();
        remarks.resize(2, Line::default());
        let mut lines = vec![
            scoreboard::score(status.standing.score),
            scoreboard::round(status.standing).into(),
            Line::default(),
            connection.into(),
            prey.into(),
        ];
        lines.extend(remarks);
        lines.extend([
            Line::default(),
            "← ↑ ↓ → predator   C computer prey   T self-test   Q quit".dim().into(),
        ]);
        lines
    }

    fn remark(&self) -> &str {
        let is_unanswered = self.player_sent.is_some_and(|sent| sent.elapsed() >= ANSWER_TIMEOUT)
            && !self.status.takes_prey_requests;
        if is_unanswered && (self.status.has_sensor_fault || self.computer.is_some()) {
            "This board's firmware moves the prey only by tilt. To update it: parlor roly-poly flash"
        } else {
            &self.status.remark
        }
    }
}
