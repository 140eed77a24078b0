//! Times `parlor hex winner` on a Little Golem archive of 20,000 games: `cargo bench --bench hex_archive`.

use std::{fmt::Write, fs, path::Path, process::Command, time::Instant};

use anyhow::{Result, ensure};
use parlor_hex::{Cell, Size};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

const GAMES: usize = 20_000;
/// Real games on this board last about 40 moves.
const MOVES: usize = 60;
const RUNS: usize = 9;

fn archive() -> Result<String> {
    let mut random = StdRng::seed_from_u64(1942);
    let mut cells: Vec<Cell> = Size::square(13)?.cells().collect();
    let mut text = String::new();
    for game in 0..GAMES {
        write!(text, "(;FF[4]EV[hex.ld.DEFAULT]PB[First]PW[Second]SZ[13]RE[W]GC[ game #{game}]")?;
        text += "SO[http://www.littlegolem.com]";
        cells.shuffle(&mut random);
        for (cell, label) in cells[..MOVES].iter().zip(['W', 'B'].iter().cycle()) {
            write!(text, ";{label}[{}{}]", char::from(b'a' + cell.column()), char::from(b'a' + cell.row()))?;
        }
        text += ";W[resign])\n\n";
    }
    Ok(text)
}

fn main() -> Result<()> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("archive.hsgf");
    fs::write(&path, archive()?)?;
    let mut seconds = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let output =
            Command::new(env!("CARGO_BIN_EXE_parlor")).args(["hex", "winner"]).arg(&path).output()?;
        seconds.push(start.elapsed().as_secs_f64());
        let verdicts = String::from_utf8(output.stdout)?.matches(" wins by ").count();
        ensure!(output.status.success() && verdicts == GAMES, "only {verdicts} games were judged");
    }
    seconds.sort_by(f64::total_cmp);
    println!("{GAMES} games of {MOVES} moves in {}", path.display());
    println!(
        "median of {RUNS} runs: {:.3} s ({:.3} to {:.3})",
        seconds[RUNS / 2],
        seconds[0],
        seconds[RUNS - 1]
    );
    Ok(())
}
