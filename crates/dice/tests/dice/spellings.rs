//! Random dice in every spelling come back the same or are refused, and never as something else.

use parlor_dice::{Layout, Reading};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::seeded;

type Dice = Vec<Vec<i64>>;

const NAMES: [[&str; 5]; 5] = [
    ["Teal", "Plum", "Sand", "Sea green", "Zoë"],
    ["Die 1", "Die 2", "Die 3", "Die 4", "Die 5"],
    ["A", "B", "C", "D", "E"],
    ["D1", "D2", "D3", "D4", "D5"],
    ["Plain die", "Efron's", "III", "Cube Q", "Big die"],
];
const TITLES: [&str; 6] =
    ["", "", "Our dice\n", "Dice for class 7\n", "# 3 dice: 1 2 3\n", "Saved 2024-05-01 10:30\n\n"];
const ROMAN: [&str; 7] = ["i", "ii", "iii", "iv", "v", "vi", "vii"];

/// One die a line: `N` is its name, and `F` its faces with the gap between them.
const LINES: [(&str, &str); 14] = [
    ("N: F", " "),
    ("N: F", ", "),
    ("N = [F]", ", "),
    ("N: d{F}", ","),
    ("- **N**: F", "; "),
    ("N - F", ", "),
    ("N has faces F.", ", "),
    ("N shows F", " "),
    ("N F", ","),
    ("N (F)", ", "),
    ("N,F", ","),
    ("N\tF", "\t"),
    ("\"N\";F;", ";"),
    ("| N | F |", " | "),
];

fn dice() -> impl Strategy<Value = Dice> {
    let face = || prop_oneof![6 => 0..10i64, 2 => -9..200i64, 1 => 1990..2030i64, 1 => any::<i64>()];
    let even = (2..8usize).prop_flat_map(move |faces| vec(vec(face(), faces), 2..6));
    prop_oneof![even, vec(vec(face(), 2..8), 2..6)]
}

fn joined(cells: impl IntoIterator<Item = impl ToString>, gap: &str) -> String {
    cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(gap)
}

fn faces(reading: Reading) -> Dice {
    reading.set.dice().iter().map(|die| die.faces().to_vec()).collect()
}

fn read(text: &str) -> Result<Dice, TestCaseError> {
    Reading::new(text).map(faces).map_err(|error| TestCaseError::fail(format!("{text}\n{error}")))
}

/// A table with the dice in its rows, with empty cells after the short ones.
fn grid(dice: &Dice, corner: &str, names: &[String], headings: &[String]) -> Vec<Vec<String>> {
    let width = dice.iter().map(Vec::len).max().unwrap();
    let row = |(die, name): (&Vec<i64>, &String)| {
        let cells = (0..width).map(|face| die.get(face).map(i64::to_string).unwrap_or_default());
        [name.clone()].into_iter().chain(cells).collect()
    };
    [[&[corner.to_owned()], &headings[..width]].concat()]
        .into_iter()
        .chain(dice.iter().zip(names).map(row))
        .collect()
}

fn transposed(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].clone()).collect()).collect()
}

fn numbered(pattern: &str, first: usize) -> Vec<String> {
    (first..first + 7).map(|number| pattern.replace('9', &number.to_string())).collect()
}

fn delimited(rows: &[Vec<String>], gap: &str) -> String {
    joined(rows.iter().map(|row| joined(row, gap)), "\n")
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn one_die_a_line(dice in dice(), names in select(&NAMES), title in select(&TITLES), (form, gap) in select(&LINES)) {
        let line = |(die, name): (&Vec<i64>, &str)| form.replace('F', &joined(die, gap)).replacen('N', name, 1);
        let text = title.to_owned() + &joined(dice.iter().zip(names).map(line), "\r\n");
        prop_assert_eq!(&read(&text)?, &dice, "{}", text);
    }

    #[test]
    fn a_table_with_names_and_headings(
        dice in dice(),
        names in select(&NAMES),
        title in select(&TITLES),
        headings in select(vec![numbered("Face 9", 1), numbered("f9", 0), numbered("9", 0), numbered("9", 1), ROMAN.map(str::to_owned).to_vec()]),
        is_in_columns: bool,
        has_corner: bool,
        has_remarks: bool,
        gap in select(&[",", ";", "\t", ", ", " | "]),
    ) {
        // Numerals down the side could be the names of dice.
        let has_corner = has_corner || (is_in_columns && headings[0] == "i");
        let corner = if !has_corner { "" } else if is_in_columns { "Side" } else { "Name" };
        let mut rows = grid(&dice, corner, &names.map(str::to_owned), &headings);
        if is_in_columns {
            rows = transposed(&rows);
        }
        if has_remarks {
            rows.iter_mut().zip(["Remarks", "", "checked"].iter().cycle()).for_each(|(row, remark)| row.push(remark.to_string()));
        }
        let text = title.to_owned() + &delimited(&rows, gap);
        prop_assert_eq!(&read(&text)?, &dice, "{}", text);
    }

    #[test]
    fn a_table_without_names_is_read_rightly_or_says_what_it_assumed(
        dice in dice(),
        layout in select(&[Layout::Rows, Layout::Columns]),
        is_numbered: bool,
        gap in select(&[",", ";", "\t"]),
    ) {
        let mut rows = grid(&dice, "", &numbered("9", 0), &numbered("9", 0));
        if !is_numbered {
            rows = rows[1..].iter().map(|row| row[1..].to_vec()).collect();
        }
        let text = delimited(&if layout == Layout::Rows { rows } else { transposed(&rows) }, gap);
        if let Some(reading) = Reading::new(&text).ok().filter(|reading| reading.assumed.is_none()) {
            prop_assert_eq!(&faces(reading), &dice, "{}", text);
        }
        match Reading::with_layout(&text, layout) {
            Ok(reading) => prop_assert_eq!(&faces(reading), &dice, "{}", text),
            Err(error) => prop_assert!(error.to_string().contains("number the columns"), "{}\n{}", text, error),
        }
    }

    #[test]
    fn a_list_in_a_program(
        dice in dice(),
        (around, item) in select(&[
            ("[L]", "[F]"),
            ("{L}", "\"N\": [F]"),
            ("{\"dice\": [L]}", "{\"name\": \"N\", \"faces\": [F]}"),
            ("dice = [L]", "(F)"),
            ("DICE = {L,}", "'N': [F]"),
            ("int dice[5][7] = {L};", "{F}"),
        ]),
        gap in select(&[",", ", ", ",\n  "]),
    ) {
        let item = |(die, name): (&Vec<i64>, &str)| item.replace('F', &joined(die, ", ")).replacen('N', name, 1);
        let text = around.replace('L', &joined(dice.iter().zip(NAMES[0]).map(item), gap));
        prop_assert_eq!(&read(&text)?, &dice, "{}", text);
    }

    #[test]
    fn a_die_in_an_unknown_spelling_is_never_dropped(
        dice in vec(vec(0..10i64, 3..7), 3..6),
        (form, gap) in select(&LINES),
        odd in 0..3usize,
        odd_gap in select(&["-", "/", " / ", " & ", "·", " - "]),
    ) {
        let line = |(index, die): (usize, &Vec<i64>)| {
            form.replace('F', &joined(die, if index == odd { odd_gap } else { gap })).replacen('N', NAMES[0][index], 1)
        };
        let text = joined(dice.iter().enumerate().map(line), "\n");
        if let Ok(reading) = Reading::new(&text) {
            prop_assert_eq!(&faces(reading), &dice, "{}", text);
        }
    }
}
