//! The kernel for AVX-512 with VNNI, whose one instruction adds four products to each of 16 sums.
//!
//! Four inputs are seldom all zero, so it skips none: each cell gathers from its neighbours, with no branch
//! that depends on the position. The low halves of its 32-bit sums are the other kernels' 16-bit ones.
#![allow(unsafe_code)]

use std::{arch::x86_64::*, hint::black_box};

use bytemuck::{cast, cast_slice};

use super::{
    Evaluator, GROUP, Group, Sums, TAPS,
    bordered::{Bordered, MOST_AT_ONCE},
    forward::each,
    weights::{QUAD, Weights},
};

/// The cells that are summed at once. Each takes two vector registers, and one for its address.
const BLOCK: usize = 11;
const _: () = assert!(BLOCK <= MOST_AT_ONCE);

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni")
}

#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline(never)]
fn gather(input: &Bordered, weights: &Weights, board: &mut [Sums]) {
    let (stride, depth, taps) = (input.stride, input.depth, input.taps());
    let (quads, weights): (_, &[[__m512i; 2]]) = (weights.inputs / QUAD, cast_slice(weights.words()));
    assert!(quads * QUAD <= depth);
    let weights: [_; TAPS] = std::array::from_fn(|tap| &weights[tap * depth / QUAD..][..quads]);
    for places in input.places[..input.cells().next_multiple_of(BLOCK)].as_chunks::<BLOCK>().0 {
        let mut windows = [input.bytes.as_ptr(); BLOCK];
        for (window, place) in windows.iter_mut().zip(places) {
            *window = input.bytes[(place - stride) * depth..(place + stride + 1) * depth].as_ptr();
        }
        let mut sums = [[_mm512_setzero_si512(); 2]; BLOCK];
        for (start, weights) in taps.into_iter().zip(weights) {
            for (offset, &[low, high]) in (start..).step_by(QUAD).zip(weights) {
                for (sums, window) in sums.iter_mut().zip(windows) {
                    // SAFETY: a window ends with the furthest tap's cell, and a cell has room for every quad.
                    let inputs =
                        _mm512_set1_epi32(unsafe { window.add(offset).cast::<i32>().read_unaligned() });
                    *sums = [
                        _mm512_dpbusd_epi32(sums[0], inputs, low),
                        _mm512_dpbusd_epi32(sums[1], inputs, high),
                    ];
                }
            }
        }
        let mut narrowed = [_mm512_setzero_si512(); BLOCK];
        for (narrowed, sums) in narrowed.iter_mut().zip(sums) {
            *narrowed = narrow(sums);
        }
        places.iter().zip(narrowed).for_each(|(&place, sums)| board[place] = cast(sums));
    }
}

/// The low halves of a group's 32-bit sums.
#[target_feature(enable = "avx512bw")]
#[inline]
pub(super) fn narrow([low, high]: [__m512i; 2]) -> __m512i {
    _mm512_permutex2var_epi16(low, cast(each(|lane| 2 * lane as i16)), high)
}

#[target_feature(enable = "avx512bw")]
#[inline]
pub(super) fn activate(values: &Group, scale: f32) -> [u8; GROUP] {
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
        |_, arranged, weights, _, board| gather(&arranged.bordered, weights, board),
        |values, scale| activate(values, scale),
    )
}

/// As [`super::scatter::Vector::spin`].
#[target_feature(enable = "avx512vnni")]
pub(super) fn spin(rounds: usize) -> usize {
    let (factor, mut sums) = black_box((_mm512_set1_epi8(3), [_mm512_setzero_si512(); 2 * BLOCK]));
    for _ in 0..rounds {
        sums.iter_mut().for_each(|sum| *sum = _mm512_dpbusd_epi32(*sum, factor, factor));
    }
    black_box(sums);
    rounds * BLOCK * GROUP * QUAD
}
