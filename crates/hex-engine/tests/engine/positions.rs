//! Positions to test on.

use parlor_hex::{Board, Color, Game, Position, Size};
use parlor_hex_engine::{Insight, Settings};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;

pub fn game(size: &str, moves: &str) -> Game {
    let mut game = Game::new(size.parse().unwrap(), Color::Black);
    moves.split_whitespace().for_each(|word| game.play(word.parse().unwrap()).unwrap());
    game
}

pub fn threads(threads: usize) -> Settings {
    let mut settings = Settings::default();
    settings.threads = threads;
    settings
}

/// Unconnected positions on rectangles up to 7x7, with any mix of stones and few empty cells.
pub fn scattered(seed: u64, most_empty: usize) -> impl Iterator<Item = Position> {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let scatter = move || {
        let size = Size::new(random.random_range(1..=7), random.random_range(1..=7)).unwrap();
        let (mut board, mut cells) = (Board::new(size), size.cells().collect::<Vec<_>>());
        cells.shuffle(&mut random);
        let black_share = random.random_range(0.3..0.7);
        for &cell in cells.iter().skip(random.random_range(most_empty - 3..=most_empty)) {
            board.set(cell, Some(Color::BOTH[usize::from(!random.random_bool(black_share))]));
        }
        Position { board, to_move: Color::BOTH[random.random_range(0..2)] }
    };
    std::iter::repeat_with(scatter).filter(|position| position.board.winner().is_none())
}

/// Most scattered positions are settled at a glance. In these, neither side is secure.
pub fn contested(seed: u64, most_empty: usize) -> impl Iterator<Item = Position> {
    scattered(seed, most_empty).filter(move |position| {
        let has_hope = |to_move| {
            Insight::new(&Position { to_move, ..position.clone() }).unwrap().must_play != Some(vec![])
        };
        position.board.size().area() >= most_empty && Color::BOTH.into_iter().all(has_hope)
    })
}
