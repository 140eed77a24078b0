//! Playing several games at once.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    sync::{Mutex, mpsc},
    thread,
};

use anyhow::{Context, Result};
use parlor_hex::Game;

use super::{
    Rules,
    contestant::Contestant,
    referee::{Played, Referee},
};

/// Plays one game from each opening, with one job for each couple of `contestants`.
///
/// `take` gets the games in the order of their openings, until it breaks. Taken as they end, the short
/// games would come first and bias a sequential test. `show` is told a game's number and its move's.
pub fn play(
    contestants: Vec<[Contestant<'_>; 2]>,
    rules: &Rules,
    openings: impl Iterator<Item = Game> + Send,
    show: impl Fn(usize, usize) + Sync,
    mut take: impl FnMut(Played) -> ControlFlow<()>,
) -> Result<()> {
    let (openings, (sender, results)) = (Mutex::new(openings.enumerate()), mpsc::channel());
    let (next_opening, show) = (&|| openings.lock().ok()?.next(), &show);
    thread::scope(|scope| {
        for contestants in contestants {
            let (sender, mut referee) = (sender.clone(), Referee::new(contestants, rules));
            let job = move || {
                while let Some((number, opening)) = next_opening() {
                    let played = referee.play(number, opening, |moves| show(number, moves));
                    // A game that was broken off looks like a fault.
                    if rules.is_stopped() || sender.send(played).is_err() {
                        return;
                    }
                }
            };
            thread::Builder::new()
                .spawn_scoped(scope, job)
                .inspect_err(|_| rules.stop())
                .context("cannot run so many jobs")?;
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for played in results {
            early.insert(played.number, played);
            while let Some(played) = early.remove(&due) {
                due += 1;
                if take(played).is_break() {
                    rules.stop();
                    return Ok(());
                }
            }
        }
        // Ctrl-C leaves gaps.
        let _ = early.into_values().try_for_each(take);
        Ok(())
    })
}
