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

const EVALUATIONS: usize = 2000;
const PEAK_ROUNDS: usize = 40_000_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  parlor hex bench --threads 2")]
pub struct Arguments {
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let progress = progress::spinner().with_message("measuring");
    let report = |line: String| progress.suspend(|| writeln!(io::stdout(), "{line}"));
    let start = ProcessTime::now();
    let peak = Kernel::fastest().spin(PEAK_ROUNDS) as f64 / start.elapsed().as_secs_f64();
    report(format!("peak, {:<12} {:>7.0} billion products a second", Kernel::fastest(), peak / 1e9))?;
    for kernel in Kernel::available() {
        let start = ProcessTime::now();
        bench::evaluate(kernel, EVALUATIONS);
        let rate = EVALUATIONS as f64 / start.elapsed().as_secs_f64();
        let share = 100.0 * rate * bench::products() as f64 / peak;
        let used = if kernel == Kernel::fastest() { " (in use)" } else { "" };
        report(format!(
            "network, {kernel:<9} {rate:>7.0} evaluations a second of CPU time{used}, worth {share:.0}% of the peak"
        ))?;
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
