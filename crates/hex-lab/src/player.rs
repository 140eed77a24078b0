//! An engine with the network under test.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use parlor_hex_engine::{Engine, Network, Settings};

/// A one-thread engine with the network in `path`, or the embedded one.
pub fn engine(path: Option<&Path>, seed: u64) -> Result<Engine> {
    let mut settings = Settings::default();
    settings.seed = seed;
    settings.network = network_or_embedded(path)?;
    Ok(Engine::new(settings))
}

pub fn network_or_embedded(path: Option<&Path>) -> Result<Network> {
    path.map_or_else(|| Ok(Network::embedded()), network)
}

pub fn network(path: &Path) -> Result<Network> {
    let read = || anyhow::Ok(Network::from_bytes(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}
