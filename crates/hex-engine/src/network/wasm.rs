//! The kernel for WebAssembly's plain `simd128`, which has no instruction for pairs of bytes.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{GROUP, scatter::Vector};

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

impl Vector<8> for Simd128 {
    const INPUTS: usize = 1;

    #[inline(always)]
    fn load(words: &[i16; 8]) -> Self {
        Self(cast(*words))
    }

    #[inline(always)]
    fn store(self) -> [i16; 8] {
        cast(self.0)
    }

    #[inline(always)]
    fn multiply_add(self, input: u16, weights: Self) -> Self {
        Self(i16x8_add(self.0, i16x8_mul(u16x8_splat(input), weights.0)))
    }

    #[inline(always)]
    fn nonzero(inputs: &[u8; GROUP]) -> u32 {
        let [low, high] =
            cast::<_, [v128; 2]>(*inputs).map(|half| u8x16_bitmask(i8x16_gt(half, i8x16_splat(0))));
        u32::from(low) | u32::from(high) << 16
    }
}
