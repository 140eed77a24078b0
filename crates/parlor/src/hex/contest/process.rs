//! A running engine: its commands and replies, and what it uses of the machine.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::{interrupt, text::decode};

const LONGEST_LINE: u64 = 1 << 16;
/// The lines of output that may wait to be read.
const READ_AHEAD: usize = 256;
/// How long an engine gets to leave by itself.
const GRACE: Duration = Duration::from_millis(500);

/// What an engine did wrong.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("crashed")]
    Crash,
    #[error("did not answer `{0}` in time")]
    Hang(String),
    #[error("made an illegal move ({0})")]
    IllegalMove(String),
    #[error("refused `{0}` ({1:.80})")]
    Refusal(String, String),
}

impl Fault {
    pub const KINDS: [&str; 4] = ["crash", "hang", "illegal move", "refusal"];

    pub fn kind(&self) -> &'static str {
        Self::KINDS[match self {
            Self::Crash => 0,
            Self::Hang(_) => 1,
            Self::IllegalMove(_) => 2,
            Self::Refusal(..) => 3,
        }]
    }
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub bytes: u64,
}

pub struct Process {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    timeout: Duration,
    system: System,
}

impl Process {
    pub fn start(program: &str, arguments: &[String], timeout: Duration) -> io::Result<Self> {
        // From here on Ctrl-C must unwind, or the engine would be left running.
        interrupt::requested();
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both were piped above");
        let (sender, lines) = mpsc::sync_channel(READ_AHEAD);
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while matches!(output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line), Ok(1..)) {
                if sender.send(decode(std::mem::take(&mut line))).is_err() {
                    return;
                }
            }
        });
        Ok(Self { child, input, lines, timeout, system: System::new() })
    }

    /// The first line of the reply. Whatever the engine prints before a reply is skipped.
    pub fn ask(&mut self, command: &str) -> Result<String, Fault> {
        self.input.write_all(format!("{command}\n").as_bytes()).map_err(|_| Fault::Crash)?;
        let (start, mut reply) = (Instant::now(), None::<String>);
        while start.elapsed() < self.timeout && !interrupt::requested() {
            let line = match self.lines.recv_timeout(Duration::from_millis(50)) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crash),
            };
            match &reply {
                None if line.starts_with(['=', '?']) => reply = Some(line),
                Some(reply) if line.trim().is_empty() => {
                    let text = reply[1..].trim().to_owned();
                    return if reply.starts_with('=') {
                        Ok(text)
                    } else {
                        Err(Fault::Refusal(command.into(), text))
                    };
                }
                _ => {}
            }
        }
        Err(Fault::Hang(command.into()))
    }

    /// The use so far, with that of the programs it has started, as when a script wraps the engine.
    pub fn usage(&mut self) -> Usage {
        self.family().fold(Usage::default(), |total, member| Usage {
            cpu: total.cpu + Duration::from_millis(member.accumulated_cpu_time()),
            bytes: total.bytes + member.memory(),
        })
    }

    fn family(&mut self) -> impl Iterator<Item = &sysinfo::Process> {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let (system, root) = (&self.system, Pid::from_u32(self.child.id()));
        system.processes().values().filter(move |&process| {
            let ancestors = std::iter::successors(Some(process), |child| system.process(child.parent()?));
            // Reused ids can make the chain of parents a loop.
            ancestors.take(32).any(|ancestor| ancestor.pid() == root)
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each step may fail because the engine has gone already.
        let _ = self.input.write_all(b"quit\n");
        let start = Instant::now();
        while start.elapsed() < GRACE {
            if !matches!(self.child.try_wait(), Ok(None)) {
                return;
            }
            thread::sleep(Duration::from_millis(5));
        }
        for member in self.family() {
            member.kill();
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
