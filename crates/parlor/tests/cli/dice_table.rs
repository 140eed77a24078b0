//! `parlor dice table`.

use assert_cmd::Command;

use crate::dice::{answered, json, output, refusal};

#[test]
fn the_two_questions_are_answered_on_one_screen() {
    let text = output("table");
    assert!(text.lines().count() < 24 && text.lines().all(|line| line.len() < 80), "{text}");
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for answer in [
        "Against Red take Green 7/12 (58.33%) 85.34%",
        "Against Blue take Red 25/36 (69.44%) 99.69%",
        "Red 3/13, Green 7/13 and Blue 3/13",
        "Against Red take Blue 671/1296 (51.77%) 54.42%",
        "Red 117/257, Green 23/257 and Blue 117/257",
    ] {
        assert!(words.contains(answer), "{answer} is missing from\n{text}");
    }
    assert!(output("table --dice 3").contains("There is no cycle."));
}

#[test]
fn a_table_has_the_matrix_the_cycles_the_replies_and_the_mix() {
    let text = output("table classic");
    for part in ["69.44%* 25/36", "Red > Blue > Green > Red", "to Red:    Green", "53.85%  7/13"] {
        assert!(text.contains(part), "{part} is missing from\n{text}");
    }
    let table = json("table efron --format json");
    assert_eq!(table["matrix"]["D"]["A"]["win"], "2/3");
    assert_eq!(table["best_reply"]["A"]["replies"][0], "D");
    assert!(output("table miwin --beats half").contains("which does not beat it"));
}

#[test]
fn equally_good_dice_can_be_mixed_in_any_way() {
    assert!(output("table 1,4 2,3").ends_with("Any mix will do: the dice are equally good.\n"));
    assert!(output("table 1,4 0,0 2,3").ends_with("Any mix of A and C will do.\n"));
    assert_eq!(
        json("table 1,4 0,0 2,3 --json")["safe_mix"],
        serde_json::json!({"A": "1/2", "B": "0/1", "C": "1/2"})
    );
}

#[test]
fn the_replies_to_several_opponents_are_listed() {
    assert!(output("table oskar --opponents 2").ends_with("All 21 choices have a reply.\n"));
    assert_eq!(json("table grime --opponents 2 --json")["answered"], 5);
    assert_eq!(output("table grime --opponents 2 --dice 1..2 --format csv").matches(",,,,,,\n").count(), 1);
    assert!(refusal("table classic --opponents 3", 2).contains("from 1 to 2"));
}

#[test]
fn a_set_without_ties_is_judged_for_who_goes_first() {
    let fair = json("first 1,5,10,11,13,17 3,4,7,12,15,16 2,6,8,9,14,18 --json");
    assert_eq!([&fair["first_fair"], &fair["order_fair"], &fair["groups"][0]["order_fair"]], [true; 3]);
    assert!(output("first oskar").contains("  2        0 of 21"));
    assert!(refusal("first miwin", 2).contains("so they can tie"));
}

#[test]
fn a_range_marks_the_flips() {
    let text = output("table --dice 1..4");
    assert!(text.contains("   2  * 59.03% Red    * 51.77% Blue  * 59.03% Green  Red > Green > Blue > Red\n"));
    assert!(text.contains("Red v Blue:    at 2 and 3\n"), "{text}");
    assert_eq!(json("table --dice 1..4 --json")["flips"][0]["at"], serde_json::json!([2, 4]));
}

#[test]
fn each_format_is_written_for_one_count_and_for_a_range() {
    for dice in ["2", "1..3"] {
        for (format, start) in [("csv", "dice,die,"), ("json", "{"), ("dot", "digraph"), ("svg", "<svg")] {
            assert!(output(&format!("table grime --dice {dice} --format {format}")).starts_with(start));
        }
    }
}

#[test]
fn a_set_comes_from_arguments_from_input_or_from_a_file() {
    let expected = output("table 2,4,9 1,6,8 3,5,7");
    assert_eq!(answered("table -", "A;B;C\r\n2;1;3\r\n4;6;5\r\n9;8;7\r\n"), expected);

    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "\u{feff}Our dice\nA\t2\t4\t9\nB\t1\t6\t8\nC\t3\t5\t7\n";
    std::fs::write(&file, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let run = || Command::new(env!("CARGO_BIN_EXE_parlor")).args(["dice", "table"]).arg(file.path()).assert();
    let note = format!("note: {}: line 1 is read as a title\n", file.path().display());
    run().success().stdout(expected).stderr(note);

    std::fs::write(&file, "A,1,2\nB,3,x\n").unwrap();
    let reason = "line 2: \"x\" is not a face: faces are integers, as in 4 or -1";
    run().code(1).stdout("").stderr(format!("error: {}: {reason}\n", file.path().display()));
}

#[test]
fn what_cannot_be_done_is_refused() {
    assert!(refusal("table --dice 3..1", 2).contains("a rising range"));
    assert!(refusal("table --dice 1..9999", 2).contains("the most that would do is 1.."));
    assert!(refusal("table missing.csv", 1).contains("cannot read missing.csv"));
}
