//! `parlor roly-poly control`: the arrow keys, relayed to a board.

use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::event::KeyCode;
use parlor_roly_poly::{
    Keys, Pace, Role, Standing,
    protocol::{Report, Request},
};
use ratatui::{style::Stylize, text::Line};

use super::{
    console::{Action, Console},
    link::{Link, News},
    scoreboard,
};
use crate::{progress, text::printable};

/// The longest wait for a key, and so the most by which a step can be late.
const POLL: Duration = Duration::from_millis(2);
const REDRAW: Duration = Duration::from_millis(50);
const RETRY: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(after_help = "The arrows move the predator, and tilting the board moves the prey.
T runs the board's self-test and Q quits.

Examples:
  parlor roly-poly control
  parlor roly-poly control --port /dev/ttyUSB0")]
pub struct Arguments {
    /// The board's serial port [default: the one that looks like an Arduino]
    #[arg(long, value_name = "PORT")]
    port: Option<String>,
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
            keys: Keys::new(console.reports_releases()),
            pace: Pace::new(Role::Predator),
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

/// What the board has told us.
#[derive(Default)]
struct Status {
    standing: Standing,
    has_sensor_fault: bool,
    /// The self-test's latest line, or why the link failed.
    remark: String,
}

impl Status {
    fn follow(&mut self, news: Vec<News>) {
        for item in news {
            self.remark.clear();
            match item {
                News::Report(Report::Standing(standing)) => self.standing = standing,
                News::Report(Report::SensorFault) => self.has_sensor_fault = true,
                News::Report(Report::SensorReady) => self.has_sensor_fault = false,
                News::Report(_) => {}
                News::Text(text) => self.remark = text,
            }
        }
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
    keys: Keys,
    pace: Pace,
}

impl Controller {
    fn advance(&mut self, milliseconds: u16, action: Option<Action>) {
        self.keys.pass(milliseconds);
        self.pace.pass(milliseconds);
        let mut requests = Vec::new();
        match action {
            Some(Action::Press(_, direction)) if self.keys.press(direction) => self.pace.push(direction),
            Some(Action::Release(_, direction)) => self.keys.release(direction),
            Some(Action::LetGo) => self.keys.release_all(),
            Some(Action::Key(KeyCode::Char('t'))) => requests.push(Request::SelfTest),
            _ => {}
        }
        self.pace.lean(self.keys.tilt());
        requests.extend(std::iter::from_fn(|| self.pace.step()).map(Request::Step));
        if let Err(error) = self.exchange(requests) {
            self.status.remark = error.to_string();
            self.connection = Connection::Lost { retry: Instant::now() + RETRY };
        }
    }

    /// Requests made while the board is away are dropped: by its return they would be stale.
    fn exchange(&mut self, requests: Vec<Request>) -> Result<()> {
        match &mut self.connection {
            Connection::Open(link) => {
                if link.is_ready() {
                    requests.into_iter().try_for_each(|request| link.send(request))?;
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
        let Status { standing, has_sensor_fault, remark } = &self.status;
        let connection = match &self.connection {
            Connection::Open(link) if link.is_ready() => {
                format!("Connected to {}", printable(&link.name)).dim()
            }
            Connection::Open(_) => "Reconnecting: the board is starting".yellow(),
            Connection::Lost { .. } => "Reconnecting: plug the board in again".yellow(),
        };
        let sensor =
            if *has_sensor_fault { "Sensor fault: the prey cannot move. Check its wires." } else { "" };
        // A sentence a line, so that a long message fits the window. Two lines are always set aside.
        let mut remarks: Vec<_> =
            remark.split(". ").map(|sentence| Line::from(printable(sentence))).collect();
        remarks.resize(2, Line::default());
        let mut lines = vec![
            scoreboard::score(standing.score),
            scoreboard::round(*standing).into(),
            Line::default(),
            connection.into(),
            sensor.yellow().into(),
        ];
        lines.extend(remarks);
        lines.extend([Line::default(), "← ↑ ↓ → predator   T self-test   Q quit".dim().into()]);
        lines
    }
}
