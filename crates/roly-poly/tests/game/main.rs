//! The game on simulated time, judged through its public interface.

mod computer;
mod keys;
mod movement;
mod protocol;
mod rounds;

use parlor_roly_poly::{Dot, Field, Game};

/// A game just past its first moment, with the predator's top left and the prey at these (column, row).
fn game_at(predator: (u8, u8), prey: (u8, u8)) -> Game {
    let dot = |(column, row)| Dot { column, row };
    let wanted = Field { predator: dot(predator), prey: dot(prey) };
    let mut game = (0..100_000).map(Game::new).find(|game| game.field() == wanted).expect("a legal start");
    run(&mut game, 50);
    game
}

fn run(game: &mut Game, milliseconds: u32) {
    for _ in 0..milliseconds {
        game.tick();
    }
}

/// Milliseconds until a round begins or ends.
fn until_change(game: &mut Game) -> u32 {
    (1..=20_000).find(|_| game.tick().is_some()).expect("no round or pause lasts 20 s")
}
