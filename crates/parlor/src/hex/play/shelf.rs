//! Where a game is saved. No game is ever written over another.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use parlor_hex::format::{self, Options};

use crate::{file, hex::source::MAX_MEGABYTES};

/// The file of the game in progress.
pub struct Shelf {
    /// `None` until the first move of a game that is saved in Parlor's own folder.
    path: Option<PathBuf>,
    is_on: bool,
}

impl Shelf {
    pub fn none() -> Self {
        Self { path: None, is_on: false }
    }

    /// A new file in Parlor's own folder.
    pub fn automatic() -> Self {
        Self { path: None, is_on: true }
    }

    pub fn resumed(path: PathBuf) -> Self {
        Self { path: Some(path), is_on: true }
    }

    /// A file that the user named. It must be new, empty, or the game's `own`.
    pub fn chosen(path: &Path, own: Option<&Path>) -> Result<Self> {
        ensure!(path != Path::new("-"), "a game is saved in a file, not on standard output");
        let is_own = own.is_some_and(|own| fs::canonicalize(own).ok() == fs::canonicalize(path).ok());
        let is_free = fs::metadata(path).map_or(true, |file| file.is_file() && file.len() == 0);
        ensure!(is_own || is_free, "{} exists already; save under another name", path.display());
        let folder = std::path::absolute(path)?.parent().map(Path::to_owned);
        ensure!(
            folder.is_some_and(|folder| folder.is_dir()),
            "cannot write {}: no such folder",
            path.display()
        );
        Ok(Self::resumed(path.to_owned()))
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Leaves the file as it is, for the next game gets its own.
    pub fn start_another(&mut self) {
        self.path = None;
    }

    pub fn store(&mut self, sgf: &str) -> Result<()> {
        if self.is_on && self.path.is_none() {
            let folder = folder().context("cannot find a home folder")?;
            self.path =
                Some(claim(&folder).with_context(|| format!("cannot write in {}", folder.display()))?);
        }
        self.path.as_ref().map_or(Ok(()), |path| file::replace(path, sgf))
    }
}

fn folder() -> Option<PathBuf> {
    let places = etcetera::choose_base_strategy().ok()?;
    Some(places.state_dir().unwrap_or_else(|| places.data_dir()).join("parlor").join("hex"))
}

/// Creates the next numbered file, so that two games at once never share one.
fn claim(folder: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let mut number = fs::read_dir(folder)?.count();
    loop {
        number += 1;
        let path = folder.join(format!("game-{number}.sgf"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|_| path),
        }
    }
}

/// The most recently played game in Parlor's own folder that has no result.
pub fn latest_unfinished() -> Option<PathBuf> {
    let entries = fs::read_dir(folder()?).ok()?.flatten();
    let dated = entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())));
    let mut games: Vec<_> =
        dated.filter(|(_, path)| path.extension().is_some_and(|end| end == "sgf")).collect();
    // Files of the same instant go by their numbers, of which the longer is the later.
    games.sort_by_cached_key(|(time, path)| Reverse((*time, path.as_os_str().len(), path.clone())));
    let is_unfinished = |path: &PathBuf| {
        let text = file::read_text(path, MAX_MEGABYTES).unwrap_or_default();
        let first = format::read(&text, Options::default()).next();
        matches!(first, Some(Ok(found)) if found.record.outcome() == Ok(None))
    };
    games.into_iter().map(|(_, path)| path).find(is_unfinished)
}
