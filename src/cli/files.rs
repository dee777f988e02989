//! Files that are written whole or not at all, and never in place of an input.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Error, Result};
use same_file::Handle;
use tempfile::TempPath;

use crate::interrupt;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

static INPUTS: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

/// Makes sure that no output replaces this file, under any name. `None` is standard input.
pub fn protect(input: Option<&Path>) {
    INPUTS.lock().unwrap().extend(input.map_or_else(|| Handle::stdin().ok(), identity));
}

/// Of a plain file alone: to open a pipe would be to wait for it.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// Where an output goes. It is opened before the work, so that a fault is heard of at once.
pub enum Target {
    /// It joins the other output, in order.
    StandardOutput,
    File(Draft),
}

impl Target {
    pub fn open(path: &Path) -> Result<Target> {
        let is_named = ["-", "/dev/stdout"].iter().any(|name| path.as_os_str() == *name);
        if is_named || identity(path).is_some_and(|file| Handle::stdout().ok() == Some(file)) {
            return Ok(Target::StandardOutput);
        }
        Draft::open(path).map(Target::File).with_context(|| cannot_write(path))
    }

    /// Lets `fill` write the output. A file is kept only if that succeeds.
    pub fn write<T>(
        self,
        stdout: &mut dyn Write,
        fill: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<T> {
        let Target::File(mut draft) = self else {
            return fill(stdout).map_err(if_of_writing("cannot write the output".into()));
        };
        let message = cannot_write(&draft.name);
        let written = fill(&mut draft).and_then(|value| Ok(draft.commit().map(|()| value)?));
        written.map_err(if_of_writing(message))
    }

    pub fn print(self, stdout: &mut dyn Write, text: impl std::fmt::Display) -> Result<()> {
        self.write(stdout, |out| Ok(write!(out, "{text}")?))
    }
}

/// Adds `message` to a fault of the writer, and leaves a refusal of the content as it is.
fn if_of_writing(message: String) -> impl FnOnce(Error) -> Error {
    move |error| if error.is::<io::Error>() { error.context(message) } else { error }
}

/// A file in the making. It takes its name on [`Draft::commit`], and vanishes if it is dropped.
pub struct Draft {
    file: BufWriter<Box<dyn Write + Send>>,
    name: PathBuf,
    /// The temporary file and what it replaces. A device or a pipe is written directly.
    renaming: Option<(TempPath, PathBuf)>,
}

impl Draft {
    pub fn open(path: &Path) -> io::Result<Draft> {
        let draft =
            |file, renaming| Draft { file: BufWriter::new(file), name: path.into(), renaming };
        let (existing, file) = (fs::metadata(path).ok(), identity(path));
        if file.as_ref().is_some_and(|file| INPUTS.lock().unwrap().contains(file)) {
            return Err(io::Error::other("it is an input"));
        } else if file.is_some() && Handle::stderr().ok() == file {
            return Ok(draft(Box::new(io::stderr()), None));
        }
        // These may lead to a plain file, which others are writing too.
        let is_stream = ["/dev/fd", "/proc"].iter().any(|name| path.starts_with(name));
        if let Some(metadata) = &existing {
            // A rename asks only the folder for leave, and root needs none.
            if metadata.is_file() && metadata.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            let file = File::options().append(true).open(path)?;
            if is_stream || !metadata.is_file() {
                return Ok(draft(Box::new(file), None));
            }
        }
        let target = through_links(path)?;
        let folder = target.parent().unwrap_or(Path::new("."));
        let create = |path: &Path| File::create_new(path);
        let made = tempfile::Builder::new().prefix(".tempter-").make_in(folder, create)?;
        let (file, temporary) = made.into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(draft(Box::new(file), Some((temporary, target))))
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.file.flush()?;
        drop(self.file);
        self.renaming.map_or(Ok(()), |(temporary, target)| Ok(temporary.persist(target)?))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        interrupt::keep_writing()?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The name that a chain of links ends in, whether or not a file has it yet.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = path.parent().unwrap_or(Path::new("")).join(next),
            Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(io::Error::other("it names a folder"));
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return Err(error),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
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
