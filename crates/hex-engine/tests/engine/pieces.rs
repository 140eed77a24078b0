use parlor_hex::{Color, Position};
use parlor_hex_engine::{Goal, Limit, Part, Solver, Split, UnitResult};
use parlor_hex_proof::{Joiner, check};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{
    certificate, minimax,
    positions::{contested, game, threads},
};

/// Proves a position in pieces, while some units are lost and some are too hard. Returns the winner and the rounds.
fn prove(position: &Position, wanted: usize, random: &mut Pcg64Mcg) -> (Color, usize) {
    let (mut split, mut solver) = (Split::new(threads(1), position).unwrap(), Solver::new(threads(1)));
    let mut results = Vec::<String>::new();
    for round in 0.. {
        let plan = split.plan(wanted, Limit::visits(u64::MAX)).unwrap().unwrap();
        if let Some(winner) = plan.solution.winner {
            let mut text = Vec::new();
            let mut joiner = Joiner::new(&mut text, position, winner).unwrap();
            for part in &plan.parts {
                match part {
                    Part::Result(number) => joiner.add_certificate(&mut results[*number].as_bytes()).unwrap(),
                    Part::Steps(steps) => joiner.add_steps(steps).unwrap(),
                }
            }
            joiner.finish().unwrap();
            let text = String::from_utf8(text).unwrap();
            assert_eq!(
                check(&text).unwrap_or_else(|refusal| panic!("{refusal}\n{text}")).position,
                *position
            );
            if position.board.empty_cells().count() <= 14 {
                let winning = minimax::winning_moves(position);
                assert!(plan.solution.winning_moves.iter().all(|cell| winning.contains(cell)));
                assert_eq!(plan.solution.winning_moves.is_empty(), winning.is_empty());
            }
            return (winner, round);
        }
        assert!((1..=wanted).contains(&plan.units.len()));
        for unit in plan.units {
            solver.forget();
            match random.random_range(0..4) {
                0 => {}
                1 => {
                    solver.solve(&unit.position, Goal::Winner, Limit::visits(5)).unwrap();
                    split.add_hints(&solver.checkpoint(&unit.position).unwrap()[..]).unwrap();
                    split.divide(&unit.line);
                }
                _ => {
                    results.push(certificate::text(&mut solver, &unit.position));
                    let theorem = check(&results[results.len() - 1]).unwrap();
                    assert_eq!(split.add_result(UnitResult::of(theorem).unwrap()), Some(results.len() - 1));
                }
            }
        }
    }
    unreachable!()
}

#[test]
fn pieces_join_to_a_certificate_for_the_winner_that_minimax_finds() {
    let (mut random, mut rounds) = (Pcg64Mcg::seed_from_u64(1), 0);
    // Most positions are settled without any unit.
    let mut solver = Solver::new(threads(1));
    let needs_search =
        |position: &Position| solver.solve(position, Goal::Winner, Limit::visits(4)).unwrap().positions == 4;
    for (index, position) in contested(21, 14).filter(needs_search).take(12).enumerate() {
        let (winner, taken) = prove(&position, 1 + index % 4, &mut random);
        assert_eq!(winner, minimax::winner(&position));
        rounds += taken;
    }
    assert!(rounds > 10, "{rounds}");
}

#[test]
fn openings_are_proved_in_pieces_whether_they_win_or_lose() {
    let mut random = Pcg64Mcg::seed_from_u64(2);
    for (size, moves, winner) in [("6", "", "black"), ("6", "a1", "white")] {
        let (found, rounds) = prove(game(size, moves).position(), 4, &mut random);
        assert_eq!((found.to_string().as_str(), rounds > 0), (winner, true), "{moves} on {size}");
    }
}
