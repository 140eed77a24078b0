//! Tables for other programs, one module for each format. Names stay text in all of them.

mod chart;
mod csv;
mod diagram;
mod dot;
mod json;
mod net;
mod plot;
mod svg;

use crate::Chance;

/// A chance on an arrow.
fn label(chance: &Chance) -> String {
    chance.simple().unwrap_or_else(|| chance.percent())
}
