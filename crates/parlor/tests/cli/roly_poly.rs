//! `parlor roly-poly`, without a board. The tests in `firmware/simulator` have one.
//!
//! Every call names its port, so that a real Arduino on the tester's desk is left alone.

use std::fs;

use assert_cmd::Command;

fn roly_poly(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.arg("roly-poly").args(arguments);
    command
}

#[track_caller]
fn assert_refused(command: &mut Command, status: i32, words: &[&str]) {
    let message = command.assert().code(status).stdout("").get_output().stderr.clone();
    let message = String::from_utf8(message).unwrap();
    assert!(words.iter().all(|words| message.contains(words)) && !message.contains('\x1b'), "{message:?}");
}

fn hex(options: &[&str]) -> String {
    let output = roly_poly(&["flash", "--write-hex", "-"]).args(options).assert().success();
    String::from_utf8(output.get_output().stdout.clone()).unwrap()
}

#[test]
fn play_needs_a_terminal() {
    assert_refused(&mut roly_poly(&["play"]), 1, &["run it in a terminal"]);
}

#[test]
fn the_saved_image_is_the_built_one_and_needs_no_tools() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.hex");
    roly_poly(&["flash", "--write-hex"]).arg(&path).env("PATH", folder.path()).assert().success();
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(include_str!("../../src/roly_poly/uno.hex").lines())
    );
}

#[test]
fn each_setting_changes_one_line_of_the_image_in_its_own_way() {
    let usual = hex(&[]);
    let mut changes = std::collections::HashSet::new();
    for option in ["--rows=low", "--swap-axes", "--reverse-horizontal", "--reverse-vertical"] {
        let image = hex(&[option]);
        let changed: Vec<_> = image.lines().zip(usual.lines()).filter(|(new, old)| new != old).collect();
        assert!(changed.len() == 1 && changes.insert(changed[0].0.to_owned()), "{option}");
    }
}

#[test]
fn saving_and_flashing_are_not_mixed() {
    assert_refused(&mut roly_poly(&["flash", "--write-hex", "-", "--port", "none"]), 2, &["--port"]);
}

#[test]
fn a_missing_avrdude_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let mut flash = roly_poly(&["flash", "--port"]);
    flash.arg(folder.path().join("uno")).env("PATH", folder.path());
    assert_refused(&mut flash, 1, &["apt install avrdude", "--write-hex"]);
}

#[cfg(target_os = "linux")]
mod with_a_port {
    use std::{
        io::{Read, Write},
        os::unix::fs::symlink,
        thread,
        time::Duration,
    };

    use serialport::{SerialPort, TTYPort};

    use super::*;

    /// Runs the controller against a board that gives `answer` to every question.
    fn assert_board_refused(answer: &'static [u8], words: &[&str]) {
        let (mut board, port) = TTYPort::pair().unwrap();
        board.set_timeout(Duration::from_secs(30)).unwrap();
        let sketch =
            thread::spawn(move || while board.read(&mut [0]).is_ok() && board.write(answer).is_ok() {});
        assert_refused(&mut roly_poly(&["control", "--port", &port.name().unwrap()]), 1, words);
        drop(port);
        sketch.join().unwrap();
    }

    #[test]
    fn the_wrong_firmware_is_told_from_the_right() {
        let flash = "parlor roly-poly flash";
        let boards: [(&[u8], _); 4] = [
            (b"", ["no greeting", flash]),
            (b"Hello,\x1b[2J world\r\n", ["\"Hello,\u{fffd}[2J world\"", flash]),
            (b"Roly Poly, protocol 2.\r\n", ["speaks protocol 2", flash]),
            // The right one gets as far as the screen.
            (b"\xf0\x00Roly Poly, protocol 1.\r\n", ["run it in a terminal", "Roly Poly"]),
        ];
        // Two of them take the whole wait for a greeting.
        thread::scope(|scope| {
            for (answer, words) in boards {
                scope.spawn(move || assert_board_refused(answer, &words));
            }
        });
    }

    #[test]
    fn a_port_that_cannot_be_opened_is_explained_by_both_commands() {
        let folder = tempfile::tempdir().unwrap();
        symlink("/bin/false", folder.path().join("avrdude")).unwrap();
        let [absent, plain_file] =
            ["absent", "file"].map(|name| folder.path().join(name).display().to_string());
        fs::write(&plain_file, "kept").unwrap();
        let (_board, port) = TTYPort::pair().unwrap();
        let busy = port.name().unwrap();
        let _monitor = serialport::new(&busy, 9600).open().unwrap();

        for (port, words) in
            [(&absent, "Plug the board in"), (&plain_file, "as a serial port"), (&busy, "is busy")]
        {
            for command in ["control", "flash"] {
                assert_refused(
                    roly_poly(&[command, "--port", port]).env("PATH", folder.path()),
                    1,
                    &[port, words],
                );
            }
        }
        assert_eq!(fs::read_to_string(plain_file).unwrap(), "kept");
    }

    #[test]
    fn a_failure_of_avrdude_is_a_failure_with_advice() {
        let folder = tempfile::tempdir().unwrap();
        symlink("/bin/false", folder.path().join("avrdude")).unwrap();
        let (_board, port) = TTYPort::pair().unwrap();
        let mut flash = roly_poly(&["flash", "--port", &port.name().unwrap()]);
        assert_refused(flash.env("PATH", folder.path()), 1, &["could not flash", "--baud 57600"]);
    }
}
