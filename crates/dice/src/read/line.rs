//! What one line says by itself: a comment, a whole die, or a list of numbers.

use super::{on_line, refusal};
use crate::{
    Die, Error,
    notation::{self, BRACKETS, MINUS_SIGNS, is_numeric, outside_brackets, split_name},
    wording::excerpt,
};

/// In order of preference: a file with semicolons may have commas in its numbers.
pub const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];
/// Words that stand between a name and its faces as a colon does.
const LINKS: [&str; 15] = [
    "-", "–", "—", "->", "→", "has", "have", "shows", "is", "with", "the", "faces", "sides", "numbers",
    "values",
];

/// A comment, Excel's `sep=;`, or a line without a letter or digit, such as the rule under a header.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim();
    // `#1` is a name, `#,` heads a column, and `#N/A,2,6` is a row with a broken cell.
    let is_hashed = line.strip_prefix('#').is_some_and(|rest| {
        !rest.starts_with(char::is_numeric)
            && (rest.starts_with([' ', '#']) || rest.contains(": ") || !rest.contains(DELIMITERS))
    });
    is_hashed
        || line.chars().all(|c| c.is_ascii_punctuation() || c.is_whitespace())
        || ["//", "```"].iter().any(|sign| line.starts_with(sign))
        || line.trim_start_matches('"').starts_with("sep=")
}

/// The line without a bullet or an item's number before it, and without the end of a sentence.
pub fn unmarked(line: &str) -> &str {
    // A data frame that was read and saved again has this for its corner.
    let line = line.trim_matches(' ').trim_start_matches("Unnamed: 0");
    let is_marker = |word: &str| {
        let number = word.strip_suffix(['.', ')']);
        matches!(word, "-" | "*" | "•") || number.is_some_and(|number| number.parse::<u8>().is_ok())
    };
    let line =
        line.split_once(' ').filter(|(word, _)| is_marker(word)).map_or(line, |(_, rest)| rest.trim_start());
    line.strip_suffix('.').filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit())).unwrap_or(line)
}

pub fn uncommented(line: &str) -> &str {
    [" # ", " // "].iter().fold(line, |line, sign| line.split(sign).next().unwrap_or(line))
}

/// The name, which may be empty, and the faces of `Red: 1 4 4`, `Red has faces 1, 4 and 4`, `d6` or `[1,4,4]`.
pub fn whole_die(line: &str) -> Option<[String; 2]> {
    let line = uncommented(line).trim().trim_end_matches(DELIMITERS);
    if is_notation(line) {
        let name = if line.ends_with(BRACKETS.map(|(_, close)| close)) { "" } else { line };
        return Some([name, line].map(str::to_owned));
    }
    let (name, faces) = match split_name(line) {
        (Some(name), faces) => (name, faces),
        _ => linked(line).or_else(|| notation::numbered(line)).or_else(|| bracketed(line))?,
    };
    let mut faces = faces.trim_start_matches(['*', '>', ',', ';']).trim_start();
    while let Some((_, rest)) = faces.split_once(' ').filter(|(word, _)| is_link(word)) {
        faces = rest.trim_start();
    }
    // A colon may also stand in a quoted name, in a cell of a header, or in a date.
    let is_cell = name.contains(['\t', ';', '|']) || faces.contains('"');
    let last_words = line.split_whitespace().rev().take(faces.split_whitespace().count());
    let is_dated = last_words.into_iter().all(is_date);
    let first = faces.split(|c: char| c.is_whitespace() || DELIMITERS.contains(&c)).next()?;
    if is_cell || is_dated || !(is_number_like(first) || is_notation(faces) || holds_list([faces])) {
        return None;
    }
    let comma = if faces.contains(',') { "," } else { " " };
    Some([name.to_owned(), faces.replacen(" and ", comma, 1)])
}

fn is_link(word: &str) -> bool {
    LINKS.iter().any(|link| link.eq_ignore_ascii_case(word))
}

/// Parts a sentence before the first link that leads up to a list of faces.
fn linked(line: &str) -> Option<(&str, &str)> {
    let (mut start, mut at) = (None, 0);
    for word in line.split(' ') {
        match start {
            _ if word.is_empty() => {}
            _ if at > 0 && is_link(word) => start = start.or(Some(at)),
            Some(start) if starts_list(&line[at..]) => {
                let name = line[..start].trim_end();
                return (!name.contains(',') && !is_numeric(name)).then_some((name, &line[at..]));
            }
            _ => start = None,
        }
        at += word.len() + 1;
    }
    None
}

fn starts_list(text: &str) -> bool {
    let words =
        text.split([' ', ',', ';']).filter(|word| word.contains(char::is_alphanumeric) && *word != "and");
    text.starts_with(|c: char| !c.is_alphabetic())
        && words.take(2).filter(|word| is_number_like(word)).count() == 2
}

/// Parts `Red[1,4,4]` or `Die 1 (1, 4, 4)` before its bracket.
fn bracketed(line: &str) -> Option<(&str, &str)> {
    let (name, faces) = line.split_at(line.find(BRACKETS.map(|(open, _)| open))?);
    let is_prefix = name
        .rsplit([' ', ',', ';', '\t'])
        .next()
        .is_some_and(|word| is_notation(&format!("{word}{faces}")) && !word.is_empty());
    let is_die = !is_prefix && faces.ends_with(BRACKETS.map(|(_, close)| close)) && is_notation(faces);
    is_die.then_some((name.trim_end().trim_end_matches(DELIMITERS), faces))
}

/// The die of a line, and its name without quotes or emphasis.
pub fn named_die(line: usize, name: &str, die: Result<Die, Error>) -> Result<(String, Die), Error> {
    if !name.starts_with(['"', '\'']) && notation::hides_faces(name) {
        return Err(refusal(
            line,
            format!("the name \"{}\" has faces in it; write one die a line", excerpt(name)),
        ));
    }
    Ok((plain_name(name).to_owned(), die.map_err(|error| on_line(line, error))?))
}

pub fn plain_name(name: &str) -> &str {
    let name =
        name.trim_end_matches(':').trim_start_matches("**").trim_end_matches("**").trim_end_matches(':');
    ['"', '\'', '`'].iter().find_map(|&quote| name.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(name)
}

/// Whether the text is one die or one sum, and no plain list of faces.
pub fn is_notation(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_d = start.strip_prefix(['d', 'D']);
    let is_listed = after_d.unwrap_or(start).starts_with(BRACKETS.map(|(open, _)| open));
    // As in `Efron (1970)`.
    let is_listed = is_listed && (!text.starts_with('(') || starts_list(text));
    let is_numbered =
        after_d.is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit() || "%F".contains(c)));
    let is_lone = || !outside_brackets(text).any(|(_, c)| DELIMITERS.contains(&c) || ":=".contains(c));
    ((is_listed && text.contains(|c: char| c.is_ascii_digit())) || (is_numbered && is_valid(text)))
        && is_lone()
}

/// Whether short notation is a die, or is meant as one and only too large.
fn is_valid(text: &str) -> bool {
    // Every number shrinks to 1, so that no large die is built only to be thrown away.
    let mut shape: Vec<_> = text.chars().map(|c| if c.is_ascii_digit() { '1' } else { c }).collect();
    shape.dedup();
    notation::die(&String::from_iter(shape)).is_ok()
}

/// Digits without letters, other than a date or a name such as `#1`.
pub fn is_number_like(word: &str) -> bool {
    let has_digits_only = word.contains(|c: char| c.is_ascii_digit()) && !word.contains(char::is_alphabetic);
    is_numeric(word) || (has_digits_only && !word.starts_with('#') && !is_date(word))
}

/// Whether numbers stand side by side, as faces do and the numbers in a title do not.
pub fn holds_list<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let words = cells.into_iter().flat_map(|cell| cell.split([' ', '\t', ',', ';']));
    let mut run = 0;
    words.filter(|word| word.contains(char::is_alphanumeric)).enumerate().any(|(index, word)| {
        // As in `Saved on May 1, 2024`.
        let ends_date = index > 1 && is_year(word);
        run *= usize::from(!word.starts_with('('));
        run = if is_number_like(word) { run + usize::from(!ends_date || run == 0) } else { 0 };
        run > 1 || (run == 1 && (word.contains("..") || digit_groups(word).count() > 2))
    })
}

fn digit_groups(word: &str) -> impl Iterator<Item = &str> {
    word.split(|c: char| !c.is_ascii_digit()).filter(|group| !group.is_empty())
}

fn is_year(word: &str) -> bool {
    word.len() == 4 && (word.starts_with("19") || word.starts_with("20"))
}

/// `2024-05-01`, `1.5.2024`, `2024/25` or `10:30`.
fn is_date(word: &str) -> bool {
    let groups: Vec<_> = digit_groups(word).take(4).collect();
    let is_short = |group: &str| group.len() <= 2;
    match groups[..] {
        _ if word.contains([',', ';']) || word.contains("..") || word.starts_with(MINUS_SIGNS) => false,
        [first, middle, last] if is_short(middle) && (is_year(first) || is_year(last)) => true,
        [year, _] if is_year(year) => word.contains(['/', '-', '–']),
        [hour, minute] | [hour, minute, _] => {
            is_short(hour) && minute.len() == 2 && word.starts_with(&format!("{hour}:"))
        }
        _ => false,
    }
}
