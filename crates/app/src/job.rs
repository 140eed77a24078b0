//! The work on one request. It answers as it goes, and can be stopped between any two steps.
//!
//! A page hears a line of JSON for each `{"answer": ...}`, each in place of the one before. The last
//! line may be an `{"error": ...}` in words for the player.

use std::{
    future,
    pin::Pin,
    task::{self, Poll, Waker},
    time::Duration,
};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// What a front end lends to a [`Job`].
pub trait Host: Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Whether the page has hung up. A host that cannot tell during a step drops the job after it.
    fn is_cancelled(&self) -> bool;

    /// A number that differs from call to call.
    fn random(&self) -> u64;

    /// Passes a line of JSON on to the page.
    fn send(&self, line: String);

    /// How many helpers a job may give work to. A host whose engine has threads needs none.
    fn helpers(&self) -> usize {
        0
    }

    /// Has a helper answer a request. While any helper has work, the job's next step waits for a reply.
    fn delegate(&self, _helper: usize, _route: &str, _body: &str) {}

    /// A helper that has finished, and its last line.
    fn collect(&self) -> Option<(usize, String)> {
        None
    }
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Line<T> {
    Answer(T),
    Error(String),
}

impl<T: Serialize> Line<T> {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("the keys of every answer are strings")
    }
}

/// The line that ends a request with this reason.
pub fn error_line(reason: &str) -> String {
    Line::<()>::Error(reason.to_owned()).to_json()
}

/// A request that is being answered. Dropping it ends the work.
pub struct Job(Pin<Box<dyn Future<Output = ()>>>);

impl Job {
    pub(crate) fn new(context: Context, work: impl AsyncFnOnce(&Context) -> Result<()> + 'static) -> Self {
        Self(Box::pin(async move {
            if let Err(error) = work(&context).await {
                context.host.send(error_line(&format!("{error:#}")));
            }
        }))
    }

    /// Does one step of the work. Returns the job if there is more to do.
    #[must_use]
    pub fn advance(mut self) -> Option<Self> {
        self.0.as_mut().poll(&mut task::Context::from_waker(Waker::noop())).is_pending().then_some(self)
    }

    /// Does all the steps.
    pub fn finish(mut self) {
        while let Some(rest) = self.advance() {
            self = rest;
        }
    }
}

/// What the code that answers a request has to work with.
pub(crate) struct Context {
    pub host: Box<dyn Host>,
}

impl Context {
    pub fn send(&self, answer: impl Serialize) {
        self.host.send(Line::Answer(answer).to_json());
    }

    pub fn delegate(&self, helper: usize, route: &str, question: &impl Serialize) -> Result<()> {
        self.host.delegate(helper, route, &serde_json::to_string(question)?);
        Ok(())
    }

    /// A helper that has finished, and its answer. Its error is the job's too.
    pub fn collect<T: DeserializeOwned>(&self) -> Result<Option<(usize, T)>> {
        let Some((helper, line)) = self.host.collect() else { return Ok(None) };
        match serde_json::from_str(&line)? {
            Line::Answer(answer) => Ok(Some((helper, answer))),
            Line::Error(reason) => bail!(reason),
        }
    }

    /// A clock that starts now: elapsed / `time`, or 1 once the page has hung up.
    pub fn clock(&self, time: Duration) -> impl Fn() -> f64 + Sync {
        let start = self.host.now();
        move || if self.host.is_cancelled() { 1.0 } else { (self.host.now() - start).div_duration_f64(time) }
    }

    /// Ends a step. A browser's worker hears that it should stop only here, so long work calls this
    /// several times a second.
    pub async fn end_step(&self) {
        let mut has_yielded = false;
        future::poll_fn(|_| {
            if std::mem::replace(&mut has_yielded, true) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }
}
