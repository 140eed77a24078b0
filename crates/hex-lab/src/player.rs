//! An engine with the network under test.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use parlor_hex_engine::{Engine, Network, Settings};

/// A one-thread engine with the network in `path`, or the embedded one.
pub fn engine(path: Option<&Path>, seed: u64) -> Result<Engine> {
    let mut settings = Settings::default();
    settings.seed = seed;
    if let Some(path) = path {
        let read = || anyhow::Ok(Network::from_bytes(&fs::read(path)?)?);
        settings.network = read().with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(Engine::new(settings))
}
