use parlor_hex::{Color, Position};
use serde_json::Value;

use super::*;
use crate::grid::{Grid, Stones};

const FILE: &[u8] = include_bytes!("../../network/hex.net");

fn cases() -> impl Iterator<Item = (Grid, Stones, Value)> {
    include_str!("../../network/pytorch-outputs.jsonl").lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut position = Position::new(case["size"].as_str().unwrap().parse().unwrap(), Color::Black);
        for cell in case["moves"].as_array().unwrap() {
            position.play(position.to_move, cell.as_str().unwrap().parse().unwrap()).unwrap();
        }
        let grid = Grid::new(position.board.size()).unwrap();
        let stones = grid.stones(&position);
        (grid, stones, case)
    })
}

fn softmax(logits: impl Iterator<Item = f64>) -> Vec<f64> {
    let weights: Vec<f64> = logits.map(f64::exp).collect();
    weights.iter().map(|weight| weight / weights.iter().sum::<f64>()).collect()
}

/// PyTorch computes in floats and the engine in integers, so they agree up to rounding noise.
#[test]
fn the_outputs_are_pytorchs() {
    let mut evaluator = Evaluator::new(Network::embedded());
    let mut differences = Vec::new();
    for (grid, stones, case) in cases() {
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
fn every_kernel_gives_the_same_bits() {
    let mut evaluators: Vec<_> = Kernel::available()
        .into_iter()
        .map(|kernel| Evaluator::new(Network::embedded().with_kernel(kernel)))
        .collect();
    for (grid, stones, _) in cases() {
        // A fresh evaluator also shows that no buffer carries anything over from the last position.
        let expected = Evaluator::new(Network::embedded()).evaluate(&grid, &stones);
        for evaluator in &mut evaluators {
            let actual = evaluator.evaluate(&grid, &stones);
            assert_eq!((actual.value, actual.policy), (expected.value, expected.policy));
        }
    }
}

#[test]
fn a_damaged_file_is_refused() {
    let error = |bytes: &[u8]| Network::from_bytes(bytes).err();
    assert_eq!(error(FILE), None);
    assert_eq!(error(b"(;GM[11])"), Some(NetworkError::NotANetwork));
    for length in [8, 12, 13, 4000, FILE.len() - 4] {
        assert_eq!(error(&FILE[..length]), Some(NetworkError::Damaged));
    }
    assert_eq!(error(&[FILE, &[0; 4]].concat()), Some(NetworkError::Damaged));
    assert_eq!(
        error(&[&FILE[..FILE.len() - 4], &f32::NAN.to_le_bytes()].concat()),
        Some(NetworkError::Damaged)
    );
}
