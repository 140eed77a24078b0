//! A page that asks questions with no server or browser.

use std::{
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
pub struct Page(Arc<State>);

struct State {
    engines: Arc<EnginePool>,
    /// The time that passes whenever the clock is read.
    tick: Duration,
    readings: AtomicU64,
    has_hung_up: AtomicBool,
    heard: Mutex<Vec<Value>>,
}

impl Page {
    pub fn new(tick: Duration) -> Self {
        let engines = Arc::new(EnginePool::new(Settings::default()));
        let (readings, has_hung_up, heard) = Default::default();
        Self(Arc::new(State { engines, tick, readings, has_hung_up, heard }))
    }

    pub fn start(&self, route: &str, body: &Value) -> Job {
        Request::new(route, body.to_string().as_bytes(), &self.0.engines).unwrap().start(self.clone())
    }

    pub fn hang_up(&self) {
        self.0.has_hung_up.store(true, Relaxed);
    }

    /// The lines heard since the last call.
    pub fn heard(&self) -> Vec<Value> {
        std::mem::take(&mut self.0.heard.lock().unwrap())
    }

    /// The last line that answers a question.
    pub fn ask(&self, route: &str, body: &Value) -> Value {
        self.start(route, body).finish();
        self.heard().pop().unwrap()
    }
}

impl Host for Page {
    fn now(&self) -> Duration {
        self.0.tick * self.0.readings.fetch_add(1, Relaxed) as u32
    }

    fn is_cancelled(&self) -> bool {
        self.0.has_hung_up.load(Relaxed)
    }

    fn random(&self) -> u64 {
        self.0.readings.load(Relaxed)
    }

    fn send(&self, line: String) {
        self.0.heard.lock().unwrap().push(serde_json::from_str(&line).unwrap());
    }

    fn decode(&self, bytes: Vec<u8>) -> anyhow::Result<String> {
        Ok(String::from_utf8(bytes)?)
    }
}

/// The end of a record's main line.
pub fn end_of(sgf: &str) -> Value {
    json!({ "sgf": sgf, "branches": [], "depth": 1000 })
}
