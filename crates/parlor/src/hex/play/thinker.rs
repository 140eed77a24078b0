//! The engine on a thread of its own, so that the screen lives while it thinks.

use std::{
    panic,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use parlor_hex::{Game, Move};
use parlor_hex_engine::{Engine, EngineError, Limit, Manner};

use super::seating::Strength;
use crate::hex::thinking::clock;

/// What the engine's move is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Move,
    Hint,
}

type Answer = Result<Move, EngineError>;

pub struct Thinker {
    /// `None` while a thought has it.
    engine: Option<Engine>,
    thought: Option<Thought>,
}

struct Thought {
    purpose: Purpose,
    since: Instant,
    stop: Arc<AtomicBool>,
    thread: JoinHandle<(Engine, Answer)>,
}

impl Thinker {
    pub fn new(engine: Engine) -> Self {
        Self { engine: Some(engine), thought: None }
    }

    /// Starts on a move for the side whose turn it is, in place of any other thought.
    pub fn start(&mut self, purpose: Purpose, game: &Game, strength: Strength, swap: bool) {
        self.cancel();
        let mut engine = self.engine.take().expect("no thought has the engine");
        let mut manner = Manner::default();
        (manner.level, manner.swap) = (strength.level, swap);
        let stop = Arc::new(AtomicBool::new(false));
        let (game, stopped) = (game.clone(), Arc::clone(&stop));
        let thread = thread::spawn(move || {
            let spent = clock(Some(strength.time), || stopped.load(Ordering::Relaxed));
            let answer = engine.choose(&game, game.to_move(), manner, Limit::clock(&spent));
            (engine, answer)
        });
        self.thought = Some(Thought { purpose, since: Instant::now(), stop, thread });
    }

    /// What the engine is thinking for, and for how long it has.
    pub fn activity(&self) -> Option<(Purpose, Duration)> {
        self.thought.as_ref().map(|thought| (thought.purpose, thought.since.elapsed()))
    }

    pub fn has_answer(&self) -> bool {
        self.thought.as_ref().is_some_and(|thought| thought.thread.is_finished())
    }

    /// Waits for the thought to end, if there is one.
    pub fn wait(&mut self) -> Option<(Purpose, Answer)> {
        let thought = self.thought.take()?;
        let (engine, answer) = thought.thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        self.engine = Some(engine);
        Some((thought.purpose, answer))
    }

    pub fn cancel(&mut self) {
        self.ask_to_stop();
        self.wait();
    }

    fn ask_to_stop(&self) {
        if let Some(thought) = &self.thought {
            thought.stop.store(true, Ordering::Relaxed);
        }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.ask_to_stop();
    }
}
