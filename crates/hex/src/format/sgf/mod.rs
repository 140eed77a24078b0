//! The Smart Game Format, as HexGui, benzene, PlayHex, Little Golem, KataHex and ggpzero write it.

mod dialect;
mod tree;
mod write;

use std::iter;

use super::{
    Found, Options, Readings,
    text::{LineCounter, line_ends, skip_space},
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
pub(super) fn read(text: &str, first: usize, options: Options) -> Readings<'_> {
    let mut lines = LineCounter::new(text);
    // Where the last game ended, and whether with its closing bracket.
    let (mut end, mut closed) = (first, true);
    Box::new(iter::from_fn(move || {
        let start = end + openings(&text[end..]).find(|(_, node)| closed || is_root(node))?.0;
        let line = lines.line_at(start);
        let parsed = tree::parse(&text[start..], options);
        (end, closed) = (start + parsed.length, parsed.closed);
        let is_blank = |around| skip_space(around).is_empty();
        let is_sole_sgf = start == first && is_blank(&text[..start]) && is_blank(&text[end..]);
        Some(match parsed.game {
            Ok((record, assumption)) => {
                Ok(Found { record, line, assumptions: assumption.into_iter().collect(), is_sole_sgf })
            }
            Err((at, problem)) => Err(problem.at(line + line_ends(&text[start..start + at]))),
        })
    }))
}
