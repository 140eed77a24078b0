use parlor_hex::Position;
use parlor_hex_engine::{CheckpointError, Goal, Limit, Solution, Solver};

use crate::{
    minimax::bits,
    positions::{game, threads},
};

fn solve(solver: &mut Solver, position: &Position, visits: u64) -> Solution {
    solver.solve(position, Goal::Winner, Limit::visits(visits)).unwrap()
}

fn half_way(position: &Position) -> (Solution, Vec<u8>) {
    let whole = solve(&mut Solver::new(threads(1)), position, u64::MAX);
    let mut solver = Solver::new(threads(1));
    assert_eq!(solve(&mut solver, position, whole.positions / 2).winner, None);
    (whole, solver.checkpoint(position).unwrap())
}

#[test]
fn a_resumed_proof_has_the_same_winner_and_does_not_start_again() {
    let (openings, mut product) = ("a1 c1 e1 g1 b2 d2 f2 a3 c3 e3 g3 b4".split(' '), 1.0);
    for opening in openings.clone() {
        let position = game("7", opening).position().clone();
        let ((whole, checkpoint), mut solver) = (half_way(&position), Solver::new(threads(1)));
        let (kept, expansions) = (solver.resume(&position, &checkpoint).unwrap() as u64, whole.positions / 2);
        // A position whose trial fails is expanded a second time.
        assert!((expansions / 2..=expansions).contains(&kept), "{kept} positions of {expansions}");
        assert_eq!(solver.checkpoint(&position).unwrap().len(), checkpoint.len());
        let rest = solve(&mut solver, &position, u64::MAX);
        assert_eq!(rest.winner, whole.winner);
        product *= (expansions + rest.positions) as f64 / whole.positions as f64;
    }
    // The work of one proof is largely luck, so each counts alike.
    let mean = product.powf(1.0 / openings.count() as f64);
    assert!(mean <= 1.3, "{mean} times the positions");
}

#[test]
fn a_checkpoint_of_another_position_or_a_damaged_one_is_refused() {
    let position = game("6", "a1").position().clone();
    let checkpoint = half_way(&position).1;
    let resume = |position: &Position, bytes: &[u8]| Solver::new(threads(1)).resume(position, bytes);
    for (size, moves) in [("6", "b1"), ("6", "a1 pass"), ("6x7", "a1"), ("13", "a1")] {
        assert_eq!(resume(game(size, moves).position(), &checkpoint), Err(CheckpointError::OtherPosition));
    }
    assert_eq!(resume(&position, b"(;FF[4]GM[11])"), Err(CheckpointError::NotACheckpoint));
    for place in (8..checkpoint.len()).step_by(checkpoint.len() / 23) {
        let mut flipped = checkpoint.clone();
        flipped[place] ^= 4;
        assert_eq!(resume(&position, &flipped), Err(CheckpointError::Damaged));
        assert_eq!(resume(&position, &checkpoint[..place]), Err(CheckpointError::Damaged));
    }
}

#[test]
fn a_checkpoint_with_a_lemma_that_cannot_be_true_is_refused() {
    let position = game("5", "").position().clone();
    let resume = |stones: &str, carrier: &str| {
        let set =
            |cells: &str| bits(position.board.size(), cells.split(' ').map(|cell| cell.parse().unwrap()));
        // The size, the empty board, no entries, one lemma of Black's between the edges, and none of White's.
        let words = [5, 5, 0, 0, 0, 0, 1, set(stones), set(stones) | set(carrier), 0, 0, 1, 0];
        let mut bytes = [*b"PHEXCHK1"].into_iter().chain(words.map(u64::to_le_bytes)).collect::<Vec<_>>();
        bytes.push(u64::from(crc32fast::hash(bytes.as_flattened())).to_le_bytes());
        Solver::new(threads(1)).resume(&position, bytes.as_flattened())
    };
    assert_eq!(resume("c2 c3 c4", "c1 d1 b5 c5"), Ok(0));
    assert_eq!(resume("c1 b2 b3", "d1 c2 d2 c3"), Err(CheckpointError::FalseProof));
}

#[test]
fn a_set_of_cells_takes_the_words_that_the_format_gives_it() {
    for (size, words) in [("8", 1), ("11", 2), ("12", 6), ("13", 6), ("14", 6)] {
        let position = game(size, "b8 h8 c6").position().clone();
        let mut solver = Solver::new(threads(1));
        // Beside the two sets: the magic, the size, the colour, three counts and the checksum.
        assert_eq!(solver.checkpoint(&position).unwrap().len(), 8 * (2 * words + 8), "{size}");
        solve(&mut solver, &position, 60);
        let (checkpoint, mut next) = (solver.checkpoint(&position).unwrap(), Solver::new(threads(1)));
        assert!(next.resume(&position, &checkpoint).unwrap() > 20);
        assert_eq!(next.checkpoint(&position).unwrap().len(), checkpoint.len());
    }
}
