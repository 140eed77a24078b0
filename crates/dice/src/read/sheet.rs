//! Cutting text into rows of cells, whatever parts them.

use std::io::{Cursor, SeekFrom};

use super::line::{self, DELIMITERS, is_notation};
use crate::{
    Die, Error,
    notation::{self, is_numeric, outside_brackets},
};

/// A line that is neither blank nor a comment.
pub struct Row {
    pub line: usize,
    /// Trimmed, and without empty ones at the end.
    pub cells: Vec<String>,
    pub form: Form,
    /// Whether a quote or a bar shows where the first cell ends.
    pub is_fenced: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Cells between delimiters.
    Delimited,
    /// Words between spaces, which cannot show an empty cell or a name of two words.
    Spaced,
    /// A whole die as two cells: its name, which may be empty, and its notation.
    Die,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn is_named(&self) -> bool {
        !self.cell(0).is_empty() && (self.form == Form::Die || !is_numeric(self.cell(0)))
    }
}

/// The die whose faces stand in these cells, or all in one of them.
pub fn die_of<'a>(cells: impl Iterator<Item = &'a str>) -> Result<Die, Error> {
    match cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>()[..] {
        [only] if is_whole_die(only) => notation::die(only),
        ref cells => Die::new(cells.iter().map(|cell| notation::face(cell)).collect::<Result<Vec<_>, _>>()?),
    }
}

pub fn is_whole_die(cell: &str) -> bool {
    // Two numbers could be one with a decimal comma or a space between its thousands.
    let words = cell.split([' ', ',', ';']).filter(|word| !word.is_empty());
    words.take(3).take_while(|word| is_numeric(word)).count() == 3 || cell.contains("..") || is_notation(cell)
}

pub fn rows(text: &str) -> Result<Vec<Row>, Error> {
    let lines = records(text).filter(|(_, text)| !line::is_comment(text));
    let lines = lines.map(|(number, text)| (number, line::unmarked(text)));
    let lines: Vec<_> = lines.map(|(number, text)| (number, text, line::whole_die(text))).collect();
    let unread = lines.iter().filter(|(.., die)| die.is_none()).map(|(_, text, _)| *text);
    let mut splitter = delimiter(unread).map(Splitter::new);
    let mut rows = Vec::with_capacity(lines.len());
    for (line, text, die) in lines {
        let (mut cells, form) = match (die, &mut splitter) {
            (Some(cells), _) => (cells.into(), Form::Die),
            (None, Some(splitter)) if outside_brackets(text).any(|(_, c)| c == splitter.delimiter) => (
                splitter.split(text).map_err(|error| super::refusal(line, error.to_string()))?,
                Form::Delimited,
            ),
            (None, Some(_)) => (vec![line::plain_name(text).to_owned()], Form::Delimited),
            (None, None) => (words(text), Form::Spaced),
        };
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        rows.push(Row { line, cells, form, is_fenced: text.starts_with(['"', '|']) });
    }
    rows.retain(|row| !row.cells.is_empty());
    drop_margin(&mut rows);
    rows.iter_mut().for_each(open_lone_cell);
    Ok(rows)
}

/// The lines with their numbers. A line break inside a quoted cell ends none.
fn records(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // An odd quote is a character like any other, as in 1" dice.
    let has_quoting = text.matches('"').count().is_multiple_of(2);
    let (mut is_quoted, mut number) = (false, 1);
    let lines = text.split(move |c| {
        is_quoted ^= has_quoting && c == '"';
        c == '\n' && !is_quoted
    });
    lines.map(move |line| {
        let first = number;
        number += 1 + line.bytes().filter(|&byte| byte == b'\n').count();
        (first, line)
    })
}

/// The delimiter that at least half of the lines with digits have, outside quotes and brackets.
fn delimiter<'a>(lines: impl Iterator<Item = &'a str>) -> Option<char> {
    let (mut having, mut all) = ([0; DELIMITERS.len()], 0);
    for line in lines.filter(|line| line.contains(|c: char| c.is_ascii_digit())) {
        all += 1;
        for (count, delimiter) in having.iter_mut().zip(DELIMITERS) {
            *count += usize::from(in_the_open(line).any(|(_, c)| c == delimiter));
        }
    }
    DELIMITERS.into_iter().zip(having).find(|&(_, count)| 2 * count >= all.max(1)).map(|(sign, _)| sign)
}

/// The characters outside quotes and brackets, with their byte offsets.
fn in_the_open(line: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    outside_brackets(line).filter(move |&(_, c)| {
        is_quoted ^= c == '"';
        !is_quoted
    })
}

fn words(line: &str) -> Vec<String> {
    let gaps = in_the_open(line).filter(|(_, c)| c.is_whitespace()).map(|(at, _)| at);
    let mut start = 0;
    let words = gaps.chain([line.len()]).map(|end| line[std::mem::replace(&mut start, end)..end].trim());
    words.filter(|word| !word.is_empty()).map(|word| word.trim_matches('"').to_owned()).collect()
}

/// A CSV reader that is handed one line after another, since building one costs more than a line.
struct Splitter {
    delimiter: char,
    reader: csv::Reader<Cursor<String>>,
    record: csv::StringRecord,
    /// The reader takes a quote for one only at the very start of a cell.
    spaced_quote: String,
}

impl Splitter {
    fn new(delimiter: char) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        let reader = builder.from_reader(Cursor::default());
        Self { delimiter, reader, record: csv::StringRecord::new(), spaced_quote: format!("{delimiter} \"") }
    }

    fn split(&mut self, line: &str) -> csv::Result<Vec<String>> {
        let mut line = line.to_owned();
        if line.contains('"') {
            line = line.replace(&self.spaced_quote, &self.spaced_quote.replace(' ', ""));
        }
        *self.reader.get_mut() = Cursor::new(line);
        self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        self.reader.read_record(&mut self.record)?;
        Ok(self.record.iter().map(|cell| cell.trim().to_owned()).collect())
    }
}

/// Removes the empty columns on the left of a table that does not start in the first cell.
fn drop_margin(rows: &mut [Row]) {
    let is_table = |row: &Row| row.form == Form::Delimited;
    let margin = |row: &Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
    let least =
        rows.iter().filter(|row| is_table(row) && row.filled().count() > 1).map(margin).min().unwrap_or(0);
    for row in rows.iter_mut().filter(|row| is_table(row)) {
        row.cells.drain(..least.min(margin(row)));
    }
}

/// Reads a row's only cell as a line of its own, as a spreadsheet of one column holds it.
fn open_lone_cell(row: &mut Row) {
    let ([cell], Form::Delimited | Form::Spaced) = (&row.cells[..], row.form) else { return };
    if is_numeric(cell) && !is_whole_die(cell) {
        return;
    }
    if let Some(cells) = line::whole_die(cell) {
        (row.cells, row.form) = (cells.into(), Form::Die);
    } else if cell.contains([',', ';']) && is_whole_die(cell) {
        (row.cells, row.form) = (vec![String::new(), cell.clone()], Form::Die);
    } else if cell.contains(char::is_whitespace) {
        (row.cells, row.form) = (words(cell), Form::Spaced);
    }
}
