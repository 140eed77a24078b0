//! Who plays which side and by which rules, kept in the saved game so that it resumes as it was.

use std::{fmt, time::Duration};

use parlor_hex::{Color, Record};
use parlor_hex_engine::Level;

use crate::hex::thinking::seconds;

/// A private SGF property, such as `PARLOR[engine=black level=3 time=10 swap=true]`.
const PROPERTY: &str = "PARLOR";
/// Even the top level moves within this on a slow machine.
const LONGEST_THOUGHT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct Seating {
    /// The engine's side; `None` for two people.
    pub engine: Option<Color>,
    pub strength: Strength,
    /// Whether the swap rule applies.
    pub swap: bool,
}

#[derive(Clone, Copy)]
pub struct Strength {
    /// With `None`, only the time holds the engine back.
    pub level: Option<Level>,
    pub time: Duration,
}

impl Strength {
    pub fn new(level: Option<Level>, time: Option<Duration>) -> Self {
        Self { level: level.or(time.is_none().then(Level::default)), time: time.unwrap_or(LONGEST_THOUGHT) }
    }
}

/// The engine's name.
impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level {
            Some(level) => write!(f, "Parlor level {level}"),
            None => write!(f, "Parlor at {} s", self.time.as_secs_f64()),
        }
    }
}

impl Seating {
    /// The seating of a game that `parlor hex play` saved.
    pub fn of(record: &Record) -> Option<Self> {
        let text = record.root().text(PROPERTY)?;
        let value = |key| text.split(' ').find_map(|pair| pair.strip_prefix(key));
        let level = value("level=").and_then(|level| level.parse().ok());
        Some(Self {
            engine: value("engine=").and_then(|side| side.parse().ok()),
            strength: Strength::new(level, value("time=").and_then(|time| seconds(time).ok())),
            swap: value("swap=") != Some("false"),
        })
    }

    pub fn write_into(self, record: &mut Record) {
        // The engine's name goes where it sits now. People's names stay.
        let earlier = Self::of(record).map(|earlier| earlier.strength.to_string());
        for color in Color::BOTH {
            let name = record.player(color).filter(|name| Some(name) != earlier.as_ref());
            let name = name.or_else(|| (self.engine == Some(color)).then(|| self.strength.to_string()));
            record.set_player(color, &name.unwrap_or_default());
        }
        let engine = self.engine.map_or("none".into(), |side| side.to_string());
        let level = self.strength.level.map_or("none".into(), |level| level.to_string());
        let time = self.strength.time.as_secs_f64();
        record
            .set_property(PROPERTY, &format!("engine={engine} level={level} time={time} swap={}", self.swap));
    }
}
