//! What the worker's script lends to a job.

use std::{cell::RefCell, collections::VecDeque, time::Duration};

use parlor_app::Host;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn random() -> u32;
    safe fn send(text: *const u8, length: usize);
    safe fn helpers() -> usize;
    safe fn delegate(helper: usize, text: *const u8, length: usize);
}

thread_local! {
    /// The helpers' lines that the job has yet to collect.
    pub static REPLIES: RefCell<VecDeque<(usize, String)>> = RefCell::default();
}

pub struct Worker;

impl Host for Worker {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    /// Without shared memory, which needs special headers, a worker hears nothing while it computes.
    fn is_cancelled(&self) -> bool {
        false
    }

    fn random(&self) -> u64 {
        u64::from(random()) << 32 | u64::from(random())
    }

    fn send(&self, line: String) {
        send(line.as_ptr(), line.len());
    }

    fn helpers(&self) -> usize {
        helpers()
    }

    fn delegate(&self, helper: usize, route: &str, body: &str) {
        let request = format!("{route}\n{body}");
        delegate(helper, request.as_ptr(), request.len());
    }

    fn collect(&self) -> Option<(usize, String)> {
        REPLIES.with_borrow_mut(VecDeque::pop_front)
    }
}
