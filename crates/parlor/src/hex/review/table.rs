//! A review for the terminal: the moves, the chart, and last of all what matters most.

use crossterm::style::Stylize;
use parlor_hex::{Color, Move, Record};
use parlor_hex_engine::{Review, ReviewedMove, Verdict};

use super::chart;
use crate::text::printable;

pub fn report(review: &Review, record: &Record, in_color: bool) -> String {
    if review.moves.is_empty() {
        return "The game has no moves to review.\n".into();
    }
    let mut lines = vec!["Move  Side   Played  Chance  Verdict             Better".to_owned()];
    lines.extend(review.moves.iter().map(|reviewed| row(reviewed, in_color)));
    lines.push(String::new());
    lines.extend(chart::draw(review));
    lines.push(String::new());
    lines.extend(Color::BOTH.map(|color| tally(review, record, color)));
    lines.extend(review.swap.map(|advice| format!("Swap: {advice}")));
    let doubtful = review
        .moves
        .iter()
        .enumerate()
        .filter(|(index, reviewed)| reviewed.doubtful && review.turning_point != Some(*index));
    lines.extend(
        doubtful.map(|(_, turn)| format!("Not settled: move {}, by {}. {turn}", turn.number, turn.color)),
    );
    lines.push(match review.turning_point.map(|index| &review.moves[index]) {
        Some(turn) => format!("Turning point: move {}, by {}. {turn}", turn.number, turn.color),
        None => "Turning point: none was found.".into(),
    });
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn row(reviewed: &ReviewedMove, in_color: bool) -> String {
    let ReviewedMove { number, color, after, verdict, .. } = reviewed;
    let (played, judgement) = match reviewed.action {
        _ if reviewed.is_swap() => ("swap".into(), "see below".into()),
        action if reviewed.proved => (action.to_string(), format!("{verdict}, proved")),
        action if reviewed.doubtful && *verdict == Verdict::Ok => {
            (action.to_string(), "may have lost".into())
        }
        action => (action.to_string(), verdict.to_string()),
    };
    let is_remarked = *verdict != Verdict::Ok || reviewed.doubtful;
    let better = reviewed.best().filter(|&cell| is_remarked && Move::Place(cell) != reviewed.action);
    let worth = if reviewed.under_swap_rule { "fairer".into() } else { reviewed.before.to_string() };
    let better = better.map(|cell| format!("{cell} ({worth})")).unwrap_or_default();
    let row = format!("{number:>4}  {color:<5}  {played:<6}  {after:>6}  {judgement:<18}  {better}");
    match verdict {
        Verdict::Blunder if in_color => row.red().bold().to_string(),
        Verdict::Mistake if in_color => row.bold().to_string(),
        _ => row,
    }
}

fn tally(review: &Review, record: &Record, color: Color) -> String {
    let kinds = [
        (Verdict::Blunder, "blunders"),
        (Verdict::Mistake, "mistakes"),
        (Verdict::Inaccuracy, "inaccuracies"),
    ];
    let count = |(verdict, plural): (Verdict, &str)| match review
        .moves
        .iter()
        .filter(|reviewed| (reviewed.color, reviewed.verdict) == (color, verdict))
        .count()
    {
        1 => format!("1 {verdict}"),
        count => format!("{count} {plural}"),
    };
    // A record names each player by the colour that they began with.
    let began_with = if record.has_side_swap() { color.opponent() } else { color };
    let player = record.player(began_with).map(|name| format!(" ({})", printable(&name))).unwrap_or_default();
    format!("{}{player}: {}.", color.title(), kinds.map(count).join(", "))
}
