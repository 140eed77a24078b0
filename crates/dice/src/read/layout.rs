//! Telling titles, headers, names and faces apart, and dice in rows from dice in columns.

use super::{
    Reading,
    sheet::{Kind, Row},
};
use crate::{
    Die, Error, Set,
    notation::{self, is_numeric},
    set::letters,
    wording::{counted, excerpt},
};

const DIE_WORDS: [&str; 7] = ["die", "dice", "name", "color", "colour", "label", "id"];
const FACE_WORDS: [&str; 10] = ["face", "faces", "side", "sides", "value", "values", "f", "#", "no", "index"];
const TOTAL_WORDS: [&str; 5] = ["total", "totals", "sum", "mean", "average"];

pub fn read(mut rows: Vec<Row>) -> Result<Reading, Error> {
    let Some(first) = rows.iter().position(holds_faces) else {
        return Err(Error::Layout(
            "there are no dice here; write one a line, as in Red: 1 4 4 4 4 4".to_owned(),
        ));
    };
    let mut body = rows.split_off(first);
    body.iter_mut().for_each(join_name);
    let mut header = rows.pop_if(|row| is_header(row, &body));
    if header.is_none() && body.len() > 2 && is_numbered_header(&body[0]) && is_named(&body[1]) {
        header = Some(body.remove(0));
    }
    // Among lines of the form `Name: faces`, one word and a colon is a die whose faces are missing.
    let is_label = |word: &str| word.ends_with(':') && !word.contains(' ') && !is_one_of(word, &DIE_WORDS);
    let lacks_faces = |row: &&Row| row.cells.len() == 1 && is_label(row.cell(0));
    if let Some(row) = rows.iter().find(lacks_faces).filter(|_| body[0].kind == Kind::Die) {
        return Err(row.blame(Error::EmptyDie));
    }
    let is_total = |row: &&Row| row.kind != Kind::Die && TOTAL_WORDS.contains(&stem(row.cell(0)).as_str());
    if let Some(row) = body.iter().find(is_total) {
        let reason = format!(
            "\"{}\" looks like a summary of the other rows; remove or rename it",
            excerpt(row.cell(0))
        );
        return Err(row.blame(Error::Layout(reason)));
    }
    let set = match &header {
        Some(header) => under_header(header, &body)?,
        None => without_header(&body)?,
    };
    Ok(Reading { set, titles: rows.iter().map(|row| row.line).collect() })
}

fn holds_faces(row: &Row) -> bool {
    // A sentence may have a number in it.
    let words = row.filled().count() - row.numbers();
    row.kind == Kind::Die || (row.numbers() > 0 && words <= row.numbers().max(1))
}

fn is_named(row: &Row) -> bool {
    !row.cell(0).is_empty() && (row.kind == Kind::Die || !is_numeric(row.cell(0)))
}

/// Makes one cell of a name that spaces have cut into words.
fn join_name(row: &mut Row) {
    let words = row.cells.iter().take_while(|cell| !is_numeric(cell)).count();
    if row.kind == Kind::Spaced && words > 1 {
        let name = row.cells.drain(..words).collect::<Vec<_>>().join(" ");
        row.cells.insert(0, name);
    }
}

fn is_header(row: &Row, body: &[Row]) -> bool {
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    // Between spaces, a header differs from a title only by having a word for each column.
    let spans_table =
        row.cells.len() == width || (row.kind == Kind::Delimited && row.cells.len() + 1 >= width);
    let is_partial = row.kind == Kind::Delimited && !is_named(&body[0]);
    row.filled().count() > 1 && (spans_table || is_partial)
}

/// A first row such as `die,1,2,3,4,5,6`.
fn is_numbered_header(row: &Row) -> bool {
    let corner = row.cell(0);
    let is_heading = corner.is_empty() || is_one_of(corner, &DIE_WORDS) || is_one_of(corner, &FACE_WORDS);
    let is_plain = !corner.contains(|c: char| c.is_ascii_digit());
    row.kind != Kind::Die && is_heading && is_plain && is_index(row.cells[1..].iter().map(String::as_str))
}

/// Whether cells count up from 0 or from 1.
fn is_index<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0, 1].into_iter().any(|first| cells.clone().zip(first..).all(|(cell, n)| notation::face(cell) == Ok(n)))
}

/// A heading without its number and punctuation: `face` for `Face_1`.
fn stem(heading: &str) -> String {
    heading.trim_matches(|c: char| !c.is_alphabetic() && c != '#').trim_end_matches(" #").to_lowercase()
}

/// Whether a heading is one of these words, or ends in one.
fn is_one_of(heading: &str, words: &[&str]) -> bool {
    stem(heading).rsplit([' ', '_']).next().is_some_and(|word| words.contains(&word))
}

fn heads_faces(heading: &str) -> bool {
    // F alone is the die after E.
    (is_one_of(heading, &FACE_WORDS) && !heading.eq_ignore_ascii_case("f")) || is_numeric(heading)
}

fn without_header(body: &[Row]) -> Result<Set, Error> {
    let is_bare = |row: &Row| row.kind != Kind::Die && !is_named(row);
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if body.iter().all(is_bare) && body.len() >= width {
        return Err(Error::Layout(format!(
            "{} of up to {} could be dice in rows or in columns; \
             put a name before each row, or a line of names above the columns",
            counted(body.len() as u64, "line", "lines"),
            counted(width as u64, "number", "numbers")
        )));
    }
    if let [first, second, ..] = body
        && first.kind != Kind::Die
        && is_named(first)
        && first.numbers() == 1
        && second.cells.len() > first.cells.len()
    {
        return Err(first.blame(Error::Layout(format!(
            "this could be a title or a die with one face; start a title with #, or write {}: {}",
            excerpt(first.cell(0)),
            excerpt(&first.cells[first.cells.len() - 1])
        ))));
    }
    in_rows(body, body.iter().any(|row| row.kind != Kind::Die && is_named(row)))
}

fn under_header(header: &Row, body: &[Row]) -> Result<Set, Error> {
    let corner = header.cell(0);
    let headings = || header.cells[1..].iter().map(String::as_str).filter(|heading| !heading.is_empty());
    let labels = || body.iter().map(|row| row.cell(0));
    let has_names = 2 * body.iter().filter(|row| is_named(row)).count() > body.len();
    if body.iter().any(|row| row.kind == Kind::Die) {
        return in_rows(body, has_names);
    }
    if headings().any(heads_faces) {
        return under_face_headings(header, body);
    }
    if !has_names {
        let has_index = (corner.is_empty() || heads_faces(corner)) && is_index(labels());
        return in_columns(header, body, has_index.into());
    }
    let share_stem =
        headings().count() > 1 && headings().all(|heading| stem(heading) == stem(header.cell(1)));
    let heads_dice = headings().all(|heading| is_one_of(heading, &DIE_WORDS));
    if labels().all(heads_faces) || heads_faces(corner) || heads_dice {
        in_columns(header, body, 1)
    } else if is_one_of(corner, &DIE_WORDS) || share_stem {
        in_rows(body, true)
    } else {
        Err(header.blame(Error::Layout(
            "both the rows and the columns have names, so either could be the dice; \
             write \"die\" in the first cell for dice in rows, or \"face\" for dice in columns"
                .to_owned(),
        )))
    }
}

/// Dice in rows, under a header that says which columns hold faces. Columns of remarks are left out.
fn under_face_headings(header: &Row, body: &[Row]) -> Result<Set, Error> {
    let is_face_heading = |heading: &str| heads_faces(heading) && !is_one_of(heading, &["#", "no", "index"]);
    let titled = header.cells.iter().position(|heading| is_one_of(heading, &DIE_WORDS));
    let names = titled.or((body.iter().all(is_named) || !is_face_heading(header.cell(0))).then_some(0));
    let mut left_out = vec![false; header.cells.len()];
    for (column, heading) in header.cells.iter().enumerate() {
        let holds_faces = is_face_heading(heading) || (heading.is_empty() && column > 0);
        left_out[column] = names == Some(column) || !holds_faces;
        if names != Some(column)
            && !holds_faces
            && column > 0
            && body.iter().any(|row| is_numeric(row.cell(column)))
        {
            let reason = format!(
                "the column \"{}\" may not hold faces; remove it or call it a face",
                excerpt(heading)
            );
            return Err(header.blame(Error::Layout(reason)));
        }
    }
    let trimmed = |row: &Row| {
        let faces = row.cells.iter().enumerate().filter(|&(column, _)| left_out.get(column) != Some(&true));
        let cells =
            names.map(|column| row.cell(column)).into_iter().chain(faces.map(|(_, cell)| cell.as_str()));
        Row { cells: cells.map(str::to_owned).collect(), ..*row }
    };
    in_rows(&body.iter().map(trimmed).collect::<Vec<_>>(), names.is_some())
}

/// A die for each row. Rows of one name and one face each add up to a die, as in a database.
fn in_rows(body: &[Row], has_names: bool) -> Result<Set, Error> {
    if has_names
        && body.iter().all(|row| row.kind != Kind::Die && row.filled().count() == 2 && row.cells.len() == 2)
    {
        return by_name(body);
    }
    let are_numbers_names = body.iter().all(|row| !is_named(row));
    Set::gather(body.iter().enumerate().map(|(index, row)| {
        let (name, die) = match row.kind {
            Kind::Die => (row.cell(0), notation::die(row.cell(1))),
            _ if has_names && !is_named(row) && !are_numbers_names => (
                "",
                Err(Error::Layout("this die has no name, though others have; name all or none".to_owned())),
            ),
            _ if has_names || is_named(row) => (row.cell(0), die_of(&row.cells[1..])),
            _ => ("", die_of(&row.cells)),
        };
        let name = if name.is_empty() { letters(index) } else { name.trim_end_matches(':').to_owned() };
        Ok((name, die.map_err(|error| row.blame(error))?))
    }))
}

fn die_of(cells: &[String]) -> Result<Die, Error> {
    let faces = cells.iter().filter(|cell| !cell.is_empty()).map(|cell| notation::face(cell));
    Die::new(faces.collect::<Result<Vec<_>, _>>()?)
}

fn by_name(body: &[Row]) -> Result<Set, Error> {
    let mut dice: Vec<(&str, Vec<i64>)> = Vec::new();
    let mut places = std::collections::HashMap::new();
    for row in body {
        let place = *places.entry(row.cell(0)).or_insert(dice.len());
        if place == dice.len() {
            dice.push((row.cell(0), Vec::new()));
        }
        dice[place].1.push(notation::face(row.cell(1)).map_err(|error| row.blame(error))?);
    }
    Set::gather(dice.into_iter().map(|(name, faces)| Ok((name.to_owned(), Die::new(faces)?))))
}

/// A die for each column from `first` on.
fn in_columns(header: &Row, body: &[Row], first: usize) -> Result<Set, Error> {
    let width = header.cells.len();
    let mut columns = vec![Vec::new(); width];
    for row in body {
        if row.kind == Kind::Spaced && row.cells.len() < width {
            let reason = "spaces do not show which column is short; part the cells with commas";
            return Err(row.blame(Error::Layout(reason.to_owned())));
        }
        for (column, cell) in row.cells.iter().enumerate().skip(first).filter(|(_, cell)| !cell.is_empty()) {
            if header.cell(column).is_empty() {
                let reason = format!("\"{}\" stands in a column without a name", excerpt(cell));
                return Err(row.blame(Error::Layout(reason)));
            }
            columns[column].push(notation::face(cell).map_err(|error| row.blame(error))?);
        }
    }
    let named = header.cells.iter().zip(columns).skip(first).filter(|(name, _)| !name.is_empty());
    Set::gather(named.map(|(name, faces)| {
        Ok((name.trim_end_matches(':').to_owned(), Die::new(faces).map_err(|error| error.at(excerpt(name)))?))
    }))
}
