use roly_poly_simulator::{Board, Condition, Dot, Parts, Picture, Span};

use crate::{assert_within_1_percent, flood, junk, started, texts};

/// Checks the refresh of every stretch in which a dot should be on.
fn assert_steady_and_even(board: &Board, glows: impl IntoIterator<Item = (Dot, Span)>) {
    let (mut slowest_hz, mut longest_gap, mut dimmest, mut brightest) = (f64::MAX, 0f64, f64::MAX, 0f64);
    for (dot, glow) in glows {
        let pulses = board.matrix.pulses(dot, &glow);
        let (last, whole) = pulses.split_last().expect("the dot lights");
        for (pulse, next) in pulses.iter().zip(&pulses[1..]) {
            slowest_hz = slowest_hz.min(1000.0 / (next.start - pulse.start));
            longest_gap = longest_gap.max(next.start - pulse.end);
        }
        let lit: f64 = whole.iter().map(|pulse| pulse.end - pulse.start).sum();
        let duty = lit / (last.start - pulses[0].start);
        (dimmest, brightest) = (dimmest.min(duty), brightest.max(duty));
    }
    let spread = (brightest / dimmest - 1.0) * 100.0;
    println!("slowest refresh {slowest_hz:.0} Hz, longest gap {longest_gap:.2} ms");
    println!("lit {:.1}% of the time, brightness within {spread:.2}%", dimmest * 100.0);
    assert!(slowest_hz >= 200.0 && longest_gap <= 10.0 && (0.0..=5.0).contains(&spread));
}

#[test]
fn the_display_is_steady_and_even_whatever_the_traffic() {
    let (mut board, start) = started(Parts::new(1));
    // Questions keep the board sending as well as receiving.
    flood(&mut board, &[junk(), vec![b'?'; 50]].concat(), 9);
    let begin = board.run(130.0).end;
    for condition in
        [Condition::Working, Condition::ClockStuck, Condition::Unplugged, Condition::DataStuck(9)]
    {
        board.sensor().condition = condition;
        board.run(2000.0);
    }
    let span = begin..board.now_ms();

    let mut glows = vec![(start.prey, span.clone())];
    for dot in start.square() {
        let blinks = board.matrix.glows(dot, &span);
        assert_eq!(blinks.len(), 32, "a gap would split a blink in two");
        glows.extend(blinks.into_iter().map(|blink| (dot, blink)));
    }
    assert_steady_and_even(&board, glows);
    assert_eq!(board.matrix.picture(&(0.0..span.end)).figures(), Some(start), "a ghost dot lit");
    assert_eq!(board.matrix.most_columns_driven, 1, "idle columns float");
}

#[test]
fn the_predator_blinks_at_4_hz_and_the_prey_does_not() {
    let (mut board, start) = started(Parts::new(2));
    board.run(150.0);
    let span = board.run(10_000.0);
    assert_eq!(board.matrix.glows(start.prey, &span).len(), 1);
    for dot in start.square() {
        let blinks = board.matrix.glows(dot, &span);
        assert_eq!(blinks.len(), 40);
        assert_within_1_percent("blinks a second", 39_000.0 / (blinks[39].start - blinks[0].start), 4.0);
        // A blink's last pulse begins one refresh before the blink is over.
        let refresh =
            1000.0 / board.matrix.pulses(start.prey, &(span.start..span.start + 1000.0)).len() as f64;
        for blink in &blinks {
            let on = board.matrix.pulses(dot, blink).len() as f64 * refresh;
            assert!((on - 125.0).abs() <= refresh, "a blink of {on} ms");
        }
    }
}

#[test]
fn the_self_test_walks_every_dot_names_its_pins_and_ends() {
    let (mut board, start) = started(Parts::new(3));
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
    let lines = texts(&board, &(begin..board.now_ms()));
    for ((column, row), line) in Picture::all_dots().zip(&lines) {
        let pins = format!("Test: row {} (D{}), column {} (D{}), ", row + 1, row + 2, column + 1, column + 9);
        assert!(line.starts_with(&pins), "{line}");
    }
    let tilt: Vec<i32> = lines[34].split(' ').skip(7).filter_map(|word| word.parse().ok()).collect();
    assert!(matches!(tilt[..], [495..=505, -255..=-245]), "{}", lines[34]);
    assert!(lines[35].starts_with("Roly Poly"));
}
