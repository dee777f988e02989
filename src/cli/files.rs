//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

/// A file in the making. It takes its name on [`Draft::commit`], and vanishes if it is dropped.
pub struct Draft {
    file: File,
    /// `None` for a device or a pipe, which cannot be replaced and is written directly.
    temporary: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    pub fn open(path: &Path) -> io::Result<Draft> {
        let existing = fs::metadata(path).ok();
        // `/dev/stdout` may lead to a plain file, which others are writing too.
        let is_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|name| path.starts_with(name));
        if is_stream || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let file = File::options().append(true).open(path)?;
            return Ok(Draft { file, temporary: None, target: path.into() });
        }
        // A link is followed, not replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = target.parent().unwrap_or(Path::new("."));
        let create = |path: &Path| File::create_new(path);
        let made = tempfile::Builder::new().prefix(".tempter-").make_in(folder, create)?;
        let (file, temporary) = made.into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Draft { file, temporary: Some(temporary), target })
    }

    pub fn commit(self) -> io::Result<()> {
        drop(self.file);
        self.temporary.map_or(Ok(()), |temporary| Ok(temporary.persist(self.target)?))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Lets `fill` write the file, and keeps it only if that succeeds.
pub fn write_with<T>(path: &Path, fill: impl FnOnce(&mut Draft) -> Result<T>) -> Result<T> {
    let write = || -> Result<T> {
        let mut draft = Draft::open(path)?;
        let value = fill(&mut draft)?;
        draft.commit()?;
        Ok(value)
    };
    write().with_context(|| cannot_write(path))
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    write_with(path, |draft| Ok(draft.write_all(text.as_bytes())?))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))
}

/// `case-K.EXTENSION` in a folder.
pub fn case_file(folder: &Path, number: usize, extension: &str) -> PathBuf {
    folder.join(format!("case-{number}.{extension}"))
}

pub fn open(path: &Path) -> Result<BufReader<File>> {
    File::open(path).map(BufReader::new).with_context(|| format!("cannot open {}", path.display()))
}
