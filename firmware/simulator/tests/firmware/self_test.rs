use roly_poly_simulator::{Board, Display, MatrixPins, Parts, Picture};

use crate::{
    builds::{Build, image},
    display::assert_steady_and_even,
    started, texts,
};

fn pin_name(pin: u8) -> String {
    if pin < 14 { format!("D{pin}") } else { format!("A{}", pin - 14) }
}

on_every_build!(it_walks_every_dot_names_its_pins_and_ends);
fn it_walks_every_dot_names_its_pins_and_ends(build: Build) {
    let (mut board, start) = started(build.parts(3));
    board.run(300.0);
    board.send("t");
    board.run(10.0);
    board.sensor().gravity = [0.5, -0.25, 0.8];
    let begin = board.now_ms() - 10.0;
    let mut glows = Vec::new();
    for dot in Picture::all_dots() {
        let span = board.run(250.0);
        assert_eq!(board.matrix.picture(&span), Picture(vec![dot]));
        glows.push((dot, span));
        if dot == (4, 6) {
            board.sensor().gravity = [0.0, 0.0, 1.0];
        }
        board.run(begin + 10.0 + 300.0 * glows.len() as f64 - board.now_ms());
    }
    assert_steady_and_even(&board, glows);
    assert_eq!(board.figures(), start, "the game goes on where it was");

    board.run(200.0);
    let mut lines = texts(&board, &(begin..board.now_ms()));
    let (rows, columns) = match build.parts(3).display {
        Display::Matrix(pins) => {
            let label = |pin| format!(" ({})", pin_name(pin));
            (pins.rows.map(label), pins.columns.map(label))
        }
        Display::Max7219(module) => {
            let [din, cs, clk] = module.pins.map(pin_name);
            assert_eq!(lines.remove(0), format!("Test: DIN {din}, CS {cs}, CLK {clk}"));
            Default::default()
        }
    };
    for ((column, row), line) in Picture::all_dots().zip(&lines) {
        let (row_pin, column_pin) = (&rows[usize::from(row)], &columns[usize::from(column)]);
        assert!(
            line.starts_with(&format!("Test: row {}{row_pin}, column {}{column_pin}, ", row + 1, column + 1)),
            "{line}"
        );
    }
    let (_, tilt) = lines[34].split_once("tilt").unwrap();
    let tilt: Vec<i32> = tilt.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(tilt[..], [495..=505, -255..=-245]), "{}", lines[34]);
    assert!(lines[35].starts_with("Roly Poly"));
}

/// The steps of `docs/roly-poly.md`, on a board whose second and third rows have each other's wires.
#[test]
fn a_dot_held_by_hand_shows_a_swapped_wire_which_the_flashed_pins_then_mend() {
    let hold_second_row = |options: &[&str]| {
        let display = Display::Matrix(MatrixPins { rows: [2, 4, 3, 5, 6, 7, 8], ..MatrixPins::DEFAULT });
        let mut board = Board::new(Parts { image: image(options), display, ..Parts::new(1) });
        board.run(300.0);
        board.send("keys t 2 6");
        let begin = board.run(20.0).end;
        let span = board.run(9900.0);
        let said = texts(&board, &(begin..span.end)).into_iter().rfind(|line| line.starts_with("Test"));
        let lit = board.matrix.picture(&span).0;
        board.run(9000.0);
        assert!(texts(&board, &(span.end..board.now_ms())).concat().contains("Round 1"), "it ends by itself");
        (said.unwrap(), lit)
    };
    let (said, lit) = hold_second_row(&[]);
    assert!(said.starts_with("Test: row 2 (D3), column 2 (D10)") && lit == [(1, 2)], "{said} {lit:?}");
    let (said, lit) = hold_second_row(&["--row-pins", "2,4,3,5,6,7,8"]);
    assert!(said.starts_with("Test: row 2 (D4), column 2 (D10)") && lit == [(1, 1)], "{said} {lit:?}");
}
