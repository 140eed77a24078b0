use parlor_roly_poly::{Computer, Game, Level, Role};

const ROUNDS: u32 = 20;

/// The rounds that the predator wins. A side without a level stands still.
fn catches(predator: Option<Level>, prey: Option<Level>) -> u32 {
    let mut game = Game::new(1);
    let sides = [(Role::Predator, predator, 2), (Role::Prey, prey, 3)];
    let mut players = sides.map(|(role, level, seed)| level.map(|level| Computer::new(role, level, seed)));
    while game.standing().round() <= ROUNDS {
        players.iter_mut().flatten().for_each(|player| player.play(&mut game));
        game.tick();
    }
    game.standing().score.predator
}

#[test]
fn every_predator_catches_a_prey_that_stands_still() {
    assert_eq!(Level::ALL.map(|level| catches(Some(level), None)), [ROUNDS; 3]);
}

#[test]
fn no_prey_runs_into_a_predator_that_stands_still() {
    assert_eq!(Level::ALL.map(|level| catches(None, Some(level))), [0; 3]);
}

#[test]
fn each_level_does_better_than_the_one_below() {
    let predators = Level::ALL.map(|level| catches(Some(level), Some(Level::Normal)));
    assert!(predators.is_sorted_by(|weaker, stronger| weaker < stronger), "{predators:?}");
    let prey = Level::ALL.map(|level| catches(Some(Level::Normal), Some(level)));
    assert!(prey.is_sorted_by(|weaker, stronger| weaker > stronger), "{prey:?}");
}
