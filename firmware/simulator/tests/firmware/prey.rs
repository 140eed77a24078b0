//! The prey without a sensor: keys, and the computer.

use roly_poly_simulator::{Board, Condition, Figures, Parts};

use crate::{assert_within_1_percent, flood, junk, movement::step_ms, prey_is_free, started_where, texts};

fn without_a_sensor(wanted: impl Fn(Figures) -> bool) -> (Board, Figures) {
    let parts = |seed| {
        let mut parts = Parts { floating_pin: Some(seed), ..Parts::new(seed) };
        parts.sensor.condition = Condition::Unplugged;
        parts
    };
    let (mut board, start) = started_where(parts, wanted);
    board.run(200.0);
    (board, start)
}

fn say(board: &mut Board, words: &str) -> Vec<String> {
    board.send(words);
    let span = board.run(200.0);
    texts(board, &span)
}

#[test]
fn digits_move_the_prey_only_after_the_word_keys() {
    let (mut board, start) = without_a_sensor(prey_is_free);
    flood(&mut board, &junk(), 2);
    let span = board.run(2100.0);
    assert_eq!((board.matrix.picture(&span).figures(), texts(&board, &span)), (Some(start), vec![]));

    assert_eq!(say(&mut board, "keys\r\n"), ["Prey: tilt, or 8 2 4 6"]);
    let (x, y) = start.prey;
    for (digit, prey) in [("8", (x, y - 1)), ("2", (x, y)), ("4", (x - 1, y)), ("6", (x, y))] {
        say(&mut board, digit);
        assert_eq!(board.figures(), Figures { prey, ..start }, "after {digit}");
    }
}

#[test]
fn a_flood_of_digits_gives_the_preys_top_speed_and_no_more() {
    let (mut board, start) = without_a_sensor(|start| start.prey.1 == 6 && start.prey.0 < start.predator.0);
    say(&mut board, "keys");
    flood(&mut board, b"8", 1);
    let span = board.run(1000.0);
    let path = [5, 4, 3, 2, 1, 0].map(|row| (start.prey.0, row));
    assert_within_1_percent("prey by keys, dots a second", 1000.0 / step_ms(&board, &path, &span), 8.0);
}

/// Whether the prey lasts while the predator goes once round the field, over where the prey began.
fn survives(player: &str, answer: &str) -> bool {
    let (mut board, _) = without_a_sensor(|start| start.predator.1 < 2 && matches!(start.prey, (3.., 4..)));
    assert_eq!(say(&mut board, player), [answer]);
    for letter in "rrrdddddllluuuuu".bytes() {
        board.send([letter]);
        board.run(250.0);
    }
    !texts(&board, &(0.0..board.now_ms())).concat().contains("predator wins")
}

#[test]
fn the_computer_escapes_a_predator_that_catches_a_prey_at_rest() {
    assert!(!survives("keys", "Prey: tilt, or 8 2 4 6"));
    assert!(survives("npc3", "Prey: computer, hard"));
}

#[test]
fn a_person_can_take_the_prey_back_from_the_computer() {
    let (mut board, _) = without_a_sensor(|_| true);
    assert_eq!(say(&mut board, "npc1"), ["Prey: computer, easy"]);
    assert_eq!(say(&mut board, "npc2"), ["Prey: computer, normal"]);
    say(&mut board, "keys");
    let before = board.figures().prey;
    let (digit, row) = if before.1 == 0 { ("2", 1) } else { ("8", before.1 - 1) };
    say(&mut board, digit);
    board.run(1000.0);
    assert_eq!(board.figures().prey, (before.0, row));
}
