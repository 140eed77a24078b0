//! Telling the lines that hold moves from the titles and mail headers around them.

use std::iter;

use super::token::{Token, tokens};
use crate::{
    Move, Size, SizeError,
    format::text::{Line, lines, strip_word},
};

/// Lines of moves with no title between them.
#[derive(Default)]
pub(super) struct Block<'a> {
    pub lines: Vec<Line<'a>>,
    /// The most moves on one line.
    pub widest: usize,
    /// The size that a title above gives, and that title's line.
    pub size: Option<(Result<Size, SizeError>, usize)>,
    /// A line that was skipped although it could be meant as moves.
    pub skipped: Option<usize>,
    /// Whether a title calls the lines openings.
    pub lists_openings: bool,
}

/// How many tokens of each kind a line has.
#[derive(Default)]
struct Census {
    moves: usize,
    cells: usize,
    words: usize,
    all: usize,
}

impl Census {
    fn of(line: &str) -> Self {
        let mut census = Self::default();
        for token in tokens(line) {
            census.all += 1;
            census.moves += usize::from(matches!(token, Token::Move(_)));
            census.cells += usize::from(matches!(token, Token::Move(Move::Place(_))));
            census.words += usize::from(matches!(token, Token::Other(_)));
        }
        census
    }

    /// A line of moves with a typing mistake must be an error, never a title.
    fn is_title(&self, line: &str, below_moves: bool) -> bool {
        let first = tokens(line).next();
        let starts_with_word = matches!(first, Some(Token::Other(_)));
        if below_moves {
            self.moves == 0 && (starts_with_word && self.all > 1 || matches!(first, Some(Token::Size(_))))
        } else if self.words == 0 {
            self.moves == 0
        } else {
            is_mail_header(line) || self.cells < self.words + usize::from(starts_with_word)
        }
    }
}

fn is_mail_header(line: &str) -> bool {
    let is_name = |name: &str| name.len() > 1 && name.bytes().all(|b| b.is_ascii_alphabetic() || b == b'-');
    line.split_once(':').is_some_and(|(name, _)| is_name(name))
}

/// `13x13` or `size 13` anywhere in a title, or a number that stands alone.
fn size_in(title: &str) -> Option<Result<Size, SizeError>> {
    let title = title.trim_start_matches('#');
    let mut previous = "";
    for token in tokens(title) {
        let after_size = ["size", "boardsize", "sz"].iter().any(|word| previous.eq_ignore_ascii_case(word));
        match token {
            Token::Size(size) => return Some(size.parse()),
            Token::Number { value, .. } if after_size => return Some(Size::square(value)),
            Token::Other(word) => previous = word,
            _ => previous = "",
        }
    }
    title.parse().ok().filter(|&side| side > 1).and_then(|side| Size::square(side).ok()).map(Ok)
}

/// Splits a text at its titles, and wherever the numbering starts again.
pub(super) fn blocks(text: &str) -> impl Iterator<Item = Block<'_>> {
    let is_signature = |line: &Line<'_>| line.text == "--";
    let mut lines = lines(text)
        .take_while(move |line| !is_signature(line))
        .map(|line| line.part(strip_word(line.text, "moves:").unwrap_or(line.text)))
        .map(|line| (line, Census::of(line.text)))
        .peekable();
    let mut size = None;
    iter::from_fn(move || {
        let mut block = Block::default();
        let mut moves = 0;
        while let Some((line, census)) = lines.next_if(|(line, census)| census.is_title(line.text, false)) {
            size = size_in(line.text).map(|size| (size, line.number)).or(size.take());
            let mut words = line.text.split(|c: char| !c.is_alphabetic());
            block.lists_openings |= words.any(|word| word.eq_ignore_ascii_case("openings"));
            if census.cells > 0 && !is_mail_header(line.text) {
                block.skipped = Some(line.number);
            }
        }
        block.size.clone_from(&size);
        while let Some((line, census)) = lines.peek() {
            let restarts =
                moves > 1 && matches!(tokens(line.text).next(), Some(Token::Number { value: 1, .. }));
            if restarts || moves > 0 && census.is_title(line.text, true) {
                break;
            }
            moves += census.moves;
            block.widest = block.widest.max(census.moves);
            block.lines.extend((census.all > 0).then_some(*line));
            lines.next();
        }
        (!block.lines.is_empty()).then_some(block)
    })
}
