//! Output files, and the one rule for them.
//!
//! A file is replaced only if it is empty, if tempter wrote it as the same [`Kind`], or under `--force`
//! ([`Overwrite`]). It is written whole or not at all ([`Draft`]), and so are files that belong together
//! ([`Group`]). An input is never replaced.

mod draft;
mod group;
mod kind;

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use same_file::Handle;

pub use self::draft::Draft;
pub use self::group::Group;
pub use self::kind::{DRAT_MARK, Kind, MANIFEST_HEADER};

static INPUTS: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

/// Makes sure that no output replaces this file, under any name. `None` is standard input.
pub fn protect(input: Option<&Path>) {
    INPUTS.lock().unwrap().extend(input.map_or_else(|| Handle::stdin().ok(), identity));
}

/// Of a plain file alone: to open a pipe would be to wait for it.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn is_input(path: &Path) -> bool {
    identity(path).is_some_and(|file| INPUTS.lock().unwrap().contains(&file))
}

/// The flag of every command that writes files, and the way to open them.
#[derive(clap::Args, Clone, Copy)]
pub struct Overwrite {
    /// Replace files even if tempter cannot tell that it wrote them
    #[arg(long, help_heading = "Output")]
    force: bool,
}

impl Overwrite {
    pub fn open(self, path: &Path, kind: Kind) -> Result<Target> {
        Target::replacing(path, (!self.force).then_some(kind))
    }

    /// For a writer that may have to start over, and so cannot be standard output.
    pub fn draft(self, path: &Path, kind: Kind) -> io::Result<Draft> {
        Draft::open(path, (!self.force).then_some(kind))
    }

    /// Finds out before the work whether a file that is opened later can be written.
    pub fn check(self, path: &Path, kind: Kind) -> Result<()> {
        // To open a named pipe and close it again would end its reader.
        let is_stream = fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir());
        if is_stream { Ok(()) } else { self.open(path, kind).map(drop) }
    }
}

/// Where an output goes. It is opened before the work, so that a fault is heard of at once.
pub enum Target {
    /// It joins the other output, in order.
    StandardOutput,
    File(Draft),
}

impl Target {
    /// For `-o FILE` alone, which replaces a file whatever it holds. See [`Overwrite::open`].
    pub fn open(path: &Path) -> Result<Target> {
        Target::replacing(path, None)
    }

    fn replacing(path: &Path, only: Option<Kind>) -> Result<Target> {
        let is_named = ["-", "/dev/stdout"].iter().any(|name| path.as_os_str() == *name);
        if is_named || identity(path).is_some_and(|file| Handle::stdout().ok() == Some(file)) {
            return Ok(Target::StandardOutput);
        }
        Draft::open(path, only).map(Target::File).with_context(|| cannot_write(path))
    }

    /// Writes a file that stands alone.
    pub fn print(self, stdout: &mut dyn Write, text: impl Display) -> Result<()> {
        let mut group = Group::default();
        group.print(self, stdout, text)?;
        group.commit()
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))
}

pub fn open(path: &Path) -> Result<BufReader<File>> {
    File::open(path).map(BufReader::new).with_context(|| format!("cannot open {}", path.display()))
}
