//! The Hex page's questions. Each comes with the whole record as SGF, and a place in it.

mod edit;
mod files;
mod place;
mod think;
mod view;

use std::sync::Arc;

use axum::{
    Json, Router,
    body::Bytes,
    extract::{Path, State},
    routing::post,
};
use serde::Deserialize;

use self::{
    place::{Bookmark, Place},
    think::Minds,
};
use super::job::Places;
use crate::hex::thinking::Resources;

/// A review, live analysis beside it, and one for another tab.
const SEARCHES_AT_ONCE: usize = 3;
const QUICK_JOBS_AT_ONCE: usize = 4;

#[derive(Deserialize)]
struct Question<T> {
    at: Bookmark,
    wish: T,
}

pub fn routes(resources: &Resources) -> Router {
    let edit = async |State(places): State<Places>, Json(question): Json<Question<edit::Edit>>| {
        places.answer(move || view::of(&question.wish.apply(question.at)?))
    };
    let open = async |State(places): State<Places>, Path(number): Path<usize>, bytes: Bytes| {
        places.answer(move || files::open(bytes.into(), number))
    };
    let save = async |State(places): State<Places>, Json(question): Json<Question<files::Format>>| {
        places.answer(move || files::save(&Place::find(question.at)?, question.wish))
    };
    let explain = async |State(places): State<Places>, Json(at): Json<Bookmark>| {
        places.answer(move || view::insight(&Place::find(at)?))
    };
    let (searches, minds) = (Places::new(SEARCHES_AT_ONCE), Arc::new(Minds::new(resources)));
    let think = move |Json(question): Json<Question<think::Task>>| async move {
        searches.run(move |job| minds.think(job, Place::find(question.at)?, question.wish))
    };
    Router::new()
        .route("/edit", post(edit))
        .route("/open/{number}", post(open))
        .route("/save", post(save))
        .route("/explain", post(explain))
        .route("/think", post(think))
        .with_state(Places::new(QUICK_JOBS_AT_ONCE))
}
