//! The kernels for AVX2 and AVX-512. One instruction multiplies a pair of inputs by two weights of each
//! output channel, and adds the two products.
//!
//! The vector types are private, and used only inside functions that have their instructions enabled.
#![allow(unsafe_code)]

use std::{
    arch::{asm, x86_64::*},
    marker::PhantomData,
};

use bytemuck::cast;

use super::{
    Entry,
    checksum::MULTIPLIERS,
    scatter::{Scattering, Vector},
    weights::Words,
};
use crate::{
    Evaluator,
    lanes::{GROUP, Group},
};

fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt")
}

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

/// The body of [`Vector::outlined`], with these instructions enabled.
macro_rules! outlined_with {
    ($features:literal, $work:expr) => {{
        #[target_feature(enable = $features)]
        #[inline(never)]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: see the top of the file.
        unsafe { run($work) }
    }};
}

/// Makes the compiler finish this sum before it starts the next. Scattering needs all 16 registers, so any other
/// order sends a sum through memory.
#[target_feature(enable = "avx2")]
#[inline]
fn in_order(mut sum: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(ymm_reg) sum, options(nomem, nostack, preserves_flags)) };
    sum
}

impl Vector<GROUP> for Avx2 {
    const INPUTS: usize = 2;

    #[inline(always)]
    fn outlined<T>(work: impl FnOnce() -> T) -> T {
        outlined_with!("avx2,bmi1,popcnt", work)
    }

    #[inline(always)]
    fn load(words: &[i16; GROUP]) -> Self {
        Self(cast(*words))
    }

    #[inline(always)]
    fn store(self) -> [i16; GROUP] {
        cast(self.0)
    }

    #[inline(always)]
    fn multiply_add(self, inputs: u16, weights: Self) -> Self {
        // SAFETY: see the top of the file.
        unsafe {
            let inputs = _mm256_set1_epi16(inputs as i16);
            Self([
                in_order(_mm256_add_epi16(self.0[0], _mm256_maddubs_epi16(inputs, weights.0[0]))),
                in_order(_mm256_add_epi16(self.0[1], _mm256_maddubs_epi16(inputs, weights.0[1]))),
            ])
        }
    }

    #[inline(always)]
    fn nonzero(inputs: &[u8; GROUP]) -> u32 {
        let [low, high]: [__m128i; 2] = cast(*inputs);
        // SAFETY: every x86-64 processor has SSE2.
        unsafe { _mm_movemask_epi8(_mm_cmpgt_epi8(_mm_packs_epi16(low, high), _mm_setzero_si128())) as u32 }
    }

    #[inline(always)]
    fn weighted_total(places: &[Words]) -> i32 {
        let ([low, high], mut total): ([__m256i; 2], __m256i) = (cast(MULTIPLIERS), cast([0; 8]));
        for &sums in places {
            let [a, b] = cast(sums);
            // SAFETY: see the top of the file.
            total = unsafe {
                _mm256_add_epi32(
                    total,
                    _mm256_add_epi32(_mm256_madd_epi16(a, low), _mm256_madd_epi16(b, high)),
                )
            };
        }
        cast::<_, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline(always)]
    fn activate(values: &Group, scale: f32) -> [u8; GROUP] {
        let [a, b, c, d]: [__m256; 4] = cast(*values);
        // SAFETY: see the top of the file.
        unsafe {
            let scale = _mm256_set1_ps(scale);
            let (a, b) =
                (_mm256_cvtps_epi32(_mm256_mul_ps(a, scale)), _mm256_cvtps_epi32(_mm256_mul_ps(b, scale)));
            let (c, d) =
                (_mm256_cvtps_epi32(_mm256_mul_ps(c, scale)), _mm256_cvtps_epi32(_mm256_mul_ps(d, scale)));
            // Packing clips at 127, and interleaves the registers' halves.
            let bytes = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
            let ordered = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
            cast(_mm256_max_epi8(ordered, _mm256_setzero_si256()))
        }
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector<GROUP> for Avx512 {
    const INPUTS: usize = 2;

    #[inline(always)]
    fn outlined<T>(work: impl FnOnce() -> T) -> T {
        outlined_with!("avx512bw,bmi1,popcnt", work)
    }

    #[inline(always)]
    fn load(words: &[i16; GROUP]) -> Self {
        Self(cast(*words))
    }

    #[inline(always)]
    fn store(self) -> [i16; GROUP] {
        cast(self.0)
    }

    #[inline(always)]
    fn multiply_add(self, inputs: u16, weights: Self) -> Self {
        // SAFETY: see the top of the file.
        Self(unsafe {
            _mm512_add_epi16(self.0, _mm512_maddubs_epi16(_mm512_set1_epi16(inputs as i16), weights.0))
        })
    }

    #[inline(always)]
    fn nonzero(inputs: &[u8; GROUP]) -> u32 {
        Avx2::nonzero(inputs)
    }
}

macro_rules! entry {
    ($name:literal, $vector:ty, $features:literal, $is_supported:expr) => {{
        #[target_feature(enable = $features)]
        fn forward(evaluator: &mut Evaluator) -> f32 {
            evaluator.forward(&Scattering::<GROUP, $vector>(PhantomData))
        }
        #[target_feature(enable = $features)]
        fn spin(rounds: usize) -> usize {
            <$vector>::spin(rounds)
        }
        Entry { name: $name, is_supported: $is_supported, packing: <$vector>::PACKING, forward, spin }
    }};
}

pub(super) const AVX2: Entry = entry!("avx2", Avx2, "avx2,bmi1,popcnt", has_avx2);
pub(super) const AVX512: Entry =
    entry!("avx512", Avx512, "avx512bw,bmi1,popcnt", || has_avx2() && is_x86_feature_detected!("avx512bw"));
