//! Dice inside one pair of brackets: JSON, or a list as Python, JavaScript or C write it.

use super::{Reading, heading::has_digit, json, line, refusal};
use crate::{
    Error, Set,
    notation::{self, BRACKETS, outside_brackets},
    set::letters,
};

/// Reads the text if it is such a list.
pub fn read(text: &str) -> Option<Result<Reading, Error>> {
    // Comments and Markdown fences are blanked, so that errors keep their line numbers.
    let is_aside = |line: &str| line.trim_start().starts_with(['#', '/', '`']);
    let text =
        text.split_inclusive('\n').map(|line| if is_aside(line) { "\n" } else { line }).collect::<String>();
    let start = start(&text)?;
    let padded = "\n".repeat(text[..start].matches('\n').count()) + &text[start..];
    let list = padded.trim_end().trim_end_matches(';');
    Some(match serde_json::from_str(list) {
        Ok(json) => json::read(&json, list),
        Err(error) => {
            literal(list).unwrap_or_else(|| Err(Error::Layout(format!("this is not valid JSON: {error}"))))
        }
    })
}

/// Where the list opens: at the start, or after `dice =` and perhaps the name of a function.
fn start(text: &str) -> Option<usize> {
    let opens = BRACKETS.map(|(open, _)| open);
    let value = match text.split_once('=') {
        _ if text.trim_start().starts_with(['[', '{']) => text.trim_start(),
        _ if ["((", "(["].iter().any(|start| text.trim_start().starts_with(start)) => text.trim_start(),
        _ if text.trim_start().starts_with("array(") => text.trim_start().trim_start_matches("array"),
        Some((before, value)) if !has_digit(before.rsplit_once('\n').map_or("", |(earlier, _)| earlier)) => {
            value.trim_start().trim_start_matches(|c: char| c.is_alphabetic() || ".!".contains(c))
        }
        _ => return None,
    };
    let inside = value.strip_prefix(opens)?.trim_start();
    // One die in brackets closes before anything else opens.
    let first = inside.chars().find(|c| "[{(]})\"'".contains(*c));
    (inside.is_empty() || inside.starts_with([']', '}']) || first.is_some_and(|c| !"]})".contains(c)))
        .then_some(text.len() - value.len())
}

/// The dice of a list that is not JSON, unless its brackets never close.
fn literal(list: &str) -> Option<Result<Reading, Error>> {
    let list = &list.split('\n').map(line::uncommented).collect::<Vec<_>>().join("\n");
    let line_of = |at: usize| 1 + list[..at].matches('\n').count();
    let (mut start, mut end) = (list.len() - list.trim_start().len(), list.len());
    // A function's brackets may stand around the list's own.
    for _ in 0..1 + usize::from(
        list[start..].starts_with("([[")
            || list[start..].starts_with("([\n")
            || list[start..].starts_with("([("),
    ) {
        let (inside, after) = (start + 1, start + closed_length(&list[start..end])?);
        if let Some(stray) = list[after..end].find(|c: char| c.is_ascii_digit()) {
            return Some(Err(refusal(line_of(after + stray), "a number stands after the list of dice")));
        }
        (start, end) = (inside, after - 1);
    }
    let commas =
        outside_brackets(&list[start..end]).filter(|&(_, c)| c == ',' || c == '\n').map(|(at, _)| start + at);
    let mut from = start;
    let items = commas.chain([end]).map(|to| (std::mem::replace(&mut from, to + 1), to));
    let items: Vec<_> = items.filter(|&(from, to)| !list[from..to].trim().is_empty()).collect();
    let die = |(index, &(from, to)): (usize, &(usize, usize))| {
        let item = list[from..to].trim_start();
        let line = line_of(to - item.len());
        let whole = line::whole_die(item).filter(|[_, faces]| line::is_notation(faces));
        let [name, faces] = whole
            .ok_or_else(|| refusal(line, "a die in a list is its faces in brackets, as in [1, 4, 4]"))?;
        line::named_die(line, &if name.is_empty() { letters(index) } else { name }, notation::die(&faces))
    };
    Some(Set::gather(items.iter().enumerate().map(die)).map(|set| Reading::of(set, Vec::new())))
}

/// The length of the text up to and including the bracket that closes its first.
fn closed_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i32::from("[{(".contains(c)) - i32::from("]})".contains(c));
        depth == 0
    };
    text.find(closes).map(|at| at + 1)
}
