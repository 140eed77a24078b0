//! The result of a match, as text and as JSON.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{
    contestant::Entry,
    pairs::{Outcome, Pairs, color_of_a, fingerprint},
    process::Fault,
    referee::Played,
    statistics::{Sprt, elo},
    usage::Usage,
};
use crate::hex::spelling::names;

/// An SPRT gives up after this many repeated games in a row, since it learns nothing from them.
const MOST_REPEATS: u32 = 100;

pub struct Standing {
    entries: [Entry; 2],
    sprt: Option<Sprt>,
    /// Whether the SPRT has accepted ELO1, once it has decided.
    decision: Option<bool>,
    wins: [u32; 2],
    usage: [Usage; 2],
    uncounted: u32,
    pairs: Pairs,
    /// The seat at fault, and the kind of each fault.
    faults: Vec<(usize, &'static str)>,
    games: Vec<Value>,
}

impl Standing {
    pub fn new(entries: [Entry; 2], sprt: Option<Sprt>) -> Self {
        Self {
            entries,
            sprt,
            decision: None,
            wins: [0; 2],
            usage: Default::default(),
            uncounted: 0,
            pairs: Pairs::default(),
            faults: Vec::new(),
            games: Vec::new(),
        }
    }

    pub fn add(&mut self, played: &Played) {
        let (number, winner) = (played.number, played.winner.map(|winner| played.seat(winner)));
        match winner {
            Some(seat) => self.wins[seat] += 1,
            None => self.uncounted += 1,
        }
        self.usage.iter_mut().zip(played.usage).for_each(|(total, usage)| total.add(usage));
        self.pairs.add(Outcome {
            number,
            fingerprint: fingerprint(&played.game),
            a_wins: winner.map(|seat| seat == 0),
        });
        if number % 2 == 1 {
            self.decision = self.sprt.and_then(|sprt| sprt.decide(self.pairs.sample()));
        }
        self.faults.extend(played.fault.iter().map(|(color, fault)| (played.seat(*color), fault.kind())));
        let fault = |(color, fault): &(_, Fault)| json!({"engine": played.letter(*color), "kind": fault.kind(), "text": fault.to_string()});
        self.games.push(json!({
            "color_of_a": color_of_a(number).to_string(),
            "winner": played.winner.map(|winner| played.letter(winner)),
            "fault": played.fault.as_ref().map(fault),
            "moves": names(played.game.moves().iter().map(|(_, action)| action)),
        }));
    }

    /// Whether there is an SPRT, and more games would not help it.
    pub fn is_final(&self) -> bool {
        self.decision.is_some() || (self.sprt.is_some() && self.pairs.repeats_running >= MOST_REPEATS)
    }

    pub fn summary(&self) -> String {
        let llr = self.llr().map(|llr| format!(", LLR {llr:.2} of ±{:.2}", Sprt::bound()));
        format!("A {}, B {}{}", self.wins[0], self.wins[1], llr.unwrap_or_default())
    }

    fn llr(&self) -> Option<f64> {
        self.sprt.map(|sprt| sprt.llr(self.pairs.sample()))
    }

    /// A's share of the counted games.
    fn score(&self) -> Option<f64> {
        let [a, b] = self.wins.map(f64::from);
        (a + b > 0.0).then(|| a / (a + b))
    }

    fn fault_counts(&self, seat: usize) -> impl Iterator<Item = (&'static str, usize)> {
        let count = move |kind| self.faults.iter().filter(|&&fault| fault == (seat, kind)).count();
        Fault::KINDS.into_iter().map(move |kind| (kind, count(kind)))
    }

    /// An infinite Elo difference becomes `null`.
    pub fn as_json(&self) -> Value {
        let describe = |seat: usize| {
            json!({
                "name": self.entries[seat].name,
                "command": self.entries[seat].command,
                "wins": self.wins[seat],
                "moves": self.usage[seat].moves,
                "cpu_seconds": self.usage[seat].cpu.as_secs_f64(),
                "memory_bytes": self.usage[seat].bytes,
                "faults": self.fault_counts(seat).map(|(kind, count)| (kind.into(), count.into())).collect::<Map<_, _>>(),
            })
        };
        let interval = self.pairs.sample().interval();
        json!({
            "a": describe(0),
            "b": describe(1),
            "score": self.score(),
            "interval": interval,
            "elo": self.score().map(elo),
            "elo_interval": interval.map(|interval| interval.map(elo)),
            "pairs": self.pairs.counts,
            "sprt": self.decision.map(|is_accepted| if is_accepted { "accepted" } else { "rejected" }),
            "llr": self.llr(),
            "distinct_games": self.pairs.distinct_games(),
            "uncounted": self.uncounted,
            "games": self.games,
        })
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_table(out)?;
        if let Some((score, interval)) = self.score().zip(self.pairs.sample().interval()) {
            let ([low, high], [lost, split, won]) = (interval, self.pairs.counts);
            let percent = |score: f64| format!("{:.1}%", 100.0 * score);
            let elo = |score| format!("{:+.0}", elo(score)).replace("inf", "∞");
            writeln!(
                out,
                "\nA scores {} (95% interval: {} to {}).",
                percent(score),
                percent(low),
                percent(high)
            )?;
            writeln!(out, "Elo: {} (95% interval: {} to {}).", elo(score), elo(low), elo(high))?;
            writeln!(out, "Pairs: A won both games of {won}, one of {split}, and none of {lost}.")?;
        }
        if let Some((Sprt { elo0, elo1 }, llr)) = self.sprt.zip(self.llr()) {
            let decision = match self.decision {
                Some(true) => {
                    format!("accepted. A lead of {elo1} Elo fits the games better than one of {elo0}")
                }
                Some(false) => {
                    format!("rejected. A lead of {elo0} Elo fits the games better than one of {elo1}")
                }
                None => format!("undecided between {elo0} and {elo1} Elo"),
            };
            writeln!(out, "SPRT: {decision} (LLR {llr:.2}, bounds ±{:.2}).", Sprt::bound())?;
        }
        self.write_warnings(out)
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let titles = self.entries.each_ref().map(Entry::title);
        let width = titles.iter().map(|title| title.chars().count()).max().unwrap_or(0);
        writeln!(out, "\n{:width$}  Wins   CPU time   A move   Memory  Faults", "")?;
        for (seat, usage) in self.usage.iter().enumerate() {
            let faults = self.fault_counts(seat).filter(|(_, count)| *count > 0);
            let faults: Vec<_> = faults.map(|(kind, count)| format!("{kind}: {count}")).collect();
            let (seconds, megabytes) = (usage.cpu.as_secs_f64(), usage.bytes >> 20);
            writeln!(
                out,
                "{:width$} {:>5} {seconds:>8.1} s {:>6.3} s {megabytes:>5} MB  {}",
                titles[seat],
                self.wins[seat],
                seconds / f64::from(usage.moves.max(1)),
                if faults.is_empty() { "none".into() } else { faults.join(", ") }
            )?;
        }
        Ok(())
    }

    fn write_warnings(&self, out: &mut impl Write) -> io::Result<()> {
        let (distinct, games) = (self.pairs.distinct_games(), self.games.len());
        if distinct < games {
            writeln!(
                out,
                "Games repeat: only {distinct} of the {games} are distinct. A repeated pair adds nothing to the statistics."
            )?;
        }
        if self.pairs.identical > 0 {
            writeln!(
                out,
                "Pairs whose two games had the same moves: {} of {}.",
                self.pairs.identical,
                games / 2
            )?;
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
