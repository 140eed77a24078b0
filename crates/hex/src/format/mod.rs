//! Games as text: SGF and its dialects, links, move lists and diagrams.
//!
//! [`read`] works out the format itself, and [`write()`] says what a format could not hold.
//!
//! ```
//! use parlor_hex::format::{self, Options, Target};
//!
//! let link = "https://hexworld.org/board/#3,c1:sb2";
//! let record = format::read(link, Options::default()).next().unwrap()?.record;
//! assert_eq!(format::write(&record, Target::MoveList)?.text, "c1 swap-pieces b2\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod caption;
mod export;
mod grid;
mod hexworld;
mod link;
mod move_list;
mod problem;
mod sgf;
pub(crate) mod text;
mod trmph;

use std::iter;

pub use export::{Change, Omission, Target, Written, write};
pub use problem::{Assumption, Problem, ReadError};
pub use sgf::MAX_DEPTH;

use crate::{Record, Size};

/// The most bytes that [`read`] takes, so that every record fits its 32-bit indices.
const MAX_TEXT: usize = 1 << 30;

/// What the reader may be told beside the text.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The board, where the text gives none.
    pub size: Option<Size>,
    /// What the lines of a move list are; `None` lets the reader work it out.
    pub lines: Option<Lines>,
}

/// What a move list of several lines holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lines {
    /// One game that runs over them all.
    OneGame,
    /// A game on each.
    ManyGames,
}

/// A game that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The game. Its moves are checked only when it is [replayed](Record::game).
    pub record: Record,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// What the reader took for granted, which the user should hear of.
    pub assumptions: Vec<Assumption>,
}

impl Found {
    fn new(record: Record, line: usize) -> Self {
        Self { record, line, assumptions: Vec::new() }
    }
}

type Reading = Result<Found, ReadError>;

/// Reads the games in `text` one at a time, whatever their format.
///
/// There is always at least one item. A game that cannot be read is an error in its place, and the
/// games after it still follow.
pub fn read(text: &str, options: Options) -> impl Iterator<Item = Result<Found, ReadError>> {
    let (mut games, passed_over) = detect(text, options);
    let mut first = games.next().unwrap_or_else(|| Err(Problem::NoGame.at(1)));
    if let Ok(found) = &mut first {
        found.assumptions.extend(passed_over.map(Assumption::PassedOver));
    }
    iter::once(first).chain(games)
}

/// The games, and the name of another format that the text also seems to hold.
fn detect(text: &str, options: Options) -> (Box<dyn Iterator<Item = Reading> + '_>, Option<&'static str>) {
    if text.len() > MAX_TEXT {
        return (Box::new(iter::once(Err(Problem::TooLong.at(1)))), None);
    }
    // A comment in SGF may hold a link or a diagram, and the caption under a diagram may hold
    // anything, so each format is looked for only above the ones before it.
    let sgf = sgf::find(text);
    let above = &text[..sgf.unwrap_or(text.len())];
    let link = link::find(above);
    let above = &above[..link.unwrap_or(above.len())];
    let below = sgf.map(|_| "SGF").or(link.map(|_| "a link"));
    if art::is_in(above) {
        (Box::new(art::read(text)), below)
    } else if grid::is_in(above, below.is_none()) {
        (Box::new(grid::read(text)), below)
    } else if let Some(start) = sgf {
        (Box::new(sgf::read(text, start, options)), link.map(|_| "a link"))
    } else if link.is_some() {
        (Box::new(link::read(text, options)), None)
    } else {
        (Box::new(move_list::read(text, options)), None)
    }
}
