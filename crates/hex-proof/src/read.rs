//! A certificate's text, read into steps. Whether they are true is for `rules` to say.

use std::{
    iter::Peekable,
    str::{self, FromStr, SplitAsciiWhitespace},
};

use parlor_hex::{Cell, Color, Position, Size};

use crate::{
    Refusal,
    set::{MAX_SIDE, Point, Set},
    step::{Claim, Excuse, ExcuseKind, Fill, Rule, Step, Turn},
    write::{MAGIC, VERSION},
};

/// The lines that are neither blank nor a comment.
pub struct Lines<'a> {
    rest: str::Lines<'a>,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.lines(), number: 0 }
    }

    pub fn refusal(&self, step: Option<usize>, reason: String) -> Refusal {
        Refusal { line: self.number.max(1), step, reason }
    }

    fn next(&mut self) -> Result<Words<'a>, String> {
        for line in self.rest.by_ref().map(str::trim_ascii) {
            self.number += 1;
            if !line.is_empty() && !line.starts_with('#') {
                return Ok(Words(line.split_ascii_whitespace().peekable()));
            }
        }
        Err("the certificate is cut off: its last line must be `end`".into())
    }

    /// The value on a line of the header.
    fn field<T: FromStr>(&mut self, name: &str, what: &str) -> Result<T, String> {
        let mut words = self.next()?;
        if !words.take(name) {
            return Err(words.unexpected(&format!("`{name}`")));
        }
        words.value(what).and_then(|value| words.finish(value))
    }
}

struct Words<'a>(Peekable<SplitAsciiWhitespace<'a>>);

impl Words<'_> {
    fn unexpected(&mut self, wanted: &str) -> String {
        match self.0.peek() {
            Some(word) => format!("expected {wanted}, found {:?}", word.chars().take(30).collect::<String>()),
            None => format!("expected {wanted}, but the line ends"),
        }
    }

    /// Passes over the next word if it is this one.
    fn take(&mut self, word: &str) -> bool {
        self.0.next_if_eq(&word).is_some()
    }

    fn optional<T: FromStr>(&mut self) -> Option<T> {
        self.0.peek()?.parse().ok().inspect(|_| _ = self.0.next())
    }

    fn value<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        self.optional().ok_or_else(|| self.unexpected(what))
    }

    fn point(&mut self) -> Result<Point, String> {
        self.value("a cell or an edge")
    }

    fn number(&mut self) -> Result<usize, String> {
        self.value("a step's number")
    }

    fn finish<T>(mut self, value: T) -> Result<T, String> {
        if self.0.peek().is_none() { Ok(value) } else { Err(self.unexpected("the end of the line")) }
    }

    fn claim(&mut self) -> Result<Claim, String> {
        let turn = [Turn::First, Turn::Second].into_iter().find(|turn| self.take(turn.word()));
        Ok(Claim {
            turn: turn.ok_or_else(|| self.unexpected("`first` or `second`"))?,
            ends: [self.point()?, self.point()?],
            stones: self.value("the stones")?,
            carrier: self.value("the carrier")?,
        })
    }

    fn fills(&mut self) -> Result<Vec<Fill>, String> {
        let mut fills = Vec::new();
        loop {
            fills.push(match () {
                () if self.take("dead") => Fill::Dead(self.point()?),
                () if self.take("captured") => Fill::Captured([self.point()?, self.point()?]),
                () => return Ok(fills),
            });
        }
    }

    fn excuses(&mut self) -> Result<Vec<Excuse>, String> {
        let (kinds, mut excuses) = ([ExcuseKind::Dominated, ExcuseKind::Vulnerable], Vec::new());
        while let Some(kind) = kinds.into_iter().find(|kind| self.take(kind.word())) {
            excuses.push(Excuse { kind, cell: self.point()?, other: self.point()?, fills: self.fills()? });
        }
        Ok(excuses)
    }

    fn rule(&mut self) -> Result<Rule, String> {
        Ok(match () {
            () if self.take("joined") => Rule::Joined,
            () if self.take("by") => Rule::By(self.number()?),
            () if self.take("turned") => Rule::Turned(self.number()?),
            () if self.take("part") => Rule::Part(self.number()?),
            () if self.take("and") => Rule::And([self.number()?, self.number()?]),
            () if self.take("or") => {
                Rule::Or(std::iter::from_fn(|| self.optional()).collect(), self.excuses()?)
            }
            () => return Err(self.unexpected("a rule")),
        })
    }
}

/// The position, and the side that is said to win it.
pub fn header(lines: &mut Lines<'_>) -> Result<(Position, Color), String> {
    let version: u32 = lines
        .field(MAGIC, "a version")
        .map_err(|_| format!("this is not a certificate, which starts with `{MAGIC} {VERSION}`"))?;
    if version != VERSION {
        return Err(format!("the format has version {version}, and this checker knows version {VERSION}"));
    }
    let size: Size = lines.field("size", "a size like 8x8")?;
    if size.columns().max(size.rows()) > MAX_SIDE {
        return Err(format!("a certificate's board is at most {MAX_SIDE}x{MAX_SIDE}"));
    }
    let mut position = Position::new(size, Color::Black);
    for color in Color::BOTH {
        for point in lines.field::<Set>(&color.to_string(), "its stones")?.points() {
            let cell = point.cell().filter(|&cell| size.contains(cell) && position.board.get(cell).is_none());
            position.board.set(cell.ok_or_else(|| format!("{point} is not a free cell"))?, Some(color));
        }
    }
    position.to_move = lines.field("to-move", "black or white")?;
    Ok((position, lines.field("winner", "black or white")?))
}

/// The step with this number, or nothing at `end`.
pub fn step(lines: &mut Lines<'_>, number: usize) -> Result<Option<Step>, String> {
    let mut words = lines.next()?;
    if words.take("end") {
        return words.finish(None);
    }
    let found = words.number()?;
    if found != number {
        return Err(format!("it is missing: this line has the number {found}"));
    }
    let claim = words.claim()?;
    let key = words.take("move").then(|| words.point()).transpose()?;
    let step = Step { claim, key, fills: words.fills()?, rule: words.rule()? };
    words.finish(Some(step))
}

pub fn nothing_more(lines: &mut Lines<'_>) -> Result<(), String> {
    lines.next().map_or(Ok(()), |mut words| Err(words.unexpected("nothing after `end`")))
}

impl FromStr for Point {
    type Err = ();

    fn from_str(word: &str) -> Result<Self, ()> {
        let (column, row) = match *word.as_bytes() {
            [b'S'] => return Ok(Self::EDGES[0]),
            [b'T'] => return Ok(Self::EDGES[1]),
            [letter @ b'a'..=b's', digit @ b'1'..=b'9'] => (letter - b'a', digit - b'1'),
            [letter @ b'a'..=b's', b'1', digit @ b'0'..=b'9'] => (letter - b'a', 9 + digit - b'0'),
            _ => return Err(()),
        };
        Ok(Self::of(Cell::new(column, row)))
    }
}

/// Points with nothing between them, or `-` for none.
impl FromStr for Set {
    type Err = ();

    fn from_str(word: &str) -> Result<Self, ()> {
        if word == "-" {
            return Ok(Self::EMPTY);
        }
        let names = word.as_bytes().chunk_by(|_, next| next.is_ascii_digit());
        names.map(|name| str::from_utf8(name).map_err(drop)?.parse::<Point>()).collect()
    }
}
