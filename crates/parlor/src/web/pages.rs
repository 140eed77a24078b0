//! The pages, which are part of the program: no request ever names a file on disk.

use axum::{
    Router,
    http::{StatusCode, header},
    response::Html,
    routing::get,
};

macro_rules! embedded {
    ($path:literal) => {
        include_str!(concat!("../../pages/", $path))
    };
    [$($path:literal,)+] => {
        &[$((concat!("/", $path), embedded!($path))),+]
    };
}

/// The address, folder, title and body of each page.
const PAGES: [(&str, &str, &str, &str); 3] = [
    ("/", "hex", "Hex", embedded!("hex/page.html")),
    ("/dice", "dice", "Dice", embedded!("dice/page.html")),
    ("/roly-poly", "roly-poly", "Roly Poly", embedded!("roly-poly/page.html")),
];

const FILES: &[(&str, &str)] = embedded![
    "dom.js",
    "frame.css",
    "frame.js",
    "icon.svg",
    "server.js",
    "storage.js",
    "dice/diagram.js",
    "dice/editor.js",
    "dice/main.js",
    "dice/match.js",
    "dice/page.css",
    "dice/tables.js",
    "hex/analysis.js",
    "hex/board.css",
    "hex/board.js",
    "hex/files.js",
    "hex/game.js",
    "hex/geometry.js",
    "hex/graph.js",
    "hex/main.js",
    "hex/marks.js",
    "hex/moves.js",
    "hex/page.css",
    "hex/play.js",
    "hex/review.js",
    "hex/setup.js",
    "hex/shelf.js",
    "hex/words.js",
    "roly-poly/main.js",
    "roly-poly/page.css",
];

pub fn routes() -> Router {
    let mut router = Router::new();
    for (address, folder, title, body) in PAGES {
        let link = format!("<a href=\"{address}\"");
        let page = embedded!("frame.html")
            .replace(&link, &format!("{link} aria-current=\"page\""))
            .replace("{folder}", folder)
            .replace("{title}", title)
            .replace("{body}", body);
        router = router.route(address, get(Html(page)));
    }
    for &(path, text) in FILES {
        let kind = match path.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            _ => "image/svg+xml",
        };
        router = router.route(path, get(([(header::CONTENT_TYPE, kind)], text)));
    }
    router.fallback((StatusCode::NOT_FOUND, "There is no such page. Parlor's games are at /.\n"))
}
