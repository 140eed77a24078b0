//! The files of a proof in pieces. Each is named by the problem and by the moves that lead to its position.

use std::{
    fs, iter,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use parlor_hex::{Cell, Position, Record};

/// A unit: its position, as SGF.
pub const JOB: &str = "job";
/// The certificate of a unit that is proved.
pub const PROOF: &str = "proof";
/// What a join has found that certificate to prove.
pub const RECEIPT: &str = "receipt";
/// The search of a unit that was too hard, or the first search of the whole problem.
pub const CHECKPOINT: &str = "checkpoint";
/// How many units to keep open.
pub const UNITS: &str = "units";

pub fn is_a(path: &Path, kind: &str) -> bool {
    path.extension().is_some_and(|extension| extension == kind)
}

/// The checkpoints that a unit could go on from: its own, and then those of the positions before it.
pub fn checkpoints_for(job: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = job.file_stem().and_then(|stem| stem.to_str());
    iter::successors(stem, |stem| Some(stem.rsplit_once('-')?.0))
        .map(|stem| job.with_file_name(format!("{stem}.{CHECKPOINT}")))
}

/// One problem's place. Several may share a folder.
pub struct Folder<'a> {
    pub path: &'a Path,
    problem: String,
}

impl<'a> Folder<'a> {
    pub fn new(path: &'a Path, Position { board, to_move }: &Position) -> Self {
        let cells: Vec<u8> =
            board.size().cells().map(|cell| board.get(cell).map_or(0, |color| 1 + color as u8)).collect();
        let bytes = [&[board.size().columns(), *to_move as u8], &cells[..]].concat();
        Self { path, problem: format!("{}_{:08x}", board.size(), crc32fast::hash(&bytes)) }
    }

    pub fn file(&self, line: &[Cell], kind: &str) -> PathBuf {
        let moves: String = line.iter().map(|cell| format!("-{cell}")).collect();
        self.path.join(format!("{}{moves}.{kind}", self.problem))
    }

    /// The moves that a file is named by, if it is one of this problem's.
    pub fn line(&self, file: &Path) -> Option<Vec<Cell>> {
        let mut words = file.file_stem()?.to_str()?.split('-');
        (words.next()? == self.problem).then(|| words.map(|word| word.parse().ok()).collect())?
    }

    /// Every file in it, in the order of their names.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let entries =
            fs::read_dir(self.path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut files: Vec<_> =
            entries.with_context(|| format!("cannot read the folder {}", self.path.display()))?;
        files.sort();
        Ok(files)
    }
}

pub fn job_text(position: &Position) -> String {
    Record::from(position).to_sgf()
}
