//! Cutting text into rows of cells, whatever parts them.

use std::io::{Cursor, SeekFrom};

use crate::{
    Error,
    notation::{self, is_numeric, outside_brackets, split_name},
};

/// In order of preference: a file with semicolons may have commas in its numbers.
const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

/// A line that is not blank.
pub struct Row {
    pub line: usize,
    /// Trimmed, and without empty ones at the end.
    pub cells: Vec<String>,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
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

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn numbers(&self) -> usize {
        self.filled().filter(|cell| is_numeric(cell)).count()
    }

    pub fn blame(&self, error: Error) -> Error {
        error.at(format!("line {}", self.line))
    }
}

pub fn rows(text: &str) -> Result<Vec<Row>, Error> {
    let lines: Vec<_> = records(text).into_iter().filter(|(_, line)| !is_remark(line)).collect();
    let mut splitter = delimiter(&lines).map(Splitter::new);
    let mut rows = Vec::new();
    for (line, text) in lines {
        let (cells, kind) = match (whole_die(text), &mut splitter) {
            (Some(cells), _) => (cells, Kind::Die),
            (None, Some(splitter)) => {
                (splitter.split(text).map_err(|error| Error::Layout(error.to_string()))?, Kind::Delimited)
            }
            (None, None) => (text.split_whitespace().map(str::to_owned).collect(), Kind::Spaced),
        };
        rows.push(Row { line, cells, kind });
    }
    for row in rows.iter_mut().filter(|row| row.kind != Kind::Die) {
        row.cells.truncate(row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    }
    rows.retain(|row| !row.cells.is_empty());
    drop_margin(&mut rows);
    rows.iter_mut().for_each(find_die);
    Ok(rows)
}

/// The lines with their numbers. A line break inside a quoted cell ends none.
fn records(text: &str) -> Vec<(usize, &str)> {
    // An odd quote is a character like any other, as in 1" dice.
    let has_quoting = text.matches('"').count().is_multiple_of(2);
    let (mut is_quoted, mut number) = (false, 1);
    let lines = text.split(|c| {
        is_quoted ^= has_quoting && c == '"';
        c == '\n' && !is_quoted
    });
    let numbered = lines.map(|line| {
        let first = number;
        number += 1 + line.matches('\n').count();
        (first, line)
    });
    numbered.collect()
}

/// A comment, Excel's `sep=;`, or a line without a letter or digit, such as the rule under a header.
fn is_remark(line: &str) -> bool {
    let line = line.trim();
    // `#1` is a name, `#,` heads a column, and `#N/A,2,6` is a row with a broken cell.
    let is_comment = line.strip_prefix('#').is_some_and(|rest| {
        rest.starts_with([' ', '#'])
            || rest.contains(": ")
            || !rest.contains(DELIMITERS) && !rest.starts_with(char::is_numeric)
    });
    let is_rule = line.chars().all(|c| c.is_ascii_punctuation() || c.is_whitespace());
    is_comment
        || is_rule
        || ["//", "```"].iter().any(|sign| line.starts_with(sign))
        || line.trim_start_matches('"').starts_with("sep=")
}

/// The delimiter that at least half of the lines with digits have, outside quotes and brackets.
fn delimiter(lines: &[(usize, &str)]) -> Option<char> {
    let unquoted = |line: &str| line.trim_matches(' ').split('"').step_by(2).collect::<String>();
    let with_digits = lines.iter().filter(|(_, line)| line.contains(|c: char| c.is_ascii_digit()));
    let lines: Vec<_> = with_digits.map(|(_, line)| unquoted(line)).collect();
    DELIMITERS.into_iter().find(|&delimiter| {
        let having = lines.iter().filter(|line| outside_brackets(line).any(|(_, c)| c == delimiter));
        2 * having.count() >= lines.len().max(1)
    })
}

/// A CSV reader that is handed one line after another, since building one costs more than a line.
struct Splitter {
    delimiter: char,
    reader: csv::Reader<Cursor<String>>,
}

impl Splitter {
    fn new(delimiter: char) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        Self { delimiter, reader: builder.from_reader(Cursor::default()) }
    }

    fn split(&mut self, line: &str) -> csv::Result<Vec<String>> {
        // The reader takes a quote for one only at the very start of a cell.
        let [spaced, tight] = [" ", ""].map(|gap| format!("{}{gap}\"", self.delimiter));
        *self.reader.get_mut() = Cursor::new(line.trim_matches(' ').replace(&spaced, &tight));
        self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new())?;
        let mut record = csv::StringRecord::new();
        self.reader.read_record(&mut record)?;
        Ok(record.iter().map(|cell| cell.trim().to_owned()).collect())
    }
}

/// The name and the notation of a line such as `Red: 1 4 4`, `Red = d6`, `d6` or `{1,4,4}`.
fn whole_die(line: &str) -> Option<Vec<String>> {
    let line = line.trim().trim_start_matches("- ").trim_start_matches("* ");
    let cells = |name: &str, faces: &str| Some(vec![name.to_owned(), faces.to_owned()]);
    match split_name(line) {
        // A colon may also stand in a quoted name, in a cell of a header, or in the time of day.
        (Some(name), faces) if !faces.contains('"') && !name.contains(['\t', ';']) => {
            let mut words = faces.split(|c: char| c.is_whitespace() || DELIMITERS.contains(&c));
            let is_time = name.ends_with(|c: char| c.is_ascii_digit())
                && !line.contains(": ")
                && !faces.contains([' ', ',']);
            let is_die = is_notation(faces) || faces.contains("..") || words.any(is_numeric);
            if is_die && !is_time { cells(name.trim_matches('"'), faces) } else { None }
        }
        (None, faces) if is_notation(faces) => {
            cells(if faces.ends_with(['}', ']', ')']) { "" } else { faces }, faces)
        }
        _ => None,
    }
}

/// Whether the text is one die or one sum, and no plain list of faces.
fn is_notation(text: &str) -> bool {
    let is_lone = !outside_brackets(text).any(|(_, c)| DELIMITERS.contains(&c));
    let start = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_d = start.strip_prefix(['d', 'D']);
    let is_listed = after_d.unwrap_or(start).starts_with(['{', '[', '(']);
    let is_numbered =
        after_d.is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit() || "%F".contains(c)));
    is_lone && (is_listed || (is_numbered && !text.contains(' '))) && (is_listed || is_valid(text))
}

/// Whether short notation is a die, or is meant as one and only too large.
fn is_valid(text: &str) -> bool {
    // Every number shrinks to 1, so that no large die is built only to be thrown away.
    let mut shape: Vec<_> = text.chars().map(|c| if c.is_ascii_digit() { '1' } else { c }).collect();
    shape.dedup();
    notation::die(&String::from_iter(shape)).is_ok()
}

/// Removes the empty columns on the left of a table that does not start in the first cell.
fn drop_margin(rows: &mut [Row]) {
    let is_table = |row: &Row| row.kind == Kind::Delimited;
    let margin = |row: &Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
    let least =
        rows.iter().filter(|row| is_table(row) && row.filled().count() > 1).map(margin).min().unwrap_or(0);
    for row in rows.iter_mut().filter(|row| is_table(row)) {
        row.cells.drain(..least.min(margin(row)));
    }
}

/// Recognises a row whose last cell holds all the faces, as in `Red,1 4 4`, `Red;d6` or `Red d6`.
fn find_die(row: &mut Row) {
    let (name, faces) = match &row.cells[..] {
        _ if row.kind == Kind::Die => return,
        [faces] => ("", faces),
        [name, faces] if !is_numeric(name) && !is_notation(name) => (name.as_str(), faces),
        _ => return,
    };
    let words: Vec<_> = faces.split([' ', ',', ';']).filter(|word| !word.is_empty()).collect();
    // Two numbers could be one with a decimal comma or a space between its thousands.
    let is_list = words.len() > 2 && words.iter().take(2).all(|word| is_numeric(word));
    if is_list || is_notation(faces) {
        (row.cells, row.kind) = (vec![name.to_owned(), faces.clone()], Kind::Die);
    }
}
