//! Running `parlor hex` in a folder of its own, which is also its home.

use std::{fs, path::PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub struct Desk(TempDir);

pub struct Answer {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A program that starts here, and keeps its own files here.
    pub fn program(&self, name: &str) -> std::process::Command {
        let mut command = std::process::Command::new(name);
        command.current_dir(self.0.path()).env("XDG_STATE_HOME", self.0.path()).env("APPDATA", self.0.path());
        command.env("XDG_CACHE_HOME", self.0.path()).env("LOCALAPPDATA", self.0.path());
        command
    }

    /// The arguments are separated by spaces.
    pub fn run(&self, arguments: &str, input: &str) -> Answer {
        let mut command = Command::from_std(self.program(env!("CARGO_BIN_EXE_parlor")));
        let output = command.arg("hex").args(arguments.split(' ')).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Answer { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The output of a call that reads `input` and succeeds without a remark.
    #[track_caller]
    pub fn answered(&self, arguments: &str, input: &str) -> String {
        let Answer { status, out, err } = self.run(arguments, input);
        assert_eq!((status, err.as_str()), (0, ""), "{arguments}");
        out
    }

    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        self.answered(arguments, "")
    }

    /// What `show --json` says of a game.
    #[track_caller]
    pub fn position(&self, game: &str) -> Value {
        serde_json::from_str(&self.output(&format!("show --json {game}"))).unwrap()
    }

    /// The call fails with `status`, prints no result, and gives the `reason`.
    #[track_caller]
    pub fn assert_refused(&self, arguments: &str, status: i32, reason: &str) {
        let answer = self.run(arguments, "");
        assert_eq!((answer.status, answer.out.as_str()), (status, ""), "{arguments}: {}", answer.err);
        assert!(answer.err.contains(reason), "{arguments}: {}", answer.err);
    }
}
