//! `parlor hex draw`.

use crate::hex_desk::Desk;

#[test]
fn the_classic_boards_come_out_to_the_byte() {
    let desk = Desk::new();
    assert_eq!(desk.output("draw 3 - 0"), include_str!("hex_board_3_indent_0.txt"));
    assert_eq!(desk.output("draw 11 hex11.txt 4"), "");
    assert_eq!(desk.read("hex11.txt"), include_str!("hex_board_11_indent_4.txt"));
}

#[test]
fn the_smallest_and_largest_boards_have_all_their_cells() {
    for (size, indent) in [(1, 0), (100, 100)] {
        let board = Desk::new().output(&format!("draw {size} - {indent}"));
        assert_eq!((board.matches(r"/  \").count(), board.lines().count()), (size * size, 3 * size));
        assert_eq!(board.lines().nth(1).unwrap().find('/'), Some(indent));
    }
}

#[test]
fn a_wrong_call_leaves_the_file_as_it_was() {
    let desk = Desk::new();
    desk.write("kept", "mine");
    for (arguments, reason) in [
        ("3 kept", "<INDENT>"),
        ("3 kept 0 0", "unexpected argument"),
        ("3x kept 0", "from 1 to 100"),
        ("0 kept 0", "from 1 to 100"),
        ("9000 kept 0", "from 1 to 100"),
        ("3 kept 256", "from 0 to 100"),
        ("3 kept -1", "from 0 to 100"),
    ] {
        desk.assert_refused(&format!("draw {arguments}"), 2, reason);
    }
    desk.assert_refused("draw 3 missing/board 0", 1, "cannot write missing/board");
    assert_eq!(desk.read("kept"), "mine");
}
