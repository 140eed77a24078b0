//! Sums of products of 16-bit integers, for each instruction set. Nearly all the time goes here.

use std::{arch::x86_64::*, hint::black_box};

use bytemuck::{Pod, Zeroable, cast};

/// Channels come in groups of this many.
pub const GROUP: usize = 32;
/// The rows of a result that are summed at once.
pub const TILE: usize = 8;

/// Two factors side by side. One instruction multiplies two pairs and adds the products.
pub type Pair = [i16; 2];

/// A pair for each channel of a group. No load of it straddles two cache lines.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Pairs(pub [Pair; GROUP]);

pub type Sums = [i32; GROUP];

/// A value of such a type shows that the processor has its instructions.
pub trait Instructions: Copy {
    /// For each row, the sum over `k` of `row[offsets[k]]` times `right[k]`.
    ///
    /// # Safety
    /// Every such pair must be there to read.
    unsafe fn tile(self, rows: [*const Pair; TILE], offsets: &[usize], right: &[Pairs]) -> [Sums; TILE];
}

/// Hands `finish` the number of each row, and its sum over `k` of `left[row + offsets[k]]` times `right[k]`.
#[inline(always)]
pub fn multiply(
    cpu: impl Instructions,
    (left, rows, offsets): (&[Pair], &[usize], &[usize]),
    right: &[Pairs],
    mut finish: impl FnMut(usize, &Sums),
) {
    let reach = offsets.iter().copied().fold(0, usize::max);
    for (tile, rows) in rows.chunks(TILE).enumerate() {
        let mut starts = [left[..=reach].as_ptr(); TILE];
        for (start, &row) in starts.iter_mut().zip(rows) {
            *start = left[row..=row + reach].as_ptr();
        }
        // SAFETY: each start is that of a slice which holds every offset. Hidden, they stay one register each.
        let sums = unsafe { cpu.tile(black_box(starts), offsets, right) };
        for (row, sums) in sums[..rows.len()].iter().enumerate() {
            finish(tile * TILE + row, sums);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Avx2(());

/// AVX-512 with VNNI.
#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }
}

impl Avx512 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni")).then_some(Self(()))
    }
}

impl Instructions for Avx2 {
    #[target_feature(enable = "avx2")]
    unsafe fn tile(self, rows: [*const Pair; TILE], offsets: &[usize], right: &[Pairs]) -> [Sums; TILE] {
        let mut tile = [[[_mm256_setzero_si256(); 4]; 2]; TILE / 2];
        // The registers hold the sums of only two rows.
        for (sums, rows) in tile.iter_mut().zip(rows.as_chunks::<2>().0) {
            for (offset, &right) in offsets.iter().zip(right) {
                for (sums, row) in sums.iter_mut().zip(rows) {
                    // SAFETY: the caller vouches for the address.
                    let pair = _mm256_set1_epi32(cast(unsafe { *row.add(*offset) }));
                    for (sum, right) in sums.iter_mut().zip(cast::<_, [__m256i; 4]>(right)) {
                        *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, right));
                    }
                }
            }
        }
        cast(tile)
    }
}

impl Instructions for Avx512 {
    #[target_feature(enable = "avx512bw,avx512vnni")]
    unsafe fn tile(self, rows: [*const Pair; TILE], offsets: &[usize], right: &[Pairs]) -> [Sums; TILE] {
        let mut tile = [[_mm512_setzero_si512(); 2]; TILE];
        for (offset, &right) in offsets.iter().zip(right) {
            let [low, high]: [__m512i; 2] = cast(right);
            for (sums, row) in tile.iter_mut().zip(rows) {
                // SAFETY: the caller vouches for the address.
                let pair = _mm512_set1_epi32(cast(unsafe { *row.add(*offset) }));
                *sums = [_mm512_dpwssd_epi32(sums[0], pair, low), _mm512_dpwssd_epi32(sums[1], pair, high)];
            }
        }
        cast(tile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(cpu: impl Instructions) {
        let number = |seed: usize| (seed * seed % 4001) as i16 - 2000;
        let pair = |seed: usize| [number(2 * seed), number(2 * seed + 1)];
        let left: Vec<Pair> = (0..60).map(pair).collect();
        let right = [1, 2, 3].map(|term| Pairs(std::array::from_fn(|lane| pair(100 * term + lane))));
        let (rows, offsets): (Vec<usize>, _) = ((0..11).map(|row| 5 * row).collect(), [9, 0, 2]);
        let mut finished = Vec::new();
        multiply(cpu, (&left, &rows, &offsets), &right, |row, sums| {
            finished.push(row);
            for (lane, &sum) in sums.iter().enumerate() {
                let factors = offsets
                    .iter()
                    .zip(&right)
                    .flat_map(|(offset, right)| left[rows[row] + offset].into_iter().zip(right.0[lane]));
                assert_eq!(sum, factors.map(|(a, b)| i32::from(a) * i32::from(b)).sum::<i32>());
            }
        });
        assert_eq!(finished, (0..11).collect::<Vec<_>>());
    }

    /// The trainer's tests hold only the widest instructions to PyTorch's results.
    #[test]
    fn each_instruction_set_gives_the_plain_sums() {
        Avx2::detect().into_iter().for_each(check);
        Avx512::detect().into_iter().for_each(check);
    }
}
