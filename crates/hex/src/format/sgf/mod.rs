//! The Smart Game Format, as HexGui, benzene, PlayHex and Little Golem write it.

mod dialect;
mod tree;
mod write;

use std::iter;

use super::{
    Found, Options, Reading,
    text::{line_ends, skip_space},
};
use crate::record::property::{is_more_sgf, split_name};

/// How deep variations may be nested.
pub const MAX_DEPTH: usize = 10_000;

/// A mistyped first property still has its bracket within this many bytes. A wink `(;` in a mail has none.
const BRACKET_REACH: usize = 12;

/// Each `(;` that seems to start SGF: where it is, and the text after it.
fn openings(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let has_bracket =
        |node: &str| node.bytes().take(BRACKET_REACH).take_while(|&b| b != b'(').any(|b| b == b'[');
    let all = text
        .match_indices('(')
        .filter_map(|(at, _)| Some((at, skip_space(&text[at + 1..]).strip_prefix(';')?)));
    all.filter(move |(_, node)| is_more_sgf(node) || has_bracket(node))
}

/// Where the first game starts.
pub(super) fn find(text: &str) -> Option<usize> {
    openings(text).next().map(|(at, _)| at)
}

/// Whether a node starts as only a game's first does. After a broken game this tells the next
/// game from the broken one's variations.
fn is_root(node: &str) -> bool {
    split_name(skip_space(node)).is_some_and(|(name, _)| ["FF", "GM", "AP", "CA", "SZ"].contains(&name))
}

/// Reads the games of a collection, the first of which is at `start`.
pub(super) fn read(text: &str, start: usize, options: Options) -> impl Iterator<Item = Reading> {
    let mut next = Some(start);
    // Lines are counted once, however many games fail.
    let (mut counted, mut line) = (0, 1);
    iter::from_fn(move || {
        let start = next?;
        line += line_ends(&text[counted..start]);
        counted = start;
        let parsed = tree::parse(&text[start..], options);
        let end = start + parsed.length;
        let mut later = openings(&text[end..]).filter(|(_, node)| parsed.closed || is_root(node));
        next = later.next().map(|(at, _)| end + at);
        Some(match parsed.record {
            Ok(record) => Ok(Found::new(record, line)),
            Err((at, problem)) => Err(problem.at(line + line_ends(&text[start..start + at]))),
        })
    })
}
