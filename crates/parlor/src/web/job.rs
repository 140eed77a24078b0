//! Work for a page: it runs on a thread of its own, answers as it goes, and stops when the page hangs up.
//!
//! The response is a line of JSON for each `{"answer": ...}`, each in place of the one before, and
//! may end with an `{"error": ...}` in words for the player.

use std::{convert::Infallible, sync::Arc, time::Duration};

use anyhow::Result;
use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, mpsc};

use crate::hex::thinking;

/// How long a job waits for a place. One that was just cancelled frees its own well within this.
const PATIENCE: Duration = Duration::from_secs(5);

/// A bound on the jobs of one kind that run at once.
#[derive(Clone)]
pub struct Places(Arc<Semaphore>);

/// The line from running work to the page that asked for it.
pub struct Job(mpsc::UnboundedSender<Value>);

impl Places {
    pub fn new(count: usize) -> Self {
        Self(Arc::new(Semaphore::new(count)))
    }

    pub fn run(&self, work: impl FnOnce(&Job) -> Result<()> + Send + 'static) -> Response {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        let (job, places) = (Job(sender), Arc::clone(&self.0));
        tokio::spawn(async move {
            let place = tokio::select! {
                place = tokio::time::timeout(PATIENCE, places.acquire_owned()) => place,
                () = job.0.closed() => return,
            };
            let Ok(place) = place else {
                return job.fail("Parlor is busy with other tabs. Stop their work, and try again");
            };
            tokio::task::spawn_blocking(move || {
                if let Err(error) = work(&job) {
                    job.fail(&format!("{error:#}"));
                }
                drop(place);
            });
        });
        let line = |message: Value| Ok::<_, Infallible>(format!("{message}\n"));
        let lines =
            futures_util::stream::poll_fn(move |task| receiver.poll_recv(task).map(|next| next.map(line)));
        ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
    }

    /// Runs work that has a single answer.
    pub fn answer(&self, work: impl FnOnce() -> Result<Value> + Send + 'static) -> Response {
        self.run(|job| work().map(|answer| job.send(answer)))
    }
}

impl Job {
    pub fn send(&self, answer: Value) {
        // A page that has left needs no answer.
        let _ = self.0.send(json!({ "answer": answer }));
    }

    fn fail(&self, reason: &str) {
        let _ = self.0.send(json!({ "error": reason }));
    }

    /// The share of `time` that is used, which is 1 as soon as the page hangs up.
    pub fn clock(&self, time: Duration) -> impl Fn() -> f64 + Sync {
        thinking::clock(Some(time), || self.0.is_closed())
    }
}
