//! The game as plain lines, for pipes, scripts and screen readers.

use std::io::{self, Write};

use parlor_hex::Color;

use super::table::Table;
use crate::{prompt, text::printable};

/// Plays until the game or the input ends.
pub fn play(table: &mut Table) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    for color in [Color::White, Color::Black] {
        writeln!(out, "{}", table.role(color))?;
    }
    writeln!(out, "Type a cell like c3, or: undo, hint, swap, resign, save FILE, help, quit.")?;
    let mut shown = None;
    loop {
        if shown.as_ref() != Some(table.game()) {
            writeln!(out, "\n{}", table.diagram().art())?;
            table.last_move().iter().try_for_each(|line| writeln!(out, "{line}"))?;
            shown = Some(table.game().clone());
        }
        table.news().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        writeln!(out, "{}", table.status(false))?;
        if table.game().winner().is_some() {
            return Ok(());
        } else if table.is_thinking() {
            table.wait_for_engine();
        } else if !ask(out)?.is_some_and(|typed| table.obey(&typed)) {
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
