//! The real `parlor roly-poly control`, between a simulated terminal and the simulated board.

use std::{
    fs::File,
    io::{Read, Write},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::Child,
    time::{Duration, Instant},
};

use roly_poly_simulator::{Board, Cable, Figures, Parts, pseudo_terminal};
use rustix::{process, termios};
use tempfile::TempDir;

use crate::{roly_poly, started};

const UP: &str = "\x1b[A";
const UP_RELEASED: &str = "\x1b[1;1:3A";
const DOWN: &str = "\x1b[B";

struct Desk {
    cable: Option<Cable>,
    controller: Child,
    terminal: File,
    screen: vt100::Parser,
    reports_releases: bool,
    port: PathBuf,
    _folder: TempDir,
}

/// A board whose predator starts at the bottom, with a clear way up.
fn plug_in(port: &Path, reset: Duration) -> Cable {
    let suits = |start: Figures| start.predator.1 == 5 && start.prey.0 < start.predator.0;
    let seed = (0..1000).find(|&seed| suits(started(Parts::new(seed)).1)).expect("such a start");
    Cable::plug_in(Board::new(Parts::new(seed)), port, reset)
}

impl Desk {
    fn connected(reports_releases: bool, reset: Duration) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let port = folder.path().join("uno");
        let cable = Some(plug_in(&port, reset));
        let (terminal, theirs, _) = pseudo_terminal().unwrap();
        let size = termios::Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&theirs, size).unwrap();

        let mut command = roly_poly();
        command.args(["control", "--port"]).arg(&port);
        command.stdin(theirs.try_clone().unwrap()).stdout(theirs.try_clone().unwrap()).stderr(theirs);
        // SAFETY: `setsid` is a bare system call. It keeps the controller off the tester's own terminal.
        unsafe { command.pre_exec(|| Ok(process::setsid().map(drop)?)) };
        let (controller, screen) = (command.spawn().unwrap(), vt100::Parser::new(24, 80, 0));
        let mut desk = Self { cable, controller, terminal, screen, reports_releases, port, _folder: folder };
        desk.wait_to_read("Round 1");
        desk
    }

    fn wait(&mut self, what: &str, mut has_happened: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !has_happened(self) {
            assert!(start.elapsed().as_secs() < 60, "never saw {what}:\n{}", self.screen.screen().contents());
            match &mut self.cable {
                Some(cable) => cable.carry(),
                None => std::thread::sleep(Duration::from_millis(2)),
            }
            let mut output = Vec::new();
            // This always ends in an error, when nothing more is waiting.
            let _ = self.terminal.read_to_end(&mut output);
            self.screen.process(&output);
            // The question whether the terminal has the kitty keyboard protocol.
            if output.windows(4).any(|bytes| bytes == b"\x1b[?u") {
                self.press(if self.reports_releases { "\x1b[?0u\x1b[?62c" } else { "\x1b[?62c" });
            }
        }
    }

    fn wait_to_read(&mut self, words: &str) {
        self.wait(words, |desk| desk.screen.screen().contents().contains(words));
    }

    fn idle(&mut self, milliseconds: u64) {
        let end = Instant::now() + Duration::from_millis(milliseconds);
        self.wait("time pass", |_| Instant::now() >= end);
    }

    fn press(&mut self, keys: &str) {
        self.terminal.write_all(keys.as_bytes()).unwrap();
    }

    fn board(&mut self) -> &mut Board {
        &mut self.cable.as_mut().unwrap().board
    }

    fn predator_row(&mut self) -> u8 {
        // On a busy machine the board lags, and may still have steps to take.
        self.board().run(1000.0);
        self.board().figures().predator.1
    }

    /// When each copy of a letter reached the board.
    fn sent(&self, letter: u8) -> Vec<Instant> {
        let heard = &self.cable.as_ref().unwrap().heard;
        heard.iter().filter(|&&(_, byte)| byte == letter).map(|&(time, _)| time).collect()
    }

    fn assert_paced(&self, letter: u8, first_press: Instant) {
        let times = self.sent(letter);
        for (earlier, time) in (0..).zip(&times) {
            assert!(*time - first_press >= Duration::from_millis(249) * earlier, "step {earlier} was early");
        }
        let mean = (times[times.len() - 1] - times[0]) / (times.len() as u32 - 1);
        println!("the controller sent a step every {mean:.0?}");
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        // It has usually quit already.
        let _ = self.controller.kill();
        let _ = self.controller.wait();
    }
}

#[test]
fn after_a_slow_reset_a_held_key_moves_the_predator_until_it_is_released() {
    let mut desk = Desk::connected(true, Duration::from_secs(3));
    assert!(desk.sent(b'?').len() > 1, "it asks again");
    let pressed = Instant::now();
    desk.press(UP);
    desk.wait("eight steps", |desk| desk.sent(b'u').len() >= 8);
    desk.press(UP_RELEASED);
    desk.idle(500);
    let steps = desk.sent(b'u').len();
    desk.idle(700);
    assert_eq!(desk.sent(b'u').len(), steps);
    desk.assert_paced(b'u', pressed);
    assert_eq!(desk.predator_row(), 0);
}

#[test]
fn on_a_plain_terminal_a_press_is_a_step_and_repeats_are_paced() {
    let mut desk = Desk::connected(false, Duration::ZERO);
    desk.press(UP);
    desk.wait("a step", |desk| !desk.sent(b'u').is_empty());
    desk.idle(700);
    assert_eq!((desk.sent(b'u').len(), desk.predator_row()), (1, 4));

    let pressed = Instant::now();
    while desk.sent(b'd').len() < 6 {
        assert!(pressed.elapsed().as_secs() < 60, "a held key stopped");
        desk.press(DOWN);
        desk.idle(10);
    }
    desk.assert_paced(b'd', pressed);
    assert_eq!(desk.predator_row(), 5);
}

#[test]
fn the_screen_follows_the_score_the_sensor_and_the_self_test() {
    let mut desk = Desk::connected(false, Duration::ZERO);
    desk.board().sensor().condition = roly_poly_simulator::Condition::Unplugged;
    desk.wait_to_read("Sensor fault");
    desk.board().run(15_000.0);
    desk.wait_to_read("Round 1: the prey wins");
    desk.wait_to_read("Predator 0 : 1 Prey");
    desk.press("t");
    desk.wait_to_read("row 1 (D2), column 2 (D10), no sensor");
    desk.press("q");
    desk.wait_to_read("Final score: predator 0, prey 1");
    assert!(desk.controller.wait().unwrap().success());
    assert!(!desk.screen.screen().alternate_screen());
}

#[test]
fn play_goes_on_after_the_cable_is_pulled_and_put_back() {
    let mut desk = Desk::connected(false, Duration::ZERO);
    desk.cable = None;
    desk.wait_to_read("Reconnecting");
    desk.press(DOWN);
    desk.idle(1200);
    desk.cable = Some(plug_in(&desk.port, Duration::from_millis(800)));
    desk.wait_to_read("Connected");
    desk.press(UP);
    desk.wait("a step", |desk| !desk.sent(b'u').is_empty());
    assert_eq!(desk.predator_row(), 4);
    assert_eq!(desk.sent(b'd'), [], "a key pressed with the cable out is dropped");
}
