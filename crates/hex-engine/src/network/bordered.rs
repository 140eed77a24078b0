//! A convolution's input as the gathering kernels read it.

use super::{GROUP, Inputs, TAPS, weights::GATHERED};

/// The most cells that a kernel sums at once.
pub(super) const MOST_AT_ONCE: usize = 32;

/// The input inside a border of zeros, in the places that [`super::Sums`] have on their board. Another
/// [`MOST_AT_ONCE`] places of zeros follow.
#[derive(Default)]
pub(super) struct Bordered {
    pub bytes: Vec<u8>,
    /// The places in a row.
    pub stride: usize,
    /// The bytes of a place.
    pub depth: usize,
    /// The place of each cell, and then the last one another [`MOST_AT_ONCE`] times.
    pub places: Vec<usize>,
}

impl Bordered {
    #[inline(always)]
    pub fn fill(&mut self, inputs: &Inputs, groups: usize, columns: usize) {
        let (cells, stride, depth) = (inputs.len() / groups, columns + 1, groups * GROUP);
        let length = ((cells / columns + 2) * stride + 1 + MOST_AT_ONCE) * depth;
        if (self.stride, self.depth, self.bytes.len()) != (stride, depth, length) {
            (self.stride, self.depth) = (stride, depth);
            self.bytes.clear();
            self.bytes.resize(length, 0);
            self.places.clear();
            for start in (stride + 1..).step_by(stride).take(cells / columns) {
                self.places.extend(start..start + columns);
            }
            self.places.resize(cells + MOST_AT_ONCE, self.places[cells - 1]);
        }
        let rows = self.bytes[(stride + 1) * depth..].chunks_mut(stride * depth);
        for (row, inputs) in rows.zip(inputs.as_flattened().chunks_exact(columns * depth)) {
            row[..inputs.len()].copy_from_slice(inputs);
        }
    }

    pub fn cells(&self) -> usize {
        self.places.len() - MOST_AT_ONCE
    }

    /// In the order of gathering, the bytes to each tap from the place above the cell.
    pub fn taps(&self) -> [usize; TAPS] {
        let stride = self.stride;
        let by_rows = [0, 1, stride - 1, stride, stride + 1, 2 * stride - 1, 2 * stride];
        GATHERED.map(|tap| by_rows[tap] * self.depth)
    }
}
