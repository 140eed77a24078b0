//! PlayHex's export: a JSON array of games. One game alone, or one a line, is read too.

use std::{borrow::Cow, iter};

use serde::Deserialize;
use serde_json::{Deserializer, error::Category};

use super::{
    Found, Problem, Readings,
    move_list::List,
    text::{LineCounter, is_space, offset, skip_space},
};
use crate::{Color, Outcome, Record, Size, Victory};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Game<'a> {
    boardsize: usize,
    #[serde(borrow)]
    moves: Cow<'a, str>,
    winner: Option<Side>,
    outcome: Option<String>,
    player_red: Option<String>,
    player_blue: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Red,
    Blue,
}

/// Where the first JSON object is. Read as a list of moves, its strings would give some game or other.
pub(super) fn find(text: &str) -> Option<usize> {
    let has_key = |object: &str| {
        let key = skip_space(object).strip_prefix('"')?;
        let (_, rest) = key.split_at(key.bytes().take(100).position(|byte| byte == b'"')?);
        skip_space(&rest[1..]).strip_prefix(':').map(drop)
    };
    text.match_indices('{').map(|(at, _)| at).find(|&at| has_key(&text[at + 1..]).is_some())
}

/// Other JSON may hold a link or SGF, which is read as in any text.
pub(super) fn is_export(text: &str) -> bool {
    text.contains("\"boardsize\"")
}

/// Reads the objects from `start` on, one at a time.
pub(super) fn read(text: &str, start: usize) -> Readings<'_> {
    let mut lines = LineCounter::new(text);
    let mut is_open = text[..start].trim_end_matches(is_space).ends_with('[');
    let mut rest = &text[start..];
    Box::new(iter::from_fn(move || {
        let next = rest.trim_start_matches(|c| is_space(c) || matches!(c, ',' | '[' | ']'));
        let gap = &rest[..rest.len() - next.len()];
        is_open = gap.rfind(['[', ']']).map_or(is_open, |at| gap[at..].starts_with('['));
        rest = next;
        if !is_open && !rest.contains('{') {
            return None;
        }
        let line = lines.line_at(offset(text, rest));
        let mut values = Deserializer::from_str(rest).into_iter::<&serde_json::value::RawValue>();
        let object = match values.next() {
            Some(Ok(object)) => object.get(),
            failed => {
                (is_open, rest) = (false, "");
                let cut_short = || Problem::NotPlayHex("it is cut short".into()).at(line);
                return Some(Err(failed
                    .and_then(Result::err)
                    .map_or_else(cut_short, |error| explain(&error, line))));
            }
        };
        rest = &rest[values.byte_offset()..];
        let game: Result<Game<'_>, _> = serde_json::from_str(object).map_err(|error| explain(&error, line));
        Some(game.and_then(|game| Ok(Found::new(game.record().map_err(|problem| problem.at(line))?, line))))
    }))
}

/// `line` is where the JSON reader started.
fn explain(error: &serde_json::Error, line: usize) -> super::ReadError {
    let message = error.to_string();
    let reason = match error.classify() {
        Category::Eof => "it is cut short",
        _ => message.rsplit_once(" at line ").map_or(&*message, |(reason, _)| reason),
    };
    Problem::NotPlayHex(reason.chars().take(100).collect()).at(line + error.line().saturating_sub(1))
}

impl Game<'_> {
    fn record(self) -> Result<Record, Problem> {
        let mut list = List::default();
        list.add_line(&self.moves)?;
        let mut record = Record::from_moves(Size::square(self.boardsize)?, list.moves);
        for (color, name) in Color::BOTH.into_iter().zip([self.player_red, self.player_blue]) {
            record.set_player(color, &name.unwrap_or_default());
        }
        let by = match self.outcome.as_deref() {
            Some("resign") => Victory::Resignation,
            Some("time") => Victory::Time,
            Some("forfeit") => Victory::Forfeit,
            _ => Victory::Unstated,
        };
        let winner = self.winner.map(|side| match side {
            Side::Red => Color::Black,
            Side::Blue => Color::White,
        });
        record.set_property("RE", &winner.map(|winner| Outcome { winner, by }.to_sgf()).unwrap_or_default());
        Ok(record)
    }
}
