use serde_json::{Value, json};

use crate::hex_desk::Desk;

const PARLOR: &str = env!("CARGO_BIN_EXE_parlor");

fn play(desk: &Desk, b: &str, flags: &str) -> (Option<i32>, String, String) {
    let a = format!("'{PARLOR}' hex htp --visits 500 --threads 1");
    let output = desk.program(PARLOR).args(["hex", "match", &a, b]).args(flags.split(' ')).output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn result(desk: &Desk, b: &str, flags: &str) -> Value {
    let (status, out, err) = play(desk, b, &format!("{flags} --json"));
    assert_eq!(status, Some(0), "{err}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn each_opening_is_played_with_both_colours_and_saved() {
    let desk = Desk::new();
    desk.write("openings.txt", "b2\r\na1\r\n");
    let b = format!("'{PARLOR}' hex htp --visits 500");
    for file in ["games.sgf", "games.txt"] {
        let result = result(&desk, &b, &format!("--size 3 --games 4 --openings openings.txt --save {file}"));
        let games = result["games"].as_array().unwrap();
        let summary: Vec<_> =
            games.iter().map(|game| json!([game["moves"][0], game["color_of_a"], game["winner"]])).collect();
        assert_eq!(
            json!(summary),
            json!([["b2", "black", "A"], ["b2", "white", "B"], ["a1", "black", "B"], ["a1", "white", "A"]])
        );
        assert_eq!((&result["score"], &result["a"]["wins"]), (&json!(0.5), &json!(2)));
        let saved = desk.run(&format!("show {file} --size 3 --game 3 --json"), "").out;
        assert_eq!(serde_json::from_str::<Value>(&saved).unwrap()["winner"], "white");
    }
    assert!(desk.read("games.sgf").contains("PB[B: Parlor"));
    let (status, _, err) = play(&desk, &b, "--size 3 --save games.sgf");
    assert!(status == Some(2) && err.contains("exists already"), "{err}");
    assert!(
        play(&desk, &b, "--size 4x3 --games 2").1.contains("A scores 50.0% (95% interval: 9.5% to 90.5%)")
    );
}

#[cfg(unix)]
#[test]
fn a_fault_is_named_and_the_match_goes_on() {
    let desk = Desk::new();
    desk.write("openings.txt", "b2\n");
    for (on_genmove, kind) in [
        ("exit 1", "crash"),
        ("sleep 1000", "hang"),
        ("printf '= b2\\n\\n'", "illegal move"),
        ("printf '= pass\\n\\n'", "illegal move"),
        ("printf '? no\\n\\n'", "refusal"),
    ] {
        let script = format!(
            "while read c rest; do case $c in genmove) {on_genmove};; quit) exit;; *) printf 'noise\\n=\\r\\n\\r\\n';; esac; done"
        );
        desk.write("engine.sh", script);
        let result = result(&desk, "sh engine.sh", "--size 3 --games 2 --openings openings.txt --timeout 3");
        // As White it is proved lost, and as Black it is proved to have been winning.
        assert_eq!(
            json!([result["b"]["faults"][kind], result["a"]["wins"], result["b"]["wins"]]),
            json!([2, 1, 1]),
            "{result}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_fault_in_an_open_position_is_not_counted() {
    let desk = Desk::new();
    desk.write("openings.txt", "a2\n");
    desk.write(
        "engine.sh",
        "while read c rest; do case $c in genmove|quit) exit;; *) printf '=\\n\\n';; esac; done",
    );
    // This board is beyond the solver.
    let mut call = desk.program(PARLOR);
    call.args(["hex", "match", "sh engine.sh", "sh engine.sh"]);
    call.args("--size 20 --games 1 --openings openings.txt --json".split(' '));
    let result: Value = serde_json::from_slice(&call.output().unwrap().stdout).unwrap();
    assert_eq!(
        json!([result["uncounted"], result["score"], result["games"][0]["winner"]]),
        json!([1, null, null])
    );
}

#[cfg(unix)]
#[test]
fn a_match_that_can_no_longer_be_saved_reports_its_games_so_far() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("games")).unwrap();
    let script = "while read c rest; do case $c in genmove) rm -r games; printf '= resign\\n\\n';; quit) exit;; *) printf '=\\n\\n';; esac; done";
    desk.write("engine.sh", script);
    let (status, out, err) = play(&desk, "sh engine.sh", "--size 3 --save games/all.sgf --json");
    assert!(status == Some(1) && err.contains("stopped: cannot write games/all.sgf"), "{err}");
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["a"]["wins"], 1);
}

#[test]
fn an_engine_that_cannot_play_is_refused_before_the_first_game() {
    let desk = Desk::new();
    for (b, reason) in [
        ("no-such-engine", "cannot start engine B"),
        (&format!("'{PARLOR}' fly"), "engine B crashed"),
        ("'", "unclosed quote"),
    ] {
        let (status, out, err) = play(&desk, b, "--size 3 --save games.txt");
        assert!(status != Some(0) && out.is_empty() && err.contains(reason), "{err}");
    }
    assert!(!desk.path("games.txt").exists());
}
