//! What the commands that make training data for the loop share.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use anyhow::Result;

use crate::record::Record;

#[derive(clap::Args)]
pub struct Generator {
    /// The network that plays [default: the embedded one]
    #[arg(long)]
    pub network: Option<PathBuf>,
    /// Files of even openings, from which some of the games start
    #[arg(long)]
    pub openings: Vec<PathBuf>,
    /// How long to go on starting games
    #[arg(long, default_value_t = 10.0)]
    minutes: f64,
    /// Each generator needs a seed of its own
    #[arg(long)]
    pub seed: u64,
}

impl Generator {
    /// Writes what `next` makes to standard output, a line each, until the time is up.
    pub fn print(&self, mut next: impl FnMut() -> Result<Option<Record>>) -> Result<()> {
        let start = Instant::now();
        while start.elapsed().as_secs_f64() < self.minutes * 60.0 {
            if let Some(record) = next()? {
                io::stdout().write_all(format!("{record}\n").as_bytes())?;
            }
        }
        Ok(())
    }
}
