//! The 5x7 display, drawn with characters.

use parlor_app::roly_poly::{Light, light};
use parlor_roly_poly::{COLUMNS, Dot, Game, ROWS};
use ratatui::{
    style::Stylize,
    text::{Line, Span},
};

use super::scoreboard::color;

/// How one LED is drawn. Lit and dark differ in shape, so that the game needs no colour.
pub struct Glyphs {
    lit: &'static [&'static str],
    dark: &'static [&'static str],
}

pub const LARGE: Glyphs = Glyphs { lit: &["▄▄▄", "███"], dark: &["   ", " · "] };
pub const SMALL: Glyphs = Glyphs { lit: &["●"], dark: &["·"] };

/// The display in its frame, as lines of equal width.
pub fn draw(game: &Game, glyphs: &Glyphs) -> Vec<Line<'static>> {
    let edge = "─".repeat((glyphs.lit[0].chars().count() + 1) * usize::from(COLUMNS) + 1);
    let mut lines = vec![Line::from(format!("╭{edge}╮"))];
    for row in 0..ROWS {
        for (&lit, &dark) in glyphs.lit.iter().zip(glyphs.dark) {
            let mut line = Line::from("│ ");
            for dot in (0..COLUMNS).map(|column| Dot { column, row }) {
                let led = match light(game, dot) {
                    Some(Light::Figure(role)) => lit.fg(color(role)),
                    Some(Light::Score) => lit.yellow(),
                    None => dark.dark_gray(),
                };
                line.extend([led, Span::raw(" ")]);
            }
            lines.push(line + Span::raw("│"));
        }
    }
    lines.push(Line::from(format!("╰{edge}╯")));
    lines
}
