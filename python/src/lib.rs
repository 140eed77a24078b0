//! The native half of the Python package `parlor`. It presents the crates, and holds no rule.
//!
//! The comments on what Python sees become its docstrings. The types are in `parlor/_native.pyi`.

mod arguments;
mod dice;
mod effort;
mod encoding;
mod engine;
mod error;
mod evaluation;
mod file;
mod game;
mod interrupt;
mod network;
mod records;
mod training;
mod vector_env;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        dice::DiceQuestion,
        effort::Effort,
        encoding::Encoding,
        engine::{analyze, check, choose, review, solve},
        evaluation::evaluate,
        game::Game,
        network::Network,
        records::{parse, read},
        vector_env::VectorEnv,
    };

    #[cfg(target_arch = "x86_64")]
    #[pymodule_export]
    use crate::training::tower::TowerPass;
    #[pymodule_export]
    use crate::training::{
        lessons::{opinion_samples, proof_samples},
        outputs, planes,
        pool::{Pool, exchange},
        seal_network,
        tower::has_native_tower,
    };

    #[pymodule_export]
    const PLANES: usize = parlor_hex_net::PLANES;
    #[pymodule_export]
    const PLANE_ONE: u8 = parlor_hex_net::ONE;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
