//! Telling the titles and the header from the dice, and reading dice that have no header.

use std::collections::{HashMap, HashSet};

use super::{
    Layout, Reading,
    heading::{self, Role, Side, counts_up, has_digit},
    line::{self, holds_list, is_notation, is_number_like},
    no_columns, on_line, refusal,
    sheet::{Form, Row, die_of},
    table,
};
use crate::{
    Error, Set,
    notation::{self, is_numeric},
    set::letters,
    wording::{counted, excerpt},
};

pub fn read(mut titles: Vec<Row>, layout: Option<Layout>) -> Result<Reading, Error> {
    let Some(first) = first_of_body(&titles) else {
        let cause =
            titles.last().map(|row| format!(", and line {} is not a die", row.line)).unwrap_or_default();
        return Err(Error::Layout(format!(
            "there are no dice here{cause}; write one a line, as in Red: 1 4 4 4 4 4"
        )));
    };
    let mut body = titles.split_off(first);
    body.iter_mut().for_each(join_name);
    let header = take_header(&mut titles, &mut body);
    // Among lines of the form `Name: faces`, one word and a colon is a die whose faces are missing.
    let lacks_faces =
        |row: &&Row| matches!(&row.cells[..], [word] if word.ends_with(':') && heading::role(word).is_none());
    if let Some(row) = titles.iter().find(lacks_faces).filter(|_| body[0].form == Form::Die) {
        return Err(on_line(row.line, Error::EmptyDie));
    }
    let reading = match header {
        Some(header) => table::read(Some(&header), &body, layout)?,
        None => without_header(body, layout)?,
    };
    Ok(Reading { titles: titles.iter().map(|row| row.line).collect(), ..reading })
}

/// A title has no list of numbers. With one number it must differ in form from the dice, or be a sentence.
fn first_of_body(rows: &[Row]) -> Option<usize> {
    let is_written_out = |index: usize| match &rows[index].cells[..] {
        // Above numbers, `Red,d6` names two columns.
        [name, faces] if is_notation(faces) => {
            !is_notation(name) && rows.get(index + 1).is_none_or(|next| !is_numeric(next.cell(0)))
        }
        [.., faces] => {
            rows[index].form == Form::Spaced
                && is_notation(faces)
                && rows[index].cells.len() == 3
                && rows.get(index + 1).is_none_or(Row::is_named)
                && !is_notation(rows[index].cell(1))
        }
        [] => false,
    };
    let sure = (0..rows.len()).find(|&index| {
        rows[index].form == Form::Die || holds_list(rows[index].filled()) || is_written_out(index)
    });
    let has_face = |row: &Row| {
        let numbers = row.filled().filter(|cell| is_number_like(cell)).count();
        let is_sentence = row.form == Form::Spaced && row.cells.len() > 2 * numbers;
        numbers > 0 && !is_sentence && sure.is_none_or(|sure| rows[sure].form == row.form)
    };
    rows[..sure.unwrap_or(rows.len())].iter().position(has_face).or(sure)
}

/// Makes one cell of a name that spaces have cut into words.
fn join_name(row: &mut Row) {
    let words = match (row.form, &row.cells[..]) {
        (Form::Spaced, [name @ .., faces]) if is_notation(faces) => name.len(),
        (Form::Spaced, cells) => cells.iter().take_while(|cell| !is_number_like(cell)).count(),
        _ => 0,
    };
    if words > 1 {
        let name = row.cells.drain(..words).collect::<Vec<_>>().join(" ");
        row.cells.insert(0, name);
    }
}

/// The row of words above the body, or its first row if that numbers the columns.
fn take_header(above: &mut Vec<Row>, body: &mut Vec<Row>) -> Option<Row> {
    if body.iter().any(|row| row.form == Form::Die) {
        return None;
    }
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let (first, rest) = body.split_first()?;
    let is_words = |row: &mut Row| match row.form {
        _ if row.form != first.form || row.filled().count() < 2 => false,
        // Between spaces, a header differs from a title only by having a word for each column.
        Form::Spaced => row.cells.len() == width && first.filled().any(is_numeric),
        _ => row.cells.len() + 1 >= width || !first.is_named() || row.filled().any(heading::is_face),
    };
    if let Some(header) = above.pop_if(is_words) {
        return Some(header);
    }
    let numbers = first.filled().filter(|cell| is_numeric(cell));
    if rest.len() < 2 || numbers.clone().count() < 2 || !counts_up(numbers) {
        return None;
    }
    if first.cell(0).is_empty()
        || matches!(heading::role(first.cell(0)), Some(Role::Die | Role::Face | Role::Index))
    {
        return Some(body.remove(0));
    }
    // A data frame is printed without its corner.
    let is_labelled = rest.iter().all(Row::is_named) || counts_up(rest.iter().map(|row| row.cell(0)));
    let is_frame =
        !first.is_named() && is_labelled && rest.iter().all(|row| row.cells.len() == first.cells.len() + 1);
    let mut header = is_frame.then(|| body.remove(0))?;
    header.cells.insert(0, String::new());
    Some(header)
}

fn without_header(mut body: Vec<Row>, layout: Option<Layout>) -> Result<Reading, Error> {
    let is_table = body.iter().all(|row| row.form != Form::Die);
    let are_faces =
        || body.iter().all(Row::is_named) && heading::side(body.iter().map(|row| row.cell(0))) == Side::Faces;
    match layout {
        Some(Layout::Columns) if !is_table => Err(no_columns()),
        _ if is_table && !body.iter().any(Row::is_named) => unnamed(&body, layout),
        Some(Layout::Columns) => table::read(None, &body, layout),
        None if is_table && are_faces() => Err(on_line(
            body[0].line,
            Error::Orientation(
                "the rows are called faces, so the dice could be in rows or in columns".to_owned(),
            ),
        )),
        _ => {
            if part_first_faces(&mut body)? && part_first_faces(&mut body)? {
                return Err(doubtful_name(&body[0]));
            }
            check_first(&body)?;
            if is_table { table::read(None, &body, Some(Layout::Rows)) } else { one_by_one(&body) }
        }
    }
}

/// Numbers alone are one die a line if there are fewer lines than faces.
fn unnamed(body: &[Row], layout: Option<Layout>) -> Result<Reading, Error> {
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let is_even = body.iter().all(|row| row.cells.len() == width);
    let first = &body[0];
    if is_even && width > 2 && first.cell(0) == "0" && counts_up(first.filled()) && body.len() > 2 {
        let reason = "this could be a die or number the columns; remove it, or give the dice names";
        return Err(refusal(first.line, reason));
    }
    // Faces are written in rising order, which a column that numbers the rows breaks.
    let rises =
        |row: &Row, from: usize| row.filled().skip(from).map(|cell| notation::face(cell).ok()).is_sorted();
    if layout.is_none() && body.len() >= width {
        let [lines, numbers] = [(body.len(), "line", "lines"), (width, "number", "numbers")]
            .map(|(count, one, many)| counted(count as u64, one, many));
        let reason = format!("{lines} of up to {numbers} could be dice in rows or in columns");
        return Err(on_line(first.line, Error::Orientation(reason)));
    } else if layout.is_none()
        && counts_up(body.iter().map(|row| row.cell(0)))
        && body.iter().all(|row| rises(row, 1))
        && !body.iter().all(|row| rises(row, 0))
    {
        let reason =
            "the first column could hold faces or number the rows; remove it, or give the dice names";
        return Err(refusal(first.line, reason));
    }
    let reading = table::read(None, body, layout.or(Some(Layout::Rows)))?;
    Ok(Reading { assumed: layout.is_none().then_some(Layout::Rows), ..reading })
}

/// In `Teal 1,1,5` the number after the name is a face; in `Die 1,4,4` it is all that tells the names apart.
/// Moves such faces into cells of their own, and tells whether there were any.
fn part_first_faces(body: &mut [Row]) -> Result<bool, Error> {
    fn parts(row: &Row) -> Option<(&str, &str)> {
        let name = (row.form == Form::Delimited && !row.is_fenced && row.is_named()).then(|| row.cell(0))?;
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_joined = stem.len() < name.len() && stem.ends_with(|c: char| !c.is_alphanumeric());
        let spaced = name.rsplit_once(char::is_whitespace).filter(|(_, last)| is_number_like(last));
        spaced.or(is_joined.then_some((stem, ""))).map(|(stem, number)| (stem.trim_end(), number))
    }
    let Some(doubtful) = body.iter().find(|row| parts(row).is_some()) else { return Ok(false) };
    let mut stems = HashSet::new();
    if !body.iter().all(|row| stems.insert(parts(row).map_or(row.cell(0), |(stem, _)| stem))) {
        let mut last = HashMap::new();
        let rises = |(stem, number)| {
            let number = notation::face(number).ok();
            last.insert(stem, number).is_none_or(|before| before < number || number.is_none())
        };
        let is_long = body.iter().all(|row| row.cells.len() == 2);
        return if is_long || body.iter().filter_map(parts).all(rises) {
            Ok(false)
        } else {
            Err(doubtful_name(doubtful))
        };
    }
    let cells = || body.iter().filter(|row| row.form == Form::Delimited);
    if !cells().all(|row| parts(row).is_some_and(|(_, number)| !number.is_empty())) {
        let is_even = cells().all(|row| row.cells.len() == doubtful.cells.len());
        let is_exception = cells().any(|row| parts(row).is_none());
        return if is_even && is_exception { Ok(false) } else { Err(doubtful_name(doubtful)) };
    }
    for row in body {
        if let Some(cells) = parts(row).map(|(name, face)| [name, face].map(str::to_owned)) {
            row.cells.splice(..1, cells);
        }
    }
    Ok(true)
}

fn doubtful_name(row: &Row) -> Error {
    let name = excerpt(row.cell(0));
    refusal(row.line, format!("\"{name}\" could end in a face; put a colon after the name of each die"))
}

/// Refuses a first row that has the form of a die and the look of a title.
fn check_first(body: &[Row]) -> Result<(), Error> {
    let [first, second, ..] = body else { return Ok(()) };
    let is_doubtful = match first.form {
        Form::Die => heading::role(first.cell(0)).is_some(),
        _ => second.cells.len() > 2 && first.is_named(),
    };
    match &first.cells[..] {
        [name, number] if is_doubtful && notation::face(number).is_ok() => {
            let (name, number) = (excerpt(name), excerpt(number));
            let advice = format!("start a title with #, or write {name}: d{{{number}}}");
            Err(refusal(first.line, format!("this could be a title or a die with one face; {advice}")))
        }
        _ => Ok(()),
    }
}

/// Lines of which some are whole dice.
fn one_by_one(body: &[Row]) -> Result<Reading, Error> {
    let has_names = body.iter().any(|row| row.is_named() && row.cell(0) != row.cell(1));
    let die = |(index, row): (usize, &Row)| {
        let cells = || row.cells.iter().map(String::as_str);
        let (name, die) = match row.form {
            Form::Die => (row.cell(0), notation::die(row.cell(1))),
            _ if !cells().any(has_digit) && !row.cell(0).ends_with(':') => {
                return Err(refusal(row.line, "this is not a die; if it is a remark, start it with #"));
            }
            _ if row.is_named() => (row.cell(0), die_of(cells().skip(1))),
            _ if has_names => return Err(table::nameless(row)),
            _ => ("", die_of(cells())),
        };
        line::named_die(row.line, &if name.is_empty() { letters(index) } else { name.to_owned() }, die)
    };
    Ok(Reading::of(Set::gather(body.iter().enumerate().map(die))?, Vec::new()))
}
