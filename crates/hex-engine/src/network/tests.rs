use std::iter::repeat_n;

use parlor_hex::{Color, Position};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use super::*;
use crate::grid::{Grid, Stones};

const OUTPUTS: &str = include_str!("../../network/pytorch-outputs.jsonl");
/// In the format `PHEXNET1`.
const RELEASED: &[u8] = include_bytes!("../../tests/released/022d7c0/hex.net");
const RELEASED_OUTPUTS: &str = include_str!("../../tests/released/022d7c0/pytorch-outputs.jsonl");

fn cases(outputs: &str) -> impl Iterator<Item = (Grid, Stones, Value)> {
    outputs.lines().map(|line| {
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

#[test]
fn the_outputs_are_pytorchs() {
    assert_gives(Network::embedded(), OUTPUTS);
}

/// The search's priors are flatter, and must not show.
#[test]
fn an_opinion_is_the_networks_mean_over_both_turns_of_the_board() {
    let grid = Grid::new("9x8".parse().unwrap()).unwrap();
    let positions = [["c2", "e4", "h3"], ["g7", "e5", "b6"]].map(|moves| {
        let mut position = Position::new(grid.size, Color::Black);
        moves.iter().for_each(|cell| position.play(position.to_move, cell.parse().unwrap()).unwrap());
        position
    });
    let [upright, turned] = positions
        .each_ref()
        .map(|each| Evaluator::new(Network::embedded()).evaluate(&grid, &grid.stones(each)));
    let [opinion, twin] =
        positions.map(|each| crate::Opinion::new(&each, &crate::Settings::default()).unwrap());
    assert_ne!(upright.value, turned.value);
    assert_eq!(opinion.win_chance, twin.win_chance);

    let logit =
        |cell| upright.policy[grid.index(cell)] + turned.policy[grid.index(grid.size.half_turn(cell))];
    let expected = softmax(opinion.policy.iter().map(|&(cell, _)| f64::from(logit(cell)) / 2.0));
    assert_eq!(expected.len(), 69);
    for ((cell, share), expected) in opinion.policy.into_iter().zip(expected) {
        assert!((f64::from(share) / expected - 1.0).abs() < 0.03, "{cell}");
    }
}

#[test]
fn a_released_network_gives_what_it_gave() {
    assert_gives(Network::from_bytes(RELEASED).unwrap(), RELEASED_OUTPUTS);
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
fn every_kernel_gives_the_same_bits() {
    let mut evaluators: Vec<_> = Kernel::available()
        .into_iter()
        .map(|kernel| Evaluator::new(Network::shipped(PLAYER, kernel)))
        .collect();
    for (grid, stones, _) in cases(OUTPUTS) {
        // A fresh evaluator also shows that no buffer carries anything over from the last position.
        let expected = Evaluator::new(Network::embedded()).evaluate(&grid, &stones);
        for evaluator in &mut evaluators {
            let actual = evaluator.evaluate(&grid, &stones);
            assert_eq!((actual.value, actual.policy), (expected.value, expected.policy));
        }
    }
}

/// A file of one block of 96 channels. Its ranges are all 1, so some of its sums wrap.
fn wide_network() -> Vec<u8> {
    let (channels, planes) = (96, 36);
    let convolution = |inputs: usize| channels * (TAPS * inputs + 1);
    let block = channels * channels + 2 * convolution(channels);
    let heads = 6 * (channels + 1) + channels * (3 * channels + 1) + channels + 1;
    let mut random = Pcg64Mcg::seed_from_u64(2);
    let weights = (0..convolution(planes) + block + heads).map(|_| random.random_range(-0.1..0.1));
    let numbers = repeat_n(1.0, 3 * (1 + channels)).chain(weights);
    let shape = [1, channels as u32, planes as u32].map(u32::to_le_bytes);
    let mut file = [b"PHEXNET2", shape.as_flattened()].concat();
    file.extend(numbers.flat_map(|number| half::f16::from_f32(number).to_le_bytes()));
    file
}

#[test]
fn the_kernels_agree_on_a_wide_network_and_on_narrow_boards() {
    let file = wide_network();
    let outputs = |kernel| {
        let mut evaluator = Evaluator::new(Network::shipped(&file, kernel));
        ["1x2", "12x1", "1x12", "3x4", "4x3", "19x19"].map(|size| {
            let grid = Grid::new(size.parse().unwrap()).unwrap();
            let stones = grid.stones(&Position::new(grid.size, Color::Black)).after(1);
            let found = evaluator.evaluate(&grid, &stones);
            assert_ne!(found.policy[0], found.policy[1]);
            (found.value, found.policy)
        })
    };
    let found: Vec<_> = Kernel::available().into_iter().map(outputs).collect();
    assert!(found.iter().all(|each| *each == found[0]));
}

#[test]
fn a_damaged_file_is_refused() {
    let error = |bytes: &[u8]| Network::from_bytes(bytes).err();
    assert_eq!(error(b"(;GM[11])"), Some(NetworkError::NotANetwork));
    for file in [PLAYER, RELEASED] {
        assert_eq!(error(file), None);
        for length in [8, 12, 13, 4000, file.len() - 4] {
            assert_eq!(error(&file[..length]), Some(NetworkError::Damaged));
        }
        assert_eq!(error(&[file, &[0; 4]].concat()), Some(NetworkError::Damaged));
        assert_eq!(error(&[&file[..file.len() - 4], &[0xff; 4]].concat()), Some(NetworkError::Damaged));
    }
    assert_eq!(error(b"PHEXNET3"), Some(NetworkError::Unsupported));
    for shape in [[256, 32, 36], [1, 0, 36], [1, 48, 36], [1, u32::MAX, 36], [1, 32, 35]] {
        let file = [b"PHEXNET2".as_slice(), shape.map(u32::to_le_bytes).as_flattened()].concat();
        assert_eq!(error(&file), Some(NetworkError::Unsupported));
    }
}

/// The sums that the definition of a convolution gives, cell by cell.
#[test]
fn scattering_gives_the_sums_of_gathering() {
    use super::{
        portable::Portable,
        scatter::{Terms, Vector},
        weights::Weights,
    };

    const OFFSETS: [(isize, isize); TAPS] = [(-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0)];
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for (columns, rows, groups) in [(1, 1, 1), (1, 3, 2), (4, 1, 3), (5, 4, 2)] {
        let channels = groups * GROUP;
        let inputs: Vec<u8> =
            (0..columns * rows * channels).map(|_| random.random_range(-200..128).max(0) as u8).collect();
        let taps: Vec<[i8; TAPS]> = (0..GROUP * channels).map(|_| random.random()).collect();
        let mut weights = Weights::zero(channels, channels, Portable::PACKING);
        taps.iter()
            .enumerate()
            .for_each(|(index, taps)| weights.set(index / channels, index % channels, *taps));
        let (mut terms, mut board) =
            (Terms::default(), vec![Sums([7; GROUP]); (rows + 2) * (columns + 1) + 1]);
        Portable::list(inputs.as_chunks().0, groups, &mut terms);
        Portable::scatter(inputs.as_chunks().0, &terms, &weights, columns, &mut board);

        for (cell, output) in
            (0..columns * rows).flat_map(|cell| (0..GROUP).map(move |output| (cell, output)))
        {
            let (row, column, mut sum) = (cell / columns, cell % columns, 0);
            for (tap, (down, right)) in OFFSETS.into_iter().enumerate() {
                let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                for channel in (0..channels).filter(|_| row < rows && column < columns) {
                    let input = inputs[(row * columns + column) * channels + channel];
                    sum += i32::from(input) * i32::from(taps[output * channels + channel][tap]);
                }
            }
            assert_eq!(board[(row + 1) * (columns + 1) + column + 1].0[output], sum as i16);
        }
    }
}
