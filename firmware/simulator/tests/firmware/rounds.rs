use std::collections::HashSet;

use roly_poly_simulator::{Board, Condition, Figures, Parts};

use crate::{assert_within_1_percent, builds::Build, flood, junk, started, texts};

const PREY_WON: &str = "..... ..... ..... ..#.. ..... .....";
const PREDATOR_WON: &str = "..... ..... .##.. .##.. ..... .....";
const NOBODY: &str = "..... ..... ..... ..... ..... .....";

fn assert_apart(start: Figures) {
    let touches =
        |(column, row): (u8, u8)| column.abs_diff(start.prey.0) < 2 && row.abs_diff(start.prey.1) < 2;
    assert!(!start.square().into_iter().any(touches), "{start:?}");
}

/// Runs until the board has begun a line with `words` in it, and returns that line.
fn wait_for(board: &mut Board, since: f64, words: &str) -> String {
    let found = (0..1600).find_map(|_| {
        let now = board.run(10.0).end;
        texts(board, &(since..now)).into_iter().find(|line| line.contains(words))
    });
    found.unwrap_or_else(|| panic!("no line says {words:?}"))
}

/// Types the letters that take the predator to a prey at rest.
fn pounce(board: &mut Board, Figures { predator, prey }: Figures) {
    let steps = |back: &'static str, forth, from: u8, to: u8| {
        if to < from {
            vec![back; (from - to).into()]
        } else {
            vec![forth; (to - from).saturating_sub(1).into()]
        }
    };
    let (across, down) = (steps("l", "r", predator.0, prey.0), steps("u", "d", predator.1, prey.1));
    for index in 0..across.len().max(down.len()) {
        if index > 0 {
            board.run(260.0);
        }
        board.send([across.get(index), down.get(index)].map(|step| *step.unwrap_or(&"")).concat());
    }
}

#[test]
fn both_winners_show_with_all_five_scores() {
    let rounds = [[true; 4], [false; 4], [false; 4], [true; 4]].concat();
    assert_eq!(different_pauses(Build::Default, &rounds), 10);
}

on_every_build!(the_pause_shows_the_winner_and_the_score);
fn the_pause_shows_the_winner_and_the_score(build: Build) {
    assert_eq!(different_pauses(build, &[false, true, true, true, true]), 4);
}

/// Plays a round for each of `predator_wins`, checks each pause, and counts the different ones.
fn different_pauses(build: Build, predator_wins: &[bool]) -> usize {
    let mut board = Board::new(build.parts(4));
    let (mut predator, mut prey) = (0, 0);
    let mut screens = HashSet::new();
    for (round, &predator_wins) in (1..).zip(predator_wins) {
        let start = board.figures();
        assert_apart(start);
        let since = board.now_ms();
        let (name, figure, lead) = if predator_wins {
            pounce(&mut board, start);
            predator += 1;
            ("predator", PREDATOR_WON, predator - prey)
        } else {
            prey += 1;
            ("prey", PREY_WON, prey - predator)
        };
        let result = wait_for(&mut board, since, "wins");
        assert_eq!(result, format!("Round {round}: {name} wins. Score: predator {predator}, prey {prey}"));

        let bar = match lead {
            ..=-3 => "###..",
            -2 | -1 => ".##..",
            0 => "..#..",
            1 | 2 => "..##.",
            3.. => "..###",
        };
        let looks: HashSet<_> = (0..50).map(|_| board.look().to_string()).collect();
        let blinked = if predator_wins { NOBODY } else { figure };
        assert_eq!(looks, [figure, blinked].map(|top| format!("{top} {bar}")).into(), "round {round}");
        screens.insert((name, bar));
        let since = board.now_ms();
        wait_for(&mut board, since, &format!("Round {} is on", round + 1));
    }
    assert!(board.matrix.most_dots_lit <= 3, "the resistors are chosen for three dots a column");
    screens.len()
}

on_every_build!(rounds_last_15_s_and_pauses_4_s_through_floods_faults_and_the_clocks_wrap);
fn rounds_last_15_s_and_pauses_4_s_through_floods_faults_and_the_clocks_wrap(build: Build) {
    let (mut board, _) = started(build.parts(5));
    // A count of milliseconds in 8 or 16 bits wraps within four rounds, and the firmware has no wider one.
    let rounds = if matches!(build, Build::Default) { 4 } else { 2 };
    board.run(9000.0);
    flood(&mut board, &junk(), 20);
    board.run(10_000.0);
    board.sensor().condition = Condition::ClockStuck;
    board.run(19_000.0 * f64::from(rounds - 1) + 1000.0);

    // The prey wins every round, so a pause is when its podium and the score's centre are both on.
    let all = 0.0..board.now_ms();
    let first_light =
        board.matrix.picture(&all).0.into_iter().map(|dot| board.matrix.pulses(dot, &all)[0].start);
    let mut round_began = first_light.fold(f64::MAX, f64::min);
    for round in 0..rounds {
        let middle = 17_000.0 + 19_000.0 * f64::from(round);
        let around =
            |dot| board.matrix.glows(dot, &all).into_iter().find(|glow| glow.contains(&middle)).unwrap();
        // A figure may stand on one or two of these just before or after the pause, but not on all.
        let glows = [(2, 3), (2, 6), (3, 6)].map(around);
        let began = glows.iter().map(|glow| glow.start).fold(0.0, f64::max);
        let ended = glows.iter().map(|glow| glow.end).fold(f64::MAX, f64::min);
        assert_within_1_percent("round, ms", began - round_began, 15_000.0);
        assert_within_1_percent("pause, ms", ended - began, 4000.0);
        round_began = ended;
    }
}

#[test]
fn keys_typed_in_the_pause_are_dropped() {
    let next_start = |keys: &str| {
        let (mut board, _) = started(Parts::new(6));
        board.run(18_800.0);
        board.send(keys);
        board.run(1500.0);
        board.figures()
    };
    let undisturbed = next_start("");
    assert_eq!(next_start(if undisturbed.predator.1 == 0 { "ddd" } else { "uuu" }), undisturbed);
}

fn assert_starts_vary(parts: impl Fn(u64) -> Parts) {
    let starts: Vec<_> = (0..60).map(|seed| started(parts(seed)).1).collect();
    starts.iter().copied().for_each(assert_apart);
    let distinct = starts.iter().collect::<HashSet<_>>().len();
    println!("{distinct} different starts in 60 power-ons");
    // Sixty fair draws from some five hundred legal starts repeat about three times.
    assert!(distinct >= 50);
}

on_every_build!(the_sensors_noise_alone_varies_the_start);
fn the_sensors_noise_alone_varies_the_start(build: Build) {
    assert_starts_vary(|seed| build.parts(seed));
}

on_every_build!(without_a_sensor_the_floating_pin_varies_the_start);
fn without_a_sensor_the_floating_pin_varies_the_start(build: Build) {
    assert_starts_vary(|seed| {
        let mut parts = Parts { floating_pin: Some(seed), ..build.parts(0) };
        parts.sensor.condition = Condition::Unplugged;
        parts
    });
}
