//! Running `parlor dice` with arguments that are separated by spaces.

use assert_cmd::{Command, assert::Assert};

fn run(arguments: &str, input: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.arg("dice").args(arguments.split(' ')).write_stdin(input).assert()
}

/// The output of a call that reads `input` and succeeds.
pub fn answered(arguments: &str, input: &str) -> String {
    String::from_utf8(run(arguments, input).success().stderr("").get_output().stdout.clone()).unwrap()
}

/// The output of a call that succeeds.
pub fn output(arguments: &str) -> String {
    answered(arguments, "")
}

/// The message of a call that fails with `status` and prints no result.
pub fn refusal(arguments: &str, status: i32) -> String {
    String::from_utf8(run(arguments, "").code(status).stdout("").get_output().stderr.clone()).unwrap()
}

/// The JSON that a successful call prints.
pub fn json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&output(arguments)).unwrap()
}
