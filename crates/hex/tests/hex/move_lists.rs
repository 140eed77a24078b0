//! Move lists as people type them.

use parlor_hex::{
    Size,
    format::{self, Assumption, Lines, Options},
};

use crate::examples::{assert_reads, assert_refused, found, notes, positions, record};

#[test]
fn any_spelling_gives_the_same_game() {
    assert_reads(
        "11x11 black: d4, white: c3 e1, black to move",
        &[
            "a5 swap-pieces d4 c3",
            "A5SWAPD4C3",
            "-----\nFinal\n-----\na5 swap d4 c3",
            "a5, swap,\u{a0}d4;\tc3",
            "1. a5 2. swap 3. d4 4. c3",
            "1. a5 swap\r\n\r\n2. d4! c3? {too slow}\r\n",
            "1.a5\r2.swap\r3.d4\r4.c3 # so far",
            "B[a5] W[swap] B[d4] W[c3]",
            "1. Black a5\n2. White swap\n3. B d4\n4. W c3",
            "\u{feff}Club night 2024-01-02\n\na5 swap\nd4 c3\nWhite is ahead",
            "From: ann@example.org\nSubject: why b2?\n\nMoves: a5 swap d4 c3\n-- \nAnn, flat b4",
        ],
    );
}

#[test]
fn a_size_that_the_list_does_not_give_is_an_assumption() {
    let size = |side| Size::square(side).unwrap();
    assert_eq!(found("a1 b2").assumptions, [Assumption::GuessedSize(size(11))]);
    assert_eq!(found("a1 b14").assumptions, [Assumption::GuessedSize(size(14))]);
    assert_eq!(found("Hex 7x7\na1 b2").assumptions, [Assumption::SizeFromTitle(size(7))]);
    let stated = found("7x7 a1 b2");
    assert_eq!((stated.record.size(), stated.assumptions), (size(7), vec![]));
}

#[test]
fn lines_are_one_game_or_many_as_their_moves_show() {
    assert_eq!(positions("a1 b2 c3\nd4 e5 f6").len(), 1);
    assert_eq!(positions("a1 b2 c3\na1 b2 d4").len(), 2);
    assert_eq!(positions("Game 1\na1 b2\nGame 2\nc3 d4").len(), 2);
    let unclear = "a1 b2 c3\na1 e5 f6";
    assert_refused(&[(
        unclear,
        "line 1: these lines may be one game with a mistake (move 4: a1 is occupied)",
    )]);
    for (lines, games) in [(Lines::OneGame, 1), (Lines::ManyGames, 2)] {
        let mut options = Options::default();
        options.lines = Some(lines);
        assert_eq!(format::read(unclear, options).flatten().count(), games);
    }
}

#[test]
fn a_mistake_is_never_skipped() {
    assert_refused(&[
        ("a1 b2 c0", "line 1: \"c0\" is not a move"),
        ("al b2 c3\nd4 e5", "line 1: \"al\" is not a move"),
        ("a1 b2\nxx c3", "line 2: \"xx\" is not a move"),
        ("a1 {b2 c3", "line 1: \"{b2\" is not a move"),
        ("1. a1 2. b2 4. c3", "line 1: the number 4 stands before move 3"),
        ("black: a1 a2\nwhite: b1 b2", "line 1: \"black\" is not a move"),
        ("a1 b2 b2", "move 3: b2 is occupied"),
        ("a64", "line 1: a board has 1 to 63"),
        ("Dear Ann", "line 1: found no game"),
        ("", "line 1: found no game"),
    ]);
    let late = record("a1 b2 resign c3");
    assert_eq!(
        late.game_after(late.length()).unwrap_err().to_string(),
        "move 4: the game is over: white has won"
    );
}

#[test]
fn a_variation_in_brackets_is_never_played() {
    for text in
        ["5,c2(b1)d3", "c2 [b1] d3", "1. c2 d3 (2. b1 a1)", "1. c2 d3\n(2. b1\n)", "B[c2] (W[b1]) W[d3]"]
    {
        assert!(positions(text)[0].contains("seems to be a variation in brackets"), "{text}");
    }
    assert_reads(
        "11x11 black: c2, white: d3, black to move",
        &[
            "(c2, d3)",
            "[\"c2\", \"d3\"]",
            "(1) c2 (2) d3",
            "1) c2 2) d3",
            "B[c2] d3",
            "[c2][d3]",
            "c2 d3 (resign)",
        ],
    );
}

#[test]
fn short_lines_may_be_openings() {
    for text in ["a2\nb3\nc4", "a2 f6\nb3 e5"] {
        assert!(notes(text).contains(&Assumption::OneGame), "{text}");
    }
    for text in ["1. a2 f6\n2. b3 e5", "B a2\nW f6"] {
        assert!(!notes(text).contains(&Assumption::OneGame), "{text}");
    }
    for text in ["a2 f6\na2 e5\nb3 f6", "Fair openings\na2\nb3\nc4", "9x9 a2\n9x9 b3\n9x9 c4"] {
        assert_eq!(positions(text).len(), 3, "{text}");
    }
    for text in ["a2 f6\na3 f6", "a2 swap\nb3 swap"] {
        assert!(positions(text)[0].contains("or a game each"), "{text}");
    }
}
