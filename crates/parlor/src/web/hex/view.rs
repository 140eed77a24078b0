//! All that the page shows of a place, so that it needs no rule of its own.

use anyhow::Result;
use parlor_hex::{Cell, Color, Game, Move, Node, Outcome};
use parlor_hex_engine::{Connection, End, Insight, check_size};
use serde_json::{Value, json};

use super::place::{Place, continuations, parts};
use crate::hex::spelling::names;

pub fn of(place: &Place) -> Result<Value> {
    let (record, game, at) = (&place.record, place.game()?, place.bookmark());
    let (board, main_depth) = (game.board(), place.main_depth());
    let is_main_end = place.depth == main_depth && place.node().children().next().is_none();
    let outcome = Outcome::of(&game).or_else(|| record.stated_outcome().filter(|_| is_main_end));
    let has_traded = place
        .line()
        .take(place.depth + 1)
        .any(|step| step.play().is_some_and(|(_, action)| action == Move::SwapSides));
    let player = |color: Color| record.player(if has_traded { color.opponent() } else { color });
    let comments = parts(place.step()).filter_map(Node::comment).collect::<Vec<_>>();
    Ok(json!({
        "at": at,
        "letters": names((0..board.size().columns()).map(|column| Cell::new(column, 0).column_letters())),
        "rows": board.size().rows(),
        "stones": stones(place, &game),
        "last": game.last_stone().map(|cell| cell.to_string()),
        "chain": names(board.winning_chain()),
        "to_move": game.to_move().to_string(),
        "may_swap": game.may_swap(game.to_move()),
        "is_over": game.winner().is_some(),
        "main_depth": main_depth,
        "outcome": outcome.map(|outcome| json!({ "winner": outcome.winner.to_string(), "text": outcome.to_string() })),
        "too_large": check_size(board.size()).err().map(|error| error.to_string()),
        "players": { "black": player(Color::Black), "white": player(Color::White) },
        "comment": comments.join("\n\n"),
        "steps": steps(place),
        "next": continuations(place.step()).into_iter().map(label).collect::<Value>(),
    }))
}

fn stones(place: &Place, game: &Game) -> Value {
    let mut stones = json!({});
    for color in Color::BOTH {
        for cell in game.board().stones(color) {
            stones[cell.to_string()] = json!({ "color": color.to_string() });
        }
    }
    let earlier = place.earlier_moves(game);
    for (number, cell) in game.numbered_stones() {
        stones[cell.to_string()]["number"] = (earlier + number).into();
    }
    stones
}

fn label(step: Node<'_>) -> String {
    step.play().map_or_else(|| "setup".into(), |(_, action)| action.to_string())
}

/// Each step of the line, with its move number and how many ways there were to take it.
fn steps(place: &Place) -> Value {
    let mut number = 0;
    let describe = |(from, step): (Node<'_>, Node<'_>)| {
        number += usize::from(step.play().is_some());
        json!({
            "label": label(step),
            "color": step.play().map(|(color, _)| color.to_string()),
            "number": step.play().map(|_| number),
            "choices": continuations(from).len(),
        })
    };
    place.line().zip(place.line().skip(1)).map(describe).collect()
}

pub fn insight(place: &Place) -> Result<Value> {
    let insight = Insight::new(place.game()?.position())?;
    let end = |end: &End| match end {
        End::FirstEdge(stones) => json!({ "edge": 0, "stones": names(stones) }),
        End::SecondEdge(stones) => json!({ "edge": 1, "stones": names(stones) }),
        End::Group(stones) => json!({ "edge": null, "stones": names(stones) }),
    };
    let connection = |Connection { color, ends, carrier, .. }: &Connection| json!({ "color": color.to_string(), "ends": ends.each_ref().map(end), "carrier": names(carrier) });
    Ok(json!({
        "dead": names(&insight.dead),
        "captured": { "black": names(&insight.captured[0]), "white": names(&insight.captured[1]) },
        "must_play": insight.must_play.map(names),
        "connections": insight.connections.iter().map(connection).collect::<Value>(),
    }))
}
