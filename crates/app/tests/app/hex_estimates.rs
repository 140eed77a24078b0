//! Puzzles that rest on the engine's opinion, with the solver as the oracle where it reaches.

use parlor_app::hex::{
    Palette,
    coach::{Attempt, Exercise, Feedback, Task},
    puzzle::{Finder, Puzzle, Search, Sourced, collection, export},
};
use parlor_hex::{
    Game, Move, Record,
    format::{self, Options},
};
use parlor_hex_engine::{Engine, Limit, Network, Settings};
use serde_json::json;

fn answer(attempt: &mut Attempt, action: Option<Move>, engine: &mut Engine) -> Feedback {
    loop {
        if let Some(feedback) = attempt.answer(action, engine, Limit::visits(u64::MAX)).unwrap() {
            return feedback;
        }
    }
}

/// The solver gets no turn of its own.
fn estimate(record: &Record) -> Vec<Puzzle> {
    let search = Search { effort: 0.0, ..Search::default() };
    Finder::new(record.main_line().last().unwrap(), &search).unwrap().run(|| false).unwrap()
}

#[test]
fn the_engine_s_opinion_agrees_with_proved_puzzles() {
    let (mut found, mut winning) = (0, 0);
    for proved in collection().iter().filter(|puzzle| puzzle.position.board.size().rows() == 7).take(6) {
        let mut game = Game::from_position(proved.position.clone());
        game.play(Move::Place(proved.played)).unwrap();
        for puzzle in estimate(&Record::from(&game)) {
            assert!(
                puzzle.is_estimated && proved.good_moves.contains(&puzzle.good_moves[0]),
                "{}",
                proved.link()
            );
            found += 1;
            winning += usize::from(puzzle.good_moves.iter().all(|cell| proved.good_moves.contains(cell)));
        }

        let (mut engine, exercise) = (
            Engine::new(Settings::default()),
            Exercise { task: Task::Lead, ..proved.position.clone().into() },
        );
        let mut attempt = Attempt::new(&exercise);
        let refuted = answer(&mut attempt, Some(Move::Place(proved.played)), &mut engine);
        assert!(matches!(refuted, Feedback::Refuted(..)), "{}", proved.link());
        let accepted = answer(&mut attempt, Some(Move::Place(proved.good_moves[0])), &mut engine);
        assert!(matches!(accepted, Feedback::Done | Feedback::Reply(_)), "{}", proved.link());
    }
    assert!(found >= 5 && winning >= 4, "{found} {winning}");
}

#[test]
fn out_of_the_solver_s_reach_four_good_moves_end_an_attempt() {
    let record = format::read("11x11 c2 f6 a1", Options::default()).next().unwrap().unwrap().record;
    let mut start = record.game().unwrap();
    start.undo();
    let mut attempt = Attempt::new(&Exercise { task: Task::Lead, ..start.position().clone().into() });
    let mut engine = Engine::new(Settings::default());
    let refuted = answer(&mut attempt, "a1".parse().ok(), &mut engine);
    assert!(attempt.words(&refuted, Palette::BlackWhite).starts_with("a1 leaves about"));
    while !attempt.is_done() {
        let Feedback::Region(cells) = answer(&mut attempt, None, &mut engine) else { panic!("no region") };
        let Feedback::Answer(best) = answer(&mut attempt, None, &mut engine) else { panic!("no move") };
        assert!(cells.len() > 1 && cells.contains(&best.cell().unwrap()));
        assert!(!matches!(answer(&mut attempt, Some(best), &mut engine), Feedback::Refuted(..)));
    }
    assert_eq!(attempt.moves().len(), 7);
}

#[test]
fn the_second_hint_is_the_move_of_the_first_whatever_the_engine_thinks_by_then() {
    let record = format::read("11x11 c2 f6", Options::default()).next().unwrap().unwrap().record;
    let exercise = Exercise { task: Task::Lead, ..record.game().unwrap().position().clone().into() };
    let [mut engine, mut other] = [Network::embedded(), Network::embedded_guide()].map(|network| {
        let mut settings = Settings::default();
        settings.network = network;
        Engine::new(settings)
    });
    let mut attempt = Attempt::new(&exercise);
    let Feedback::Region(cells) = answer(&mut attempt, None, &mut engine) else { panic!("no region") };
    let Some(Feedback::Answer(best)) = attempt.answer(None, &mut other, Limit::visits(1)).unwrap() else {
        panic!("it searched again")
    };
    assert!(cells.contains(&best.cell().unwrap()));
}

#[test]
fn every_export_marks_an_estimate_and_a_proof_takes_its_place() {
    let proved = Sourced { source: "a game".into(), puzzle: collection()[0].clone() };
    let estimated =
        Sourced { puzzle: Puzzle { is_estimated: true, ..proved.puzzle.clone() }, ..proved.clone() };
    for (sourced, is_marked) in [(&proved, false), (&estimated, true)] {
        let set = [sourced.clone()];
        for text in
            [sourced.question(), sourced.solution(), export::sgf(&set).unwrap(), export::sheet(&set).unwrap()]
        {
            assert_eq!(text.contains("engine's opinion"), is_marked, "{text}");
        }
        let written = json!(sourced);
        assert_eq!([written["good_moves"].is_array(), written["winning_moves"].is_null()], [is_marked; 2]);
        assert_eq!(serde_json::from_value::<Puzzle>(written).unwrap(), sourced.puzzle);
    }
    let mut both = vec![estimated, proved];
    export::drop_repeats(&mut both);
    assert_eq!(Vec::from_iter(both.iter().map(|sourced| sourced.puzzle.is_estimated)), [false]);
}
