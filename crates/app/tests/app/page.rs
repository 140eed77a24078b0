//! A page that asks questions with no server or browser.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use parlor_app::{Host, Job, Request, hex::EnginePool};
use parlor_hex_engine::Settings;
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Page {
    state: Arc<State>,
    pub helpers: usize,
}

struct State {
    engines: Arc<EnginePool>,
    /// The time that passes whenever the clock is read.
    tick: Duration,
    readings: AtomicU64,
    has_hung_up: AtomicBool,
    heard: Mutex<Vec<Value>>,
    replies: Mutex<VecDeque<(usize, String)>>,
}

impl Page {
    pub fn new(tick: Duration) -> Self {
        let engines = Arc::new(EnginePool::new(Settings::default()));
        let (readings, has_hung_up, heard, replies) = Default::default();
        Self { state: Arc::new(State { engines, tick, readings, has_hung_up, heard, replies }), helpers: 0 }
    }

    pub fn start(&self, route: &str, body: &Value) -> Job {
        // A string stands for a file.
        let body = body.as_str().map_or_else(|| body.to_string(), str::to_owned);
        Request::new(route, body.as_bytes(), &self.state.engines).unwrap().start(self.clone())
    }

    pub fn hang_up(&self) {
        self.state.has_hung_up.store(true, Relaxed);
    }

    /// The lines heard since the last call.
    pub fn heard(&self) -> Vec<Value> {
        std::mem::take(&mut self.state.heard.lock().unwrap())
    }

    /// The last line that answers a question.
    pub fn ask(&self, route: &str, body: &Value) -> Value {
        self.start(route, body).finish();
        self.heard().pop().unwrap()
    }
}

impl Host for Page {
    fn now(&self) -> Duration {
        self.state.tick * self.state.readings.fetch_add(1, Relaxed) as u32
    }

    fn is_cancelled(&self) -> bool {
        self.state.has_hung_up.load(Relaxed)
    }

    fn random(&self) -> u64 {
        self.state.readings.load(Relaxed)
    }

    fn send(&self, line: String) {
        self.state.heard.lock().unwrap().push(serde_json::from_str(&line).unwrap());
    }

    fn helpers(&self) -> usize {
        self.helpers
    }

    fn delegate(&self, helper: usize, route: &str, body: &str) {
        let line = Self::new(self.state.tick).ask(route, &serde_json::from_str(body).unwrap());
        self.state.replies.lock().unwrap().push_back((helper, line.to_string()));
    }

    fn collect(&self) -> Option<(usize, String)> {
        self.state.replies.lock().unwrap().pop_front()
    }
}

/// The end of a record's main line.
pub fn end_of(sgf: &str) -> Value {
    json!({ "sgf": sgf, "branches": [], "depth": 1000 })
}
