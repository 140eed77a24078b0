use roly_poly_simulator::{Board, Dot, Figures, Parts, Span};

use crate::{
    assert_within_1_percent, builds::Build, flood, junk, prey_is_free, started_where, step_for_tilt,
};

fn first_lit(board: &Board, dot: Dot, span: &Span) -> f64 {
    board.matrix.pulses(dot, span).first().unwrap_or_else(|| panic!("{dot:?} never lit")).start
}

/// Milliseconds a step, for a figure whose leading edge passes along `path`.
pub fn step_ms(board: &Board, path: &[Dot], span: &Span) -> f64 {
    let times: Vec<_> = path.iter().map(|&dot| first_lit(board, dot, span)).collect();
    assert!(times.is_sorted());
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64
}

/// Runs until the predator has just come on, so that its next step shows at once.
fn wait_for_blink(board: &mut Board) -> Figures {
    assert!((0..50).any(|_| board.look().figures().is_none()));
    board.figures()
}

/// Both figures at the bottom, in columns of their own.
fn at_the_starting_line(build: Build) -> (Board, Figures) {
    let (mut board, _) = started_where(|seed| build.parts(seed), |start| start.prey.0 + 1 < start.predator.0);
    board.sensor().gravity = [0.0, -1.0, 0.0];
    flood(&mut board, b"d", 1);
    board.run(2500.0);
    board.sensor().gravity = [0.0, 0.0, 1.0];
    let line = wait_for_blink(&mut board);
    assert_eq!((line.predator.1, line.prey.1), (5, 6));
    (board, line)
}

on_every_build!(the_preys_top_speed_is_twice_the_predators_under_a_flood);
fn the_preys_top_speed_is_twice_the_predators_under_a_flood(build: Build) {
    // The first tilt is the least that gives the top speed, and the last is beyond the sensor's range.
    for (tilt, noise) in [(0.51, vec![]), (1.0, junk()), (3.0, vec![b'?'; 20])] {
        let (mut board, line) = at_the_starting_line(build);
        board.sensor().gravity = [0.0, tilt, 0.0];
        flood(&mut board, &[noise, b"uU".repeat(20)].concat(), 2);
        let span = board.run(2000.0);
        let up = |column, from: u8| Vec::from_iter((0..=from).rev().map(|row| (column, row)));
        let prey = step_ms(&board, &up(line.prey.0, 5), &span);
        let predator = step_ms(&board, &up(line.predator.0, 4), &span);
        assert_within_1_percent("prey, dots a second", 1000.0 / prey, 8.0);
        assert_within_1_percent("predator, dots a second", 1000.0 / predator, 4.0);
        assert_within_1_percent("ratio", predator / prey, 2.0);
    }
}

on_every_build!(the_preys_speed_grows_with_the_tilt);
fn the_preys_speed_grows_with_the_tilt(build: Build) {
    let (mut board, line) = at_the_starting_line(build);
    board.sensor().gravity = [0.12, 0.12, 1.0];
    board.run(2000.0);
    assert_eq!(board.figures(), line, "the dead zone");
    board.sensor().gravity = [0.0, 0.25, 1.0];
    let span = board.run(1500.0);
    let path = [5, 4, 3, 2, 1, 0].map(|row| (line.prey.0, row));
    assert_within_1_percent("at half tilt, dots a second", 1000.0 / step_ms(&board, &path, &span), 4.0);
}

on_every_build!(the_prey_follows_the_tilt_in_all_four_directions);
fn the_prey_follows_the_tilt_in_all_four_directions(build: Build) {
    let (mut board, _) = started_where(|seed| build.parts(seed), prey_is_free);
    for (x, y, step) in [(0.6, 0.0, (1, 0)), (-0.6, 0.0, (-1, 0)), (0.0, 0.6, (0, -1)), (0.0, -0.6, (0, 1))] {
        assert_eq!(step_for_tilt(&mut board, x, y), step);
    }
}

#[test]
fn each_letter_from_a_serial_monitor_is_one_step() {
    let is_roomy = |start: Figures| matches!(start.predator, (1..=2, 1..=4));
    let (mut board, start) = started_where(Parts::new, is_roomy);
    let (column, row) = start.predator;
    let steps = [("u", "D", (column, row - 1)), ("d", "U", (column, row + 1))];
    let sideways = [("l", "R", (column - 1, row)), ("r", "L", (column + 1, row))];
    for (there, back, place) in [steps, sideways].concat() {
        for (letter, predator) in [(there, place), (back, start.predator)] {
            board.send(format!("{letter}\r\n"));
            board.run(600.0);
            assert_eq!(board.figures(), Figures { predator, ..start }, "after {letter}");
        }
    }
}

on_every_build!(from_rest_the_first_step_shows_within_30_ms);
fn from_rest_the_first_step_shows_within_30_ms(build: Build) {
    let (mut board, _) = at_the_starting_line(build);
    let (mut slowest_key, mut slowest_tilt) = (0f64, 0f64);
    for trial in 0..20 {
        let before = wait_for_blink(&mut board);
        // Each trial meets the scan, the sensor and its polling at another moment of their cycles.
        board.run(f64::from(trial) * 0.55);
        let (key, tilt, predator_row, prey_row) =
            if trial % 2 == 0 { ("u", 1.0, 4, 5) } else { ("d", -1.0, 6, 6) };
        board.send(key);
        board.sensor().gravity = [0.0, tilt, 0.0];
        let span = board.run(60.0);
        board.sensor().gravity = [0.0, 0.0, 1.0];
        let delay = |dot| first_lit(&board, dot, &span) - span.start;
        slowest_key = slowest_key.max(delay((before.predator.0 + 1, predator_row)));
        slowest_tilt = slowest_tilt.max(delay((before.prey.0, prey_row)));
        board.run(200.0);
    }
    println!("slowest answer to a key {slowest_key:.1} ms, to a tilt {slowest_tilt:.1} ms");
    assert!(slowest_key <= 30.0 && slowest_tilt <= 30.0);
}
