use roly_poly_simulator::{Board, Condition, Parts, Sensor};

use crate::{prey_is_free, started_where, step_for_tilt, texts};

const FAULT: &str = "Sensor fault: check SDA, SCL, power";
const READY: &str = "Sensor ready";

fn board_with(prepare: impl Fn(&mut Sensor)) -> Board {
    let parts = |seed| {
        let mut parts = Parts { floating_pin: Some(seed), ..Parts::new(seed) };
        prepare(&mut parts.sensor);
        parts
    };
    let (mut board, _) = started_where(parts, prey_is_free);
    board.run(300.0);
    board
}

fn sensor_news(board: &Board) -> Vec<String> {
    texts(board, &(0.0..board.now_ms())).into_iter().filter(|line| line.starts_with("Sensor")).collect()
}

fn assert_predator_moves(board: &mut Board) {
    let before = board.figures().predator;
    let (there, back) = if before.1 == 0 { ("d", "u") } else { ("u", "d") };
    for (letter, distance) in [(there, 1), (back, 0)] {
        board.send(letter);
        board.run(300.0);
        assert_eq!(board.figures().predator.1.abs_diff(before.1), distance);
    }
}

#[test]
fn every_kind_of_sensor_is_found_and_set_up() {
    let kinds: [fn(&mut Sensor); 4] = [
        |sensor| sensor.address = 0x1c,
        |sensor| sensor.identity = 0x1a,
        Sensor::misconfigure,
        // The Arduino was reset in the middle of a read.
        |sensor| sensor.condition = Condition::DataStuck(8),
    ];
    for (index, kind) in kinds.into_iter().enumerate() {
        let mut board = board_with(kind);
        assert_eq!(step_for_tilt(&mut board, 0.55, 0.0), (1, 0), "kind {index}");
        assert_eq!(step_for_tilt(&mut board, -0.55, 0.0), (-1, 0), "kind {index}");
    }
}

#[test]
fn another_chip_at_the_address_is_not_taken_for_the_sensor() {
    let mut board = board_with(|sensor| sensor.identity = 0xe5);
    assert_eq!(step_for_tilt(&mut board, 1.0, 0.0), (0, 0));
    assert_eq!(sensor_news(&board), [FAULT]);
}

#[test]
fn the_game_starts_without_a_sensor_and_takes_one_up_later() {
    for fault in [Condition::Unplugged, Condition::ClockStuck] {
        let mut board = board_with(|sensor| sensor.condition = fault);
        assert_predator_moves(&mut board);
        board.sensor().condition = Condition::Working;
        board.run(400.0);
        assert_eq!(step_for_tilt(&mut board, 0.0, 1.0), (0, -1));
        assert_eq!(sensor_news(&board), [FAULT, READY]);
    }
}

#[test]
fn a_sensor_that_stops_leaves_the_prey_at_rest_until_it_is_back() {
    for fault in [Condition::Unplugged, Condition::ClockStuck] {
        let mut board = board_with(|_| {});
        let (column, row) = board.figures().prey;
        // It fails in mid-tilt, just after the prey's first step.
        board.sensor().gravity = [1.0, 0.0, 0.0];
        board.run(30.0);
        board.sensor().condition = fault;
        board.run(1000.0);
        assert_eq!(board.figures().prey, (column + 1, row));
        board.sensor().gravity = [0.0, 0.0, 1.0];
        board.sensor().forget();
        board.sensor().condition = Condition::Working;
        board.run(400.0);
        assert_eq!(step_for_tilt(&mut board, -1.0, 0.0), (-1, 0));
        assert_eq!(sensor_news(&board), [READY, FAULT, READY]);
        assert!(!board.has_overdriven_sensor);
    }
}

#[test]
fn a_sensor_that_lost_power_for_an_instant_is_set_up_again() {
    let mut board = board_with(|_| {});
    board.sensor().forget();
    board.run(500.0);
    assert_eq!(step_for_tilt(&mut board, 1.0, 0.0), (1, 0));
}

#[test]
fn a_stuck_data_line_is_clocked_free_without_a_word() {
    let mut board = board_with(|_| {});
    board.sensor().condition = Condition::DataStuck(9);
    board.run(30.0);
    assert_eq!(step_for_tilt(&mut board, 1.0, 0.0), (1, 0));
    assert_eq!(sensor_news(&board), [READY]);
    assert!(!board.has_overdriven_sensor);
}
