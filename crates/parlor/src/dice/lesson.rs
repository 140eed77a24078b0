//! The two questions that the classic game leaves its players with, answered on one screen.

use std::io::Write;

use anyhow::Result;
use parlor_dice::{Beats, Length, Rules, Set, Table, Watch};

use super::{
    columns::{self, listed},
    play::CLASSIC_THROWS,
};

pub fn write(out: &mut impl Write) -> Result<()> {
    let set = Set::classic();
    let dice = set.names().iter().zip(set.dice()).map(|(name, die)| format!("{name}: {die}"));
    writeln!(out, "{}", dice.collect::<Vec<_>>().join("    "))?;
    writeln!(out, "\nCan you win more than half the time?")?;
    writeln!(out, "Yes, if you choose second: each die is beaten by another.")?;
    write_advice(out, 1)?;
    writeln!(out, "\nWhat happens with two dice each?")?;
    writeln!(out, "The cycle turns round, so the other reply is now the right one.")?;
    write_advice(out, 2)?;
    writeln!(out, "\nWith three each there is no cycle. To see more: parlor dice table --dice 1..12")?;
    Ok(())
}

fn write_advice(out: &mut impl Write, dice: u32) -> Result<()> {
    let table = |throws| {
        Table::new(
            Set::classic(),
            Rules::each(dice).playing(Length::Throws(throws)),
            Beats::More,
            Watch::none(),
        )
    };
    let (throw, game) = (table(1)?, table(CLASSIC_THROWS)?);
    let names = throw.set.names();
    let advice = |(die, name): (usize, &String)| {
        let reply = throw.matrix.best_reply(die);
        let best = reply.dice[0];
        vec![
            format!("  Against {name}"),
            format!("take {}", names[best]),
            reply.odds.win.in_words(),
            game.matrix.odds(best, die).win.percent(),
        ]
    };
    let header =
        ["", "", "wins a throw", &format!("wins a game of {CLASSIC_THROWS}")].map(str::to_owned).to_vec();
    columns::write(
        out,
        &[header].into_iter().chain(names.iter().enumerate().map(advice)).collect::<Vec<_>>(),
    )?;
    let mix = names.iter().zip(&throw.safe_mix).map(|(name, share)| format!("{name} {share}"));
    writeln!(out, "If both choose at once, nobody can count on an edge. For one throw, the safe")?;
    writeln!(out, "way is to pick at random: {}.", listed(mix, "and"))?;
    Ok(())
}
