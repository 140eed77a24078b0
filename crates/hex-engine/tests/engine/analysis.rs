//! What a player is shown of a position.

use parlor_hex::{Cell, IllegalMove, Position, Symmetry};
use parlor_hex_engine::{Analysis, Engine, EngineError, Goal, Limit, Opinion, Settings};
use parlor_hex_grid::grid::Grid;
use parlor_hex_net::{Evaluator, Network};

use crate::{
    minimax,
    positions::{contested, game, threads},
};

/// Version 0.1.0 gave this position 43%, and its half turn 76%.
const UNSTEADY: &str = "a5 c9 k10 k9 g7 g8 e9 e4 h7 h6 j5 j4 f7 g5 h5 i3 h4 h3 f4 g2";

fn position(size: &str, moves: &str) -> Position {
    game(size, moves).position().clone()
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn analyze(position: &Position, visits: u64) -> Analysis {
    Engine::new(threads(1)).analyze(position, Limit::visits(visits)).unwrap()
}

#[test]
fn a_position_its_half_turn_and_its_colour_exchange_get_the_same_analysis() {
    let real = [("13", UNSTEADY), ("9x8", "c2 e4 h3"), ("11", "a3"), ("7", "a2 d4 c4 c5 e3")];
    for position in
        real.map(|(size, moves)| position(size, moves)).into_iter().chain(contested(3, 14).take(10))
    {
        let expected = analyze(&position, 300);
        for symmetry in Symmetry::ALL.into_iter().skip(1) {
            let image = symmetry.position(&position);
            // A position that is its own half turn has one analysis, which is not its own half turn.
            let is_symmetric = Symmetry::ALL[1].position(&position) == position;
            let back = Symmetry { half_turn: symmetry.half_turn && !is_symmetric, ..symmetry };
            let (mut found, size) = (analyze(&image, 300), image.board.size());
            for next in &mut found.moves {
                next.line.iter_mut().chain([&mut next.cell]).for_each(|cell| *cell = back.cell(size, *cell));
            }
            assert_eq!(found, expected, "{position:?} {symmetry:?}");
        }
    }
}

#[test]
fn the_engines_proofs_come_back_in_the_callers_frame() {
    let mut engine = Engine::new(threads(1));
    for position in contested(4, 11).take(60) {
        let found = engine.solve(&position, Goal::AllMoves, Limit::visits(u64::MAX)).unwrap();
        assert_eq!(found.winner, Some(minimax::winner(&position)));
        assert_eq!(found.winning_moves, minimax::winning_moves(&position));
        assert!(found.winning_moves.is_empty() || found.winning_moves.contains(&found.line[0]));
    }
}

#[test]
fn the_best_move_has_the_highest_chance_and_a_few_visits_settle_nothing() {
    let (moves, mut marks) = (Vec::from_iter(UNSTEADY.split(' ')), Vec::new());
    for length in 1..=moves.len() {
        let analysis = analyze(&position("13", &moves[..length].join(" ")), 400);
        assert!(analysis.moves.iter().all(|next| next.win_chance <= analysis.best().win_chance));
        assert!(analysis.moves.iter().all(|next| !next.settled || next.visits >= 64));
        marks.extend(analysis.moves.iter().filter(|next| next.visits >= 64).map(|next| next.settled));
    }
    assert!(marks.contains(&true) && marks.contains(&false), "{marks:?}");
}

#[test]
fn named_moves_get_the_same_effort_however_unlikely() {
    let (position, named) = (position("11", "a3 f6"), cells("k1 e7 f1"));
    let analysis = Engine::new(threads(1)).analyze_moves(&position, &named, Limit::visits(150)).unwrap();
    assert_eq!(analysis.moves.iter().map(|next| next.visits).collect::<Vec<_>>(), [50; 3]);
    assert!(analysis.moves.is_sorted_by(|a, b| a.win_chance >= b.win_chance));
    assert_eq!(analysis.moves[2].cell, named[2]);
}

#[test]
fn named_and_avoided_moves_are_proved_as_minimax_finds() {
    let mut engines = [1, 3].map(|count| Engine::new(threads(count)));
    for position in contested(5, 11).take(80) {
        let (winning, empty) =
            (minimax::winning_moves(&position), Vec::from_iter(position.board.empty_cells()));
        let (avoided, others) = empty.split_at(empty.len() / 2);
        for engine in &mut engines {
            let limit = Limit::visits(200_000);
            let named = engine.analyze_moves(&position, &empty, limit).unwrap();
            assert_eq!(named.moves.len(), empty.len());
            for next in &named.moves {
                assert_eq!((next.proved, next.win_chance), (true, f32::from(winning.contains(&next.cell))));
            }
            engine.forget();
            if !avoided.is_empty() {
                let rest = engine.analyze_avoiding(&position, avoided, limit).unwrap();
                assert!(rest.best().proved && rest.moves.iter().all(|next| others.contains(&next.cell)));
                assert_eq!(
                    rest.best().win_chance,
                    f32::from(others.iter().any(|cell| winning.contains(cell)))
                );
            }
        }
    }
}

#[test]
fn a_move_that_cannot_be_searched_is_refused() {
    let (mut engine, position, limit) = (Engine::new(threads(1)), position("2", "b2 a1"), Limit::visits(9));
    let occupied = EngineError::Illegal(IllegalMove::Occupied(cells("b2")[0]));
    assert_eq!(engine.analyze_moves(&position, &cells("a2 b2"), limit), Err(occupied));
    assert!(
        engine.analyze_moves(&position, &cells("c1"), limit).unwrap_err().to_string().contains("c1 is off")
    );
    assert_eq!(engine.analyze_moves(&position, &[], limit), Err(EngineError::NoMove));
    assert_eq!(engine.analyze_avoiding(&position, &cells("a2 b1"), limit), Err(EngineError::NoMove));
}

/// The search's priors are flatter, and must not show.
#[test]
fn an_opinion_is_the_networks_mean_over_both_turns_of_the_board() {
    let positions = ["c2 e4 h3", "g7 e5 b6"].map(|moves| position("9x8", moves));
    let (grid, mut evaluator) =
        (Grid::new(positions[0].board.size()).unwrap(), Evaluator::new(Network::embedded()));
    let [upright, turned] = positions.each_ref().map(|each| evaluator.evaluate(&grid, &grid.stones(each)));
    let [opinion, twin] = positions.map(|each| Opinion::new(&each, &Settings::default()).unwrap());
    assert_ne!(upright.value, turned.value);
    assert_eq!(opinion.win_chance, twin.win_chance);

    let logit =
        |cell| upright.policy[grid.index(cell)] + turned.policy[grid.index(grid.size.half_turn(cell))];
    let total: f32 = opinion.policy.iter().map(|&(cell, _)| (logit(cell) / 2.0).exp()).sum();
    assert_eq!(opinion.policy.len(), 69);
    for &(cell, share) in &opinion.policy {
        assert!((share * total / (logit(cell) / 2.0).exp() - 1.0).abs() < 0.03, "{cell}");
    }
}
