//! Plain move lists. Cells alternate from Black unless labels say otherwise.

mod block;
mod list;
mod token;

use std::collections::HashSet;

use block::{Block, blocks};
pub(super) use list::List;
use token::{Token, tokens};

use super::{
    Assumption, Found, Lines, Options, Problem, Reading, Readings, only,
    text::{Line, excerpt, lines},
};
use crate::{Color, Move, Record, Size};

pub(super) fn read(text: &str, options: Options) -> Readings<'_> {
    let mut games = blocks(text).flat_map(move |block| games_of(block, options));
    let first = games.next().or_else(|| without_moves(text, options)).or_else(|| nearest_miss(text));
    Box::new(first.into_iter().chain(games))
}

/// Whether a line has several cells, and no word.
pub(super) fn is_list(line: Line<'_>) -> bool {
    has_several_cells(line) && !tokens(line.text).any(|token| matches!(token, Token::Other(_)))
}

fn has_several_cells(line: Line<'_>) -> bool {
    tokens(line.text).filter(|token| matches!(token, Token::Move(Move::Place(_)))).nth(1).is_some()
}

/// A size with no moves is an empty board.
fn without_moves(text: &str, options: Options) -> Option<Reading> {
    let mut lines = lines(text);
    let size = match (lines.next(), lines.next()) {
        (None, _) => options.size?,
        (Some(line), None) if line.text.contains("://") => {
            return Some(Err(Problem::OtherLink.at(line.number)));
        }
        (Some(line), None) => line.text.parse().ok()?,
        _ => return None,
    };
    Some(Ok(Found::new(Record::new(size), 1)))
}

/// If every line passes for a title, the first with several cells shows what keeps it from being moves.
fn nearest_miss(text: &str) -> Option<Reading> {
    let line = lines(text).find(|&line| has_several_cells(line))?;
    tokens(line.text).find_map(|token| match token {
        Token::Other(word) => Some(Err(Problem::NotAMove(excerpt(word)).at(line.number))),
        _ => None,
    })
}

/// Decides whether a block is one game, a game a paragraph or a game a line, and reads it so.
fn games_of(block: Block<'_>, options: Options) -> Readings<'_> {
    let assume = move |assumption| {
        move |mut found: Found| {
            found.assumptions.extend(options.lines.is_none().then_some(assumption));
            found
        }
    };
    let read = |lines: &[Line<'_>]| read_game(lines, &block, options);
    let is_legal = |reading: &Reading| reading.as_ref().is_ok_and(|found| found.record.game().is_ok());
    // A move or a pair on each line is a score sheet if it has numbers or labels, and may else be openings.
    let is_sheet = |line: &Line<'_>| match tokens(line.text).next() {
        Some(Token::Number { value, bare }) => value == 1 || !bare,
        first => matches!(first, Some(Token::Label(_))),
    };
    let is_plainly_one = block.lines.len() == 1 || block.widest <= 2 && block.lines.iter().any(is_sheet);
    match options.lines {
        Some(Lines::ManyGames) => {}
        Some(Lines::OneGame) => return only(read(&block.lines)),
        None if is_plainly_one => return only(read(&block.lines)),
        None if block.lists_openings => {}
        None if is_whole_game(&read(&block.lines[..1])) || starts_with_size(block.lines[1]) => {}
        None if repeated_cells(&block.lines) < 2 => {
            return only(read(&block.lines).and_then(|found| match found.record.game() {
                Err(error) if block.lines.chunks(1).all(|line| is_legal(&read(line))) => {
                    Err(Problem::AmbiguousLines(error).at(found.line))
                }
                _ => Ok(assume(Assumption::OneGame)(found)),
            }));
        }
        None => {
            let paragraphs = || block.lines.chunk_by(|line, next| line.number + 1 == next.number);
            if paragraphs().all(|lines| repeated_cells(lines) < 2 && is_legal(&read(lines))) {
                let games: Vec<_> =
                    paragraphs().map(|p| read(p).map(assume(Assumption::ManyGames))).collect();
                return Box::new(games.into_iter());
            }
        }
    }
    let each_line = 0..block.lines.len();
    Box::new(
        each_line
            .map(move |n| read_game(&block.lines[n..=n], &block, options).map(assume(Assumption::ManyGames))),
    )
}

fn is_whole_game(reading: &Reading) -> bool {
    reading.as_ref().is_ok_and(|found| matches!(found.record.outcome(), Ok(Some(_))))
}

fn starts_with_size(line: Line<'_>) -> bool {
    matches!(tokens(line.text).next(), Some(Token::Size(_)))
}

/// How often, up to twice, a cell comes again. One game does that once at most, after a swap.
fn repeated_cells(lines: &[Line<'_>]) -> usize {
    let mut seen = HashSet::new();
    let all = lines.iter().flat_map(|line| tokens(line.text));
    all.filter(|token| matches!(token, Token::Move(Move::Place(cell)) if !seen.insert(*cell))).take(2).count()
}

fn read_game(lines: &[Line<'_>], block: &Block<'_>, options: Options) -> Reading {
    let start = lines[0].number;
    let mut list = List::default();
    lines.iter().try_for_each(|line| list.add_line(line.text).map_err(|problem| problem.at(line.number)))?;
    let mut assumptions = Vec::from_iter(block.skipped.map(Assumption::SkippedLine));
    let size = match (list.size.or(options.size), block.size.clone()) {
        (Some(size), _) => size,
        (None, Some((size, line))) => {
            let size = size.map_err(|error| Problem::from(error).at(line))?;
            assumptions.push(Assumption::SizeFromTitle(size));
            size
        }
        (None, None) => {
            let side = list.reach.max(Size::STANDARD.rows().into());
            let size = Size::square(side).map_err(|error| Problem::from(error).at(start))?;
            assumptions.push(Assumption::GuessedSize(size));
            size
        }
    };
    Ok(Found { assumptions, ..Found::new(Record::from_moves(size, list.moves), start) })
}

/// The list for moves that alternate from Black.
pub(super) fn write(moves: &[(Color, Move)]) -> String {
    let mut text = String::new();
    for (_, action) in moves {
        text.extend([if text.is_empty() { "" } else { " " }, &action.to_string()]);
    }
    text + "\n"
}
