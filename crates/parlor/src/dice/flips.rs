//! The text of `parlor dice table` over a range of dice counts.

use std::io::{self, Write};

use parlor_dice::Flips;

use super::columns::{self, listed};

const SHOWN_FLIPS: usize = 10;

pub fn write(out: &mut impl Write, flips: &Flips) -> io::Result<()> {
    let (names, first) = (flips.set.names(), &flips.matrices[0]);
    let pair_name = |[die, other]: [usize; 2]| format!("{} v {}", names[die], names[other]);
    columns::write_set(out, &flips.set)?;
    writeln!(out, "\nThe winner of each pairing and its chance to win: {}.", first.rules().contest())?;
    writeln!(out, "A die beats another if it {}. * marks a flip.\n", first.meaning())?;

    let header =
        ["dice".to_owned()].into_iter().chain(first.pairs().map(|pair| format!("  {}", pair_name(pair))));
    let mut rows = vec![header.chain(["cycle".to_owned()]).collect::<Vec<_>>()];
    for (index, matrix) in flips.matrices.iter().enumerate() {
        let cell = |pair| {
            let mark = if flips.is_flip(index, pair) { '*' } else { ' ' };
            match matrix.ranked(pair) {
                Some([winner, loser]) => {
                    format!("{mark} {} {}", matrix.odds(winner, loser).win.percent(), names[winner])
                }
                None => format!("{mark} neither"),
            }
        };
        let cycle = flips.cycles[index].as_ref().map_or("none".to_owned(), |cycle| flips.set.chain(cycle));
        let dice = format!("{:>4}", matrix.rules().dice);
        rows.push([dice].into_iter().chain(matrix.pairs().map(cell)).chain([cycle]).collect());
    }
    columns::write_folded(out, &rows)?;

    writeln!(out, "\nFlips:")?;
    let summary = |pair| {
        let counts = flips.counts(pair);
        let shown = counts.iter().take(SHOWN_FLIPS).map(u32::to_string);
        let more = (counts.len() > SHOWN_FLIPS).then(|| format!("{} more", counts.len() - SHOWN_FLIPS));
        let places = if counts.is_empty() {
            "none".to_owned()
        } else {
            format!("at {}", listed(shown.chain(more), "and"))
        };
        vec![format!("  {}:", pair_name(pair)), places]
    };
    columns::write(out, &first.pairs().map(summary).collect::<Vec<_>>())
}
