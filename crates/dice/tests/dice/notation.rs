//! Dice as people type them.

use parlor_dice::{Pool, Reading, Set};
use proptest::prelude::*;

use crate::{pool, seeded};

#[test]
fn every_form_gives_its_faces() {
    for (text, faces) in [
        ("2,2,4,4,9,9", "2 2 4 4 9 9"),
        (" 1, 2, 3, ", "1 2 3"),
        ("1 -2 +3", "1 -2 3"),
        ("1;\u{2212}2;3", "1 -2 3"),
        ("Dark red: 1 4 4", "1 4 4"),
        ("mine = d3", "1 2 3"),
        ("-7", "-7"),
        ("1..3", "1 2 3"),
        ("D4", "1 2 3 4"),
        ("dF", "-1 0 1"),
        ("2d2", "2 3 3 4"),
        ("d3+2", "3 4 5"),
        ("2 + d3", "3 4 5"),
        ("d3 \u{2212} 1", "0 1 2"),
        ("d2+d{0,10}-1", "0 10 1 11"),
        ("2d{1,5}", "2 6 6 10"),
        ("d[-1,0,1]", "-1 0 1"),
        ("{1 2}", "1 2"),
        ("d{1,4:5}", "1 4 4 4 4 4"),
        ("d{-1..1}", "-1 0 1"),
        ("d{1..2:2, 7}", "1 2 1 2 7"),
        ("1 1 1 4:3", "1 1 1 4 4 4"),
        ("Mine: 2:2, 5:1", "2 2 5"),
        ("D1:2,3", "2 3"),
        ("RED", "1 4 4 4 4 4"),
        ("g+1", "3 3 3 6 6 6"),
    ] {
        assert_eq!(pool(text).to_die().unwrap().to_string(), faces, "{text}");
    }
    for text in ["2red", "2 Red", "2*r", "2 x red", "2dRed", "red+red"] {
        assert_eq!(pool(text).to_die(), pool("2d{1,4:5}").to_die(), "{text}");
    }
}

#[test]
fn a_name_of_the_set_comes_before_notation() {
    let set = Set::parse(["d6: 7", "A-1: 8", "B+: 9"]).unwrap();
    let faces = |text| Pool::parse(text, &set).unwrap().to_die().unwrap().to_string();
    assert_eq!(["d6", "a-1", "b+", "2 d6"].map(faces), ["7", "8", "9", "14"]);
}

#[test]
fn a_mistake_is_named() {
    for (text, message) in [
        ("", "at least one face"),
        ("d{}", "at least one face"),
        ("d0", "at least one face"),
        ("Red:", "at least one face"),
        ("1,2.5", "\"2.5\" is not a face"),
        ("1 2 x", "\"x\" is not a face"),
        ("1,5 2,5", "\"5 2\" is not a face"),
        ("1.000", "\"1.000\" is not a face"),
        ("4:3", "could be a name or faces"),
        ("1 1 4: 3", "could be a name or faces"),
        ("1-6", "\"1-6\" is not a face"),
        ("9223372036854775808", "out of range"),
        ("d1000001", "at most 1,000,000 faces"),
        ("d{-9223372036854775808..9223372036854775807:18446744073709551615}", "at most 1,000,000 faces"),
        ("d999999+d999999+d999999", "faces in all"),
        ("0d6", "1 to 1,000,000,000 dice"),
        ("99999999999d6", "1 to 1,000,000,000 dice"),
        ("purple", "a name (Red, Green, Blue)"),
        ("d6!", "is not a die"),
        ("4d6kh3", "is not a die"),
        ("d6-d4", "is not a die"),
        ("d{1,2", "is not a die"),
    ] {
        let error = Pool::parse(text, &Set::classic()).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_read_or_explained(text in "(d|[0-9]{1,2}|Red|face|die|é|−|\\.\\.|[-+*:=,;,\t\n\n \"#{}\\[\\]|.]){0,24}") {
        for error in [Pool::parse(&text, &Set::classic()).err(), Reading::new(&text).err()].into_iter().flatten() {
            prop_assert!(error.to_string().len() > 15);
        }
    }
}
