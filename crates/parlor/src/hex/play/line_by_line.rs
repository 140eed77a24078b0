//! The game as plain lines, for pipes, scripts and screen readers.

use std::io::{self, Write};

use parlor_hex::Color;

use super::Playable;
use crate::{prompt, text::printable};

/// Plays until the game or the input ends.
pub fn play<T: Playable>(session: &mut T) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    for color in [Color::White, Color::Black] {
        writeln!(out, "{}", session.role(color))?;
    }
    writeln!(out, "Type a cell like c3, or: {}.", T::COMMANDS)?;
    let mut shown = None;
    loop {
        if shown.as_ref() != Some(session.game()) {
            writeln!(out, "\n{}", session.diagram().art())?;
            session.caption().iter().try_for_each(|line| writeln!(out, "{line}"))?;
            shown = Some(session.game().clone());
        }
        session.news().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        writeln!(out, "{}", session.status(false))?;
        if session.is_over() {
            return Ok(());
        } else if session.is_thinking() {
            session.wait_for_engine();
        } else if !ask(out)?.is_some_and(|typed| session.obey(&typed)) {
            return Ok(());
        }
    }
}

/// The next line that is not blank.
fn ask(out: &mut impl Write) -> io::Result<Option<String>> {
    loop {
        match prompt::ask(out, "> ")? {
            Some(typed) if typed.is_empty() => {}
            answer => return Ok(answer),
        }
    }
}
