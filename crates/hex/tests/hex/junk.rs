//! Long texts that hold no game.

use crate::examples::positions;

#[test]
fn junk_is_judged_by_its_first_megabyte() {
    let late = format!("{}(;SZ[3])", "Dear Ann, how are you?\n".repeat(50_000));
    for text in [late, "a1 ".repeat(400_000)] {
        assert_eq!(positions(&text), ["line 1: found no game in the first 1 MB"]);
    }
}

#[test]
fn a_long_file_needs_more_games_than_mistakes() {
    let file = |lines: &str| format!("{}{}", lines.repeat(5), " ".repeat(1 << 20));
    assert_eq!(positions(&file("#3,a1\n#3,a1\n#3,a-1\n")).len(), 15);
    assert_eq!(positions(&file("#3,a1\n#3,a-1\n")).len(), 1);
}

#[test]
fn reading_ends_after_a_thousand_errors_in_a_row() {
    let broken = "(;B[?])\n".repeat(1000);
    assert_eq!(positions(&format!("{broken}(;){broken}(;)")).len(), 2002);
    let answers = positions(&format!("{broken}{broken}(;)"));
    assert_eq!(answers[1000..], ["line 1001: gave up after 1000 games in a row that could not be read"]);
}
