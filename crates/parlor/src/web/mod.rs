//! `parlor web`: the three games in a browser, served from this program alone.
//!
//! The server keeps no game. A page sends all that a question needs, so either can be restarted.

mod dice;
mod guard;
mod hex;
mod job;
mod pages;
mod roly_poly;

use std::{
    io::{self, Write},
    net::Ipv4Addr,
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use axum::{
    Router,
    extract::{DefaultBodyLimit, WebSocketUpgrade},
    middleware,
    response::Response,
    routing::get,
    serve::ListenerExt,
};
use tokio::net::TcpListener;

use crate::{failure::notify, hex::thinking::Resources, interrupt};

/// PARL on a telephone. A browser keeps games by address, so the port must not change from run to run.
const USUAL_PORT: u16 = 7275;
const MAX_REQUEST_BYTES: usize = 2 << 20;
const MAX_MESSAGE_BYTES: usize = 1 << 10;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor web
  parlor web --port 8080 --no-open")]
pub struct Arguments {
    /// The port on this machine; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    resources: Resources,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(serve(arguments));
    // Nobody is left to hear from a search that still runs.
    runtime.shutdown_background();
    outcome
}

async fn serve(arguments: &Arguments) -> Result<()> {
    let listener = listen(arguments.port).await?;
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "{address}")?;
    notify("Parlor is running at that address. Ctrl-C stops it.");
    if !arguments.no_open && open::that_detached(&address).is_err() {
        notify("note: no browser could be started, so open the address yourself");
    }
    // Small messages must not wait for each other. Without the option the games only feel slower.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    tokio::select! {
        outcome = axum::serve(listener, routes(&arguments.resources)) => outcome.context("the server failed"),
        () = interrupted() => Ok(()),
    }
}

async fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => anyhow!(
            "port {port} is in use. If Parlor is running already, open http://127.0.0.1:{port}/; \
             otherwise choose another port with --port"
        ),
        _ => anyhow!(error).context(format!("cannot listen on port {port}")),
    })
}

async fn interrupted() {
    while !interrupt::requested() {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

fn routes(resources: &Resources) -> Router {
    pages::routes()
        .nest("/api/hex", hex::routes(resources))
        .nest("/api/dice", dice::routes())
        .nest("/api/roly-poly", roly_poly::routes())
        .route("/api/presence", get(presence))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard::admit))
}

/// A silent socket, by whose closing a page learns that the server is gone.
async fn presence(upgrade: WebSocketUpgrade) -> Response {
    with_small_messages(upgrade).on_upgrade(async |mut socket| while let Some(Ok(_)) = socket.recv().await {})
}

fn with_small_messages(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES)
}
