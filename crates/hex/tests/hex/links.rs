//! HexWorld's and trmph's links.

use parlor_hex::format::Assumption;

use crate::examples::{assert_reads, assert_refused, found, positions, record};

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
