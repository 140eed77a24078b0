//! Progress on standard error, shown only on a terminal and erased when the work ends.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar for `steps` pieces of work, followed by its message.
pub fn bar(steps: u64) -> ProgressBar {
    styled(ProgressBar::new(steps), "{bar:24} {percent:>3}% {elapsed} {wide_msg}")
}

/// A spinner for work of unknown length, followed by its message.
pub fn spinner() -> ProgressBar {
    styled(ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}")
}

fn styled(progress: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    let progress = progress.with_style(style).with_finish(ProgressFinish::AndClear);
    if !progress.is_hidden() {
        progress.enable_steady_tick(Duration::from_millis(200));
    }
    progress
}
