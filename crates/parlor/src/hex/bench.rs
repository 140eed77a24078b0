//! `parlor hex bench`: the engine's speed on this machine.

use std::{
    io::{self, Write},
    time::Instant,
};

use anyhow::Result;
use cpu_time::ProcessTime;
use parlor_hex_engine::{
    Settings,
    bench::{self, Kernel},
};

use super::thinking::Resources;
use crate::progress;

const EVALUATIONS: usize = 4000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  parlor hex bench --threads 2")]
pub struct Arguments {
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let progress = progress::spinner().with_message("measuring");
    let report = |line: String| progress.suspend(|| writeln!(io::stdout(), "{line}"));
    for kernel in Kernel::available() {
        let start = ProcessTime::now();
        bench::evaluate(kernel, EVALUATIONS);
        let rate = EVALUATIONS as f64 / start.elapsed().as_secs_f64();
        let used = if kernel == Kernel::fastest() { " (in use)" } else { "" };
        report(format!("network, {kernel:<9} {rate:>7.0} evaluations a second of CPU time{used}"))?;
    }

    let search = |settings: Settings| {
        let (threads, start) = (settings.threads, Instant::now());
        let (visits, signature) = bench::search(settings);
        let rate = visits as f64 / start.elapsed().as_secs_f64();
        let label = if threads == 1 { "1 thread".into() } else { format!("{threads} threads") };
        report(format!("search, {label:<10} {rate:>7.0} visits a second")).map(|()| signature)
    };
    let signature = search(Settings::default())?;
    let settings = arguments.resources.settings();
    if settings.threads > 1 {
        search(settings)?;
    }
    Ok(report(format!("signature {signature:08x}"))?)
}
