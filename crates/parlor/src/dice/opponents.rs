//! The text of `parlor dice table --opponents`.

use std::io::{self, Write};

use parlor_dice::{Lineup, Opponents};

use super::columns::{self, listed};

const SHOWN_ESCAPES: usize = 10;

pub fn write(out: &mut impl Write, opponents: &Opponents) -> io::Result<()> {
    let Opponents { set, matrices, choices, .. } = opponents;
    let (first, last) = (matrices[0].rules(), matrices[matrices.len() - 1].rules());
    let names = |lineup: &Lineup| listed(lineup.dice.iter().map(|&die| &set.names()[die]), "and");
    columns::write_set(out, set)?;
    match first == last {
        true => writeln!(out, "\n{first}.")?,
        false => writeln!(
            out,
            "\nWho chooses last calls for {} to {} dice each; {}.",
            first.dice,
            last.dice,
            first.contest()
        )?,
    }
    writeln!(out, "A reply beats each opponent on its own: it {}.\n", matrices[0].meaning())?;

    let row = |lineup: &Lineup| {
        let mut row = vec![format!("  {}", names(lineup))];
        let Some(&best) = lineup.replies.first() else { return [row, vec!["none".to_owned()]].concat() };
        let each = if best.dice_each == first.dice {
            String::new()
        } else {
            format!(", {} dice each", best.dice_each)
        };
        row.push(format!("{}{each}", set.names()[best.die]));
        row.extend(lineup.dice.iter().map(|&die| opponents.odds(best, die).win.in_words()));
        row
    };
    let header = ["  against", "take", "wins against each"].map(str::to_owned).to_vec();
    columns::write(out, &[header].into_iter().chain(choices.iter().map(row)).collect::<Vec<_>>())?;

    let (answered, all) = (opponents.answered(), choices.len());
    if answered == all {
        return writeln!(out, "\nAll {all} choices have a reply.");
    }
    writeln!(
        out,
        "\n{answered} of the {all} choices {} a reply.",
        if answered == 1 { "has" } else { "have" }
    )?;
    if answered > 0 && all - answered <= SHOWN_ESCAPES {
        let escapes: Vec<_> = choices.iter().filter(|lineup| lineup.replies.is_empty()).map(names).collect();
        writeln!(out, "There is none to {}.", escapes.join("; "))?;
    }
    if last.dice == 1 {
        writeln!(out, "With --dice 1..2, who chooses last may also call for two dice each.")?;
    }
    Ok(())
}
