//! `parlor dice odds`.

use crate::dice::{json, output, refusal};

#[test]
fn the_odds_come_with_the_grid_that_explains_them() {
    let expected = "\
-1,0,1 against 1,0: one throw, ties kept
  win    16.67%  1/6
  tie    33.33%  1/3
  lose   50.00%  1/2

-1,0,1 in the rows, 1,0 in the columns:
     0   1
-1   .   .
 0   =   .
 1   W   =
Of 6 pairs, -1,0,1 wins 1 (W), ties 2 (=) and loses 3 (.).
";
    assert_eq!(output("odds -1,0,1 1,0 --grid"), expected);
    assert_eq!(json("odds --json --grid -1,0,1 1,0")["grid"]["outcomes"][2], serde_json::json!([1, 0]));
}

#[test]
fn json_gives_the_odds_of_the_whole_match() {
    let answer = json("odds d20 d20+2 --ties reroll --first-to 3 --json");
    assert_eq!([&answer["win"], &answer["tie"]], ["647373624327/2033559215608", "0/1"]);
    assert_eq!(answer["throw"]["tie"], "9/200");
    assert_eq!(json("odds iii IV --set Miwin --ties split --json")["win"], "37/72");
    assert_eq!(json("odds RED g --dice 2 --json")["win"], "85/144");
    assert!(output("odds green red --throws 50").contains("win    85.34%"));
}

#[test]
fn several_players_each_get_their_chance_to_be_highest() {
    let classic = json("odds green red blue --json");
    assert_eq!([0, 1, 2].map(|player| &classic["players"][player]["win"]), ["5/12", "25/72", "17/72"]);
    let coins = json("odds -1,0 -1,0 -1,0 -1,0 --json --dice 1");
    assert_eq!(coins["players"][3], serde_json::json!({"name": "-1,0", "win": "1/16", "tie": "1/2"}));
    assert!(output("odds d2 d2 d2").ends_with("The top is shared in 5/8 (62.50%) of throws.\n"));
}

#[test]
fn the_limits_can_be_lowered_and_lifted() {
    let said = refusal("odds d6 d6 --dice 1500 --time 0.001", 2);
    assert!(said.contains("the limit is 0.001 seconds") && said.contains("--time and --memory"), "{said}");
    assert!(output("odds d6 d6 --dice 1500 --time inf").contains("win"));
    let said = refusal("odds 1,1000,1000000,1000000000 2,999,1000001,999999999 --dice 100 --memory 2", 2);
    assert!(said.contains("more than the limit of 2 MB"), "{said}");
}

#[test]
fn a_long_fraction_is_short_on_screen_and_whole_in_json() {
    let text = output("odds 200d{0,1} 0");
    assert!(text.contains("win   >99.99%  16069380…(61 digits)/16069380…(61 digits)"), "{text}");
    assert!(text.contains("tie    <0.01%  1/16069380…(61 digits)"), "{text}");
    assert_eq!(json("odds 200d{0,1} 0 --json")["tie"].as_str().unwrap().len(), 63);
}

#[test]
fn a_wrong_call_says_what_would_be_right() {
    for (arguments, message) in [
        ("odds d{} d6", "at least one face"),
        ("odds 1,2.5 d6", "\"2.5\" is not a face"),
        ("odds 3 3,3 --ties reroll", "always tie"),
        ("odds red purple", "Red, Green, Blue"),
        ("odds a b --set efrom", "efron"),
        ("odds 9000000d6 9000000d6", "the most that would do is"),
        ("odds d6 d6 --dice 3 --grid", "too many ways for a grid"),
        ("odds d6 d6 d6 --throws 2", "a match has two sides"),
        ("odds d6 d6 d6 --grid", "a grid shows two players"),
        ("odds d6 d6 --jsno", "there is no flag --jsno"),
        ("odds d6 d6 --throws 2 --first-to 2", "cannot be used with"),
    ] {
        assert!(refusal(arguments, 2).contains(message), "{arguments}");
    }
}
