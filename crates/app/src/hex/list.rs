//! What tells the games of a text apart, for choosing one.

use anyhow::{Result, ensure};
use parlor_hex::{
    Color, Record,
    format::{self, Options},
};
use serde::Serialize;

use super::{
    files::{decode, explain},
    view::BySide,
};

pub const MAX_GAMES: usize = 10_000;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Listed {
    Game(Summary),
    Unreadable { problem: String },
}

/// The end of a main line.
#[derive(Serialize)]
pub struct Summary {
    players: BySide<Option<String>>,
    columns: u8,
    rows: u8,
    moves: usize,
    result: Option<String>,
    /// The column and row of each, from 0.
    stones: BySide<Vec<[u8; 2]>>,
}

/// Every game of a text, in its order.
pub fn games(bytes: &[u8]) -> Result<Vec<Listed>> {
    let (ref text, _) = decode(bytes)?;
    let listed: Vec<_> = format::read(text, Options::default())
        .take(MAX_GAMES + 1)
        .map(|found| summary(&found.map_err(|error| explain(&error, text))?.record))
        .map(|game| game.map_or_else(|error| Listed::Unreadable { problem: error.to_string() }, Listed::Game))
        .collect();
    ensure!(listed.len() <= MAX_GAMES, "the page takes a file of at most {MAX_GAMES} games");
    Ok(listed)
}

fn summary(record: &Record) -> Result<Summary> {
    let game = record.game()?;
    let board = game.board();
    Ok(Summary {
        players: BySide::new(|color: Color| record.player(color)),
        columns: board.size().columns(),
        rows: board.size().rows(),
        moves: record.moves().count(),
        result: record.outcome()?.map(|outcome| outcome.to_string()),
        stones: BySide::new(|color| board.stones(color).map(|cell| [cell.column(), cell.row()]).collect()),
    })
}
