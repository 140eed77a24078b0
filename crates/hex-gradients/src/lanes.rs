//! A group of channels in AVX2 registers. Seven groups, one for each tap, take 14 of the 16.

use std::{arch::x86_64::*, mem::transmute};

/// The output channels that are worked on at once.
pub const GROUP: usize = 16;

/// Tensors and this crate's own buffers are aligned, so that no load straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Group([f32; GROUP]);

pub type Lanes = [__m256; 2];

#[inline(always)]
pub fn load(group: &Group) -> Lanes {
    // SAFETY: both are 16 floats.
    unsafe { transmute(*group) }
}

#[inline(always)]
pub fn store(lanes: Lanes) -> Group {
    // SAFETY: both are 16 floats.
    unsafe { transmute(lanes) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn splat(value: f32) -> Lanes {
    [_mm256_set1_ps(value); 2]
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn add(a: Lanes, b: Lanes) -> Lanes {
    [_mm256_add_ps(a[0], b[0]), _mm256_add_ps(a[1], b[1])]
}

/// `a * b + c`.
#[inline]
#[target_feature(enable = "avx2,fma")]
pub fn multiply_add(a: Lanes, b: Lanes, c: Lanes) -> Lanes {
    [_mm256_fmadd_ps(a[0], b[0], c[0]), _mm256_fmadd_ps(a[1], b[1], c[1])]
}

/// A bit for each of eight values that is positive.
#[inline]
#[target_feature(enable = "avx2")]
pub fn positive_mask(values: [f32; 8]) -> usize {
    // SAFETY: both are 8 floats.
    let values = unsafe { transmute::<[f32; 8], __m256>(values) };
    _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GT_OQ>(values, _mm256_setzero_ps())) as usize
}

/// Adds the 16 lanes to four.
#[inline]
#[target_feature(enable = "avx2")]
pub fn fold_into(lanes: Lanes, [a, b, c, d]: [f32; 4]) -> [f32; 4] {
    let eight = _mm256_add_ps(lanes[0], lanes[1]);
    let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
    // SAFETY: both are 4 floats.
    unsafe { transmute(_mm_add_ps(four, _mm_setr_ps(a, b, c, d))) }
}
