//! Dice in the rows or the columns of a table.
//!
//! Each column is the labels of the rows, or their numbers, or remarks, or faces.

use std::collections::HashMap;

use super::{
    Layout, Reading,
    heading::{self, Role, Side, counts_up, has_digit},
    line::{is_notation, named_die, plain_name},
    on_line, refusal,
    sheet::{Form, Row, die_of, is_whole_die},
};
use crate::{
    Die, Error, Set,
    notation::{self, is_numeric},
    set::letters,
    wording::excerpt,
};

#[derive(Default, Clone)]
struct Column<'a> {
    heading: &'a str,
    role: Option<Role>,
    filled: usize,
    numbers: usize,
    has_digits: bool,
}

struct Table<'a> {
    /// The line of the header, or else of the first row.
    line: usize,
    has_header: bool,
    body: &'a [Row],
    columns: Vec<Column<'a>>,
    labels: Option<usize>,
    /// The columns that hold faces, in order.
    faces: Vec<usize>,
    notes: Vec<String>,
}

pub fn read(header: Option<&Row>, body: &[Row], layout: Option<Layout>) -> Result<Reading, Error> {
    let mut table = Table::new(header, body);
    if let Some(row) = body.iter().find(|row| heading::role(table.label(row)) == Some(Role::Summary)) {
        return Err(summary(row.line, table.label(row)));
    }
    let across = heading::side(table.faces.iter().map(|&column| table.columns[column].heading));
    let down = heading::side(body.iter().map(|row| table.label(row)));
    let corner = table.labels.and_then(|column| table.columns[column].role);
    let shown = heading::layout(across, corner, down, table.faces.len() > body.len());
    let set = match layout.or(shown) {
        Some(Layout::Rows) => table.in_rows()?,
        Some(Layout::Columns) => table.in_columns()?,
        None => {
            let reason = "the headings fit dice in rows or in columns, so either could be the dice";
            return Err(on_line(table.line, Error::Orientation(reason.to_owned())));
        }
    };
    // `P1`, `P2` could name dice as well as faces, and so could more names than there are rows.
    let is_assumed = layout.is_none()
        && corner.is_none()
        && down != Side::Dice
        && (across == Side::Series
            || (across == Side::Names && table.labels.is_none() && table.faces.len() > body.len()));
    Ok(Reading { assumed: shown.filter(|_| is_assumed), ..Reading::of(set, table.notes) })
}

pub fn nameless(row: &Row) -> Error {
    refusal(row.line, "this die has no name, though others have; name all or none")
}

fn gap(line: usize) -> String {
    format!("line {line}: an empty cell between faces is skipped")
}

fn summary(line: usize, name: &str) -> Error {
    refusal(line, format!("\"{}\" looks like a summary of the others; remove or rename it", excerpt(name)))
}

impl<'a> Table<'a> {
    fn new(header: Option<&'a Row>, body: &'a [Row]) -> Self {
        let width = body.iter().chain(header).map(|row| row.cells.len()).max().unwrap_or(0);
        let mut columns = vec![Column::default(); width];
        for (column, heading) in columns.iter_mut().zip(header.iter().flat_map(|row| &row.cells)) {
            (column.heading, column.role) = (plain_name(heading), heading::role(heading));
        }
        for row in body {
            for (column, cell) in columns.iter_mut().zip(&row.cells) {
                column.filled += usize::from(!cell.is_empty());
                column.numbers += usize::from(is_numeric(cell));
                column.has_digits |= has_digit(cell) || is_notation(cell);
            }
        }
        let (line, has_header) = (header.unwrap_or(&body[0]).line, header.is_some());
        let mut table =
            Self { line, has_header, body, columns, labels: None, faces: Vec::new(), notes: Vec::new() };
        table.sort_columns();
        table
    }

    fn sort_columns(&mut self) {
        let (first, others) = (&self.columns[0], &self.columns[1..]);
        let is_index = match first.role {
            Some(Role::Index | Role::Die) => true,
            Some(Role::Face) => others
                .iter()
                .all(|column| !heading::is_face(column.heading) && column.role != Some(Role::Die)),
            _ => {
                self.has_header
                    && first.heading.is_empty()
                    && counts_up(self.body.iter().map(|row| row.cell(0)))
            }
        };
        let is_text = |column: &Column| match self.has_header {
            true => 2 * column.numbers < column.filled,
            false => column.numbers < column.filled,
        };
        let is_titled = |column: &Column| column.role == Some(Role::Die);
        self.labels = (self.columns.iter().position(|column| is_titled(column) && is_text(column)))
            .or_else(|| self.columns.iter().position(is_titled))
            .or((is_index || (is_text(first) && first.role != Some(Role::Remark))).then_some(0));
        let mut remarks = Vec::new();
        for (index, column) in self.columns.iter().enumerate() {
            // Without a heading, one odd cell is more likely a mistyped face.
            let is_wordy = !column.has_digits
                && column.filled > usize::from(column.heading.is_empty())
                && !heading::is_face(column.heading)
                && self.body[0].form == Form::Delimited;
            if self.labels == Some(index) || (index == 0 && is_index) {
            } else if column.role == Some(Role::Remark) || is_wordy {
                remarks.extend((column.filled > 0).then_some(index));
            } else if column.filled > 0 || !column.heading.is_empty() {
                self.faces.push(index);
            }
        }
        let note = |&column: &usize| format!("{} is read as remarks", self.describe(column));
        self.notes = remarks.iter().take(Set::MAX_DICE).map(note).collect();
    }

    fn describe(&self, column: usize) -> String {
        match self.columns[column].heading {
            "" => format!("column {}", column + 1),
            heading => format!("the column \"{}\"", excerpt(heading)),
        }
    }

    fn label(&self, row: &'a Row) -> &'a str {
        self.labels.map_or("", |column| row.cell(column))
    }

    /// A row's cells that should be faces, with their columns.
    fn face_cells(&self, row: &'a Row) -> impl Iterator<Item = (usize, &'a str)> {
        let columns = self.faces.iter().take_while(|&&column| column < row.cells.len());
        columns.map(|&column| (column, row.cell(column))).filter(|(_, cell)| !cell.is_empty())
    }

    /// Refuses numbers under a heading that is not like those of the faces.
    fn check_face_headings(&self) -> Result<(), Error> {
        let headings = || self.faces.iter().map(|&column| self.columns[column].heading);
        let are_numbered = headings().filter_map(heading::ordinal).take(2).eq([1, 2])
            || headings().filter_map(heading::ordinal).take(2).eq([0, 1]);
        let are_faces = headings().any(heading::is_face);
        let is_odd = |&&column: &&usize| match self.columns[column] {
            Column { heading: "", .. } | Column { filled: 0, .. } => false,
            Column { heading, .. } if are_numbered => heading::ordinal(heading).is_none(),
            Column { heading, .. } if are_faces => !heading::is_face(heading),
            Column { role, .. } => role.is_some(),
        };
        self.faces.iter().find(is_odd).map_or(Ok(()), |&column| {
            let column = self.describe(column);
            Err(refusal(self.line, format!("{column} may not hold faces; remove it or call it a face")))
        })
    }

    /// A die for each row. Rows of one name and one face each add up to a die, as in a database.
    fn in_rows(&mut self) -> Result<Set, Error> {
        self.check_face_headings()?;
        let is_nameless = |row: &&Row| self.label(row).is_empty() || (!self.has_header && !row.is_named());
        if let Some(row) = self.body.iter().find(is_nameless).filter(|_| self.labels.is_some()) {
            return Err(nameless(row));
        }
        let first = &self.body[0];
        let could_be_header = !self.has_header && first.form == Form::Delimited && first.cells.len() > 3;
        if could_be_header
            && counts_up(first.filled().skip(first.is_named().into()))
            && !is_notation(first.cell(0))
        {
            self.notes.push(format!("line {} is read as a die, not as the numbers of the faces", first.line));
        }
        let has_gap =
            |row: &&Row| self.face_cells(row).zip(&self.faces).any(|((column, _), next)| column != *next);
        self.notes.extend(self.body.iter().find(has_gap).map(|row| gap(row.line)));
        if let (Some(_), [column]) = (self.labels, &self.faces[..])
            && self.columns[*column].numbers == self.body.len()
            && !self.body.iter().any(|row| is_whole_die(row.cell(*column)))
        {
            return self.by_label(*column);
        }
        Set::gather(self.body.iter().enumerate().map(|(index, row)| {
            let die = die_of(self.face_cells(row).map(|(_, cell)| cell));
            match self.labels {
                Some(_) if self.has_header || row.is_fenced => Ok((
                    plain_name(self.label(row)).to_owned(),
                    die.map_err(|error| on_line(row.line, error))?,
                )),
                Some(_) => named_die(row.line, self.label(row), die),
                None => named_die(row.line, &letters(index), die),
            }
        }))
    }

    fn by_label(&self, column: usize) -> Result<Set, Error> {
        let (mut dice, mut places) = (Vec::new(), HashMap::new());
        for row in self.body {
            let place = *places.entry(self.label(row)).or_insert(dice.len());
            if place == dice.len() {
                dice.push((plain_name(self.label(row)), Vec::new()));
            }
            dice[place].1.push(notation::face(row.cell(column)).map_err(|error| on_line(row.line, error))?);
        }
        Set::gather(dice.into_iter().map(|(name, faces)| Ok((name.to_owned(), Die::new(faces)?))))
    }

    /// A die for each column.
    fn in_columns(&mut self) -> Result<Set, Error> {
        let labels = || self.body.iter().map(|row| self.label(row));
        if let Some(column) =
            self.labels.filter(|&column| self.columns[column].numbers > 0 && !counts_up(labels()))
        {
            let column = self.describe(column);
            return Err(refusal(
                self.line,
                format!("{column} has numbers that do not count the rows; remove or rename it"),
            ));
        }
        let mut faces = vec![Vec::new(); self.columns.len()];
        for row in self.body {
            if row.form == Form::Spaced && (row.cells.len() < faces.len() || self.body[0].form != row.form) {
                return Err(refusal(
                    row.line,
                    "spaces do not show which column is short; part the cells with commas",
                ));
            }
            for (column, cell) in self.face_cells(row) {
                if self.has_header && self.columns[column].heading.is_empty() {
                    return Err(refusal(
                        row.line,
                        format!("\"{}\" stands in a column without a name", excerpt(cell)),
                    ));
                }
                faces[column].push(notation::face(cell).map_err(|error| on_line(row.line, error))?);
            }
        }
        let has_gap =
            |rows: &&[Row]| self.face_cells(&rows[1]).any(|(column, _)| rows[0].cell(column).is_empty());
        self.notes.extend(self.body.windows(2).find(has_gap).map(|rows| gap(rows[0].line)));
        let first = &self.columns[0];
        let could_be_index = self.labels.is_none() && self.body.len() > 2 && !is_notation(first.heading);
        if could_be_index && counts_up(self.body.iter().map(|row| row.cell(0))) {
            self.notes.push(format!("{} is read as a die, not as the numbers of the rows", self.describe(0)));
        }
        Set::gather(self.faces.iter().enumerate().map(|(index, &column)| {
            let Column { heading, role, .. } = self.columns[column];
            if role == Some(Role::Summary) {
                return Err(summary(self.line, heading));
            }
            let name = if heading.is_empty() { letters(index) } else { heading.to_owned() };
            let die = Die::new(std::mem::take(&mut faces[column]));
            Ok((name, die.map_err(|error| on_line(self.line, error.at(excerpt(heading))))?))
        }))
    }
}
