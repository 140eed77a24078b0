//! A conversation with the board over an open port.

use std::{
    io, mem,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use parlor_roly_poly::{
    ROUND_MS,
    protocol::{LONGEST_LINE, Report, Request, VERSION},
};
use serialport::{ClearBuffer, SerialPort};

use super::port;
use crate::text::printable;

/// Opening the port resets the board for up to 3 s.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
const RETRANSMIT: Duration = Duration::from_millis(500);
/// The board reports at least once a round.
const IDLE_TIMEOUT: Duration = Duration::from_millis(ROUND_MS as u64 + 5000);
const REFLASH: &str = "Put the game on it with: parlor roly-poly flash";

/// A line from the board.
pub enum Message {
    Report(Report),
    /// Meant for people, and safe to show.
    Text(String),
}

pub struct Link {
    pub name: String,
    port: Box<dyn SerialPort>,
    line: Vec<u8>,
    state: State,
}

enum State {
    Handshake { opened: Instant, next_request: Instant, other_output: String },
    Connected { last_line: Instant },
}

impl Link {
    /// Opens the port that the user named, or else the one that looks like an Arduino.
    pub fn open(named: Option<&str>) -> Result<Self> {
        let name = port::find(named)?;
        let port = port::open(&name)?;
        // What waits there is from before the reset. If it stays, it is merely out of date.
        let _ = port.clear(ClearBuffer::Input);
        let now = Instant::now();
        let state = State::Handshake { opened: now, next_request: now, other_output: String::new() };
        Ok(Self { name, port, line: Vec::new(), state })
    }

    /// Whether the board has greeted, and so takes requests.
    pub fn is_ready(&self) -> bool {
        matches!(self.state, State::Connected { .. })
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        let outcome = self.port.write(bytes);
        self.bytes_moved(outcome).map(drop)
    }

    /// The lines that have arrived since the greeting, without waiting for more. An error ends the link.
    pub fn poll(&mut self) -> Result<Vec<Message>> {
        let mut buffer = [0; 1024];
        let outcome = self.port.read(&mut buffer);
        let mut messages = Vec::new();
        for &byte in &buffer[..self.bytes_moved(outcome)?] {
            self.line.push(byte);
            // Another sketch may never end a line. Half a line of ours may come before a greeting.
            if byte == b'\n' || self.line.len() == 2 * LONGEST_LINE {
                let line = mem::take(&mut self.line);
                messages.extend(self.receive(String::from_utf8_lossy(&line).trim())?);
            }
        }
        self.check_timeouts()?;
        Ok(messages)
    }

    fn receive(&mut self, line: &str) -> Result<Option<Message>> {
        let report = Report::parse(line);
        if let Some(Report::Greeting { version }) = report {
            let name = &self.name;
            ensure!(
                version == VERSION,
                "the board on {name} speaks protocol {version}, and this program {VERSION}. {REFLASH}"
            );
        } else if let State::Handshake { other_output, .. } = &mut self.state {
            if !line.is_empty() {
                *other_output = printable(line).chars().take(40).collect();
            }
            return Ok(None);
        }
        self.state = State::Connected { last_line: Instant::now() };
        Ok(Some(report.map_or_else(|| Message::Text(printable(line)), Message::Report)))
    }

    fn check_timeouts(&mut self) -> Result<()> {
        let name = &self.name;
        match &mut self.state {
            State::Connected { last_line } => {
                ensure!(last_line.elapsed() < IDLE_TIMEOUT, "the board on {name} has gone silent");
            }
            State::Handshake { opened, other_output, .. } if opened.elapsed() >= HANDSHAKE_TIMEOUT => {
                let answer = if other_output.is_empty() {
                    "no greeting".into()
                } else {
                    format!("\"{other_output}\"")
                };
                bail!("the board on {name} is not running Roly Poly's firmware: it sent {answer}. {REFLASH}");
            }
            // The bootloader swallows questions, and a board that was not reset says nothing unasked.
            State::Handshake { next_request, .. } if Instant::now() >= *next_request => {
                *next_request = Instant::now() + RETRANSMIT;
                self.send(&[Request::Greeting.to_byte()])?;
            }
            State::Handshake { .. } => {}
        }
        Ok(())
    }

    /// A quiet or a full line is no failure.
    fn bytes_moved(&self, outcome: io::Result<usize>) -> Result<usize> {
        match outcome {
            Err(error) if matches!(error.kind(), io::ErrorKind::TimedOut | io::ErrorKind::Interrupted) => {
                Ok(0)
            }
            other => other.with_context(|| format!("lost the board on {}; check its cable", self.name)),
        }
    }
}
