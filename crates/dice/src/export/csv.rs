//! CSV with a row for each die against each other die.

use crate::{Flips, Matrix, Set, Table};

const COLUMNS: [&str; 10] =
    ["dice", "die", "against", "win", "tie", "lose", "win_decimal", "tie_decimal", "lose_decimal", "beats"];

impl Table {
    /// The pairings, with whether the die is a best reply and its share of the safe mix.
    pub fn to_csv(&self) -> String {
        let replies: Vec<_> = (0..self.matrix.size()).map(|die| self.matrix.best_reply(die).dice).collect();
        let rows = pairings(&self.matrix).map(|[die, other]| {
            let more = [replies[other].contains(&die).to_string(), self.safe_mix[die].to_string()];
            row(&self.set, &self.matrix, [die, other], more)
        });
        document(["best_reply", "safe_mix"], rows)
    }
}

impl Flips {
    /// The pairings for each number of dice, with whether they flip there.
    pub fn to_csv(&self) -> String {
        let rows = self.matrices.iter().enumerate().flat_map(|(index, matrix)| {
            pairings(matrix)
                .map(move |pair| row(&self.set, matrix, pair, [self.is_flip(index, pair).to_string()]))
        });
        document(["flip"], rows)
    }
}

fn pairings(matrix: &Matrix) -> impl Iterator<Item = [usize; 2]> + use<> {
    let size = matrix.size();
    (0..size).flat_map(move |die| (0..size).filter(move |&other| other != die).map(move |other| [die, other]))
}

fn row<const N: usize>(
    set: &Set,
    matrix: &Matrix,
    [die, other]: [usize; 2],
    more: [String; N],
) -> Vec<String> {
    let odds = matrix.odds(die, other);
    let chances = [&odds.win, &odds.tie, &odds.lose];
    let mut cells = vec![matrix.rules().dice.to_string()];
    cells.extend([die, other].map(|die| as_text(&set.names()[die])));
    cells.extend(chances.map(ToString::to_string));
    cells.extend(chances.map(|chance| format!("{:?}", chance.to_f64())));
    cells.push(matrix.beats(die, other).to_string());
    cells.extend(more);
    cells
}

/// Keeps a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.to_owned() }
}

fn document<const N: usize>(more_columns: [&str; N], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = COLUMNS.into_iter().chain(more_columns).map(str::to_owned).collect();
    for row in std::iter::once(header).chain(rows) {
        writer.write_record(row).expect("the rows are equally long, and memory takes them");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes the rows")).into_owned()
}
