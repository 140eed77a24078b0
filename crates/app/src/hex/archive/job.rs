//! The page's questions about many games. It asks for one game's digest at a time, and keeps them.

use anyhow::{Context as _, Result, ensure};
use parlor_hex::{
    Color, Record,
    format::{self, Options},
};
use parlor_hex_engine::Reviewer;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Digest, Report, check, key, source, usual_time};
use crate::{
    hex::{
        EnginePool,
        files::{decode, explain},
        list::MAX_GAMES,
        player, review,
    },
    job::Context,
};

#[derive(Serialize)]
#[serde(untagged)]
pub enum Entry {
    Game {
        /// What follows the file's name in the game's [`source`].
        label: String,
        /// The main line, the players and the result.
        sgf: String,
        players: [String; 2],
        key: String,
    },
    Unreadable {
        label: String,
        problem: String,
    },
}

/// Every game of a file.
pub fn entries(bytes: &[u8]) -> Result<Vec<Entry>> {
    let (ref text, _) = decode(bytes)?;
    let read = || format::read(text, Options::default());
    // Lines of which none can be read are one bad file.
    let count = if read().any(|found| found.is_ok()) { read().take(MAX_GAMES + 1).count() } else { 1 };
    ensure!(count <= MAX_GAMES, "the page takes a file of at most {MAX_GAMES} games");
    let entries = read().zip(1..=count).map(|(found, number)| {
        let number = (count > 1).then_some(number);
        let entry =
            found.map_err(|error| explain(&error, text)).and_then(|found| entry(&found.record, number));
        let label = number.map(|number| format!(", game {number}")).unwrap_or_default();
        entry.unwrap_or_else(|error| Entry::Unreadable { label, problem: error.to_string() })
    });
    Ok(entries.collect())
}

fn entry(record: &Record, number: Option<usize>) -> Result<Entry> {
    check(record)?;
    let game = record.game()?;
    let mut bare = Record::from(&game);
    for name in ["PB", "PW", "RE"] {
        record.root().text(name).into_iter().for_each(|text| bare.set_property(name, &text));
    }
    Ok(Entry::Game {
        label: source("", number, record),
        sgf: bare.to_sgf(),
        players: Color::BOTH.map(|color| player::name(record, color)),
        key: key(&bare, &game, ()),
    })
}

fn read(sgf: &str) -> Result<Record> {
    Ok(format::read(sgf, Options::default()).next().context("there is no game")??.record)
}

#[derive(Deserialize)]
pub struct Unreviewed {
    sgf: String,
}

pub async fn digest(context: &Context, engines: &EnginePool, Unreviewed { sgf }: Unreviewed) -> Result<()> {
    let record = read(&sgf)?;
    let mut reviewer = Reviewer::new(record.main_line().last().unwrap_or(record.root()))?;
    if review::job::run(context, engines, &mut reviewer, usual_time(&record.game()?), |_| {}).await? {
        context.send(Digest::from(&reviewer.review()));
    }
    Ok(())
}

#[derive(Deserialize)]
pub struct Reviewed {
    player: Option<String>,
    games: Vec<ReviewedGame>,
}

#[derive(Deserialize)]
struct ReviewedGame {
    source: String,
    sgf: String,
    digest: Digest,
}

pub fn report(Reviewed { player, games }: Reviewed) -> Result<Value> {
    let mut report = Report::new(player);
    games.iter().try_for_each(|game| report.add(&game.source, &read(&game.sgf)?, &game.digest))?;
    Ok(json!({ "tables": report.tables(), "positions": report.positions }))
}
