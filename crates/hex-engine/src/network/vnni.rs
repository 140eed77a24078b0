//! The kernel for AVX-512 with VNNI, whose one instruction adds four products to each of 16 sums.
//!
//! Four inputs are seldom all zero, so it skips none: each cell gathers from its neighbours, with no branch
//! that depends on the position. The low halves of its 32-bit sums are the other kernels' 16-bit ones.
#![allow(unsafe_code)]

use std::{arch::x86_64::*, hint::black_box};

use bytemuck::{cast, cast_slice};

use super::{
    Evaluator, GROUP, Group,
    scatter::{Inputs, Packing, Sums, TAPS, Weights},
};

pub(super) const PACKING: Packing = Packing { lanes: GROUP, inputs: 4 };
/// The cells that are summed at once. Each takes two vector registers, and one for its address.
const TILE: usize = 11;

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni")
}

/// A convolution's input inside a border of zeros, in the places that [`Sums`] have on their board.
#[derive(Default)]
pub(super) struct Bordered {
    bytes: Vec<u8>,
    columns: usize,
    /// The bytes of a cell.
    depth: usize,
    /// The place of each cell. The last one is repeated to fill its tile.
    places: Vec<usize>,
}

impl Bordered {
    #[inline(always)]
    fn fill(&mut self, inputs: &Inputs, groups: usize, columns: usize) {
        let (cells, stride, depth) = (inputs.len() / groups, columns + 1, groups * GROUP);
        let length = ((cells / columns + 2) * stride + 1) * depth;
        if (self.columns, self.depth, self.bytes.len()) != (columns, depth, length) {
            (self.columns, self.depth) = (columns, depth);
            self.bytes.clear();
            self.bytes.resize(length, 0);
            self.places.clear();
            for start in (stride + 1..).step_by(stride).take(cells / columns) {
                self.places.extend(start..start + columns);
            }
            self.places.resize(cells.next_multiple_of(TILE), self.places[cells - 1]);
        }
        let rows = self.bytes[(stride + 1) * depth..].chunks_mut(stride * depth);
        for (row, inputs) in rows.zip(inputs.as_flattened().chunks_exact(columns * depth)) {
            row[..inputs.len()].copy_from_slice(inputs);
        }
    }

    #[target_feature(enable = "avx512bw,avx512vnni")]
    #[inline(never)]
    fn gather(&self, weights: &Weights, board: &mut [Sums]) {
        let (stride, depth) = (self.columns + 1, self.depth);
        let weights: &[[[__m512i; 2]; TAPS]] = cast_slice(weights.words());
        assert!(weights.len() * PACKING.inputs <= depth);
        // From the cell above. The weights are in the order of scattering, which is the reverse.
        let taps = [2 * stride, 2 * stride - 1, stride + 1, stride, stride - 1, 1, 0].map(|tap| tap * depth);
        let low_halves: __m512i = cast(std::array::from_fn::<i16, GROUP, _>(|lane| 2 * lane as i16));
        for places in self.places.as_chunks::<TILE>().0 {
            let mut windows = [self.bytes.as_ptr(); TILE];
            for (window, place) in windows.iter_mut().zip(places) {
                *window = self.bytes[(place - stride) * depth..(place + stride + 1) * depth].as_ptr();
            }
            let mut sums = [[_mm512_setzero_si512(); 2]; TILE];
            for (tap, start) in taps.into_iter().enumerate() {
                for (offset, weights) in (start..).step_by(PACKING.inputs).zip(weights) {
                    let [low, high] = weights[tap];
                    for (sums, window) in sums.iter_mut().zip(windows) {
                        // SAFETY: a window ends with the last tap's cell, and a cell has room for every term.
                        let inputs =
                            _mm512_set1_epi32(unsafe { window.add(offset).cast::<i32>().read_unaligned() });
                        *sums = [
                            _mm512_dpbusd_epi32(sums[0], inputs, low),
                            _mm512_dpbusd_epi32(sums[1], inputs, high),
                        ];
                    }
                }
            }
            let mut narrow = [low_halves; TILE];
            for (narrow, [low, high]) in narrow.iter_mut().zip(sums) {
                *narrow = _mm512_permutex2var_epi16(low, low_halves, high);
            }
            places.iter().zip(narrow).for_each(|(&place, sums)| board[place] = cast(sums));
        }
    }
}

#[target_feature(enable = "avx512bw")]
fn activate(values: &Group, scale: f32) -> [u8; GROUP] {
    let ([low, high], scale): ([__m512; 2], _) = (cast(*values), _mm512_set1_ps(scale));
    let round = |values| _mm512_cvtps_epi32(_mm512_mul_ps(values, scale));
    // Packing clips at 127, and interleaves the registers' quarters.
    let words = _mm512_packs_epi32(round(low), round(high));
    let order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 0, 0, 0, 0, 0, 0, 0, 0);
    let bytes = _mm512_castsi512_si256(_mm512_permutexvar_epi32(order, _mm512_packs_epi16(words, words)));
    cast(_mm256_max_epi8(bytes, _mm256_setzero_si256()))
}

#[target_feature(enable = "avx512bw,avx512vnni")]
pub(super) fn forward(evaluator: &mut Evaluator) -> f32 {
    evaluator.forward(
        |inputs, groups, columns, arranged| arranged.bordered.fill(inputs, groups, columns),
        |_, arranged, weights, _, board| arranged.bordered.gather(weights, board),
        |values, scale| activate(values, scale),
    )
}

/// As [`super::scatter::Vector::spin`].
#[target_feature(enable = "avx512vnni")]
pub(super) fn spin(rounds: usize) -> usize {
    let (factor, mut sums) = black_box((_mm512_set1_epi8(3), [_mm512_setzero_si512(); 2 * TILE]));
    for _ in 0..rounds {
        sums.iter_mut().for_each(|sum| *sum = _mm512_dpbusd_epi32(*sum, factor, factor));
    }
    black_box(sums);
    rounds * TILE * GROUP * PACKING.inputs
}
