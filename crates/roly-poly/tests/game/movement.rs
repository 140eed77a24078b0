use parlor_roly_poly::{Direction, Direction::*, Dot, Game, Role, Tilt};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{game_at, run, until_change};

/// The milliseconds in which anything moves, with `input` called before each.
fn step_times(game: &mut Game, milliseconds: u32, input: impl Fn(&mut Game)) -> Vec<u32> {
    let moves = |_: &u32| {
        let before = game.field();
        input(game);
        game.tick();
        game.field() != before
    };
    (0..milliseconds).filter(moves).collect()
}

fn prey_steps(up: i16) -> Vec<u32> {
    step_times(&mut game_at((0, 0), (4, 6)), 3000, |game| game.lean(Role::Prey, Tilt { right: 0, up }))
}

#[test]
fn a_flooded_predator_takes_four_steps_a_second_and_stops_at_the_wall() {
    let mut game = game_at((0, 0), (4, 6));
    let times = step_times(&mut game, 3000, |game| game.push(Role::Predator, Down));
    assert_eq!(times, [0, 250, 500, 750, 1000]);
    assert_eq!(game.field().predator, Dot { column: 0, row: 5 });
}

#[test]
fn the_prey_tops_out_at_eight_steps_a_second() {
    for tilt in [Tilt::FULL, 1024, i16::MAX] {
        assert_eq!(prey_steps(tilt), [0, 125, 250, 375, 500, 625]);
    }
}

#[test]
fn the_preys_speed_grows_with_the_tilt_from_the_dead_zone() {
    assert_eq!(prey_steps(153), []);
    assert_eq!(prey_steps(154)[..2], [0, 416]);
    assert_eq!(prey_steps(256)[..2], [0, 250]);
}

#[test]
fn three_steps_wait_on_each_axis() {
    let mut game = game_at((0, 0), (0, 6));
    for direction in [Right, Down].repeat(10) {
        game.push(Role::Predator, direction);
    }
    run(&mut game, 3000);
    assert_eq!(game.field().predator, Dot { column: 3, row: 3 });
}

#[test]
fn the_opposite_direction_replaces_waiting_steps() {
    let mut game = game_at((0, 2), (4, 6));
    for direction in [Down, Down, Down, Up] {
        game.push(Role::Predator, direction);
    }
    run(&mut game, 3000);
    assert_eq!(game.field().predator.row, 1);
}

#[test]
fn pushing_at_a_wall_does_not_delay_the_way_back() {
    let mut game = game_at((0, 0), (4, 6));
    assert_eq!(step_times(&mut game, 10, |game| game.push(Role::Predator, Left)), []);
    assert_eq!(step_times(&mut game, 10, |game| game.push(Role::Predator, Right)), [0]);
}

#[test]
fn steps_asked_for_in_the_pause_are_dropped() {
    let mut game = Game::new(3);
    until_change(&mut game);
    while game.standing().winner.is_some() {
        game.push(Role::Predator, Up);
        game.push(Role::Prey, Left);
        game.tick();
    }
    assert!(game.field().predator.row > 0 || game.field().prey.column > 0, "there is room to move");
    assert_eq!(step_times(&mut game, 1000, |_| ()), []);
}

#[test]
fn a_diagonal_cannot_cut_the_predators_corner() {
    let mut game = game_at((1, 2), (0, 0));
    game.push(Role::Prey, Down);
    game.push(Role::Prey, Down);
    run(&mut game, 500);
    game.lean(Role::Prey, Tilt { right: 1024, up: 1024 });
    assert_eq!(game.tick().and_then(|standing| standing.winner), Some(Role::Predator));
}

#[test]
fn the_catch_counts_while_the_predator_is_dark() {
    let mut game = game_at((0, 0), (3, 0));
    game.push(Role::Prey, Left);
    run(&mut game, 100);
    assert_eq!(game.frame().to_string().matches('#').count(), 1);
    game.push(Role::Predator, Right);
    assert_eq!(game.tick().and_then(|standing| standing.winner), Some(Role::Predator));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_input_breaks_a_limit(
        seed: u32,
        inputs in prop::collection::vec(
            (select(&Role::ALL[..]), select(&Direction::ALL[..]), any::<(i16, i16)>(), 0..150u32),
            200,
        ),
    ) {
        let mut game = Game::new(seed);
        let places = |game: &Game| {
            let field = game.field();
            [field.predator.column, field.predator.row, field.prey.column, field.prey.row]
        };
        let mut rested = [u32::MAX; 4];
        for (role, direction, (right, up), wait) in inputs {
            game.push(role, direction);
            game.lean(role.opponent(), Tilt { right, up });
            for _ in 0..wait {
                let before = places(&game);
                if game.tick().is_some_and(|standing| standing.winner.is_none()) {
                    continue;
                }
                let after @ [x, y, prey_x, prey_y] = places(&game);
                for (axis, (least_ms, last)) in [(250, 3), (250, 5), (125, 4), (125, 6)].into_iter().enumerate() {
                    rested[axis] = rested[axis].saturating_add(1);
                    prop_assert!(after[axis] <= last && after[axis].abs_diff(before[axis]) <= 1);
                    if after[axis] != before[axis] {
                        prop_assert!(rested[axis] >= least_ms);
                        rested[axis] = 0;
                    }
                }
                let covered = (x..x + 2).contains(&prey_x) && (y..y + 2).contains(&prey_y);
                prop_assert_eq!(covered, game.standing().winner == Some(Role::Predator));
            }
        }
    }
}
