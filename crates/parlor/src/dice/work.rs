//! Long work, with a progress bar and Ctrl-C.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use anyhow::Result;
use parlor_dice::{Error, Watch};

use crate::{failure::wrong_call, interrupt, progress};

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 1000;

pub fn watched<T>(message: &'static str, work: impl FnOnce(Watch) -> Result<T, Error>) -> Result<T> {
    let (start, mut bar) = (Instant::now(), None);
    let watch = Watch::new(move |done| {
        if start.elapsed() < PATIENCE {
            return ControlFlow::Continue(());
        }
        let bar = bar.get_or_insert_with(|| progress::bar(BAR_STEPS).with_message(message));
        bar.set_position((done * BAR_STEPS as f64) as u64);
        if interrupt::requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    work(watch).map_err(|error| if error == Error::Cancelled { error.into() } else { wrong_call(error) })
}
