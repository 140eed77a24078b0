//! The score of a match, and how sure it is.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{contestant::Contestant, process::Fault, referee::Played};
use crate::hex::spelling::names;

/// The standard deviations within which 95% of a normal distribution lie.
const Z: f64 = 1.959_964;

#[derive(Default)]
pub struct Standing {
    wins: [u32; 2],
    uncounted: u32,
    /// The seat at fault, and the kind of each fault.
    faults: Vec<(usize, &'static str)>,
    games: Vec<Value>,
}

/// Wilson's 95% interval for a chance, which unlike the textbook one holds near 0 and 1.
fn interval(wins: u32, games: u32) -> [f64; 2] {
    let (wins, games) = (f64::from(wins), f64::from(games));
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|side| ((wins + Z * Z / 2.0 + side) / (games + Z * Z)).clamp(0.0, 1.0))
}

impl Standing {
    pub fn add(&mut self, played: Played) {
        match played.winner {
            Some(winner) => self.wins[played.seat(winner)] += 1,
            None => self.uncounted += 1,
        }
        self.faults.extend(played.fault.iter().map(|(color, fault)| (played.seat(*color), fault.kind())));
        let fault = |(color, fault): &(_, Fault)| json!({"engine": played.letter(*color), "kind": fault.kind(), "text": fault.to_string()});
        self.games.push(json!({
            "color_of_a": played.color_of_a.to_string(),
            "winner": played.winner.map(|winner| played.letter(winner)),
            "fault": played.fault.as_ref().map(fault),
            "moves": names(played.game.moves().iter().map(|(_, action)| action)),
        }));
    }

    pub fn score(&self) -> String {
        format!("A {}, B {}", self.wins[0], self.wins[1])
    }

    /// A's share of the counted games, and its interval.
    fn share(&self) -> Option<(f64, [f64; 2])> {
        let (wins, games) = (self.wins[0], self.wins[0] + self.wins[1]);
        (games > 0).then(|| (f64::from(wins) / f64::from(games), interval(wins, games)))
    }

    fn fault_counts(&self, seat: usize) -> impl Iterator<Item = (&'static str, usize)> {
        let count = move |kind| self.faults.iter().filter(|&&fault| fault == (seat, kind)).count();
        Fault::KINDS.into_iter().map(move |kind| (kind, count(kind)))
    }

    pub fn as_json(&self, contestants: &[Contestant; 2]) -> Value {
        let describe = |seat: usize| {
            let contestant = &contestants[seat];
            json!({
                "name": contestant.name,
                "command": contestant.command,
                "wins": self.wins[seat],
                "moves": contestant.moves,
                "cpu_seconds": contestant.cpu.as_secs_f64(),
                "memory_bytes": contestant.most_bytes,
                "faults": self.fault_counts(seat).map(|(kind, count)| (kind.into(), count.into())).collect::<Map<_, _>>(),
            })
        };
        json!({
            "a": describe(0),
            "b": describe(1),
            "score": self.share().map(|(share, _)| share),
            "interval": self.share().map(|(_, interval)| interval),
            "uncounted": self.uncounted,
            "games": self.games,
        })
    }

    pub fn write_text(&self, out: &mut impl Write, contestants: &[Contestant; 2]) -> io::Result<()> {
        let titles = contestants.each_ref().map(Contestant::title);
        let width = titles.iter().map(|title| title.chars().count()).max().unwrap_or(0);
        writeln!(out, "\n{:width$}  Wins   CPU time   A move   Memory  Faults", "")?;
        for (seat, contestant) in contestants.iter().enumerate() {
            let faults = self.fault_counts(seat).filter(|(_, count)| *count > 0);
            let faults: Vec<_> = faults.map(|(kind, count)| format!("{kind}: {count}")).collect();
            let (seconds, megabytes) = (contestant.cpu.as_secs_f64(), contestant.most_bytes >> 20);
            writeln!(
                out,
                "{:width$} {:>5} {seconds:>8.1} s {:>6.2} s {megabytes:>5} MB  {}",
                titles[seat],
                self.wins[seat],
                seconds / f64::from(contestant.moves.max(1)),
                if faults.is_empty() { "none".into() } else { faults.join(", ") }
            )?;
        }
        if let Some((share, [low, high])) = self.share() {
            let [percent, low, high] = [share, low, high].map(|share| 100.0 * share);
            let elo = 400.0 * (share / (1.0 - share)).log10();
            let elo = if elo.is_finite() { format!(", or {elo:+.0} Elo") } else { String::new() };
            writeln!(out, "\nA scores {percent:.1}% (95% interval: {low:.1}% to {high:.1}%){elo}.")?;
        }
        if self.uncounted > 0 {
            writeln!(
                out,
                "Not counted: {}, ended by a fault in a position that the solver could not prove.",
                self.uncounted
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {

    #[test]
    fn the_interval_is_wilsons() {
        for (wins, games, expected) in
            [(81, 263, "[0.2553, 0.3662]"), (0, 20, "[0.0000, 0.1611]"), (1, 29, "[0.0061, 0.1718]")]
        {
            assert_eq!(format!("{:.4?}", super::interval(wins, games)), expected);
        }
    }
}
