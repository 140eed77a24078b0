//! A page's game of Roly Poly.

use std::time::Duration;

use parlor_app::roly_poly::Session;
use serde_json::{Value, json};

#[derive(Default)]
struct Page {
    session: Session,
    now: Duration,
    view: Value,
}

impl Page {
    /// With this seed the prey starts to the left of the predator.
    fn start(computers: Value) -> Self {
        let mut page = Self::default();
        page.order(json!({ "kind": "start", "computers": computers, "seed": 3 }));
        page
    }

    fn update(&mut self, order: Option<&str>) {
        if let Some(view) = self.session.update(self.now, order).unwrap() {
            self.view = serde_json::from_str(&view).unwrap();
        }
    }

    fn order(&mut self, order: Value) {
        self.update(Some(&order.to_string()));
    }

    fn prey_key(&mut self, direction: usize, down: bool) {
        self.order(json!({ "kind": "key", "role": 1, "direction": direction, "down": down }));
    }

    fn wait(&mut self, seconds: u32) {
        for _ in 0..100 * seconds {
            self.now += Session::FRAME;
            self.update(None);
        }
    }

    fn prey(&self) -> Option<usize> {
        self.view["lights"].as_array()?.iter().position(|light| light == "prey")
    }
}

#[test]
fn held_keys_go_on_and_a_tap_is_one_step() {
    let (mut page, [up, left, right]) = (Page::start(json!([null, null])), [0, 2, 3]);
    [up, left].into_iter().for_each(|direction| page.prey_key(direction, true));
    page.wait(2);
    assert_eq!(page.prey(), Some(0));
    for (direction, down) in [(up, false), (left, false), (right, true), (right, false)] {
        page.prey_key(direction, down);
    }
    page.wait(2);
    assert_eq!(page.prey(), Some(1));
}

#[test]
fn neither_a_pause_nor_a_stall_uses_up_the_round() {
    let mut page = Page::start(json!([null, null]));
    page.order(json!({ "kind": "pause", "paused": true }));
    page.wait(20);
    page.order(json!({ "kind": "pause", "paused": false }));
    page.now += Duration::from_secs(60);
    page.update(None);
    assert_eq!((&page.view["seconds"], &page.view["score"]), (&json!(15), &json!([0, 0])));
    page.wait(16);
    assert_eq!((&page.view["winner"], &page.view["score"]), (&json!("prey"), &json!([0, 1])));
}

#[test]
fn nonsense_is_refused() {
    for order in ["", "{}", r#"{"kind":"key","role":2,"direction":0,"down":true}"#] {
        assert!(Session::default().update(Duration::ZERO, Some(order)).is_err(), "{order}");
    }
}

#[test]
fn a_match_goes_on_from_its_score_and_a_pause_always_shows_the_predator() {
    let mut page = Page::default();
    page.order(json!({ "kind": "start", "computers": [null, null], "seed": 3, "score": [12, 3] }));
    assert_eq!((&page.view["score"], &page.view["round"]), (&json!([12, 3]), &json!(16)));
    for _ in 0..10 {
        page.now += Duration::from_millis(50);
        page.order(json!({ "kind": "pause", "paused": true }));
        let lights = page.view["lights"].as_array().unwrap();
        assert_eq!(lights.iter().filter(|light| **light == "predator").count(), 4);
        page.order(json!({ "kind": "pause", "paused": false }));
    }
}
