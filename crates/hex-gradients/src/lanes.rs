//! A group of channels in registers, for each instruction set.

use std::{arch::x86_64::*, mem::transmute};

/// The output channels that are worked on at once.
pub const GROUP: usize = 16;

/// Tensors and this crate's own buffers are aligned, so that no load straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Group(pub [f32; GROUP]);

/// A value of such a type shows that the processor has its instructions, and those of [`Avx2`].
pub trait Instructions: Copy {
    type Lanes: Copy;
    /// Whether two sets of seven groups, one for each tap, fit in the registers.
    const HOLDS_TWO_SETS: bool;

    fn load(group: &Group) -> Self::Lanes;
    fn store(lanes: Self::Lanes) -> Group;
    fn splat(self, value: f32) -> Self::Lanes;
    /// `a * b + c`.
    fn multiply_add(self, a: Self::Lanes, b: Self::Lanes, c: Self::Lanes) -> Self::Lanes;

    #[inline(always)]
    fn add(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes {
        self.multiply_add(self.splat(1.0), a, b)
    }

    /// A bit for each of eight values that is positive.
    #[inline(always)]
    fn positive_mask(self, values: [f32; 8]) -> usize {
        // SAFETY: both are 8 floats, and `self` vouches for the instructions.
        unsafe {
            let values = transmute::<[f32; 8], __m256>(values);
            _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GT_OQ>(values, _mm256_setzero_ps())) as usize
        }
    }

    /// The sum of the lanes.
    #[inline(always)]
    fn total(self, group: Group) -> f32 {
        let [low, high] = Avx2::load(&group);
        // SAFETY: `self` vouches for the instructions.
        unsafe {
            let eight = _mm256_add_ps(low, high);
            let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
    }
}

/// AVX2, FMA and POPCNT.
#[derive(Clone, Copy)]
pub struct Avx2(());

#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let has_vectors = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
        (has_vectors && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }
}

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect().and(is_x86_feature_detected!("avx512f").then_some(Self(())))
    }
}

impl Instructions for Avx2 {
    type Lanes = [__m256; 2];
    const HOLDS_TWO_SETS: bool = false;

    #[inline(always)]
    fn load(group: &Group) -> Self::Lanes {
        // SAFETY: both are 16 floats.
        unsafe { transmute(*group) }
    }

    #[inline(always)]
    fn store(lanes: Self::Lanes) -> Group {
        // SAFETY: both are 16 floats.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Lanes {
        // SAFETY: `self` vouches for the instructions.
        unsafe { [_mm256_set1_ps(value); 2] }
    }

    #[inline(always)]
    fn multiply_add(self, a: Self::Lanes, b: Self::Lanes, c: Self::Lanes) -> Self::Lanes {
        // SAFETY: `self` vouches for the instructions.
        unsafe { [_mm256_fmadd_ps(a[0], b[0], c[0]), _mm256_fmadd_ps(a[1], b[1], c[1])] }
    }
}

impl Instructions for Avx512 {
    type Lanes = __m512;
    const HOLDS_TWO_SETS: bool = true;

    #[inline(always)]
    fn load(group: &Group) -> Self::Lanes {
        // SAFETY: both are 16 floats.
        unsafe { transmute(*group) }
    }

    #[inline(always)]
    fn store(lanes: Self::Lanes) -> Group {
        // SAFETY: both are 16 floats.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Lanes {
        // SAFETY: `self` vouches for the instructions.
        unsafe { _mm512_set1_ps(value) }
    }

    #[inline(always)]
    fn multiply_add(self, a: Self::Lanes, b: Self::Lanes, c: Self::Lanes) -> Self::Lanes {
        // SAFETY: `self` vouches for the instructions.
        unsafe { _mm512_fmadd_ps(a, b, c) }
    }
}
