//! `parlor dice play`.

use crate::dice::{answered, json, output, refusal};

const TRANSCRIPT: &str = include_str!("dice_bg_seed_1.txt");
const PROMPT: &str = "Enter the die colors (R G or B): ";

#[test]
fn seed_one_gives_the_original_lines() {
    assert_eq!(output("play R --seed 1"), "Value: 4\n");
    assert!(output("play RG --seed 1 --throws 1").starts_with("R:4 G:5, Score: 0 to 1\n"));
    assert!(output("play BG --seed 1").starts_with(TRANSCRIPT));
}

#[test]
fn the_instructions_come_first_and_the_end_of_input_is_no_error() {
    let instructions = "\
Welcome to the dice game, where you and your opponent each
choose one of the red, green or blue dice and roll them.
The dice contain the following sides:
    Red: 1 4 4 4 4 4
  Green: 2 2 2 5 5 5
   Blue: 6 3 3 3 3 3
";
    assert!(answered("play", "").ends_with(&format!("{instructions}\n{PROMPT}\n")));
}

#[test]
fn answers_are_read_as_people_type_them() {
    for answer in ["BG\n", "bg", " b  G \r\n", "\u{feff}blue, green\r\n", "\nBG\n"] {
        assert!(answered("play --seed 1", answer).contains(&format!("\n{TRANSCRIPT}")), "{answer:?}");
    }
}

#[test]
fn a_wrong_letter_is_explained() {
    let text = answered("play --seed 1", "RX\nR\n");
    assert!(text.contains("\"RX\" is not a choice: type one or two of R, G, B, as in RG"), "{text}");
    assert_eq!(text.matches(PROMPT).count(), 2);
    assert!(text.ends_with("\nValue: 4\n"));
    assert!(refusal("play RX", 2).contains("is not a choice"));
}

#[test]
fn two_dice_each_are_added_up() {
    // With seed 1 the first faces drawn are 1, 4, 3 and 1.
    assert!(output("play RG --seed 1 --dice 2").starts_with("  1. R:8 G:7, Score:  1 to  0\n"));
}

#[test]
fn a_tied_throw_scores_for_nobody() {
    assert!(output("play RR --seed 1 --throws 1").starts_with("R:4 R:4, Score: 0 to 0\n"));
}

#[test]
fn a_new_game_says_how_to_replay_it() {
    let game = output("play RB");
    let seed = game.split_whitespace().last().unwrap();
    assert!(game.starts_with(&output(&format!("play RB --seed {seed}"))));
}

#[test]
fn the_score_is_set_beside_the_expectation() {
    let ending = "
Blue wins, 31 to 19.
         score  expected
  Blue      31  175/6 (29.17)
  Green     19  125/6 (20.83)
Blue wins 85.34% of such games and Green 9.11%; 5.55% are drawn.
";
    assert_eq!(output("play BG --seed 1"), format!("{TRANSCRIPT}{ending}"));
    assert!(output("play RR --seed 1 --throws 18").contains("  tied  "));
}

#[test]
fn the_throws_of_a_game_can_be_written_as_data() {
    let csv = output("play BG --seed 1 --format csv");
    assert!(csv.starts_with("throw,first,second,first_value,second_value,winner,"), "{csv}");
    assert_eq!(csv.lines().count(), 51);
    let game = json("play BG --seed 1 --json");
    for (index, (row, line)) in csv.lines().skip(1).zip(TRANSCRIPT.lines()).enumerate() {
        let (cells, values) = (row.split(',').collect::<Vec<_>>(), &game["throws"][index]["values"]);
        assert!(line.contains(&format!("B:{} G:{},", cells[3], cells[4])), "{row}");
        assert!(line.contains(&format!("B:{} G:{},", values[0], values[1])), "{values}");
    }
    assert!(csv.ends_with(",31,19,0.62,0.5833333333333334\n") && game["odds"]["win"] == "7/12");
    assert_eq!(output("play R --seed 1 --format csv"), "throw,die,value\n1,Red,4\n");
    assert!(refusal("play --json", 2).contains("name the dice"));
}

#[test]
fn the_computer_takes_the_best_reply() {
    assert!(output("play R --computer").starts_with("You take Red. The computer takes Green.\n  1. R:"));
    assert!(output("play R --computer --dice 2").starts_with("You take Red. The computer takes Blue.\n"));
    let text = answered("play --computer --set grime", "RB\nolive\n");
    assert!(text.contains("choose one of R, B, O, Y or M;"), "{text}");
    assert!(text.contains("You take Olive. The computer takes Magenta."), "{text}");
}

#[test]
fn any_set_can_be_played() {
    let text = answered("play --set efron --seed 1 --throws 1", "bd\n");
    assert!(
        text.ends_with("  D: 1 1 1 5 5 5\n\nEnter two dice (A, B, C or D): bd\nB:3 D:5, Score: 0 to 1\n"),
        "{text}"
    );
    assert_eq!(answered("play x --set - --seed 1", "x: 7\ny: 8\n"), "Value: 7\n");
}

#[test]
fn a_game_whose_odds_are_out_of_reach_is_still_played() {
    let set = "x: 0 1000003 77777777777 5\ny: 3 99999999 77777777771\n";
    assert!(answered("play xy --set - --dice 1000 --throws 2", set).contains("past the limits"));
}
