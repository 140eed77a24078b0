//! The convolution's sums in AVX2 and AVX-512.
//!
//! Four inputs of a cell are broadcast and multiplied by four weights of each output channel. That
//! leaves two 16-bit partial sums a channel, which are added at the end.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{
    CHANNELS,
    convolution::{Convolution, TAPS},
    forward::Evaluator,
    kernel::{Instructions, Sums, TILE, Tile},
};

/// Runs the network with the evaluator's own vector instructions; `None` if it has none.
pub(super) fn forward(evaluator: &mut Evaluator) -> Option<f32> {
    // SAFETY: only `Kernel::available` makes a kernel, and it has detected these features.
    unsafe {
        match evaluator.network.kernel.0 {
            Instructions::Avx2 => Some(forward_avx2(evaluator)),
            Instructions::Avx512 => Some(forward_avx512(evaluator)),
            Instructions::Portable => None,
        }
    }
}

macro_rules! kernel {
    (
        $feature:literal, $forward:ident, $name:ident, $vector:ty, cells: $cells:literal,
        $broadcast:ident, $multiply:ident, $add:ident, $left:ident, $right:ident
    ) => {
        /// Inlining the whole pass here lets its float loops use the wide registers too.
        #[target_feature(enable = $feature)]
        fn $forward(evaluator: &mut Evaluator) -> f32 {
            evaluator.forward(|layer, tile, sums| $name(layer, tile, sums))
        }

        #[target_feature(enable = $feature)]
        #[inline(never)]
        fn $name(layer: &Convolution, tile: Tile<'_>, sums: &mut Sums) {
            const LANES: usize = size_of::<$vector>() / 4;
            let windows =
                tile.starts.map(|start| tile.board[usize::from(start)..][..=tile.taps[TAPS - 1]].as_ptr());
            for first_cell in (0..TILE).step_by($cells) {
                for first_output in (0..CHANNELS).step_by(2 * LANES) {
                    let mut totals = [[$broadcast(0); 2]; $cells];
                    for (&tap, quads) in tile.taps.iter().zip(layer.quads.as_chunks::<{ CHANNELS / 4 }>().0) {
                        let tap = tap.min(tile.taps[TAPS - 1]);
                        for (number, quad) in quads.iter().enumerate() {
                            let weights = quad.0[first_output..][..2 * LANES].as_ptr().cast::<[$vector; 2]>();
                            // SAFETY: the slice above is two vectors long.
                            let weights = unsafe { weights.read_unaligned() };
                            for (totals, window) in totals.iter_mut().zip(&windows[first_cell..]) {
                                let word = window.wrapping_add(tap).cast::<i32>().wrapping_add(number);
                                // SAFETY: a window reaches its last tap, and a cell has `quads.len()` words.
                                let inputs = unsafe { word.read_unaligned() };
                                for (total, weights) in totals.iter_mut().zip(weights) {
                                    *total = $add(*total, $multiply($broadcast(inputs), weights));
                                }
                            }
                        }
                    }
                    for (sums, totals) in sums[first_cell..].iter_mut().zip(totals) {
                        for (sums, total) in sums[first_output..].chunks_exact_mut(LANES).zip(totals) {
                            let whole = $right::<16>($add(total, $left::<16>(total)));
                            // SAFETY: the chunk is one vector long.
                            unsafe { sums.as_mut_ptr().cast::<$vector>().write_unaligned(whole) };
                        }
                    }
                }
            }
        }
    };
}

kernel!(
    "avx2", forward_avx2, sums_avx2, __m256i, cells: 4,
    _mm256_set1_epi32, _mm256_maddubs_epi16, _mm256_add_epi16, _mm256_slli_epi32, _mm256_srai_epi32
);
kernel!(
    "avx512bw", forward_avx512, sums_avx512, __m512i, cells: 8,
    _mm512_set1_epi32, _mm512_maddubs_epi16, _mm512_add_epi16, _mm512_slli_epi32, _mm512_srai_epi32
);
