//! The choice of vector code.

use std::fmt;

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
use super::amx;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use super::wasm;
use super::{Evaluator, portable::Portable, scatter::Vector, weights::Packing};
#[cfg(target_arch = "x86_64")]
use super::{vnni, x86};

/// Vector code that this processor can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Vnni,
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    Amx,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

impl Kernel {
    /// Every kernel that runs here, slowest first.
    pub fn available() -> Vec<Self> {
        let candidates = [
            (Instructions::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, x86::has_avx2() && is_x86_feature_detected!("avx512bw")),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Vnni, vnni::is_supported()),
            #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
            (Instructions::Amx, amx::is_supported()),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (Instructions::Simd128, true),
        ];
        candidates.into_iter().filter(|(_, runs)| *runs).map(|(instructions, _)| Self(instructions)).collect()
    }

    /// The one that the engine uses.
    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self(Instructions::Portable))
    }

    pub(super) fn packing(self) -> Packing {
        match self.0 {
            Instructions::Portable => Portable::PACKING,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 | Instructions::Avx512 => x86::PACKING,
            #[cfg(target_arch = "x86_64")]
            Instructions::Vnni => Packing::Gathering,
            #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
            Instructions::Amx => Packing::Gathering,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128 => wasm::Simd128::PACKING,
        }
    }

    /// Does nothing but multiply and add, as fast as these instructions can. Returns the number of products.
    #[allow(unsafe_code)]
    pub fn spin(self, rounds: usize) -> usize {
        match self.0 {
            Instructions::Portable => Portable::spin(rounds),
            // SAFETY: only `available` makes a kernel, and it has detected the instructions.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::spin_avx2(rounds) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::spin_avx512(rounds) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Vnni => unsafe { vnni::spin(rounds) },
            // SAFETY: as above.
            #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
            Instructions::Amx => unsafe { amx::spin(rounds) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128 => wasm::Simd128::spin(rounds),
        }
    }

    /// Runs [`Evaluator::forward`].
    #[allow(unsafe_code)]
    pub(super) fn forward(self, evaluator: &mut Evaluator) -> f32 {
        match self.0 {
            Instructions::Portable => evaluator.scatter_with::<_, Portable>(),
            // SAFETY: only `available` makes a kernel, and it has detected the instructions.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::forward_avx2(evaluator) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::forward_avx512(evaluator) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Vnni => unsafe { vnni::forward(evaluator) },
            // SAFETY: as above.
            #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
            Instructions::Amx => unsafe { amx::forward(evaluator) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128 => evaluator.scatter_with::<_, wasm::Simd128>(),
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Instructions::Vnni => "vnni",
            #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
            Instructions::Amx => "amx",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128 => "simd128",
        })
    }
}
