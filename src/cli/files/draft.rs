//! A file in the making, under a temporary name.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use super::{Kind, identity, is_input};
use crate::writing;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// It takes its name when its [`Group`](super::Group) is committed, and vanishes if it is dropped.
pub struct Draft {
    file: BufWriter<Box<dyn Write + Send>>,
    pub(super) name: PathBuf,
    /// `None` for a device or a pipe, which is written directly.
    replacement: Option<Replacement>,
}

/// A temporary file, and the place that it is to take.
pub(super) struct Replacement {
    pub temporary: TempPath,
    pub target: PathBuf,
    /// The only kind of file that may be replaced, or `None` for any.
    pub only: Option<Kind>,
}

impl Draft {
    pub(super) fn open(path: &Path, only: Option<Kind>) -> io::Result<Draft> {
        let draft = |file, replacement| Draft {
            file: BufWriter::new(file),
            name: path.into(),
            replacement,
        };
        if is_input(path) {
            return Err(io::Error::other("it is an input"));
        } else if identity(path).is_some_and(|file| Handle::stderr().ok() == Some(file)) {
            return Ok(draft(Box::new(io::stderr()), None));
        }
        // These may lead to a plain file, which others are writing too.
        let is_stream = ["/dev/fd", "/proc"].iter().any(|name| path.starts_with(name));
        let existing = fs::metadata(path).ok();
        if let Some(metadata) = &existing {
            // Renaming needs write permission on the folder, not on the file, and root needs none.
            if metadata.is_file() && metadata.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            let file = File::options().append(true).open(path)?;
            if is_stream || !metadata.is_file() {
                return Ok(draft(Box::new(file), None));
            }
        }
        let target = through_links(path)?;
        only.map_or(Ok(()), |kind| kind.may_replace(&target))?;
        let (file, temporary) = temporary_beside(&target)?.into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(draft(Box::new(file), Some(Replacement { temporary, target, only })))
    }

    /// Writes the last bytes, which is where a full disk may first show, and closes the file.
    pub(super) fn finish(mut self) -> io::Result<Option<Replacement>> {
        self.file.flush().map(|()| self.replacement)
    }
}

impl Replacement {
    pub fn keeps_the_bytes(&self) -> io::Result<bool> {
        let open = |path: &Path| File::open(path).map(BufReader::new);
        let (mut new, mut old) = (open(&self.temporary)?, open(&self.target)?);
        loop {
            let (ours, theirs) = (new.fill_buf()?, old.fill_buf()?);
            let length = ours.len().min(theirs.len());
            if length == 0 || ours[..length] != theirs[..length] {
                return Ok(ours == theirs);
            }
            new.consume(length);
            old.consume(length);
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        writing::note_progress()?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// In the same folder, as a rename cannot leave its file system.
pub(super) fn temporary_beside(file: &Path) -> io::Result<NamedTempFile> {
    let folder = file.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new().prefix(".tempter-").make_in(folder, |path| File::create_new(path))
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
