//! Asking for one line, from a person or a pipe.

use std::io::{self, BufRead, Read, Write};

use crate::{
    screen::is_interactive,
    text::{decode, printable},
};

const LONGEST_ANSWER: u64 = 4096;

/// The answer to `question` without the space around it, or `None` at the end of input.
pub fn ask(out: &mut impl Write, question: &str) -> io::Result<Option<String>> {
    write!(out, "{question}")?;
    out.flush()?;
    let mut line = Vec::new();
    io::stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut line)?;
    if line.len() as u64 == LONGEST_ANSWER {
        return Err(io::Error::other(format!("a line of input is longer than {LONGEST_ANSWER} bytes")));
    }
    let answer = (!line.is_empty()).then(|| decode(line).trim().to_owned());
    // Only a terminal echoes the answer and its line break.
    if answer.is_none() || !is_interactive() {
        writeln!(out, "{}", printable(answer.as_deref().unwrap_or("")))?;
    }
    Ok(answer)
}
