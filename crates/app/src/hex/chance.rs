//! How a move's chance is shown.

use parlor_hex_engine::{MoveAnalysis, Prospect};

/// The mover's prospect after a move, which displays as `won`, `lost`, or `1%` to `99%`.
pub fn prospect(next: &MoveAnalysis) -> Prospect {
    match next.proved {
        true if next.win_chance > 0.5 => Prospect::Won,
        true => Prospect::Lost,
        false => Prospect::Open(next.win_chance),
    }
}
