//! An engine with the network under test.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use parlor_hex_engine::{Engine, Network, Settings};

/// A one-thread engine with the network in `path`, or the embedded one.
pub fn engine(path: Option<&Path>, seed: u64) -> Result<Engine> {
    let mut settings = Settings::default();
    settings.seed = seed;
    settings.network = path.map_or(Ok(settings.network), network)?;
    Ok(Engine::new(settings))
}

pub fn network(path: &Path) -> Result<Network> {
    let read = || anyhow::Ok(Network::from_bytes(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}
