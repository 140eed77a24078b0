//! Black's chance over the game, as a small chart of block characters.

use parlor_hex::Color;
use parlor_hex_engine::{Review, ReviewedMove, Verdict};

const LABELS: [&str; 4] = ["100%", "", "", "0%"];
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// With the labels, this fits a terminal of 80 columns.
const MOST_COLUMNS: usize = 72;
/// Columns between the move numbers under the chart.
const TICK: usize = 10;

/// One column for each move, or in a long game for each few.
pub fn draw(review: &Review) -> Vec<String> {
    let per_column = review.moves.len().div_ceil(MOST_COLUMNS).max(1);
    let columns: Vec<&[ReviewedMove]> = review.moves.chunks(per_column).collect();
    let eighths = |column: &&[ReviewedMove]| {
        let chance = column[column.len() - 1].prospect_of(Color::Black).chance();
        (chance * 8.0 * LABELS.len() as f32).round() as usize
    };
    let row = |(index, label): (usize, &str)| {
        let below = 8 * (LABELS.len() - 1 - index);
        let block = |eighths: usize| BLOCKS[eighths.saturating_sub(below).min(8)];
        format!("{label:>4} │{}", columns.iter().map(eighths).map(block).collect::<String>())
    };
    let mark = |column: &&[ReviewedMove]| match column {
        _ if column.iter().any(|reviewed| reviewed.verdict >= Verdict::Mistake) => '?',
        _ if column.iter().all(|reviewed| reviewed.after.is_proved()) => '═',
        _ => '─',
    };
    let numbers: String =
        columns.iter().step_by(TICK).map(|column| format!("{:<TICK$}", column[0].number)).collect();

    let mut lines = vec!["Black's chance (? a mistake or blunder, ═ proved)".to_owned()];
    lines.extend(LABELS.into_iter().enumerate().map(row));
    lines.push(format!("     └{}", columns.iter().map(mark).collect::<String>()));
    lines.push(format!("      {numbers}"));
    lines
}
