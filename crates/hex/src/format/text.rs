//! Lines and white space, as editors and mail programs leave them.

use std::iter;

/// White space, including the invisible marks that come with pasted text.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\0' | '\x1a')
}

pub(crate) fn skip_space(text: &str) -> &str {
    // Most calls come from between two tokens of SGF, where there is none.
    if text.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
        return text;
    }
    text.trim_start_matches(is_space)
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// No more than the first `bytes` of `text`.
pub(super) fn start(text: &str, bytes: usize) -> &str {
    (0..4).find_map(|short| text.get(..bytes - short)).unwrap_or(text)
}

/// Where `part`, which is a slice of `text`, starts in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Splits off the longest start whose bytes all pass an ASCII `test`.
pub(super) fn split_while(text: &str, test: impl Fn(&u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().take_while(test).count())
}

/// The rest of `text` if it starts with the ASCII `word`, in any case.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The first word of `text`, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    skip_space(text).chars().take_while(|&c| !is_space(c)).take(20).collect()
}

/// A line that is not blank, without the space around it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
    /// With the space around it.
    whole: &'a str,
}

impl<'a> Line<'a> {
    /// The same line, narrowed to a slice of its text.
    pub fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// How far from the margin an editor shows the text.
    pub fn indent(self) -> usize {
        const TAB: usize = 8;
        self.whole[..offset(self.whole, self.text)].chars().fold(0, |column, c| match c {
            '\t' => (column / TAB + 1) * TAB,
            _ if is_space(c) && !c.is_whitespace() => column,
            _ => column + 1,
        })
    }
}

/// The lines that are not blank. LF, CRLF and a lone CR each end one.
pub(super) fn lines(mut rest: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut number = 0;
    iter::from_fn(move || {
        while !rest.is_empty() {
            let (line, after) = split_while(rest, |byte| !matches!(byte, b'\n' | b'\r'));
            rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or("");
            number += 1;
            let text = trim(line);
            if !text.is_empty() {
                return Some(Line { number, text, whole: line });
            }
        }
        None
    })
}

/// Gives the lines of places that come in order, without counting from the start for each.
pub(super) struct LineCounter<'a> {
    text: &'a str,
    counted: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, counted: 0, line: 1 }
    }

    pub fn line_at(&mut self, offset: usize) -> usize {
        self.line += line_ends(&self.text[self.counted..offset]);
        self.counted = offset;
        self.line
    }
}

/// How many lines end within `text`.
pub(super) fn line_ends(text: &str) -> usize {
    let count = |end| text.bytes().filter(|&byte| byte == end).count();
    match count(b'\r') {
        0 => count(b'\n'),
        returns => count(b'\n') + returns - text.matches("\r\n").count(),
    }
}
