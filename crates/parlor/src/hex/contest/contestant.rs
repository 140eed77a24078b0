//! One side of a match: an engine that is started again after a fault, and its running totals.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use parlor_hex::{Color, Game, Move};

use super::process::{Fault, Process};
use crate::{failure::wrong_call, text::printable};

pub struct Contestant {
    pub letter: char,
    pub command: String,
    /// What it calls itself.
    pub name: String,
    /// Its CPU time during games, which leaves out starting and setting up.
    pub cpu: Duration,
    /// The most memory that it was seen to hold after a move.
    pub most_bytes: u64,
    pub moves: u32,
    words: Vec<String>,
    timeout: Duration,
    process: Option<Process>,
    /// The process's CPU time when it was last read.
    cpu_seen: Duration,
}

impl Contestant {
    /// Starts the engine, and checks that it takes the board of `opening`.
    pub fn enter(letter: char, command: &str, opening: &Game, timeout: Duration) -> Result<Self> {
        // A backslash separates folders on Windows.
        let escaped = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
        let words = shlex::split(&escaped).filter(|words| !words.is_empty());
        let words = words
            .ok_or_else(|| wrong_call(format_args!("engine {letter} is empty, or has an unclosed quote")))?;
        let mut process = Process::start(&words[0], &words[1..], timeout)
            .with_context(|| format!("cannot start engine {letter}, {}", words[0]))?;
        let blame =
            |fault| anyhow!("engine {letter} {fault} before the first game; try `{command}` by itself");
        let mut introduce = |question| match process.ask(question) {
            Err(Fault::Refusal(..)) => Ok(String::new()),
            answer => answer.map_err(blame),
        };
        let name = format!("{:.30} {:.20}", introduce("name")?, introduce("version")?);
        let mut contestant = Self {
            letter,
            command: command.into(),
            name: printable(name.trim()),
            cpu: Duration::ZERO,
            most_bytes: 0,
            moves: 0,
            words,
            timeout,
            process: Some(process),
            cpu_seen: Duration::ZERO,
        };
        contestant.set_up(opening).map_err(blame)?;
        Ok(contestant)
    }

    pub fn title(&self) -> String {
        format!("{}: {}", self.letter, self.name)
    }

    /// Sends the stones as they lie, since engines disagree about what a swap means.
    pub fn set_up(&mut self, opening: &Game) -> Result<(), Fault> {
        if self.process.is_none() {
            let process = Process::start(&self.words[0], &self.words[1..], self.timeout);
            self.process = Some(process.map_err(|_| Fault::Crash)?);
        }
        let (board, size) = (opening.board(), opening.board().size());
        if size == size.transposed() {
            self.ask(&format!("boardsize {}", size.rows()))
                .or_else(|_| self.ask(&format!("boardsize {0} {0}", size.rows())))?;
        } else {
            self.ask(&format!("boardsize {} {}", size.columns(), size.rows()))?;
        }
        self.ask("clear_board")?;
        let mut stones = Color::BOTH.map(|color| board.stones(color).map(move |cell| (color, cell)));
        for _ in 0..size.area() {
            for (color, cell) in stones.iter_mut().filter_map(Iterator::next) {
                self.tell(color, Move::Place(cell))?;
            }
        }
        self.cpu_seen = self.process.as_mut().map(Process::usage).unwrap_or_default().cpu;
        Ok(())
    }

    pub fn tell(&mut self, color: Color, action: Move) -> Result<(), Fault> {
        self.ask(&format!("play {color} {action}")).map(drop)
    }

    pub fn choose(&mut self, color: Color) -> Result<Move, Fault> {
        let reply = self.ask(&format!("genmove {color}"));
        self.moves += 1;
        self.read_usage();
        let reply = reply?;
        reply.parse().map_err(|_| Fault::IllegalMove(format!("{reply:.20} is no move")))
    }

    pub fn read_usage(&mut self) {
        if let Some(usage) = self.process.as_mut().map(Process::usage) {
            self.cpu += usage.cpu.saturating_sub(self.cpu_seen);
            self.cpu_seen = self.cpu_seen.max(usage.cpu);
            self.most_bytes = self.most_bytes.max(usage.bytes);
        }
    }

    /// Ends the process, whose state cannot be trusted after a fault.
    pub fn dismiss(&mut self) {
        self.process = None;
    }

    fn ask(&mut self, command: &str) -> Result<String, Fault> {
        self.process.as_mut().ok_or(Fault::Crash)?.ask(command)
    }
}
