//! HexWorld's and trmph's links.

use parlor_hex::format::Assumption;

use crate::examples::{assert_reads, assert_refused, found, notes, positions, record};

#[test]
fn each_site_has_its_own_swap() {
    let pieces = ["https://hexworld.org/board/#3c1,c1:sb2", "http://www.trmph.com/hex/board#3,a3a3b2"];
    assert_reads("3x3 black: b2, white: a3, white to move", &pieces);
    assert_reads("3x3 black: c1, white: b2, black to move", &["https://hexworld.org/board/#3,c1:Sb2"]);
    assert_reads("2x3 black: , white: a3, black to move", &["https://hexworld.org/board/#3x2,c1:s"]);
}

#[test]
fn a_link_without_moves_is_an_empty_board() {
    let links = ["https://hexworld.org/board/#11", "https://hexworld.org/board/#11c1", "hexworld.org/board/"];
    assert_reads("11x11 black: , white: , black to move", &links);
}

#[test]
fn moves_after_the_cursor_belong_to_the_game() {
    let record = record("https://hexworld.org/board/#5r9n,a1:p,c3:rw");
    assert_eq!((record.cursor(), record.length()), (Some(2), 3));
    assert_eq!(record.outcome().unwrap().unwrap().to_string(), "black wins by resignation");
}

#[test]
fn a_link_is_found_however_it_was_pasted() {
    assert_reads(
        "3x3 black: a1 c3, white: b2, white to move",
        &[
            "Look at <https://hexworld.org/board/#3,a1b2c3>.",
            "[our game](https://hexworld.org/board/#3,a1b2c3), again",
            "[InternetShortcut]\r\nURL=https://HexWorld.org/board/#3%2Ca1b2c3\r\n",
            "https://hexworld.org/board/#3,a1b\n2c3\n",
            "https://trmph.com/hex/board#3,a1b2c3.",
        ],
    );
    assert_eq!(
        positions("hexworld.org/board/#1,a1 or trmph.com/hex/board#2,\nhexworld.org/board/#3").len(),
        3
    );
}

#[test]
fn no_move_is_dropped_unnoticed() {
    assert_refused(&[
        ("https://hexworld.org/board/#3,a1-b2", "line 1: \"-b2\" is not a move"),
        ("https://hexworld.org/board/#3,a1:x", "line 1: \":x\" is not a move"),
        ("https://hexworld.org/board/#3a1b2", "line 1: \"a1b2\" is not one of HexWorld's display options"),
        ("https://hexworld.org/board/#3,a1b2:s", "move 3: a swap is allowed only"),
        ("https://hexworld.org/board/#64", "line 1: a board has 1 to 63"),
        ("https://example.org/game/1", "line 1: links are never fetched"),
    ]);
    assert_eq!(found("https://hexworld.org/board/#3,a1 b2").assumptions, [Assumption::MovesAfterLink(1)]);
}

#[test]
fn a_link_needs_no_address() {
    assert_reads(
        "9x9 black: e5, white: d6, black to move",
        &[
            "9c1,e5d6",
            "#9c1,e5d6",
            "\"9r9c1n,e5d6\"",
            "9c1%2Ce5d6",
            "Our game\r\n\r\n9n,e5d6,\r\n",
            "/board/#9c1,e5d6",
            "See file:///site/index.html#9,e5d6.",
            "#9,e5d6",
            "9,e5,d6",
        ],
    );
    assert_reads("9x9 black: , white: , black to move", &["9c1", "#9c1", "9r9c1,"]);
    assert_reads("7x7 black: d4, white: c2, white to move", &["7r9c1,b3:sd4", "7,b3:sd4"]);
    assert_eq!(notes("9c1,e5d6"), [Assumption::LinkWithoutAddress]);
    assert_eq!(record("9,e5d6,f7").cursor(), Some(2));
    assert_eq!(positions("9c1,e5d6\n9,e5d6\n#7,a1").len(), 3);
}

#[test]
fn a_list_of_moves_is_not_taken_for_a_link() {
    assert_reads(
        "11x11 black: c1, white: b2, black to move",
        &["1c1\n2b2", "1c1,2b2", "11 c1 b2", "#1, by Ann\nc1 b2", "c1 b2 #2,a1", "11,c1,b2"],
    );
    assert_reads("9x9 black: c3, white: e5, black to move", &["9c3,e5"]);
}

#[test]
fn a_variation_in_a_link_is_refused() {
    for text in ["https://hexworld.org/board/#5,c2(b1)d3", "#5,c2(:s)d3", "5c1,c2[b1]d3"] {
        assert!(positions(text)[0].contains("a variation in brackets"), "{text}");
    }
}

#[test]
fn a_file_of_trmph_games_may_name_their_winners() {
    let winner = |text| record(text).outcome().unwrap().map(|outcome| outcome.to_string());
    assert_eq!(winner("#3,b2a1 w").as_deref(), Some("white wins by the recorded result"));
    assert_eq!(winner("#3,b2a1c1c3a3\tb").as_deref(), Some("black wins by connection"));
    assert_eq!((winner("#3,b2a1 r"), notes("#3,b2a1 r")), (None, vec![Assumption::UnclearWinner('r')]));
    assert!(positions("#3,a1\n#3;a1b2")[1].starts_with("line 2: \"#3;a1b2\" does not start a game"));
    assert_eq!(
        positions("#3,a3a3b2 b\n#3,a1-b2 w\n#2,a1\n"),
        [
            "3x3 black: b2, white: a3, white to move",
            "line 2: \"-b2\" is not a move; write a cell like c3, or swap, pass or resign",
            "2x2 black: a1, white: , white to move"
        ]
    );
}
