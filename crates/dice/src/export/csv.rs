//! CSV, with each chance as a fraction and as a decimal.

use crate::{Chance, Choice, Distribution, Experiment, Flips, Matrix, Opponents, Set, Table};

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
        document(COLUMNS.into_iter().chain(["best_reply", "safe_mix"]), rows)
    }
}

impl Flips {
    /// The pairings for each number of dice, with whether they flip there.
    pub fn to_csv(&self) -> String {
        let rows = self.matrices.iter().enumerate().flat_map(|(index, matrix)| {
            pairings(matrix)
                .map(move |pair| row(&self.set, matrix, pair, [self.is_flip(index, pair).to_string()]))
        });
        document(COLUMNS.into_iter().chain(["flip"]), rows)
    }
}

impl Opponents {
    /// A row for each choice of the opponents, with the best reply and its chance against each, or empty cells.
    pub fn to_csv(&self) -> String {
        let size = self.choices[0].dice.len();
        let numbered = |word: &'static str| (1..=size).map(move |number| format!("{word}_{number}"));
        let name = |die: usize| as_text(&self.set.names()[die]);
        let rows = self.choices.iter().map(|lineup| {
            let mut cells: Vec<_> = lineup.dice.iter().map(|&die| name(die)).collect();
            if let Some(&best) = lineup.replies.first() {
                let wins = || lineup.dice.iter().map(|&die| &self.odds(best, die).win);
                cells.extend([name(best.die), best.dice_each.to_string()]);
                cells.extend(wins().map(ToString::to_string).chain(wins().map(decimal)));
            }
            cells.resize(3 * size + 2, String::new());
            cells
        });
        let reply = ["reply", "dice"].map(str::to_owned);
        document(
            numbered("opponent").chain(reply).chain(numbered("win")).chain(numbered("win_decimal")),
            rows,
        )
    }
}

impl Distribution {
    /// A row for each sum of each distribution.
    pub fn to_csv(distributions: &[Self]) -> String {
        let rows = distributions.iter().flat_map(|one| {
            let (name, mean, variance) = (as_text(&one.name), one.mean.to_string(), one.variance.to_string());
            one.chances().map(move |(sum, chance)| {
                vec![
                    name.clone(),
                    sum.to_string(),
                    chance.to_string(),
                    decimal(&chance),
                    mean.clone(),
                    variance.clone(),
                ]
            })
        });
        document(["die", "sum", "chance", "chance_decimal", "mean", "variance"], rows)
    }
}

impl Experiment {
    /// A row for each throw, with the first player's share of wins so far beside the exact chance.
    pub fn to_csv(&self) -> String {
        let name = |die: usize| as_text(&self.set.names()[die]);
        let players = match self.choice {
            Choice::Two(first, second) => [first, second],
            Choice::One(die) => {
                let row =
                    |(number, value): (u32, i128)| vec![number.to_string(), name(die), value.to_string()];
                return document(["throw", "die", "value"], (1..).zip(self.rolls(die)).map(row));
            }
        };
        let chance = self.odds.as_ref().map(|odds| decimal(&odds.win)).unwrap_or_default();
        let rows = (1u32..).zip(self.throws(players)).map(|(number, throw)| {
            let mut cells = vec![number.to_string()];
            cells.extend(players.map(name).into_iter().chain(throw.values.map(|value| value.to_string())));
            cells.push(throw.winner().to_owned());
            cells.extend(throw.score.map(|wins| wins.to_string()));
            cells.extend([format!("{:?}", throw.score[0] as f64 / f64::from(number)), chance.clone()]);
            cells
        });
        let columns = "throw first second first_value second_value winner first_wins second_wins first_share first_chance";
        document(columns.split(' '), rows)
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
    cells.extend(chances.map(decimal));
    cells.push(matrix.beats(die, other).to_string());
    cells.extend(more);
    cells
}

/// Keeps a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.to_owned() }
}

fn decimal(chance: &Chance) -> String {
    format!("{:?}", chance.to_f64())
}

fn document(
    columns: impl IntoIterator<Item = impl ToString>,
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = columns.into_iter().map(|column| column.to_string()).collect();
    for row in std::iter::once(header).chain(rows) {
        writer.write_record(row).expect("the rows are equally long, and memory takes them");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes the rows")).into_owned()
}
