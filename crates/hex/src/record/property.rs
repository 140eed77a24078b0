//! SGF's notation for a property: `NAME[value][value]`.

use std::{borrow::Cow, iter};

use crate::format::text::skip_space;

/// A name with one or more values, as SGF has them.
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    name: &'a str,
    /// From the first `[` to the last `]`.
    bracketed: &'a str,
    quoting: Quoting,
}

/// How a value shows where it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quoting {
    /// At the first `]` without a backslash, as the standard says.
    Escaped,
    /// At the first `]` that more SGF follows, since Little Golem escapes nothing.
    Bare,
}

/// Why text does not start with a property.
pub(crate) enum Fault {
    NoProperty,
    UnclosedValue,
}

/// The name that starts `text`, and the rest from its `[` on.
pub(crate) fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let rest = skip_space(rest);
    (name.starts_with(|c: char| c.is_ascii_alphabetic()) && rest.starts_with('[')).then_some((name, rest))
}

/// Whether `text` could be what follows a value.
pub(crate) fn is_more_sgf(text: &str) -> bool {
    let text = skip_space(text);
    text.is_empty() || text.starts_with(['[', ';', '(', ')']) || split_name(text).is_some()
}

/// Splits the text that follows a `[` around the closing bracket.
fn split_value(text: &str, quoting: Quoting) -> Option<(&str, &str)> {
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, quoting) {
            (b'\\', Quoting::Escaped) => drop(bytes.next()),
            (b']', Quoting::Bare) if !is_more_sgf(&text[at + 1..]) => {}
            (b']', _) => return Some((&text[..at], &text[at + 1..])),
            _ => {}
        }
    }
    None
}

/// The property that starts `text`, and the rest.
pub(crate) fn split(text: &str, quoting: Quoting) -> Result<(Property<'_>, &str), Fault> {
    let (name, values) = split_name(text).ok_or(Fault::NoProperty)?;
    let mut rest = values;
    while let Some(opened) = skip_space(rest).strip_prefix('[') {
        rest = split_value(opened, quoting).ok_or(Fault::UnclosedValue)?.1;
    }
    Ok((Property { name, bracketed: &values[..values.len() - rest.len()], quoting }, rest))
}

/// The properties that start `text`, up to the first thing that is none.
pub(crate) fn leading(mut text: &str, quoting: Quoting) -> impl Iterator<Item = Property<'_>> {
    iter::from_fn(move || {
        let (property, rest) = split(skip_space(text), quoting).ok()?;
        text = rest;
        Some(property)
    })
}

pub(super) fn all(text: &str) -> impl Iterator<Item = Property<'_>> {
    leading(text, Quoting::Escaped)
}

fn with_unix_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Appends plain text as one bracketed value.
pub(super) fn write_text(out: &mut String, text: &str) {
    out.push('[');
    for c in with_unix_line_ends(text).chars() {
        if matches!(c, '\\' | ']') {
            out.push('\\');
        }
        out.push(c);
    }
    out.push(']');
}

impl<'a> Property<'a> {
    /// The name in capitals. Early versions of SGF could spell `AB` as `AddBlack`.
    pub fn name(self) -> Cow<'a, str> {
        if !self.name.bytes().any(|b| b.is_ascii_lowercase()) {
            self.name.into()
        } else if self.name.bytes().any(|b| b.is_ascii_uppercase()) {
            self.name.replace(|c: char| c.is_ascii_lowercase(), "").into()
        } else {
            self.name.to_ascii_uppercase().into()
        }
    }

    pub(crate) fn is(self, name: &str) -> bool {
        self.name() == name
    }

    /// The values as they stand between their brackets.
    pub(crate) fn raw_values(self) -> impl Iterator<Item = &'a str> {
        let mut rest = self.bracketed;
        iter::from_fn(move || {
            let (value, after) = split_value(skip_space(rest).strip_prefix('[')?, self.quoting)?;
            rest = after;
            Some(value)
        })
    }

    /// The values as plain text. Only comments keep their line breaks.
    pub fn values(self) -> impl Iterator<Item = String> {
        let keeps_lines = self.is("C") || self.is("GC");
        self.raw_values().map(move |raw| {
            let mut text = String::with_capacity(raw.len());
            let mut escaped = false;
            for c in raw.chars() {
                match c {
                    '\\' if !escaped => {}
                    '\n' if escaped => {}
                    '\n' if keeps_lines => text.push(c),
                    '\n' | '\t' | '\x0b' | '\x0c' => text.push(' '),
                    _ => text.push(c),
                }
                escaped = c == '\\' && !escaped;
            }
            text
        })
    }

    /// Appends the property in standard SGF.
    pub(crate) fn write(self, out: &mut String) {
        *out += self.name;
        for raw in self.raw_values() {
            match self.quoting {
                Quoting::Escaped => out.extend(["[", &with_unix_line_ends(raw), "]"]),
                Quoting::Bare => write_text(out, raw),
            }
        }
    }
}
