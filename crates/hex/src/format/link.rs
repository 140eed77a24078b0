//! Finding links in text. A link holds its whole game after the `#`, so nothing is ever fetched.

use std::iter;

use super::{
    Assumption, Found, Options, Problem, Reading, hexworld,
    text::{excerpt, is_space, lines, split_while, strip_word},
    trmph,
};
use crate::{Cell, Record, Size};

type Site = fn(&str, Size) -> Result<Record, Problem>;

/// Each site's address around its dot, and the reader of what follows the `#`.
const SITES: [(&str, &str, Site); 2] =
    [("hexworld", ".org/board", hexworld::read), ("trmph", ".com/hex/board", trmph::read)];

/// Where each link's host starts, its reader, and the text after its path.
fn links(text: &str) -> impl Iterator<Item = (usize, Site, &str)> {
    text.match_indices('.').filter_map(|(dot, _)| {
        SITES.iter().find_map(|&(host, path, site)| {
            let rest = strip_word(&text[dot..], path)?;
            let start = dot.checked_sub(host.len())?;
            strip_word(text.get(start..)?, host).map(|_| (start, site, rest))
        })
    })
}

/// Where the first link is.
pub(super) fn find(text: &str) -> Option<usize> {
    links(text).next().map(|(start, ..)| start)
}

fn is_in_fragment(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b',' | b':' | b'%')
}

/// The game's part of a link, and the text after it.
fn split_fragment(after_path: &str) -> (&str, &str) {
    let (_, rest) = split_while(after_path, |byte| byte.is_ascii_alphanumeric() || b"/?=&_".contains(byte));
    let rest = rest.strip_prefix("index.html").or(rest.strip_prefix(".html")).unwrap_or(rest);
    rest.strip_prefix('#').or(rest.strip_prefix("%23")).map_or(("", rest), |r| split_while(r, is_in_fragment))
}

/// What stands after a link in prose, Markdown, HTML or a table.
fn ends_link(c: char) -> bool {
    is_space(c) || "()[]<>\"'|;&`".contains(c)
}

/// Whether a line could be the rest of a link that a mail program broke.
fn continues_link(line: &str) -> bool {
    line.bytes().all(|byte| is_in_fragment(&byte))
        && line.bytes().any(|byte| byte.is_ascii_digit() || byte == b':')
        && line.split(|c: char| !c.is_ascii_alphabetic()).all(|letters| letters.len() <= 3)
}

/// Reads every link as a game.
pub(super) fn read(text: &str, options: Options) -> impl Iterator<Item = Reading> {
    let mut lines = lines(text);
    let lines_and_followers = iter::from_fn(move || Some((lines.next()?, lines.clone())));
    lines_and_followers.flat_map(move |(line, followers)| {
        links(line.text).map(move |(_, site, after_path)| {
            let (fragment, rest) = split_fragment(after_path);
            let (glued, _) = rest.split_at(rest.find(ends_link).unwrap_or(rest.len()));
            if !fragment.is_empty() && glued.contains(char::is_alphanumeric) {
                return Err(Problem::NotAMove(excerpt(glued)).at(line.number));
            }
            let mut fragment = fragment.to_owned();
            if rest.is_empty() && !fragment.is_empty() {
                let adjacent = followers.clone().zip(line.number + 1..);
                let tail =
                    adjacent.take_while(|(next, number)| next.number == *number && continues_link(next.text));
                fragment.extend(tail.map(|(next, _)| next.text));
            }
            for (code, sign) in [("%2C", ","), ("%2c", ","), ("%3A", ":"), ("%3a", ":")] {
                fragment = fragment.replace(code, sign);
            }
            let record = site(&fragment, options.size.unwrap_or(Size::STANDARD));
            let mut found = Found::new(record.map_err(|problem| problem.at(line.number))?, line.number);
            let moves_follow = continues_link(&excerpt(rest));
            found.assumptions.extend(moves_follow.then_some(Assumption::MovesAfterLink(line.number)));
            Ok(found)
        })
    })
}

/// The size that starts `text` (`11` or `6x5`), if any, and the rest.
pub(super) fn split_size(text: &str) -> Result<(Option<Size>, &str), Problem> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((None, text));
    }
    let (size, rest) = split_while(text, |byte| byte.is_ascii_digit() || *byte == b'x');
    Ok((Some(size.parse()?), rest))
}

/// The cell that starts a run of cells, and the rest.
pub(super) fn split_cell(text: &str) -> Result<(Cell, &str), Problem> {
    let (_, number) = split_while(text, u8::is_ascii_alphabetic);
    let (_, rest) = split_while(number, u8::is_ascii_digit);
    let cell = text[..text.len() - rest.len()].parse().map_err(|_| Problem::NotAMove(excerpt(text)))?;
    Ok((cell, rest))
}
