//! What the words over a column, or before a row, say about it.

use super::{Layout, line::plain_name};
use crate::notation;

const DIE: [&str; 9] = ["die", "dice", "name", "color", "colour", "label", "würfel", "dé", "dado"];
const FACE: [&str; 10] =
    ["face", "faces", "side", "sides", "value", "values", "seite", "cara", "lado", "pips"];
const INDEX: [&str; 10] = ["#", "id", "no", "nr", "index", "idx", "number", "row", "roll", "position"];
const REMARK: [&str; 8] =
    ["remark", "remarks", "note", "notes", "comment", "comments", "description", "source"];
const SUMMARY: [&str; 9] =
    ["total", "totals", "sum", "mean", "average", "avg", "median", "variance", "count"];
/// Words that stand before one number in the head of a worksheet.
const FACT: [&str; 10] =
    ["set", "date", "year", "class", "grade", "lesson", "page", "version", "seed", "throws"];

/// What a heading of nothing but such words says that its cells are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Die,
    Face,
    Index,
    Remark,
    Summary,
    Fact,
}

pub fn role(heading: &str) -> Option<Role> {
    use Role::*;
    let vocabulary: [(&[&str], _); 6] =
        [(&DIE, Die), (&FACE, Face), (&INDEX, Index), (&REMARK, Remark), (&SUMMARY, Summary), (&FACT, Fact)];
    let of_word =
        |word: &str| vocabulary.iter().find(|(words, _)| is_among(word, words)).map(|(_, role)| *role);
    let is_plain = !has_digit(heading) && words(heading).all(|word| of_word(word).is_some());
    words(heading).next().filter(|_| is_plain).and_then(of_word)
}

/// What all the headings along one side of a table are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// `Die A`, `D1`.
    Dice,
    /// `Face 1`, `f1`, `values`.
    Faces,
    /// `1`, `2`, or no headings at all.
    Numbers,
    /// `i`, `ii`, or `s1`, `s2`, or `top face`.
    Series,
    Names,
}

pub fn side<'a>(headings: impl Iterator<Item = &'a str> + Clone) -> Side {
    let headings = headings.filter(|heading| !heading.is_empty());
    let all = |test: &dyn Fn(&str) -> bool| headings.clone().all(test);
    let first = headings.clone().next().unwrap_or("");
    let is_like_first = |heading: &str| words(heading).eq(words(first)) && has_digit(heading);
    let is_die = |heading: &str| has_word(heading, &DIE) || (has_digit(heading) && has_word(heading, &["d"]));
    if all(&notation::is_numeric) {
        Side::Numbers
    } else if 2 * headings.clone().filter(|heading| is_face(heading)).count() >= headings.clone().count() {
        Side::Faces
    } else if all(&is_die) {
        Side::Dice
    } else if all(&is_like_first)
        || all(&|heading| has_word(heading, &FACE))
        || headings.zip(1..).all(|(heading, place)| ordinal(heading) == Some(place))
    {
        Side::Series
    } else {
        Side::Names
    }
}

/// Which way the dice run, if the headings across, the corner and the headings down leave no doubt.
pub fn layout(across: Side, corner: Option<Role>, down: Side, is_wide: bool) -> Option<Layout> {
    use Side::*;
    match (across, corner, down) {
        (Faces, _, Faces) | (Names, Some(Role::Die), Numbers) => None,
        (Faces, ..) | (Numbers, _, Names | Dice | Series) => Some(Layout::Rows),
        (.., Faces) | (Dice, _, Names | Numbers | Series) | (_, Some(Role::Face), _) => Some(Layout::Columns),
        (_, Some(Role::Die), _) | (Names | Series, _, Dice) | (Series, _, Names) => Some(Layout::Rows),
        (Names, _, Numbers) => Some(Layout::Columns),
        (Series, _, Numbers) if !is_wide => Some(Layout::Columns),
        _ => None,
    }
}

/// `Face 1`, `Side A`, `2nd face`, `f1` or `values`, but not `Red faces`, nor `F`, the die after E.
pub fn is_face(heading: &str) -> bool {
    let is_known = |word: &str| word.len() < 3 || ordinal(word).is_some() || role(word).is_some();
    let has_face = has_word(heading, &FACE)
        || (has_digit(heading)
            && words(heading).all(|word| is_among(word, &["f"]))
            && has_word(heading, &["f"]));
    has_face && words(heading).all(is_known)
}

/// The place that a heading gives: 2 for `Face 2`, `2nd`, `ii`, `two` or `second`.
pub fn ordinal(heading: &str) -> Option<usize> {
    const SPELLED: [&str; 3] = [
        "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx",
        "one two three four five six seven eight nine ten eleven twelve",
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    ];
    let heading = plain_name(heading);
    let place = |series: &&str| series.split(' ').position(|word| word.eq_ignore_ascii_case(heading));
    let digits = heading.trim_matches(|c: char| !c.is_ascii_digit());
    digits.parse().ok().or_else(|| SPELLED.iter().find_map(place).map(|index| index + 1))
}

/// Whether cells count up from 0 or from 1.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0, 1].into_iter().any(|first| cells.clone().zip(first..).all(|(cell, n)| notation::face(cell) == Ok(n)))
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

fn words(heading: &str) -> impl Iterator<Item = &str> {
    let is_sign = heading == "#";
    heading.split(move |c: char| !c.is_alphabetic() && !is_sign).filter(|word| !word.is_empty())
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn has_word(heading: &str, known: &[&str]) -> bool {
    words(heading).any(|word| is_among(word, known))
}
