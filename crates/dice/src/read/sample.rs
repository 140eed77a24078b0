//! Refusing a long file by its start, since cutting megabytes into cells takes seconds.

use super::{Layout, heading::has_digit, line::DELIMITERS, on_line, rows, sheet};
use crate::{Die, Error, Set};

const SAMPLE_BYTES: usize = 1 << 15;

/// Fails only for a fault that no later line could mend.
pub fn check(text: &str, layout: Option<Layout>) -> Result<(), Error> {
    let Some((end, _)) = text.char_indices().nth(SAMPLE_BYTES).filter(|_| text.len() > 8 * SAMPLE_BYTES)
    else {
        return Ok(());
    };
    let is_gap = |c: char| c == ' ' || DELIMITERS.contains(&c);
    let (start, read) = (&text[..end], |text: &str| rows::read(sheet::rows(text)?, layout).map(drop));
    let whole_lines = start.rfind('\n').filter(|&cut| cut > end / 2).map(|cut| &start[..cut]);
    let sample = whole_lines.unwrap_or(&start[..start.rfind(is_gap).unwrap_or(end)]);
    let has_many_lines = sample.lines().count() > Set::MAX_DICE;
    if let Err(error) = read(sample) {
        match error.reason() {
            Error::SetSize(size) if *size > Set::MAX_DICE => {
                return Err(Error::Layout(format!(
                    "a set has at most {} dice, and this one has more",
                    Set::MAX_DICE
                )));
            }
            Error::SetSize(_) | Error::EmptyDie => {}
            Error::Orientation(_) if !has_many_lines => {}
            Error::Orientation(_) => {
                let reason = format!("more than {} lines could be dice only in columns", Set::MAX_DICE);
                return Err(Error::Orientation(reason));
            }
            _ if whole_lines.is_some() || !has_digit(sample) => return Err(error),
            // The cut may have parted two brackets or quotes.
            Error::Face(_) if !sample.contains(['{', '[', '(', '"']) => return Err(error),
            _ => {}
        }
    }
    let is_too_long = |line: &str| {
        line.split(is_gap).filter(|word| !word.is_empty()).nth(Die::MAX_FACES + Set::MAX_NAME).is_some()
    };
    text.lines().position(is_too_long).map_or(Ok(()), |index| Err(on_line(index + 1, Error::TooManyFaces)))
}
