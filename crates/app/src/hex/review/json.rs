//! A review as JSON, for scripts and for the page.

use parlor_hex::Color;
use parlor_hex_engine::{Review, ReviewedMove};
use serde_json::{Value, json};

use crate::names;

/// The keys are those of `parlor hex review --json`.
pub fn review(review: &Review) -> Value {
    let swap = review.swap.map(|advice| {
        json!({
            "opening": advice.opening.to_string(),
            "win_chance": chance(advice.prospect.chance()),
            "proved": advice.prospect.is_proved(),
            "should_swap": advice.should_swap(),
            "swapped": advice.swapped,
            "comment": advice.to_string(),
        })
    });
    json!({
        "moves": review.moves.iter().map(reviewed_move).collect::<Value>(),
        "turning_point": review.turning_point.map(|index| review.moves[index].number),
        "swap": swap,
    })
}

fn reviewed_move(reviewed: &ReviewedMove) -> Value {
    json!({
        "number": reviewed.number,
        "move": reviewed.action.to_string(),
        "color": reviewed.color.to_string(),
        "win_chance": chance(reviewed.after.chance()),
        "black_win_chance": chance(reviewed.prospect_of(Color::Black).chance()),
        "best": reviewed.best().map(|cell| cell.to_string()),
        "best_win_chance": chance(reviewed.before.chance()),
        "best_line": names(&reviewed.best_line),
        "verdict": reviewed.verdict.to_string(),
        "proved": reviewed.proved,
        "doubtful": reviewed.doubtful,
        "comment": reviewed.to_string(),
    })
}

/// Three decimals, since more would claim a precision that no estimate has.
fn chance(chance: f32) -> f64 {
    (f64::from(chance) * 1000.0).round() / 1000.0
}
