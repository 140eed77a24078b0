//! How an error becomes a message and an exit status.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use crate::text::printable_lines;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongCall(String);

/// An error in the command line itself, which exits with status 2.
pub fn wrong_call(reason: impl Display) -> anyhow::Error {
    WrongCall(reason.to_string()).into()
}

/// Writes a line on standard error. Unlike `eprintln!`, it survives a closed stream.
pub fn notify(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(&message.to_string()));
}

/// Reports the outcome of a command. A reader that has left the pipe is no failure.
pub fn exit_code(outcome: anyhow::Result<()>) -> ExitCode {
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    // Only a bare error counts: one with context comes from a file, a port or another program.
    let outermost = error.chain().next().and_then(|cause| cause.downcast_ref::<io::Error>());
    if outermost.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    notify(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
}
