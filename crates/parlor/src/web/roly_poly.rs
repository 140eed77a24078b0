//! Roly Poly over a WebSocket: the page sends keys, and the server plays the game and sends the display.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Router,
    extract::{
        State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
    routing::get,
};
use parlor_roly_poly::{Computer, Direction, Dot, Game, Keys, Level, ROUND_MS, ROWS, Role};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{sync::Semaphore, time::MissedTickBehavior};

const GAMES_AT_ONCE: usize = 16;
const FRAME: Duration = Duration::from_millis(10);
/// After a stall the game goes on where it was, and does not race to catch up.
const LONGEST_STEP: Duration = Duration::from_millis(250);

pub fn routes() -> Router {
    Router::new().route("/game", get(connect)).with_state(Arc::new(Semaphore::new(GAMES_AT_ONCE)))
}

/// Roles, directions and levels are indices into [`Role::ALL`], [`Direction::ALL`] and [`Level::ALL`].
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Order {
    /// A new game, with the computer's level for each role that it plays.
    Start {
        computers: [Option<usize>; 2],
        seed: u32,
    },
    Key {
        role: usize,
        direction: usize,
        down: bool,
    },
    Pause {
        paused: bool,
    },
}

enum Player {
    Person(Keys),
    Computer(Box<Computer>),
}

struct Table {
    game: Game,
    players: [Player; 2],
    paused: bool,
}

async fn connect(State(places): State<Arc<Semaphore>>, upgrade: WebSocketUpgrade) -> Response {
    super::with_small_messages(upgrade).on_upgrade(async move |socket| {
        if let Ok(_place) = places.try_acquire() {
            host(socket).await;
        }
    })
}

/// Plays until the page leaves or sends nonsense.
async fn host(mut socket: WebSocket) -> Option<()> {
    let mut table = Table { paused: true, ..Table::new([None; 2], 0)? };
    let (mut frames, mut played_until, mut shown) =
        (tokio::time::interval(FRAME), Instant::now(), Value::Null);
    frames.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        let message = tokio::select! {
            message = socket.recv() => Some(message?.ok()?),
            _ = frames.tick(), if !table.paused => None,
        };
        let due = Duration::from_millis(played_until.elapsed().as_millis() as u64);
        played_until += due;
        table.pass(due.min(LONGEST_STEP));
        if let Some(Message::Text(text)) = message {
            table.obey(serde_json::from_str(&text).ok()?)?;
        }
        let view = table.view();
        if view != shown {
            socket.send(Message::text(view.to_string())).await.ok()?;
            shown = view;
        }
    }
}

impl Table {
    fn new(computers: [Option<usize>; 2], seed: u32) -> Option<Self> {
        let [predator, prey] = Role::ALL.map(|role| match computers[role as usize] {
            Some(level) => Some(Player::Computer(
                Computer::new(role, *Level::ALL.get(level)?, !seed ^ role as u32).into(),
            )),
            None => Some(Player::Person(Keys::new(true))),
        });
        Some(Self { game: Game::new(seed), players: [predator?, prey?], paused: false })
    }

    fn obey(&mut self, order: Order) -> Option<()> {
        match order {
            Order::Start { computers, seed } => *self = Self::new(computers, seed)?,
            Order::Pause { paused } => self.paused = paused,
            Order::Key { role, direction, down } => {
                let (role, direction) = (*Role::ALL.get(role)?, *Direction::ALL.get(direction)?);
                if let Player::Person(keys) = &mut self.players[role as usize] {
                    if !down {
                        keys.release(direction);
                    } else if keys.press(direction) && !self.paused {
                        self.game.push(role, direction);
                    }
                }
            }
        }
        Some(())
    }

    fn pass(&mut self, time: Duration) {
        for _ in 0..if self.paused { 0 } else { time.as_millis() } {
            for (role, player) in Role::ALL.into_iter().zip(&mut self.players) {
                match player {
                    Player::Person(keys) => {
                        self.game.lean(role, keys.tilt());
                        keys.pass(1);
                    }
                    Player::Computer(computer) => computer.play(&mut self.game),
                }
            }
            self.game.tick();
        }
    }

    fn view(&self) -> Value {
        let (frame, standing) = (self.game.frame(), self.game.standing());
        let light = |dot: Dot| match standing.winner {
            _ if !frame.is_lit(dot) => "",
            Some(_) if dot.row == ROWS - 1 => "score",
            Some(winner) => winner.name(),
            None if dot == self.game.field().prey => Role::Prey.name(),
            None => Role::Predator.name(),
        };
        json!({
            "lights": Dot::all().map(light).collect::<Value>(),
            "score": Role::ALL.map(|role| standing.score.of(role)),
            "round": standing.round(),
            "winner": standing.winner.map(Role::name),
            "seconds": self.game.remaining_ms().div_ceil(1000),
            "round_seconds": ROUND_MS / 1000,
            "paused": self.paused,
        })
    }
}
