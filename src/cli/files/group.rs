//! Files that belong together, and are replaced together or not at all.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use tempfile::TempPath;

use super::draft::{Replacement, temporary_beside};
use super::{Draft, Kind, Target, cannot_write, is_input};

/// No file changes before [`Group::commit`], and by then every new one is whole on the disk.
#[derive(Default)]
pub struct Group {
    /// Each with the name that the user knows it by.
    new: Vec<(PathBuf, Replacement)>,
    outdated: Vec<PathBuf>,
}

impl Group {
    /// Lets `fill` write an output. It joins the group only if that succeeds.
    pub fn write<T>(
        &mut self,
        target: Target,
        stdout: &mut dyn Write,
        fill: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<T> {
        let Target::File(mut draft) = target else {
            return fill(stdout).map_err(if_of_writing("cannot write the output".into()));
        };
        let value = fill(&mut draft).map_err(if_of_writing(cannot_write(&draft.name)))?;
        self.add(draft).map(|()| value)
    }

    pub fn print(
        &mut self,
        target: Target,
        stdout: &mut dyn Write,
        text: impl Display,
    ) -> Result<()> {
        self.write(target, stdout, |out| Ok(write!(out, "{text}")?))
    }

    pub fn add(&mut self, draft: Draft) -> Result<()> {
        let name = draft.name.clone();
        let replacement = draft.finish().with_context(|| cannot_write(&name))?;
        self.new.extend(replacement.map(|replacement| (name, replacement)));
        Ok(())
    }

    /// Marks a file of an earlier run for removal, and says whether it may be removed. Even under
    /// `--force` tempter must have written it. An input, a link and a read-only file stay.
    pub fn remove(&mut self, path: &Path, kind: Kind) -> bool {
        let is_plain =
            fs::symlink_metadata(path).is_ok_and(|it| it.is_file() && !it.permissions().readonly());
        let may_go = is_plain && !is_input(path) && kind.is_of(path);
        self.outdated.extend(may_go.then(|| path.into()));
        may_go
    }

    pub fn writes(&self, path: &Path) -> bool {
        self.new.iter().any(|(name, _)| name == path)
    }

    /// Whether the group removes this file, or gives it other bytes.
    pub fn changes(&self, path: &Path) -> bool {
        let mut new = self.new.iter().filter(|(name, _)| name == path);
        self.outdated.iter().any(|name| name == path)
            || new.any(|(_, it)| !it.keeps_the_bytes().unwrap_or(false))
    }

    pub fn removals(&self) -> usize {
        self.outdated.len()
    }

    pub fn commit(self) -> Result<()> {
        // A file may have appeared while the work went on.
        for (name, Replacement { target, only, .. }) in &self.new {
            let allowed = only.map_or(Ok(()), |kind| kind.may_replace(target));
            allowed.with_context(|| cannot_write(name))?;
        }
        let mut before = Vec::new();
        let renamed = self.rename_all(&mut before);
        if renamed.is_err() {
            for (path, old) in before.into_iter().rev() {
                match old {
                    // A file that cannot be put back is better kept under its temporary name.
                    Some(old) => _ = old.persist(path).map_err(|failure| failure.path.keep()),
                    None => _ = fs::remove_file(path),
                }
            }
        }
        renamed
    }

    /// Notes in `before` each name that it changes, with the file that had it.
    fn rename_all(self, before: &mut Vec<(PathBuf, Option<TempPath>)>) -> Result<()> {
        for path in self.outdated {
            let old =
                set_aside(&path).with_context(|| format!("cannot remove {}", path.display()))?;
            before.extend(old.map(|old| (path, Some(old))));
        }
        let mut new = self.new.into_iter().peekable();
        while let Some((name, Replacement { temporary, target, .. })) = new.next() {
            // Nothing can fail after the last file, so one rename replaces it.
            if new.peek().is_some() {
                let old = set_aside(&target).with_context(|| cannot_write(&name))?;
                before.push((target.clone(), old));
            }
            temporary
                .persist(target)
                .map_err(|it| it.error)
                .with_context(|| cannot_write(&name))?;
        }
        Ok(())
    }
}

/// Gives the file, if there is one, a temporary name.
fn set_aside(path: &Path) -> io::Result<Option<TempPath>> {
    if !path.exists() {
        return Ok(None);
    }
    let aside = temporary_beside(path)?.into_temp_path();
    match fs::rename(path, &aside) {
        // Two cases may both outdate a manifest.
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        renamed => renamed.map(|()| Some(aside)),
    }
}

/// Adds `message` to a fault of the writer, and leaves a refusal of the content as it is.
fn if_of_writing(message: String) -> impl FnOnce(Error) -> Error {
    move |error| if error.is::<io::Error>() { error.context(message) } else { error }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_that_fails_puts_every_file_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("old"), "old").unwrap();
        fs::write(path("outdated"), "0\n").unwrap();
        let mut group = Group::default();
        assert!(group.remove(&path("outdated"), Kind::Drat));
        for name in ["old", "fresh", "blocked"] {
            group.print(Target::open(&path(name)).unwrap(), &mut io::sink(), "new").unwrap();
        }
        fs::create_dir(path("blocked")).unwrap();
        assert!(group.commit().is_err());
        assert_eq!(fs::read_to_string(path("old")).unwrap(), "old");
        assert!(path("outdated").exists() && !path("fresh").exists());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }
}
