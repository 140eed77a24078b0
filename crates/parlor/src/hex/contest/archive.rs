//! The file in which a match keeps its games.

use std::{path::Path, time::Instant};

use anyhow::Result;
use parlor_hex::{
    Color, Record,
    format::{self, Target},
};

use super::{contestant::Entry, referee::Played};
use crate::{failure::wrong_call, file, hex::spelling};

/// The file is replaced whole, so after each write it rests for this many times as long as that took.
const REST: u32 = 50;

pub struct Archive<'a> {
    path: &'a Path,
    text: String,
    next_write: Instant,
}

impl<'a> Archive<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            return Err(wrong_call(format_args!("{} exists already; name a new file", path.display())));
        }
        Ok(Self { path, text: String::new(), next_write: Instant::now() })
    }

    pub fn add(&mut self, played: &Played, entries: &[Entry; 2]) -> Result<()> {
        let mut record = Record::from(&played.game);
        for color in Color::BOTH {
            record.set_player(color, &entries[played.seat(color)].title());
        }
        if played.fault.is_some() {
            record.set_property("GC", &played.to_string());
            record.set_property("RE", played.winner.map_or("Void", spelling::score));
        }
        let is_sgf = self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
        self.text += &format::write(&record, if is_sgf { Target::Sgf } else { Target::MoveList })?.text;
        let now = Instant::now();
        if now >= self.next_write {
            self.write()?;
            self.next_write = now + now.elapsed() * REST;
        }
        Ok(())
    }

    pub fn write(&self) -> Result<()> {
        file::replace(self.path, &self.text)
    }
}
