//! Ctrl-C, a closed terminal and `kill`, as a flag that long work polls.

use std::sync::{
    Once,
    atomic::{AtomicBool, Ordering},
};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Whether the user has asked to stop.
///
/// Until the first call a signal ends the process at once. From then on it only sets the flag,
/// so the caller must keep polling.
pub fn requested() -> bool {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler a signal still ends the process, only less gracefully.
        let _ = ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed));
    });
    REQUESTED.load(Ordering::Relaxed)
}
