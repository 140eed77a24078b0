//! The player's progress, in a file beside the saved games.

use std::{fs, io, path::PathBuf};

use anyhow::{Context, Result};
use parlor_app::hex::coach::Progress;

use crate::{file, hex::play::saves};

const NAME: &str = "practice.json";

pub struct ProgressFile {
    folder: PathBuf,
    pub progress: Progress,
}

impl ProgressFile {
    pub fn open() -> Result<Self> {
        let folder = saves::folder().context("cannot find a home folder")?;
        let mut file = Self { folder, progress: Progress::default() };
        file.progress = file.read()?;
        Ok(file)
    }

    fn read(&self) -> Result<Progress> {
        let path = self.folder.join(NAME);
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Progress::default()),
            bytes => {
                serde_json::from_slice(&bytes.with_context(|| format!("cannot read {}", path.display()))?)
                    .with_context(|| format!("{} is damaged; move it away to start afresh", path.display()))
            }
        }
    }

    /// Writes the progress, together with what another terminal has written since.
    pub fn store(&mut self) -> Result<()> {
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot write in {}", self.folder.display()))?;
        let _lock = saves::lock(&self.folder);
        self.progress.merge(self.read()?);
        file::replace(&self.folder.join(NAME), serde_json::to_string_pretty(&self.progress)?)
    }
}
