//! Every claim of the lessons, put to the solver or to plain enumeration.

use std::collections::BTreeSet;

use parlor_app::hex::coach::{Attempt, Feedback, Step, Task, bridged_chain, lessons};
use parlor_hex::{Board, Cell, Color, Move, Position};
use parlor_hex_engine::{Goal, Limit, Settings, Solver};

fn steps() -> impl Iterator<Item = (String, &'static Step)> {
    lessons().iter().flat_map(|lesson| {
        lesson.steps.iter().zip(1..).map(|(step, number)| (format!("{}/{number}", lesson.name), step))
    })
}

fn unlimited() -> Limit<'static> {
    Limit::visits(u64::MAX)
}

fn winner(solver: &mut Solver, board: Board, to_move: Color) -> Color {
    solver.solve(&Position { board, to_move }, Goal::Winner, unlimited()).unwrap().winner.unwrap()
}

fn winning_moves(solver: &mut Solver, position: &Position) -> BTreeSet<Cell> {
    solver.solve(position, Goal::AllMoves, unlimited()).unwrap().winning_moves.into_iter().collect()
}

/// The empty cells whose colour decides no filling of the board.
fn dead_cells(board: &Board) -> BTreeSet<Cell> {
    let (empty, mut filled) = (Vec::from_iter(board.empty_cells()), board.clone());
    let fill = |bits: usize| {
        empty
            .iter()
            .enumerate()
            .for_each(|(bit, &cell)| filled.set(cell, Some(Color::BOTH[bits >> bit & 1])));
        filled.winner()
    };
    let winners = Vec::from_iter((0..1 << empty.len()).map(fill));
    let is_dead = |&bit: &usize| (0..winners.len()).all(|bits| winners[bits] == winners[bits ^ 1 << bit]);
    (0..empty.len()).filter(is_dead).map(|bit| empty[bit]).collect()
}

#[test]
fn the_accepted_moves_are_all_that_are_right() {
    assert_eq!(lessons().len(), 12);
    let mut solver = Solver::new(Settings::default());
    for (name, Step { exercise, .. }) in steps() {
        let Position { board, to_move } = &exercise.position;
        let right = match exercise.task {
            Task::Dead => dead_cells(board),
            _ => winning_moves(&mut solver, &exercise.position),
        };
        assert_eq!(
            BTreeSet::from_iter(exercise.answers.iter().filter_map(|action| action.cell())),
            right,
            "{name}"
        );
        let swap_wins = exercise.task == Task::Swap
            && winner(&mut solver, board.mirrored(), to_move.opponent()) == *to_move;
        assert_eq!(exercise.answers.contains(&Move::SwapPieces), swap_wins, "{name}");
        assert!(swap_wins || !right.is_empty(), "{name}");
        assert!(exercise.last.is_none_or(|cell| board.get(cell) == Some(to_move.opponent())), "{name}");
    }
}

#[test]
fn every_mark_is_true() {
    let mut solver = Solver::new(Settings::default());
    for (name, Step { exercise, ringed, template, threats, region, dead, .. }) in steps() {
        let (board, side) = (&exercise.position.board, exercise.position.to_move);
        assert!(ringed.iter().all(|&cell| board.get(cell) == Some(side)), "{name}");
        if !template.is_empty() {
            let mut confined = board.clone();
            for cell in board.size().cells().filter(|&cell| board.get(cell) != Some(side)) {
                confined.set(cell, (!template.contains(&cell)).then_some(side.opponent()));
            }
            assert_eq!(winner(&mut solver, confined, side.opponent()), side, "{name}");
        }
        for &cell in threats {
            let mut threatened = board.clone();
            threatened.set(cell, Some(side.opponent()));
            assert!(bridged_chain(&threatened, side.opponent()).is_some(), "{name}");
            assert_eq!(winner(&mut solver, threatened, side), side.opponent(), "{name}");
        }
        if !region.is_empty() {
            assert!(
                winning_moves(&mut solver, &exercise.position).iter().all(|cell| region.contains(cell)),
                "{name}"
            );
        }
        if !dead.is_empty() {
            assert_eq!(BTreeSet::from_iter(dead.iter().copied()), dead_cells(board), "{name}");
        }
    }
}

#[test]
fn every_first_move_is_judged_as_listed_and_hints_lead_to_the_end() {
    let mut solver = Solver::new(Settings::default());
    for (name, Step { exercise, .. }) in steps() {
        let swap = (exercise.task == Task::Swap).then_some(Move::SwapPieces);
        for action in exercise.position.board.empty_cells().map(Move::Place).chain(swap) {
            let mut attempt = Attempt::new(exercise);
            let feedback = attempt.play(action, &mut solver, unlimited()).unwrap().unwrap();
            let is_accepted = matches!(feedback, Feedback::Done | Feedback::Reply(_));
            assert_eq!(
                (is_accepted, attempt.is_missed),
                (exercise.answers.contains(&action), !is_accepted),
                "{name} {action}"
            );
            while is_accepted && !attempt.is_done() {
                if let Some(Feedback::Answer(hint)) = attempt.hint(&mut solver, unlimited()).unwrap() {
                    let feedback = attempt.play(hint, &mut solver, unlimited()).unwrap().unwrap();
                    assert!(matches!(feedback, Feedback::Done | Feedback::Reply(_)), "{name} {action}");
                }
            }
        }
    }
}
