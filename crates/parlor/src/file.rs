//! Reading files within a limit, and replacing them whole. The path `-` is standard input or output.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::text;

/// Where a command's result goes.
#[derive(clap::Args)]
pub struct Output {
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn is_file(&self) -> bool {
        self.output.is_some()
    }

    /// The format that the file's name ends in.
    pub fn format<T: ValueEnum>(&self) -> Option<T> {
        T::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok()
    }

    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        replace(self.output.as_deref().unwrap_or("-".as_ref()), contents)
    }
}

/// Reads a file, refusing more than `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let limit = megabytes << 20;
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(limit + 1).read_to_end(&mut bytes);
    let outcome = if path == Path::new("-") {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    let length = outcome.with_context(|| format!("cannot read {}", input_name(path)))?;
    ensure!(length as u64 <= limit, "{} is larger than the limit of {megabytes} MB", input_name(path));
    Ok(bytes)
}

/// Reads text in any encoding that [`text::decode`] knows, refusing more than `megabytes`.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    let bytes = read(path, megabytes)?;
    ensure!(
        !text::is_binary(&bytes),
        "{} is not text; if it is a workbook or a document, save it as CSV or plain text",
        input_name(path)
    );
    Ok(text::decode(bytes))
}

/// What messages call an input.
pub fn input_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Writes a file so that a failure leaves the old one as it was.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if path == Path::new("-") {
        return Ok(io::stdout().write_all(contents.as_ref())?);
    }
    rename_into_place(path, contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))
}

fn rename_into_place(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe is written to, never replaced.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, contents);
    }
    let permissions = existing.map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Following a symbolic link keeps the link.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.as_file_mut().write_all(contents)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}
