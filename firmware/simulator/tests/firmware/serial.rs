use roly_poly_simulator::{Condition, Parts};

use crate::{assert_within_1_percent, builds::Build, flood, junk, started, texts};

const GREETING: [&str; 3] = [
    "Roly Poly, protocol 1. Move: u d l r. Test: t",
    "Sensor ready",
    "Round 1 is on. Score: predator 0, prey 0",
];

#[test]
fn the_board_greets_at_power_on_and_when_asked() {
    let (mut board, _) = started(Parts::new(1));
    board.run(500.0);
    assert_within_1_percent("baud", board.baud_8n1().expect("8N1"), 9600.0);
    assert_eq!(texts(&board, &(0.0..board.now_ms())), GREETING);
    board.send("?");
    let span = board.run(500.0);
    assert_eq!(texts(&board, &span), GREETING);
}

#[test]
fn junk_moves_nothing_gets_no_answer_and_costs_no_move() {
    let (mut board, start) = started(Parts::new(2));
    board.run(300.0);
    let (letter, row) = if start.predator.1 == 0 { ("d", 1) } else { ("u", start.predator.1 - 1) };
    board.send(junk().repeat(4));
    board.send(letter);
    board.send(junk());
    let span = board.run(1000.0);
    assert_eq!(board.matrix.picture(&span).figures(), Some(start));
    board.run(500.0);
    assert_eq!(board.figures().predator, (start.predator.0, row));
    assert!(texts(&board, &(span.start..board.now_ms())).is_empty());
}

#[test]
fn a_flood_of_questions_neither_tears_a_line_nor_hides_a_result() {
    let (mut board, _) = started(Parts::new(3));
    board.run(14_000.0);
    flood(&mut board, b"?", 2);
    let span = board.run(2500.0);
    let result = "Round 1: prey wins. Score: predator 0, prey 1";
    let lines = board.lines(&span);
    assert!(lines.iter().all(|line| line.text == result || GREETING.contains(&&*line.text)), "{lines:?}");
    assert!(lines.iter().any(|line| line.text == result && line.at_ms < 15_400.0));
}

on_every_build!(it_fits_with_500_bytes_of_ram_to_spare);
fn it_fits_with_500_bytes_of_ram_to_spare(build: Build) {
    let (mut board, _) = started(build.parts(4));
    // Every path at once, so that interrupts strike at every depth: play, faults, then the self-test.
    board.send("keys");
    flood(&mut board, b"udlr8246?x", 8);
    board.send("npc3");
    flood(&mut board, b"udlr?x", 8);
    flood(&mut board, b"udlr8246?t", 4);
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..40 {
        let conditions =
            [Condition::Working, Condition::Working, Condition::ClockStuck, Condition::DataStuck(5)];
        board.sensor().condition = conditions[random.usize(..conditions.len())];
        board.sensor().gravity = [(); 3].map(|()| random.f64() * 4.0 - 2.0);
        board.run(500.0);
    }
    let said = texts(&board, &(0.0..board.now_ms())).concat();
    assert!(["wins", "Test: row", "Sensor fault", "Prey: computer"].iter().all(|words| said.contains(words)));
    let (flash, ram) = board.memory_used();
    println!("flash {flash} bytes, RAM {ram} bytes");
    // The older bootloader takes 2 KB of the flash.
    assert!(flash <= 30 * 1024 && ram <= 2048 - 500);
}
