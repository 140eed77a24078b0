use roly_poly_simulator::{Board, Condition, Display, Dot, Max7219, Picture, Span};

use crate::{assert_within_1_percent, builds::Build, flood, junk, started};

/// Checks the refresh of every stretch in which a dot should be on.
pub fn assert_steady_and_even(board: &Board, glows: impl IntoIterator<Item = (Dot, Span)>) {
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

on_every_build!(the_display_is_steady_and_even_whatever_the_traffic);
fn the_display_is_steady_and_even_whatever_the_traffic(build: Build) {
    let (mut board, start) = started(build.parts(1));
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
    assert_eq!(board.matrix.last_stray_ms, None, "a dot lit outside the field");
    assert!(board.matrix.most_columns_driven <= 1 && !board.has_driven_spare_pin, "idle pins float");
}

on_every_build!(the_predator_blinks_at_4_hz_and_the_prey_does_not);
fn the_predator_blinks_at_4_hz_and_the_prey_does_not(build: Build) {
    let (mut board, start) = started(build.parts(2));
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
            assert!((on - 125.0).abs() <= 2.5, "a blink of {on} ms");
        }
    }
}

#[test]
fn a_module_is_set_up_whatever_state_it_was_left_in() {
    let mut parts = Build::StarterKit.parts(1);
    let Display::Max7219(module) = &mut parts.display else { unreachable!() };
    module.misconfigure();
    let mut board = Board::new(parts);
    board.run(5.0);
    let span = board.run(500.0);
    assert!(board.matrix.picture(&span).figures().is_some());
    assert!(board.matrix.last_stray_ms.is_some_and(|time| time < span.start));
}

#[test]
fn a_module_that_lost_power_or_took_a_garbled_write_comes_back_within_150_ms() {
    let (mut board, start) = started(Build::StarterKit.parts(2));
    for fault in [Max7219::power_cycle, Max7219::misconfigure] {
        fault(board.module());
        let prey_alone = board.look() == Picture(vec![start.prey]);
        assert!(!prey_alone && board.look().figures().is_none(), "the fault shows");
        board.run(130.0);
        let span = board.run(300.0);
        assert_eq!(board.matrix.picture(&span).figures(), Some(start));
        assert!(board.matrix.last_stray_ms.is_none_or(|time| time < span.start));
    }
}
