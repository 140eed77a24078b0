//! What one line of text is to a letter grid.

use crate::{
    Cell, Color,
    diagram::Letters,
    format::{
        Problem,
        text::{Line, is_space, split_while, trim},
    },
};

/// Word processors turn `-` into dashes, and three dots into one sign.
const EMPTY: [char; 8] = ['-', '.', '·', '–', '—', '−', '_', '+'];

/// Cells and rows are counted only this far, so that a huge grid is refused at once.
pub(super) const HUGE: usize = 1000;

/// A line that looks like a row of cells.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: usize,
    pub number: Option<usize>,
    cells: &'a str,
    pub width: usize,
    /// Whether every sign is a stone or an empty cell.
    pub is_sound: bool,
}

/// Benzene draws the sides of its board with backslashes, and `*` marks a stone.
fn is_gap(c: char) -> bool {
    is_space(c) || matches!(c, '\\' | '|' | ',' | ';' | '*' | '>' | '"')
}

fn signs(text: &str) -> impl Iterator<Item = char> {
    let expand = |c| if c == '…' { std::iter::repeat_n('.', 3) } else { std::iter::repeat_n(c, 1) };
    text.chars().filter(|&c| !is_gap(c)).flat_map(expand).take(HUGE)
}

/// The number of columns that a line of column letters names.
pub(super) fn header_width(line: &str) -> Option<usize> {
    let mut letters = signs(line).map(|c| c.to_ascii_lowercase()).peekable();
    letters.peek().filter(|&&first| first == 'a')?;
    for column in 0..=u8::MAX {
        if letters.peek().is_none() {
            return Some(column.into());
        }
        if !Cell::new(column, 0).column_letters().chars().all(|letter| letters.next() == Some(letter)) {
            return None;
        }
    }
    None
}

impl<'a> Row<'a> {
    /// The row's number and the text of its cells.
    fn split(line: Line<'a>) -> (Option<usize>, &'a str) {
        let (digits, rest) = split_while(line.text.trim_start_matches(is_gap), u8::is_ascii_digit);
        let number = digits.parse().ok();
        let mut cells = rest;
        if number.is_some() {
            // In `1. - -` the dot belongs to the number, and in `1...` to the cells.
            let after_dot = rest.strip_prefix('.').filter(|after| after.starts_with(is_space));
            cells = after_dot.or(rest.strip_prefix([':', ')'])).unwrap_or(rest);
            cells = cells.strip_suffix(digits).filter(|before| before.ends_with(is_gap)).unwrap_or(cells);
        }
        (number, trim(cells))
    }

    pub fn parse(line: Line<'a>) -> Option<Self> {
        let (number, cells) = Self::split(line);
        let (mut width, mut empty, mut unknown, mut alphabets) = (0, 0, 0, 0_u8);
        for sign in signs(cells) {
            width += 1;
            match Letters::identify(sign) {
                Some((letters, _)) => alphabets |= 1 << letters as u8,
                None if EMPTY.contains(&sign) => empty += 1,
                // A digit makes it a move list, but a zero may be meant as an O.
                None if unknown == 2 || matches!(sign, '1'..='9') => return None,
                None => unknown += 1,
            }
        }
        // The start of a huge row tells all that there is to know of it.
        let excess = cells.char_indices().nth(HUGE).filter(|_| width == HUGE);
        let cells = excess.map_or(cells, |(at, _)| &cells[..at]);
        let is_spaced = cells.split(is_gap).all(|word| word.chars().nth(1).is_none());
        // "Bob" and "who" are made of stones, but of no one alphabet.
        let is_word =
            !is_spaced && number.is_none() && empty < 2 && (alphabets.count_ones() > 1 || unknown > 0);
        let row = Self { line: line.number, number, cells, width, is_sound: unknown == 0 };
        (width > 0 && unknown * 2 <= width && !is_word).then_some(row)
    }

    /// A line that is no row by itself, but stands where the next row would and has its shape.
    /// Taking it for a caption would cut the board in two unnoticed.
    pub fn mistyped_successor(&self, line: Line<'a>, below: Option<Self>) -> Option<Self> {
        let (number, cells) = Self::split(line);
        let row = Self { line: line.number, number, cells, width: signs(cells).count(), is_sound: false };
        // Between two rules it is a title.
        let is_inside =
            below.is_some_and(|below| row.leads_to(&below) && !(self.is_rule() && below.is_rule()));
        (self.leads_to(&row) && (number.is_some() || is_inside)).then_some(row)
    }

    fn leads_to(&self, next: &Self) -> bool {
        let expected = (self.line + 1, self.number.map(|number| number.saturating_add(1)), self.width);
        (next.line, next.number, next.width) == expected && next.is_spaced() == self.is_spaced()
    }

    /// Whether the line could as well be drawn under a title.
    pub fn is_rule(&self) -> bool {
        self.number.is_none() && self.cells.chars().all(|c| EMPTY.contains(&c))
    }

    pub fn is_spaced(&self) -> bool {
        self.cells.contains(is_gap)
    }

    pub fn stones(&self) -> impl Iterator<Item = Result<Option<(Letters, Color)>, Problem>> {
        signs(self.cells).map(|sign| match Letters::identify(sign) {
            None if !EMPTY.contains(&sign) => Err(Problem::NotAStone(sign)),
            stone => Ok(stone),
        })
    }
}
