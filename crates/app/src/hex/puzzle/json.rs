//! A puzzle as JSON. A page may send one back, so reading checks that it fits its board.

use anyhow::{Error, Result, ensure};
use parlor_hex::{Cell, Color, Move, Position, Size};
use parlor_hex_engine::check_size;
use serde::{Deserialize, Serialize};

use super::Puzzle;
use crate::names;

#[derive(Deserialize, Serialize)]
pub struct Fields {
    columns: usize,
    rows: usize,
    black: Vec<String>,
    white: Vec<String>,
    to_move: String,
    last_move: Option<String>,
    winning_moves: Vec<String>,
    line: Vec<String>,
    played: String,
    refutation: String,
    number: usize,
    grade: u8,
    #[serde(skip_deserializing)]
    link: String,
}

impl From<Puzzle> for Fields {
    fn from(puzzle: Puzzle) -> Self {
        let Position { board, to_move } = &puzzle.position;
        let [black, white] = Color::BOTH.map(|color| {
            let mut stones = Vec::from_iter(board.stones(color));
            stones.sort();
            names(stones)
        });
        Self {
            columns: board.size().columns().into(),
            rows: board.size().rows().into(),
            black,
            white,
            to_move: to_move.to_string(),
            last_move: puzzle.last_move.map(|cell| cell.to_string()),
            winning_moves: names(&puzzle.winning_moves),
            line: names(&puzzle.line),
            played: puzzle.played.to_string(),
            refutation: puzzle.refutation.to_string(),
            number: puzzle.number,
            grade: puzzle.grade,
            link: puzzle.link(),
        }
    }
}

impl TryFrom<Fields> for Puzzle {
    type Error = Error;

    fn try_from(fields: Fields) -> Result<Self> {
        let cells =
            |names: &[String]| names.iter().map(|name| name.parse()).collect::<Result<Vec<Cell>, _>>();
        let size = Size::new(fields.columns, fields.rows)?;
        check_size(size)?;
        let mut position = Position::new(size, Color::Black);
        for (color, stones) in Color::BOTH.into_iter().zip([&fields.black, &fields.white]) {
            cells(stones)?.into_iter().try_for_each(|cell| position.play(color, Move::Place(cell)))?;
        }
        position.to_move = fields.to_move.parse()?;
        let puzzle = Self {
            position,
            last_move: fields.last_move.map(|name| name.parse()).transpose()?,
            winning_moves: cells(&fields.winning_moves)?,
            line: cells(&fields.line)?,
            played: fields.played.parse()?,
            refutation: fields.refutation.parse()?,
            number: fields.number,
            grade: fields.grade,
        };
        ensure!(!puzzle.winning_moves.is_empty() && !puzzle.line.is_empty(), "a puzzle needs a winning move");
        for moves in [&puzzle.winning_moves[..], &puzzle.line, &[puzzle.played, puzzle.refutation]] {
            let mut position = puzzle.position.clone();
            moves.iter().try_for_each(|&cell| position.play(position.to_move, Move::Place(cell)))?;
        }
        Ok(puzzle)
    }
}
