use std::io::{self, Write};

use parlor_hex_grid::grid::{Grid, Stones};
use parlor_hex_net::{Evaluator, Kernel, Network};
use serde_json::Value;

use crate::{FIRST_FORMAT, SECOND_FORMAT, file, position, wide_tensors};

const OUTPUTS: &str = include_str!("../../networks/pytorch-outputs.jsonl");
const FIRST_FORMAT_OUTPUTS: &str = include_str!("../released/022d7c0/pytorch-outputs.jsonl");
const SECOND_FORMAT_OUTPUTS: &str = include_str!("../released/dd612aa/pytorch-outputs.jsonl");

fn cases(outputs: &str) -> impl Iterator<Item = (Grid, Stones, Value)> {
    outputs.lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let moves = case["moves"].as_array().unwrap().iter().map(|cell| cell.as_str().unwrap());
        let (grid, stones) = position(case["size"].as_str().unwrap(), moves);
        (grid, stones, case)
    })
}

fn softmax(logits: impl Iterator<Item = f64>) -> Vec<f64> {
    let weights: Vec<f64> = logits.map(f64::exp).collect();
    weights.iter().map(|weight| weight / weights.iter().sum::<f64>()).collect()
}

/// PyTorch computes in floats and the engine in integers, so they agree up to rounding noise.
fn assert_gives(network: Network, outputs: &str) {
    let mut evaluator = Evaluator::new(network);
    let mut differences = Vec::new();
    for (grid, stones, case) in cases(outputs) {
        let ours = evaluator.evaluate(&grid, &stones);
        let empty = || grid.empty(&stones).into_iter();
        let policy = softmax(empty().map(|cell| ours.policy[cell].into()));
        let expected =
            softmax(empty().map(|cell| case["policy"][grid.cell(cell).to_string()].as_f64().unwrap()));
        let moved_share = policy.iter().zip(expected).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0;
        let chance = |logit: f64| 1.0 / (1.0 + (-logit).exp());
        differences
            .push([moved_share, (chance(ours.value.into()) - chance(case["value"].as_f64().unwrap())).abs()]);
    }
    assert!(differences.len() >= 10);
    assert!(differences.iter().all(|&[policy, value]| policy < 0.1 && value < 0.04), "{differences:.3?}");
}

#[test]
fn the_outputs_are_pytorchs() {
    assert_gives(Network::embedded(), OUTPUTS);
}

#[test]
fn a_released_network_gives_what_it_gave() {
    assert_gives(Network::from_bytes(FIRST_FORMAT).unwrap(), FIRST_FORMAT_OUTPUTS);
    assert_gives(Network::from_bytes(SECOND_FORMAT).unwrap(), SECOND_FORMAT_OUTPUTS);
}

#[test]
fn every_kernel_gives_the_same_bits() {
    // The test runner would hide what `println!` prints.
    let (tested, skipped) = (Kernel::available(), Kernel::unavailable());
    writeln!(
        io::stderr(),
        "kernels tested: {tested:?}; skipped, since this processor lacks them: {skipped:?}"
    )
    .unwrap();
    let narrow = ["1x2", "12x1", "1x12", "3x4", "4x3", "19x19"].map(|size| position(size, ["a1"]));
    let positions: Vec<_> = cases(OUTPUTS).map(|(grid, stones, _)| (grid, stones)).chain(narrow).collect();
    for network in
        [Network::embedded(), Network::embedded_guide(), Network::from_bytes(&file(&wide_tensors())).unwrap()]
    {
        let mut evaluators: Vec<_> =
            tested.iter().map(|&kernel| Evaluator::new(network.with_kernel(kernel))).collect();
        for (grid, stones) in &positions {
            // A fresh evaluator also shows that no buffer carries anything over from the last position.
            let expected = Evaluator::new(network.clone()).evaluate(grid, stones);
            assert_ne!(expected.policy[0], expected.policy[1]);
            for (evaluator, kernel) in evaluators.iter_mut().zip(&tested) {
                assert_eq!(evaluator.evaluate(grid, stones), expected, "{kernel} on {}", grid.size);
            }
        }
    }
}

/// The kernels of one processor might agree on bits that another's do not give.
#[test]
fn every_processor_gives_the_same_bits() {
    let mut evaluator = Evaluator::new(Network::from_bytes(FIRST_FORMAT).unwrap());
    let mut wide = Evaluator::new(Network::from_bytes(&file(&wide_tensors())).unwrap());
    let found = cases(FIRST_FORMAT_OUTPUTS)
        .flat_map(|(grid, stones, _)| [evaluator.evaluate(&grid, &stones), wide.evaluate(&grid, &stones)]);
    let bits = found.flat_map(|each| each.policy.into_iter().chain([each.value])).map(f32::to_bits);
    assert_eq!(bits.fold(0_u32, |hash, bits| hash.wrapping_mul(31).wrapping_add(bits)), 3_023_944_272);
}

#[test]
fn a_kernel_that_skips_zeros_counts_fewer_products() {
    let (grid, stones) = position("5", ["c3"]);
    let mut evaluator =
        Evaluator::new(Network::from_bytes(SECOND_FORMAT).unwrap().with_kernel(Kernel::available()[0]));
    evaluator.evaluate(&grid, &stones);
    let all = 25 * 7 * 32 * (24 + 8 * 32);
    assert!((all / 8..all * 3 / 4).contains(&evaluator.products()));
}
