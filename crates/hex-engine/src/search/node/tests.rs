use parlor_hex::{Color, Position};

use super::*;

/// An even position whose moves, on cells 0, 1 and so on, have these visits and values.
pub fn searched(moves: &[(u32, f32)]) -> Node {
    let score = |value| Score::estimated(value, [0; 2]);
    let edge = |(cell, &(visits, value))| Edge::new(Candidate::new(cell, 0.1, 0.0), visits, score(value));
    let edges = moves.iter().enumerate().map(edge).collect();
    let mut node = Node::leaf(score(0.0), edges, Vec::new());
    node.rescore();
    node
}

fn order(node: &Node) -> Vec<usize> {
    node.ranking(CellSet::EMPTY).iter().map(|edge| edge.candidate.cell()).collect()
}

#[test]
fn a_move_found_late_is_chosen_once_it_is_surely_better() {
    assert_eq!(order(&searched(&[(900, 0.1), (300, 0.3), (400, 0.0)])), [1, 0, 2]);
    assert_eq!(order(&searched(&[(900, 0.1), (300, 0.11)])), [0, 1]);
    assert_eq!(order(&searched(&[(900, 0.1), (20, 0.9)])), [0, 1]);
}

#[test]
fn a_choice_is_clear_only_if_no_move_can_catch_up_in_visits_or_looks_as_good() {
    let is_clear = |rival, more| searched(&[(900, 0.1), rival, (2, 0.9)]).is_choice_clear(more);
    assert!(is_clear((100, -0.1), 700.0));
    assert!(!is_clear((100, -0.1), 800.0));
    assert!(!is_clear((100, 0.3), 100.0));
    assert!(!is_clear((100, 0.09), 100.0));
    assert!(!searched(&[(900, 0.1)]).is_choice_clear(1000.0));
}

#[test]
fn a_proof_overrules_the_choice() {
    let mut node = searched(&[(900, 0.1), (300, 0.3), (2, 0.0)]);
    node.settle(1, Proof::Loss(4));
    assert_eq!(order(&node), [0, 2, 1]);
    node.settle(2, Proof::Win(9));
    assert_eq!(order(&node), [2, 0, 1]);
}

#[test]
fn a_refuted_move_hardly_lowers_the_score_and_a_better_one_counts_in_full() {
    assert!((0.4..0.5).contains(&searched(&[(600, 0.5), (400, -0.5)]).score.value));
    assert!((searched(&[(600, -0.5), (400, 0.5)]).score.value + 0.1).abs() < 0.001);
}

#[test]
fn of_two_equal_moves_the_one_with_mixed_results_is_looked_at() {
    for mixed in [0, 1] {
        let mut node = searched(&[(9, 0.2), (9, 0.2)]);
        node.edges[mixed].score = searched(&[(4, -0.4), (4, 0.8)]).score;
        node.edges[mixed].score.utility = node.edges[1 - mixed].score.utility;
        assert_eq!(node.select(CellSet::EMPTY, 1.0), mixed);
    }
}

#[test]
fn an_unlikely_move_is_tried_early_only_if_the_network_expects_much_of_it() {
    let chosen = [-0.5, 0.5].map(|advantage| {
        let mut node = searched(&[(3, 0.0)]);
        node.untried.push(Candidate::new(1, 0.01, advantage));
        node.select(CellSet::EMPTY, 1.0)
    });
    assert_eq!(chosen, [0, 1]);
}

/// As `searched`, but so early in a game, and with the first move ten times as likely as the others.
fn anchored(earliness: f32, moves: &[(u32, f32)]) -> Node {
    let mut node = searched(moves);
    node.edges[1..].iter_mut().for_each(|edge| edge.candidate = edge.candidate.with_prior(0.01));
    (node.anchor, node.visits) = (Anchor::new(earliness, 0.0), moves.iter().map(|next| next.0).sum());
    node.rescore();
    node
}

#[test]
fn an_unlikely_move_that_searches_better_is_chosen_in_the_opening_too() {
    let mut node = anchored(1.0, &[(200, 0.0), (200, 0.15)]);
    assert_eq!([order(&node)[0], node.select(CellSet::EMPTY, 1.0)], [1, 1]);
}

#[test]
fn in_the_opening_a_position_keeps_some_of_its_own_value_until_the_search_is_long() {
    let value = |earliness, visits| anchored(earliness, &[(visits, 0.8)]).score.value;
    assert!(value(0.0, 400) > 0.79 && value(1.0, 1_000_000) > 0.75);
    assert!((0.3..0.6).contains(&value(1.0, 400)));
}

#[test]
fn symmetrizing_keeps_the_tried_moves_and_happens_once() {
    let grid = Grid::new("7".parse().unwrap()).unwrap();
    let stones = grid.stones(&Position::new(grid.size, Color::Black)).after(1);
    let mut evaluator = parlor_hex_net::Evaluator::new(crate::Network::embedded());
    let mut priors = |tried: &[usize], times: usize| {
        let mut node = ask::at_once(Node::new(&grid, &stones, &mut evaluator));
        tried.iter().for_each(|&cell| assert!(node.edge_to(cell).is_some()));
        for _ in 0..times {
            let second = ask::at_once(node.second_opinion(&grid, &stones, &mut evaluator));
            second.into_iter().for_each(|second| node.symmetrize(&grid, &stones, second));
        }
        assert_eq!(node.edges.iter().map(|edge| edge.candidate.cell()).collect::<Vec<_>>(), tried);
        assert!(node.untried.is_sorted_by_key(|next| next.prior()));
        let mut priors: Vec<_> = node.candidates().map(|next| (next.cell(), next.prior())).collect();
        priors.sort_by_key(|entry| entry.0);
        priors
    };
    assert_eq!(priors(&[24, 0], 2), priors(&[], 1));
    assert_ne!(priors(&[], 0), priors(&[], 1));
}
