//! Dice as people type them. [`Pool::parse`] lists the forms.

use std::{iter, num::IntErrorKind};

use crate::{
    Die, Error, Pool, Set,
    die::within_face_limit,
    pool::Term,
    wording::{excerpt, tidy},
};

/// What word processors and spreadsheets put for a minus sign.
const MINUS_SIGNS: [char; 7] = ['-', '\u{2212}', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{ff0d}'];
const BRACKETS: [(char, char); 3] = [('{', '}'), ('[', ']'), ('(', ')')];

pub(crate) fn pool(text: &str, set: Option<&Set>) -> Result<Pool, Error> {
    if let Some((name, die)) = named(text, set) {
        return Ok(Pool::new(name, die.clone()));
    }
    let (name, dice) = split_name(text);
    Ok(Pool { name: excerpt(&tidy(name.unwrap_or(dice))), terms: terms(dice, set)? })
}

/// A die without a name.
pub(crate) fn die(text: &str) -> Result<Die, Error> {
    Pool { name: String::new(), terms: terms(text, None)? }.to_die()
}

/// Parts `Red: 1 4 4` or `Red = d6` into its name and the rest.
pub(crate) fn split_name(text: &str) -> (Option<&str>, &str) {
    match outside_brackets(text).filter(|(_, c)| matches!(c, ':' | '=')).last() {
        Some((at, _)) => (Some(text[..at].trim()).filter(|name| !name.is_empty()), text[at + 1..].trim()),
        None => (None, text.trim()),
    }
}

/// One face. Spreadsheets may write it with a zero after a decimal point or comma.
pub(crate) fn face(text: &str) -> Result<i64, Error> {
    let text = text.trim();
    // Three zeros are left alone: 1.000 is a thousand in much of the world.
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
    whole.replace(MINUS_SIGNS, "-").parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Error::FaceRange(text.to_owned()),
        _ => Error::Face(text.to_owned()),
    })
}

/// Whether the text is meant as a number, though perhaps not as an integer.
pub(crate) fn is_numeric(text: &str) -> bool {
    let digits = text.trim().trim_start_matches(MINUS_SIGNS).trim_start_matches('+');
    digits.contains(|c: char| c.is_ascii_digit())
        && (digits.parse::<f64>().is_ok() || digits.chars().all(|c| c.is_ascii_digit() || ".,".contains(c)))
}

fn terms(text: &str, set: Option<&Set>) -> Result<Vec<Term>, Error> {
    let text = text.trim();
    let is_list = outside_brackets(text).any(|(_, c)| matches!(c, ',' | ';'))
        || !text.contains(|c: char| c.is_alphabetic() || BRACKETS.iter().any(|(open, _)| c == *open))
        || text.split_whitespace().take(2).filter(|word| is_numeric(word)).count() == 2;
    if is_list {
        return Ok(vec![Term::new(listed(text)?, 1)?]);
    }
    let signs = outside_brackets(text).filter(|&(_, c)| c == '+').map(|(at, _)| at);
    let ends: Vec<_> = signs.chain([text.len()]).collect();
    let starts = iter::once(0).chain(ends.iter().map(|end| end + 1));
    let parts: Vec<_> =
        starts.zip(&ends).flat_map(|(start, &end)| split_deduction(&text[start..end], set)).collect();
    if parts.len() > Pool::MAX_TERMS {
        return Err(Error::PoolTerms);
    }
    let unknown = || Error::Notation {
        typed: text.to_owned(),
        names: set.map(|set| set.names().to_vec()).unwrap_or_default(),
    };
    within_face_limit(parts.iter().map(|part| term(part, set)?.ok_or_else(unknown)), |term| &term.die)
}

/// Parts `2d6 - 1` into `2d6` and `-1`.
fn split_deduction(text: &str, set: Option<&Set>) -> Vec<String> {
    match text.rsplit_once(MINUS_SIGNS) {
        Some((dice, number))
            if is_numeric(number) && !dice.trim().is_empty() && named(text, set).is_none() =>
        {
            vec![dice.to_owned(), format!("-{}", number.trim())]
        }
        _ => vec![text.to_owned()],
    }
}

/// A constant, or a die with an optional count before it.
fn term(text: &str, set: Option<&Set>) -> Result<Option<Term>, Error> {
    let text = text.trim();
    if is_numeric(text) {
        return Term::new(Die::new([face(text)?])?, 1).map(Some);
    }
    if let Some((_, die)) = named(text, set) {
        return Term::new(die.clone(), 1).map(Some);
    }
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let count = if digits.is_empty() { 1 } else { digits.parse().map_err(|_| Error::PoolCount)? };
    let rest = rest.trim_start();
    let after_sign = rest.strip_prefix(['*', 'x', '×']).filter(|_| !digits.is_empty());
    for kind in iter::once(rest).chain(after_sign) {
        if let Some(die) = single(kind.trim(), set)? {
            return Term::new(die, count).map(Some);
        }
    }
    Ok(None)
}

fn single(text: &str, set: Option<&Set>) -> Result<Option<Die>, Error> {
    let after_d = text.strip_prefix(['d', 'D']).map(str::trim_start);
    let sides = after_d.unwrap_or(text);
    let inside = BRACKETS.iter().find_map(|&(open, close)| sides.strip_prefix(open)?.strip_suffix(close));
    let die = match (named(text, set), inside, after_d) {
        (Some((_, die)), ..) => die.clone(),
        (_, Some(faces), _) => listed(faces)?,
        (.., Some("%")) => Die::new(1..=100)?,
        (.., Some("f" | "F")) => Die::new(-1..=1)?,
        (.., Some(sides)) if !sides.is_empty() && sides.bytes().all(|byte| byte.is_ascii_digit()) => {
            Die::new(1..=sides.parse().map_err(|_| Error::TooManyFaces)?)?
        }
        _ => return Ok(named(sides, set).map(|(_, die)| die.clone())),
    };
    Ok(Some(die))
}

/// Faces, ranges (`1..6`) and repeats (`4:5`), all parted by the same sign, so that `1,5 2,5` is no die.
fn listed(text: &str) -> Result<Die, Error> {
    let items: Vec<_> = match [';', ','].into_iter().find(|&sign| text.contains(sign)) {
        Some(sign) => text.split(sign).filter(|item| !item.trim().is_empty()).collect(),
        None => text.split_whitespace().collect(),
    };
    let mut faces = Vec::new();
    for item in items {
        let (values, repeats) = item.split_once(':').unwrap_or((item, "1"));
        let repeats: usize = repeats.trim().parse().map_err(|_| Error::Face(item.trim().to_owned()))?;
        let (low, high) = values.split_once("..").unwrap_or((values, values));
        let (low, high) = (face(low)?, face(high)?);
        let added = (u128::from(low.abs_diff(high)) + 1) * repeats as u128;
        if added > (Die::MAX_FACES - faces.len()) as u128 {
            return Err(Error::TooManyFaces);
        }
        faces.extend(iter::repeat_n(low.min(high)..=low.max(high), repeats).flatten());
    }
    Die::new(faces)
}

fn named<'a>(text: &str, set: Option<&'a Set>) -> Option<(&'a str, &'a Die)> {
    let set = set?;
    set.find(text).map(|index| (set.names()[index].as_str(), &set.dice()[index]))
}

/// The characters that stand outside all brackets, with their byte offsets.
pub(crate) fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0usize;
    text.char_indices().filter(move |&(_, c)| {
        depth += usize::from(BRACKETS.iter().any(|(open, _)| c == *open));
        let is_outside = depth == 0;
        depth = depth.saturating_sub(usize::from(BRACKETS.iter().any(|(_, close)| c == *close)));
        is_outside
    })
}
