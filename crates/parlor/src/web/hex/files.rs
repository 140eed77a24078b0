//! Games on their way in from a paste or a dropped file, and out again.

use anyhow::{Context, Result, anyhow, ensure};
use parlor_hex::{
    Color, Record,
    diagram::Svg,
    format::{self, Options, Problem, ReadError, Target},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{place::Place, view};
use crate::{hex::spelling::names, text, web::MAX_REQUEST_BYTES};

/// A record comes back with every request, and needs room there to grow.
const MAX_RECORD_BYTES: usize = MAX_REQUEST_BYTES / 4;

/// Reads the game with this number, counted from 1, and says how many there are.
pub fn open(bytes: Vec<u8>, number: usize) -> Result<Value> {
    ensure!(!text::is_binary(&bytes), "this file is not text, so it holds no game");
    let text = text::decode(bytes);
    let read = || format::read(&text, Options::default());
    let found = number.checked_sub(1).and_then(|index| read().nth(index));
    let found = found
        .with_context(|| format!("there is no game {number}"))?
        .map_err(|error| explain(&error, &text))?;
    let record = found.record;
    record.game()?;
    ensure!(
        record.to_sgf().len() <= MAX_RECORD_BYTES,
        "the page takes a game of at most {} KB; `parlor hex show` reads larger ones",
        MAX_RECORD_BYTES >> 10
    );
    let depth = record.cursor().unwrap_or(usize::MAX);
    let view = view::of(&Place::end_of(record)?.with_depth(depth))?;
    Ok(json!({ "view": view, "games": read().count(), "notes": names(found.assumptions) }))
}

fn explain(error: &ReadError, text: &str) -> anyhow::Error {
    match &error.problem {
        Problem::AmbiguousLines(_) => anyhow!("{error}; put each game on a single line"),
        problem if matches!(problem, Problem::NoGame) || !text.trim().contains('\n') => anyhow!("{problem}"),
        _ => anyhow!("{error}"),
    }
}

/// SGF is not among these, since the page has that already.
#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Format {
    /// A diagram of the position.
    Svg { numbers: bool },
    /// A HexWorld link of the whole line.
    Link,
}

pub fn save(place: &Place, format: Format) -> Result<Value> {
    let Format::Svg { numbers } = format else {
        let written = format::write(&Record::from(&place.last().game()?), Target::HexWorld)?;
        return Ok(json!({ "text": written.text.trim_end(), "notes": names(written.changes) }));
    };
    let game = place.game()?;
    let mut svg = Svg::new(&game);
    if numbers {
        svg = svg.number_moves(1 + place.earlier_moves(&game));
    }
    for color in Color::BOTH {
        if let Some(player) = place.record.player(color) {
            svg = svg.caption(&format!("{player} began as {color}."));
        }
    }
    Ok(json!({ "text": svg.to_string(), "notes": [] }))
}
