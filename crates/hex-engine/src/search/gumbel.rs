//! A search for self-play that improves on the policy even with a few visits.
//!
//! It samples some moves without replacement by adding Gumbel noise, and halves them round by round
//! (Danihelka and others, "Policy improvement by planning with Gumbel").

use rand::Rng;

use super::{ask::Ask, focus::Focus, node::Node, score::Proof, tree::Tree};

/// How many logits a gain of 1 in utility is worth, before the visits add to it.
const VALUE_WEIGHT: f32 = 16.0;
/// The visits that double that weight.
const DOUBLING_VISITS: f32 = 50.0;

/// Searches about `visits` times among `width` sampled moves, and returns the move to play. At a `temperature`
/// of 1 that is a draw from the improved policy, and at 0 the best of the sample.
pub(crate) async fn choose(
    tree: &mut Tree,
    visits: u64,
    width: usize,
    temperature: f32,
    random: &mut impl Rng,
    asked: &mut (impl Ask + ?Sized),
) -> usize {
    let gumbel = |uniform: f32| -libm::logf(-libm::logf(uniform.max(1e-9)));
    let mut noise = vec![0.0; tree.grid.size.area()];
    noise.fill_with(|| gumbel(random.random()));
    let ranked = |tree: &Tree, temperature: f32| {
        let mut logits = improved_logits(tree.root());
        logits.sort_by(|a, b| (b.1 + temperature * noise[b.0]).total_cmp(&(a.1 + temperature * noise[a.0])));
        logits.into_iter().map(|(cell, _)| cell)
    };

    // A cool choice is always among the candidates, however unlucky the sample.
    let mut field: Vec<usize> = ranked(tree, temperature).take(1).collect();
    let first = field[0];
    field.extend(ranked(tree, 1.0).filter(|&cell| cell != first).take(width - 1));
    let rounds = u64::from(field.len().next_power_of_two().ilog2());
    while field.len() > 1 && tree.root().score.proof.is_none() {
        let each = (visits / rounds / field.len() as u64).max(1);
        for &cell in &field {
            for _ in 0..each {
                tree.visit(Focus::on(cell), asked).await;
            }
        }
        field = ranked(tree, temperature)
            .filter(|cell| field.contains(cell))
            .take(field.len().div_ceil(2))
            .collect();
    }
    let root = tree.root();
    let refuted = root.edges.iter().any(|edge| edge.candidate.cell() == field[0] && edge.score.is_lost());
    match root.score.proof {
        Some(_) => root.best_move().unwrap_or(field[0]),
        None if refuted => ranked(tree, temperature).next().unwrap_or(field[0]),
        None => field[0],
    }
}

/// Each move's logit, raised or lowered by what the search found. An untried move keeps its own.
pub(crate) fn improved_logits(root: &Node) -> Vec<(usize, f32)> {
    let visited = || root.edges.iter().filter(|edge| edge.visits > 0);
    let total = visited().map(|edge| edge.visits).sum::<u32>() as f32;
    let share: f32 = visited().map(|edge| edge.candidate.prior()).sum();
    let expected: f32 = visited().map(|edge| edge.candidate.prior() / share * edge.score.utility).sum();
    let baseline = (root.first_score.utility + total * expected) / (1.0 + total);
    let most = visited().map(|edge| edge.visits).max().unwrap_or(0) as f32;
    let weight = VALUE_WEIGHT * (1.0 + most / DOUBLING_VISITS);

    let gains = root.edges.iter().map(|edge| match edge.score.proof {
        Some(Proof::Win(_)) => 4.0,
        Some(Proof::Loss(_)) => -4.0,
        None => edge.score.utility - baseline,
    });
    let gains = gains.chain(std::iter::repeat(0.0));
    root.candidates().zip(gains).map(|(next, gain)| (next.cell(), next.logit() + weight * gain)).collect()
}
