//! The saved games of Six: a size or a board, who starts, and the moves with their times.

use std::iter::{self, Peekable};

use super::{
    Found, Options, Problem, ReadError, Reading, Readings, grid,
    move_list::List,
    text::{Line, lines, offset, skip_space, split_while, strip_word, trim},
};
use crate::{Board, Position, Record, Size, diagram::Letters};

/// What follows `name:` on a line.
fn field<'a>(line: &Line<'a>, name: &str) -> Option<&'a str> {
    skip_space(strip_word(line.text, name)?).strip_prefix(':').map(trim)
}

fn starts_game(line: &Line<'_>) -> bool {
    field(line, "BoardSize").or_else(|| field(line, "InitialBoard")).is_some()
}

/// A list of moves may have `BoardSize:` for a title, but has no `First:`.
pub(super) fn is_in(text: &str) -> bool {
    let mut rest = lines(text).skip_while(|line| !starts_game(line));
    rest.any(|line| field(&line, "InitialBoard").or_else(|| field(&line, "First")).is_some())
}

pub(super) fn read(text: &str, _: Options) -> Readings<'_> {
    let mut lines = lines(text).peekable();
    Box::new(iter::from_fn(move || {
        let header = lines.find(starts_game)?;
        Some(read_game(
            text,
            header,
            &mut iter::from_fn(|| lines.next_if(|line| !starts_game(line))).peekable(),
        ))
    }))
}

fn read_game<'a>(
    text: &'a str,
    header: Line<'a>,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
) -> Reading {
    let board = match field(&header, "BoardSize") {
        Some(size) => {
            Board::new(size.parse::<Size>().map_err(|error| Problem::from(error).at(header.number))?)
        }
        None => {
            let rows = iter::from_fn(|| lines.next_if(|line| field(line, "First").is_none()));
            let last = rows.take(2 * usize::from(Size::MAX)).last().unwrap_or(header);
            read_board(
                &text[offset(text, header.text)..offset(text, last.text) + last.text.len()],
                header.number,
            )?
        }
    };
    let mut number = header.number;
    let mut expect = |name, what| {
        let line = lines.next();
        number = line.map_or(number, |line| line.number);
        let value = line.and_then(|line| Some(line.part(field(&line, name)?)));
        value.ok_or(Problem::NotSix(what).at(number))
    };
    const FIRST: &str = "First: V or H";
    let first = expect("First", FIRST)?;
    let to_move = Letters::side_named(first.text).ok_or(Problem::NotSix(FIRST).at(first.number))?;
    expect("Swap", "Swap: 0 or 1")?;
    let moves = expect("Moves", "Moves:")?;
    let mut list = List::default();
    for line in iter::once(moves).chain(lines) {
        list.add_line(&without_times(line.text)).map_err(|problem| problem.at(line.number))?;
    }
    Ok(Found::new(Record::from_start(&Position { board, to_move }, list.moves), header.number))
}

/// `text` starts on the line with the number `first_line`.
fn read_board(text: &str, first_line: usize) -> Result<Board, ReadError> {
    let mut boards = grid::boards(text);
    match (boards.next(), boards.next()) {
        (Some(board), None) => board.map_err(|error| error.problem.at(first_line + error.line - 1)),
        _ => Err(Problem::NotSix("one grid after InitialBoard:").at(first_line)),
    }
}

/// Takes each `(310 ms)` out.
fn without_times(line: &str) -> String {
    let after_time = |text| {
        let (_, unit) = split_while(skip_space(text), |byte| byte.is_ascii_digit() || *byte == b'-');
        skip_space(strip_word(skip_space(unit), "ms")?).strip_prefix(')')
    };
    let mut parts = line.split('(');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |kept, part| match after_time(part) {
        Some(rest) => kept + " " + rest,
        None => kept + "(" + part,
    })
}
