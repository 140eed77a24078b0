//! The flags and the clock that every command with an engine shares.

use std::time::{Duration, Instant};

use parlor_hex_engine::{Engine, Settings};

/// The most threads that a flag may ask for.
pub const MAX_THREADS: u16 = 256;
/// The most threads by default. Any machine gets this many if it asks.
const USUAL_THREADS: usize = 8;
/// The longest time a move, in seconds: a week.
const MAX_SECONDS: f64 = 604_800.0;

/// What the engine may use of the machine.
#[derive(clap::Args, Clone)]
pub struct Resources {
    /// Threads that think [default: one for each core, at most 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS.into()))]
    pub threads: Option<u16>,
    /// Megabytes that searched positions may take
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    pub memory: u32,
}

impl Resources {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.threads = self.threads.map_or_else(|| cores().min(USUAL_THREADS), useful_threads);
        settings.memory = (self.memory as usize).saturating_mul(1 << 20);
        settings
    }

    /// An engine whose choices follow `seed`, or differ from run to run.
    pub fn engine(&self, seed: Option<u64>) -> Engine {
        let mut settings = self.settings();
        settings.seed = seed.unwrap_or_else(rand::random);
        Engine::new(settings)
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The threads for work that gains from every core.
pub fn all_cores(wanted: Option<u16>) -> usize {
    wanted.map_or_else(cores, useful_threads)
}

/// Threads far beyond the cores would only cost memory.
pub fn useful_threads(wanted: u16) -> usize {
    usize::from(wanted).min(cores().max(USUAL_THREADS))
}

/// Reads a `--time` flag.
pub fn seconds(text: &str) -> Result<Duration, String> {
    match text.trim().parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("a time is a number of seconds above 0 and up to {MAX_SECONDS}, like 2 or 0.5")),
    }
}

/// A clock for [`parlor_hex_engine::Limit::clock`] that starts now. It runs out after `time`, if
/// there is one, or as soon as `stopped`.
pub fn clock(time: Option<Duration>, stopped: impl Fn() -> bool + Sync) -> impl Fn() -> f64 + Sync {
    let start = Instant::now();
    move || match time {
        _ if stopped() => 1.0,
        Some(time) => start.elapsed().div_duration_f64(time.max(Duration::from_nanos(1))),
        None => 0.0,
    }
}
