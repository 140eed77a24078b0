use std::collections::HashMap;

use parlor_roly_poly::{Computer, Game, Level, Role, Score, Tilt};

use crate::{game_at, run, until_change};

fn rows(game: &Game) -> Vec<String> {
    game.frame().to_string().lines().map(String::from).collect()
}

/// Plays until `winner` has won the round that is on or next.
fn win(game: &mut Game, winner: Role) {
    let mut predator = Computer::new(Role::Predator, Level::Hard, 1);
    while game.tick().and_then(|standing| standing.winner).is_none() {
        if winner == Role::Predator {
            predator.play(game);
        }
    }
    game.lean(Role::Predator, Tilt::LEVEL);
    assert_eq!(game.standing().winner, Some(winner));
}

#[test]
fn the_prey_is_steady_and_the_predator_blinks_at_4_hz() {
    let mut game = game_at((1, 0), (4, 5));
    for now in 50..2000 {
        let square = if now % 250 < 125 { ".##.." } else { "....." };
        assert_eq!(rows(&game), [square, square, ".....", ".....", ".....", "....#", "....."]);
        game.tick();
    }
}

#[test]
fn rounds_last_15_s_and_pauses_4_s() {
    let mut game = Game::new(1);
    for round in 1..=5 {
        assert_eq!((game.standing().round(), game.remaining_ms()), (round, 15_000));
        assert_eq!(until_change(&mut game), 15_000);
        assert_eq!((game.standing().round(), game.remaining_ms()), (round, 4_000));
        assert_eq!(game.standing().score, Score { predator: 0, prey: round });
        assert_eq!(until_change(&mut game), 4_000);
    }
}

#[test]
fn starts_never_touch_and_all_others_are_about_equally_likely() {
    let mut counts = HashMap::<_, u32>::new();
    for field in (0..100_000).map(|seed| Game::new(seed).field()) {
        let key = [field.predator.column, field.predator.row, field.prey.column, field.prey.row];
        *counts.entry(key.map(i32::from)).or_default() += 1;
    }
    let mut legal = 0;
    for (x, y) in (0..4).flat_map(|x| (0..6).map(move |y| (x, y))) {
        for (prey_x, prey_y) in (0..5).flat_map(|x| (0..7).map(move |y| (x, y))) {
            let touches = (x - 1..=x + 2).contains(&prey_x) && (y - 1..=y + 2).contains(&prey_y);
            assert_eq!(counts.contains_key(&[x, y, prey_x, prey_y]), !touches);
            legal += u32::from(!touches);
        }
    }
    let mean = 100_000 / legal;
    assert!(counts.values().all(|count| count.abs_diff(mean) < mean / 3));
}

#[test]
fn the_start_is_shown_before_a_held_tilt_acts() {
    let mut game = (0..).map(Game::new).find(|game| game.field().prey.row == 6).unwrap();
    game.lean(Role::Prey, Tilt { right: 0, up: 1024 });
    run(&mut game, 19);
    assert_eq!(game.field().prey.row, 6);
    game.tick();
    assert_eq!(game.field().prey.row, 5);
}

#[test]
fn the_pause_shows_each_winner_with_each_score_pattern() {
    for winner in Role::ALL {
        let mut game = Game::new(2);
        (0..5).for_each(|_| win(&mut game, winner.opponent()));
        // The winner's lead climbs from -4 to 4.
        for bar in ["###..", "###..", ".##..", ".##..", "..#..", "..##.", "..##.", "..###", "..###"] {
            win(&mut game, winner);
            let (lit, blinked) = match winner {
                Role::Predator => ([".##..", ".##.."], [".....", "....."]),
                Role::Prey => ([".....", "..#.."], [".....", "..#.."]),
            };
            for [upper, lower] in [lit, blinked, lit] {
                assert_eq!(rows(&game), [".....", ".....", upper, lower, ".....", ".....", bar]);
                run(&mut game, 125);
            }
        }
        let score = game.standing().score;
        assert_eq!((score.of(winner), score.of(winner.opponent())), (9, 5));
    }
}
