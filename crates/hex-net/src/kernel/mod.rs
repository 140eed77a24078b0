//! The vector code that sums a convolution, and the choice of it.
//!
//! Inputs have 7 bits and weights 8. A gathering kernel has an instruction that sums in 32 bits, and multiplies
//! every input. A scattering kernel sums in 16 bits, and skips the inputs that are zero.

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod amx;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod bordered;
mod checksum;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod scatter;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod vnni;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
mod weights;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;

pub(crate) use weights::{Packing, Weights};

use crate::{
    Evaluator,
    input::input,
    lanes::{GROUP, Group, each},
};

/// A cell and its six neighbours, row by row: how far each lies down and to the right.
const OFFSETS: [(isize, isize); 7] = [(-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0)];
pub(crate) const TAPS: usize = OFFSETS.len();

/// The offsets of a convolution with all [`TAPS`], or with the cell alone.
fn offsets(taps: usize) -> &'static [(isize, isize)] {
    &OFFSETS[(TAPS - taps) / 2..][..taps]
}

/// A cell's sums, for one group of output channels.
pub(crate) type Sums = [i32; GROUP];

/// A convolution's input.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    /// By cell and group.
    pub cells: &'a [[u8; GROUP]],
    pub groups: usize,
    pub columns: usize,
}

impl Input<'_> {
    fn area(self) -> usize {
        self.cells.len() / self.groups
    }

    /// One group's total over `count` cells from `first` on, `step` apart. That of the largest board fits 16 bits.
    #[inline(always)]
    pub fn total(self, group: usize, first: usize, step: usize, count: usize) -> [u16; GROUP] {
        let mut total = [0_u16; GROUP];
        for number in 0..count {
            let cell = &self.cells[(first + number * step) * self.groups + group];
            total = each(|c| total[c].wrapping_add(cell[c].into()));
        }
        total
    }
}

/// An input in the form that its kernel reads, made once for all groups of outputs.
#[derive(Default)]
pub(crate) struct Arranged {
    scattering: scatter::Scratch,
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    bordered: bordered::Boards,
    /// How many products the kernel has done.
    pub products: u64,
}

/// A kernel's own loops. A value of such a type shows that the processor has its instructions.
pub(crate) trait Convolve {
    fn arrange(&self, input: Input<'_>, arranged: &mut Arranged);

    /// Hands `finish` the number and the exact sums of each cell in turn.
    fn convolve(
        &self,
        input: Input<'_>,
        arranged: &mut Arranged,
        weights: &Weights,
        finish: impl FnMut(usize, Sums),
    );

    /// Rounds each value times `scale` to an input.
    #[inline(always)]
    fn activate(values: &Group, scale: f32) -> [u8; GROUP] {
        each(|c| input(values[c] * scale))
    }
}

/// A kernel's entry points, which may be called only if it is supported.
struct Entry {
    name: &'static str,
    is_supported: fn() -> bool,
    packing: Packing,
    forward: unsafe fn(&mut Evaluator) -> f32,
    spin: unsafe fn(usize) -> usize,
}

/// Slowest first.
static ENTRIES: &[Entry] = &[
    portable::ENTRY,
    #[cfg(target_arch = "x86_64")]
    x86::AVX2,
    #[cfg(target_arch = "x86_64")]
    x86::AVX512,
    #[cfg(target_arch = "x86_64")]
    vnni::ENTRY,
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    amx::ENTRY,
    #[cfg(target_arch = "aarch64")]
    neon::ENTRY,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    wasm::ENTRY,
];

/// Vector code that this processor can run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kernel(usize);

#[allow(unsafe_code)]
impl Kernel {
    /// Every kernel that runs here, slowest first.
    pub fn available() -> Vec<Self> {
        (0..ENTRIES.len()).filter(|&index| (ENTRIES[index].is_supported)()).map(Self).collect()
    }

    /// The names of this program's kernels that this processor cannot run.
    pub fn unavailable() -> Vec<&'static str> {
        ENTRIES.iter().filter(|entry| !(entry.is_supported)()).map(|entry| entry.name).collect()
    }

    /// The one that the engine uses.
    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self(0))
    }

    pub(crate) fn packing(self) -> Packing {
        ENTRIES[self.0].packing
    }

    /// Does nothing but multiply and add, as fast as these instructions can. Returns the number of products.
    pub fn spin(self, rounds: usize) -> usize {
        // SAFETY: only a supported entry becomes a kernel.
        unsafe { (ENTRIES[self.0].spin)(rounds) }
    }

    /// Runs [`Evaluator::forward`].
    pub(crate) fn forward(self, evaluator: &mut Evaluator) -> f32 {
        // SAFETY: only a supported entry becomes a kernel.
        unsafe { (ENTRIES[self.0].forward)(evaluator) }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(ENTRIES[self.0].name)
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
