//! The built-in puzzles, which `hex-lab puzzles` writes.
//!
//! A line has the grade, the position as a link's fragment, the last move, the losing move's number, that
//! move, its refutation, the winning moves and the winning line.

use std::sync::LazyLock;

use parlor_hex::{
    Cell,
    format::{self, Options},
};

use super::Puzzle;
use crate::names;

/// Puzzles from games between the engine's levels, the easiest first.
pub fn collection() -> &'static [Puzzle] {
    static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
        let lines = include_str!("collection.txt").lines();
        lines.map(|line| Puzzle::from_line(line).expect("a test reads the collection")).collect()
    });
    &PUZZLES
}

impl Puzzle {
    /// The puzzle as a line of the collection.
    pub fn to_line(&self) -> String {
        let Self { grade, number, played, refutation, .. } = self;
        let last = self.last_move.map_or("-".into(), |cell| cell.to_string());
        let [winning, line] = [&self.winning_moves, &self.line].map(|cells| names(cells).join(","));
        format!("{grade} {} {last} {number} {played} {refutation} {winning} {line}", self.fragment())
    }

    fn from_line(text: &str) -> Option<Self> {
        let [grade, fragment, last, number, played, refutation, winning, line] =
            Vec::from_iter(text.split(' ')).try_into().ok()?;
        let cells = |text: &str| text.split(',').map(|name| name.parse().ok()).collect::<Option<Vec<Cell>>>();
        let link = format!("https://hexworld.org/board/#{fragment}");
        let game = format::read(&link, Options::default()).next()?.ok()?.record.game().ok()?;
        Some(Self {
            position: game.position().clone(),
            last_move: last.parse().ok(),
            winning_moves: cells(winning)?,
            line: cells(line)?,
            played: played.parse().ok()?,
            refutation: refutation.parse().ok()?,
            number: number.parse().ok()?,
            grade: grade.parse().ok()?,
        })
    }
}
