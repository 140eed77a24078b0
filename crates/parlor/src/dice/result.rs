//! The end of a game: the score beside what was to be expected.

use std::io::Write;

use anyhow::Result;
use parlor_dice::{Duel, Length, Pool, Rules, Set};

use super::{columns, work::Budget};

/// The odds of a longer match would keep the players waiting.
const LONGEST_RATED: u32 = 10_000;

/// The odds of a game, unless they are past the limits: a game does not fail for want of its odds.
pub fn odds(set: &Set, players: [usize; 2], dice: u32, throws: u32, budget: Budget) -> Result<Option<Duel>> {
    let pools = players.map(|die| Pool::new("", set.dice()[die].clone()));
    let rules = Rules::each(dice).playing(Length::Throws(throws));
    Ok(budget
        .attempt("working out the odds", move |watch| Ok(Duel::new(pools.each_ref(), rules, watch)?))?
        .ok())
}

pub fn write(
    out: &mut impl Write,
    set: &Set,
    players: [usize; 2],
    dice: u32,
    throws: u32,
    [won, lost]: [u64; 2],
    budget: Budget,
) -> Result<()> {
    let [first, second] = if players[0] == players[1] {
        ["Player 1", "Player 2"]
    } else {
        players.map(|die| set.names()[die].as_str())
    };
    match won.cmp(&lost) {
        std::cmp::Ordering::Greater => writeln!(out, "\n{first} wins, {won} to {lost}.")?,
        std::cmp::Ordering::Less => writeln!(out, "\n{second} wins, {lost} to {won}.")?,
        std::cmp::Ordering::Equal => writeln!(out, "\nIt is a draw, {won} to {lost}.")?,
    }
    out.flush()?;

    let duel = |throws| odds(set, players, dice, throws, budget);
    let whole = if throws <= LONGEST_RATED { duel(throws)? } else { None };
    let (throw, odds) = match whole {
        Some(Duel { throw, odds, .. }) => (throw, Some(odds)),
        None => match duel(1)? {
            Some(single) => (single.throw, None),
            None => {
                return Ok(writeln!(
                    out,
                    "The exact expectation is past the limits of --time and --memory."
                )?);
            }
        },
    };

    let mut rows = vec![
        ["", "score", "expected"].map(str::to_owned).to_vec(),
        vec![format!("  {first}"), format!("{won:>5}"), throw.win.expected(throws)],
        vec![format!("  {second}"), format!("{lost:>5}"), throw.lose.expected(throws)],
    ];
    if !throw.tie.is_zero() {
        let tied = u64::from(throws) - won - lost;
        rows.push(vec!["  tied".to_owned(), format!("{tied:>5}"), throw.tie.expected(throws)]);
    }
    columns::write(out, &rows)?;
    if let Some(odds) = odds {
        let [win, tie, lose] = [odds.win, odds.tie, odds.lose].map(|chance| chance.percent());
        writeln!(out, "{first} wins {win} of such games and {second} {lose}; {tie} are drawn.")?;
    }
    Ok(())
}
