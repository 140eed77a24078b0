//! One game tree, read without recursion.

use super::{MAX_DEPTH, dialect::Dialect};
use crate::{
    Color, Move, Property, Record, Setup, Size,
    format::{
        Assumption, HEAD, Options, Problem,
        text::{excerpt, skip_space, trim},
    },
    record::property::{self, Fault, split_name},
};

/// A problem, and how many bytes into the game it is.
type Flaw = (usize, Problem);

pub(super) struct Parsed {
    pub game: Result<(Record, Option<Assumption>), Flaw>,
    /// How much of the text was used; at least one byte.
    pub length: usize,
    /// Whether that reaches the game's closing bracket.
    pub closed: bool,
}

/// Reads the game that starts `text` with `(;`.
pub(super) fn parse(text: &str, options: Options) -> Parsed {
    // Building a huge tree would only delay the answer.
    if text.len() > HEAD && !text.contains(')') {
        return Parsed { game: Err((0, Problem::UnclosedGame)), length: text.len(), closed: false };
    }
    parse_on(options.size.unwrap_or(Size::STANDARD), text, options)
}

/// `size` is the board until the game names its own.
fn parse_on(size: Size, text: &str, options: Options) -> Parsed {
    let dialect = Dialect::of(text, options);
    let mut parser = Parser { text, rest: text, record: Record::new(size), dialect, flaw: None };
    let brackets = parser.read_tree();
    let Parser { rest, mut record, dialect, flaw, .. } = parser;
    if record.size != size && dialect.has_misread_capitals(record.size) {
        return parse_on(record.size, text, options);
    }
    let closed = brackets.is_ok();
    let checked =
        flaw.map_or(brackets, Err).and_then(|()| dialect.translate(&mut record).map_err(|p| (0, p)));
    Parsed { game: checked.map(|assumption| (record, assumption)), length: text.len() - rest.len(), closed }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    record: Record,
    dialect: Dialect,
    /// The first value that made no sense. Reading goes on, to find where the next game starts.
    flaw: Option<Flaw>,
}

impl Parser<'_> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn take(&mut self, sign: char) -> bool {
        self.rest = skip_space(self.rest);
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn read_tree(&mut self) -> Result<(), Flaw> {
        // For each open bracket, the first node of the latest variation inside it.
        let mut open: Vec<Option<usize>> = Vec::new();
        loop {
            if self.take(';') {
                if open.last().is_some_and(Option::is_some) {
                    return Err((self.offset(), Problem::StrayNode));
                }
                self.record.add_node(None);
            } else if self.take('(') {
                if open.len() > MAX_DEPTH {
                    return Err((self.offset(), Problem::TooDeep));
                }
                if !self.take(';') {
                    return Err(self.unexpected());
                }
                if let Some(latest) = open.last_mut() {
                    self.record.add_node(*latest);
                    *latest = Some(self.record.newest().index);
                }
                open.push(None);
            } else if self.take(')') {
                open.pop();
                if open.is_empty() {
                    return self.check_nothing_is_left_over();
                }
            } else if open.last().is_some_and(Option::is_some) {
                return Err(self.unexpected());
            } else {
                self.read_property()?;
            }
        }
    }

    fn unexpected(&self) -> Flaw {
        match self.rest {
            "" => (0, Problem::UnclosedGame),
            rest => (self.offset(), Problem::NotSgf(excerpt(rest))),
        }
    }

    /// One `)` too many would otherwise drop the rest of a game unnoticed.
    fn check_nothing_is_left_over(&mut self) -> Result<(), Flaw> {
        if self.take(';') && split_name(skip_space(self.rest)).is_some() {
            return Err((self.offset(), Problem::StrayNode));
        }
        Ok(())
    }

    fn read_property(&mut self) -> Result<(), Flaw> {
        let at = self.offset();
        match property::split(self.rest, self.dialect.quoting) {
            Ok((property, rest)) => {
                self.rest = rest;
                if self.flaw.is_none() {
                    self.flaw = self.apply(property).err().map(|problem| (at, problem));
                }
                Ok(())
            }
            Err(Fault::NoProperty) => Err(self.unexpected()),
            Err(Fault::UnclosedValue) => {
                self.rest = "";
                Err((at, Problem::UnclosedValue))
            }
        }
    }

    fn apply(&mut self, property: Property<'_>) -> Result<(), Problem> {
        let in_root = self.record.newest().index == 0;
        let mut values = property.raw_values().map(trim);
        match &*property.name() {
            "B" => values.try_for_each(|value| self.play(Color::Black, value))?,
            "W" => values.try_for_each(|value| self.play(Color::White, value))?,
            "AB" => values.try_for_each(|value| self.set_up(Some(Color::Black), value))?,
            "AW" => values.try_for_each(|value| self.set_up(Some(Color::White), value))?,
            "AE" => values.try_for_each(|value| self.set_up(None, value))?,
            "PL" => {
                for value in values {
                    self.record.set_turn(value.parse().map_err(|_| Problem::NotAColor(excerpt(value)))?);
                }
            }
            "SZ" if in_root => {
                for value in values {
                    self.record.size = value.replacen(':', "x", 1).parse()?;
                }
            }
            "GM" if in_root => values.try_for_each(|value| self.dialect.set_game(value))?,
            // These describe the file, not the game, and the writer gives its own.
            "FF" if in_root => {}
            "CA" if in_root => values.for_each(|value| self.dialect.set_encoding(value)),
            "IP" if self.record.cursor.is_none() && values.all(str::is_empty) => {
                self.record.cursor = Some(self.record.newest().index);
            }
            "P0" | "P1" => return Err(Problem::Boardspace),
            _ => {
                self.dialect.check_escapes(property);
                self.record.add_property(property);
            }
        }
        Ok(())
    }

    fn play(&mut self, color: Color, value: &str) -> Result<(), Problem> {
        let node = self.record.newest();
        if node.play().is_some() {
            return Err(Problem::TwoMoves);
        }
        let action: Move = self.dialect.read_move(node.index, color, value, self.record.size)?;
        self.record.set_play(node.index, color, action);
        Ok(())
    }

    fn set_up(&mut self, stone: Option<Color>, value: &str) -> Result<(), Problem> {
        if value.is_empty() {
            return Ok(());
        }
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let size = self.record.size;
        let mut cell =
            |name| self.dialect.read_cell(name, size).ok_or_else(|| Problem::NotACell(excerpt(value)));
        let setup = Setup::between(cell(first)?, cell(last)?, stone);
        self.record.add_setup(setup);
        Ok(())
    }
}
