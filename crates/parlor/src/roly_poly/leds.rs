//! The 5x7 display, drawn with characters.

use parlor_roly_poly::{COLUMNS, Dot, Game, ROWS, Role};
use ratatui::{
    style::{Color, Stylize},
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
    let frame = game.frame();
    let edge = "─".repeat((glyphs.lit[0].chars().count() + 1) * usize::from(COLUMNS) + 1);
    let mut lines = vec![Line::from(format!("╭{edge}╮"))];
    for row in 0..ROWS {
        for (&lit, &dark) in glyphs.lit.iter().zip(glyphs.dark) {
            let mut line = Line::from("│ ");
            for dot in (0..COLUMNS).map(|column| Dot { column, row }) {
                let led = if frame.is_lit(dot) { lit.fg(tint(game, dot)) } else { dark.dark_gray() };
                line.extend([led, Span::raw(" ")]);
            }
            lines.push(line + Span::raw("│"));
        }
    }
    lines.push(Line::from(format!("╰{edge}╯")));
    lines
}

fn tint(game: &Game, lit: Dot) -> Color {
    match game.standing().winner {
        Some(_) if lit.row == ROWS - 1 => Color::Yellow,
        Some(winner) => color(winner),
        None if lit == game.field().prey => color(Role::Prey),
        None => color(Role::Predator),
    }
}
