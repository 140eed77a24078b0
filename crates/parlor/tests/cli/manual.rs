//! The man pages, the completions, and the transcripts in `docs/`.

use std::{fs, path::Path};

use crate::hex_desk::Desk;

fn output(desk: &Desk, call: &str) -> String {
    let output =
        desk.program(env!("CARGO_BIN_EXE_parlor")).args(shlex::split(call).unwrap()).output().unwrap();
    assert!(output.status.success(), "{call}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_command_has_a_man_page_with_its_flags_and_examples() {
    let desk = Desk::new();
    output(&desk, "man share/man1");
    assert_eq!(output(&desk, "man"), desk.read("share/man1/parlor.1"));
    let page = desk.read("share/man1/parlor-hex-solve.1").replace("\\-", "-");
    for part in
        [".TH parlor-hex-solve 1", "--all-moves", ".SH EXAMPLES\n.nf\nparlor hex solve \"d4 c5\" --size 7\n"]
    {
        assert!(page.contains(part), "{part} is missing from\n{page}");
    }
    assert!(!desk.path("share/man1/parlor-help.1").exists());
}

#[test]
fn each_shell_learns_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(output(&Desk::new(), &format!("completions {shell}")).contains("all-moves"), "{shell}");
    }
}

/// A transcript is an indented block that starts with `$ parlor`.
#[test]
fn the_manual_shows_what_the_program_prints() {
    let (desk, mut checked) = (Desk::new(), 0);
    desk.write(
        "archive.sgf",
        "(;SZ[2]PB[Ann]PW[Bob];B[b1];W[resign])(;SZ[2]PB[Cy]PW[Ann];B[a1];W[a2];B[b2];W[b1])(;SZ[2]PB[Bob]PW[Ann])",
    );
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs")).unwrap() {
        let page = fs::read_to_string(entry.unwrap().path()).unwrap_or_default();
        for transcript in page.split("\n    $ parlor ").skip(1) {
            let (call, rest) = transcript.split_once('\n').unwrap();
            let shown =
                rest.lines().map_while(|line| line.strip_prefix("    ").or(line.is_empty().then_some("")));
            assert_eq!(
                output(&desk, call).trim_end(),
                shown.collect::<Vec<_>>().join("\n").trim_end(),
                "{call}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 5);
}
