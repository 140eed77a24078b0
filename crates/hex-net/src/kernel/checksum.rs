//! Notices a 16-bit sum that has wrapped, and then sums again in 32 bits.
//!
//! The trainer scales the weights so that sums fit, but only on the positions that it saw. A convolution is linear,
//! so the total of its sums over the board follows from the totals of its inputs, for the price of one more cell
//! (Huang and Abraham's algorithm-based fault tolerance). Each channel has a multiplier of its own in that total, and
//! a wrap moves the total by 2^16 times the multiplier. So only wraps that cancel exactly could pass, such as one
//! channel overflowing upwards and downwards equally often on one board.

use super::{Input, OFFSETS, Sums, TAPS, offsets};
use crate::lanes::{GROUP, each};

/// A sum that only just overflows wraps to one that is at least this far from zero.
const SUSPECT: i32 = 3 << 13;

/// Each channel's is odd, and they are spread at random.
pub(super) const MULTIPLIERS: [i16; GROUP] = {
    let (mut multipliers, mut channel, mut state) = ([0; GROUP], 0, 1_u32);
    while channel < GROUP {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        multipliers[channel] = (state >> 17 | 1) as i16;
        channel += 1;
    }
    multipliers
};

/// The sum of the products, which wraps.
#[inline(always)]
pub(super) fn dot<A: Copy + Into<i32>, B: Copy + Into<i32>>(a: &[A], b: &[B]) -> i32 {
    a.iter().zip(b).fold(0, |sum: i32, (&a, &b)| sum.wrapping_add(a.into().wrapping_mul(b.into())))
}

/// For each group of inputs and each tap: the total of the inputs that this tap reads, over the whole board.
#[derive(Default)]
pub(super) struct Totals(Vec<[[u16; GROUP]; TAPS]>);

impl Totals {
    #[inline(always)]
    pub fn fill(&mut self, input: Input<'_>) {
        let (columns, area) = (input.columns, input.area());
        self.0.clear();
        for group in 0..input.groups {
            // A tap that looks up never reads the last row, and so on.
            let (all, none) = (input.total(group, 0, 1, area), [0; GROUP]);
            let unread_rows =
                [input.total(group, area - columns, 1, columns), none, input.total(group, 0, 1, columns)];
            let unread_columns = [
                input.total(group, columns - 1, columns, area / columns),
                none,
                input.total(group, 0, columns, area / columns),
            ];
            let mut taps = [none; TAPS];
            for (tap, (down, right)) in taps.iter_mut().zip(OFFSETS) {
                let (row, column) =
                    (&unread_rows[(down + 1) as usize], &unread_columns[(right + 1) as usize]);
                let corner = match (down, right) {
                    (-1, 1) => input.total(group, area - columns, 1, 1),
                    (1, -1) => input.total(group, columns - 1, 1, 1),
                    _ => none,
                };
                *tap = each(|c| all[c].wrapping_sub(row[c]).wrapping_sub(column[c]).wrapping_add(corner[c]));
            }
            self.0.push(taps);
        }
    }
}

/// What checks and repeats the sums of one group of outputs.
#[derive(Default)]
pub(super) struct Check {
    /// By tap and input channel, filled up to whole groups: its weight in each output.
    plain: Vec<[i8; GROUP]>,
    /// By tap and group of inputs: each input's weights times the multipliers, added up.
    weighted: Vec<[i32; GROUP]>,
    taps: usize,
}

impl Check {
    /// `weights` is indexed by output channel, tap and input channel. A cell of the input takes `depth` bytes.
    pub fn new(weights: &[i8], taps: usize, depth: usize) -> Self {
        let inputs = weights.len() / GROUP / taps;
        let of_input = |tap: usize, input: usize| {
            each(|output| if input < inputs { weights[(output * taps + tap) * inputs + input] } else { 0 })
        };
        let plain: Vec<_> = (0..taps * depth).map(|index| of_input(index / depth, index % depth)).collect();
        let weighted =
            plain.chunks(GROUP).map(|group| each(|input| dot(&group[input], &MULTIPLIERS))).collect();
        Self { plain, weighted, taps }
    }

    /// Whether a board's sums are exact, if this is their [`super::scatter::Vector::weighted_total`].
    #[inline(always)]
    pub fn holds(&self, totals: &Totals, weighted_total: i32) -> bool {
        let mut difference = weighted_total;
        for (tap, weighted) in ((TAPS - self.taps) / 2..).zip(self.weighted.chunks_exact(totals.0.len())) {
            for (weighted, totals) in weighted.iter().zip(&totals.0) {
                difference = difference.wrapping_sub(dot(weighted, &totals[tap]));
            }
        }
        difference == 0
    }

    /// Puts right a board's `sums`, which do not hold. Summing a cell again is slow, so the suspect ones go first.
    #[inline(always)]
    pub fn repair(&self, input: Input<'_>, totals: &Totals, sums: &mut [Sums]) {
        self.sum_again(input, SUSPECT, sums);
        let mut total = 0_i32;
        for sums in &*sums {
            total = total.wrapping_add(dot(sums, &MULTIPLIERS));
        }
        if !self.holds(totals, total) {
            self.sum_again(input, 0, sums);
        }
    }

    /// Replaces the sums of each cell that has one at `least` so far from zero.
    #[inline(always)]
    fn sum_again(&self, input: Input<'_>, least: i32, sums: &mut [Sums]) {
        for (cell, sums) in sums.iter_mut().enumerate() {
            if sums.iter().fold(0, |most, sum| sum.abs().max(most)) >= least {
                *sums = self.exact_sums(input, cell);
            }
        }
    }

    /// One cell's sums, straight from the definition.
    #[inline(always)]
    fn exact_sums(&self, input: Input<'_>, cell: usize) -> Sums {
        let (Input { cells, groups, columns }, mut sums) = (input, [0; GROUP]);
        for (&(down, right), weights) in offsets(self.taps).iter().zip(self.plain.chunks(groups * GROUP)) {
            let (row, column) =
                ((cell / columns).wrapping_add_signed(down), (cell % columns).wrapping_add_signed(right));
            if row < input.area() / columns && column < columns {
                let inputs = cells[(row * columns + column) * groups..][..groups].as_flattened();
                for (&input, weights) in inputs.iter().zip(weights) {
                    sums = each(|c| sums[c] + i32::from(input) * i32::from(weights[c]));
                }
            }
        }
        sums
    }
}
