//! Which side of a game a name stands for.

use parlor_hex::{Color, Record};

/// The name of whoever ended the game with `color`, or else the colour's own.
pub fn name(record: &Record, color: Color) -> String {
    let began = if record.has_side_swap() { color.opponent() } else { color };
    let name = record.player(began).map(|name| name.trim().to_owned()).filter(|name| !name.is_empty());
    name.unwrap_or_else(|| color.title().to_owned())
}

/// The colours with which `player`, a name in any case or a colour, ended the game. `None` stands for both.
pub fn sides(record: &Record, player: Option<&str>) -> Vec<Color> {
    let Some(player) = player.map(|player| player.trim().to_lowercase()) else { return Color::BOTH.into() };
    let called = |name: &dyn Fn(Color) -> String| {
        Vec::from_iter(Color::BOTH.into_iter().filter(|&color| name(color).to_lowercase() == player))
    };
    let named = called(&|color| name(record, color));
    if named.is_empty() { called(&|color| color.to_string()) } else { named }
}
