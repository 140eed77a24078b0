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
use parlor_roly_poly::{Direction, Dot, Level, ROUND_MS, Role};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{sync::Semaphore, time::MissedTickBehavior};

use crate::roly_poly::table::{Light, Table, light};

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

async fn connect(State(places): State<Arc<Semaphore>>, upgrade: WebSocketUpgrade) -> Response {
    super::with_small_messages(upgrade).on_upgrade(async move |socket| {
        if let Ok(_place) = places.try_acquire() {
            host(socket).await;
        }
    })
}

/// Plays until the page leaves or sends nonsense.
async fn host(mut socket: WebSocket) -> Option<()> {
    let mut table = Table::new([None; 2], 0, true);
    table.paused = true;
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
        table.pass(due.min(LONGEST_STEP).as_millis() as u16);
        if let Some(Message::Text(text)) = message {
            obey(&mut table, serde_json::from_str(&text).ok()?)?;
        }
        let view = view(&table);
        if view != shown {
            socket.send(Message::text(view.to_string())).await.ok()?;
            shown = view;
        }
    }
}

fn obey(table: &mut Table, order: Order) -> Option<()> {
    match order {
        Order::Start { computers, seed } => {
            let level = |index: Option<usize>| {
                index.map_or(Some(None), |index| Level::ALL.get(index).copied().map(Some))
            };
            *table = Table::new([level(computers[0])?, level(computers[1])?], seed, true);
        }
        Order::Pause { paused } => table.paused = paused,
        Order::Key { role, direction, down } => {
            let act = if down { Table::press } else { Table::release };
            act(table, *Role::ALL.get(role)?, *Direction::ALL.get(direction)?);
        }
    }
    Some(())
}

fn view(Table { game, paused, .. }: &Table) -> Value {
    let standing = game.standing();
    let name = |dot| match light(game, dot) {
        Some(Light::Figure(role)) => role.name(),
        Some(Light::Score) => "score",
        None => "",
    };
    json!({
        "lights": Dot::all().map(name).collect::<Value>(),
        "score": Role::ALL.map(|role| standing.score.of(role)),
        "round": standing.round(),
        "winner": standing.winner.map(Role::name),
        "seconds": game.remaining_ms().div_ceil(1000),
        "round_seconds": ROUND_MS / 1000,
        "paused": paused,
    })
}
