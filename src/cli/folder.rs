//! A folder of numbered files, and what becomes of those that an earlier run left in it.
//!
//! A folder is to hold the results of one input. So a run removes tempter's own files where it makes
//! them false, and those past its last number. It never removes any other file.

use std::collections::BTreeSet;
use std::fs;
use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use tempter::{Task, dimacs};

use crate::files::{self, Group, Kind, Overwrite, Target};
use crate::source::Source;
use crate::{Status, interrupt, terminal};

pub const MANIFEST: &str = "manifest.csv";

/// Numbered files of one kind. In their name, `#` stands for a number.
#[derive(Clone, Copy, PartialEq)]
pub struct Series(pub &'static str, pub Kind);

impl Series {
    pub fn name(self, numbers: &[usize]) -> String {
        numbers.iter().fold(self.0.into(), |name, it| name.replacen('#', &it.to_string(), 1))
    }
}

/// The formulas of one format, and the proofs that are true only beside them.
#[derive(Clone, Copy, PartialEq)]
pub struct Pair {
    pub formula: Series,
    pub proof: Series,
}

pub const CNF: Pair =
    Pair { formula: Series("case-#.cnf", Kind::Cnf), proof: Series("case-#.drat", Kind::Drat) };
pub const OPB: Pair =
    Pair { formula: Series("case-#.opb", Kind::Opb), proof: Series("case-#.pbp", Kind::Pbp) };

pub struct Folder {
    path: PathBuf,
    overwrite: Overwrite,
    /// Whether the run is of one case alone, so that the files of the others are not outdated.
    is_one_case: bool,
    /// The files that an earlier run's manifest lists.
    listed: BTreeSet<String>,
    /// The highest number that this run has opened a file for.
    last: AtomicUsize,
    /// The formulas of other cases that were replaced, and the files that were removed.
    replaced: AtomicUsize,
    removed: AtomicUsize,
}

impl Folder {
    pub fn create(path: &Path, overwrite: Overwrite, is_one_case: bool) -> Result<Folder> {
        files::create_folder(path)?;
        let manifest = Some(path.join(MANIFEST)).filter(|file| Kind::Manifest.is_of(file));
        let rows = manifest.map(|file| files::open(&file)).transpose()?.map(BufRead::lines);
        let rows = rows.into_iter().flatten().map_while(Result::ok);
        let listed = rows.filter_map(|row| Some(row.split_once(',')?.0.to_owned())).collect();
        let (last, replaced, removed) = Default::default();
        Ok(Folder { path: path.into(), overwrite, is_one_case, listed, last, replaced, removed })
    }

    /// The folder of `--svg-dir`, if there is one. From then on signals are caught.
    pub fn for_pictures(
        path: Option<&Path>,
        overwrite: Overwrite,
        source: &Source,
    ) -> Result<Option<Arc<Folder>>> {
        let Some(path) = path else { return Ok(None) };
        let folder = Folder::create(path, overwrite, source.is_one_case())?;
        interrupt::catch_signals().map(|()| Some(Arc::new(folder)))
    }

    pub fn file(&self, series: Series, numbers: &[usize]) -> PathBuf {
        self.path.join(series.name(numbers))
    }

    pub fn open(&self, series: Series, numbers: &[usize]) -> Result<Target> {
        self.last.fetch_max(numbers[0], Relaxed);
        self.overwrite.open(&self.file(series, numbers), series.1)
    }

    /// The files of a series that are here now, each with its first number.
    pub fn existing(&self, series: Series) -> Result<Vec<(usize, PathBuf)>> {
        let entries = fs::read_dir(&self.path)
            .with_context(|| format!("cannot read the folder {}", self.path.display()))?;
        let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let member = |name: String| {
            let numbers = Vec::from_iter(name.split(['-', '.']).filter_map(|it| it.parse().ok()));
            let first = *numbers.first().filter(|_| series.name(&numbers) == name)?;
            Some((first, self.path.join(name)))
        };
        let mut members: Vec<_> = names.filter_map(member).collect();
        members.sort();
        Ok(members)
    }

    pub fn commit(&self, group: Group) -> Result<()> {
        let removals = group.removals();
        group.commit().map(|()| _ = self.removed.fetch_add(removals, Relaxed))
    }

    /// Whether a case's formula is here, but states another case than `task`.
    pub fn holds_another(&self, pair: Pair, number: usize, task: Task) -> bool {
        let file = self.file(pair.formula, &[number]);
        pair.formula.1.is_of(&file) && files::open(&file).is_ok_and(|it| !dimacs::states(task, it))
    }

    /// Commits a case's new formula, and with it removes what that makes false.
    pub fn commit_formula(
        &self,
        mut group: Group,
        pair: Pair,
        number: usize,
        task: Task,
    ) -> Result<()> {
        let is_another = self.holds_another(pair, number, task);
        self.remove_dependents(&mut group, pair, number);
        self.commit(group).map(|()| _ = self.replaced.fetch_add(is_another.into(), Relaxed))
    }

    /// Removes a case's formula, and what depends on it.
    pub fn remove_formula(&self, pair: Pair, number: usize) -> Result<()> {
        let mut group = Group::default();
        group.remove(&self.file(pair.formula, &[number]), pair.formula.1);
        self.remove_dependents(&mut group, pair, number);
        self.commit(group)
    }

    /// Removes a case's proof with its formula. A formula without a proof of ours was not written by
    /// `prove`, and stays.
    pub fn remove_proof(&self, pair: Pair, number: usize) -> Result<()> {
        let (proof, mut group) = (self.file(pair.proof, &[number]), Group::default());
        if !group.remove(&proof, pair.proof.1) {
            say_if_left(&proof);
            Ok(())
        } else if pair.formula.1.is_of(&self.file(pair.formula, &[number])) {
            self.remove_formula(pair, number)
        } else {
            self.commit(group)
        }
    }

    /// If the group changes a formula, its old proof and a manifest that lists it go too.
    fn remove_dependents(&self, group: &mut Group, pair: Pair, number: usize) {
        let [formula, proof] = [pair.formula, pair.proof].map(|it| self.file(it, &[number]));
        let has_old_proof = !group.writes(&proof) && proof.exists();
        let is_listed = self.listed.contains(&pair.formula.name(&[number]));
        if !(has_old_proof || is_listed) || !group.changes(&formula) {
            return;
        }
        if has_old_proof && !group.remove(&proof, pair.proof.1) {
            say_if_left(&proof);
        }
        if is_listed {
            group.remove(&self.path.join(MANIFEST), Kind::Manifest);
        }
    }

    /// The number of cases, if the run has gone through all of its input.
    pub fn cases(&self, status: &Result<Status>) -> Option<usize> {
        let is_whole = status.is_ok() && !self.is_one_case && !interrupt::is_signalled();
        is_whole.then(|| self.last.load(Relaxed))
    }

    /// The files of a series past the last case of a whole run. An empty input outdates nothing.
    pub fn surplus(
        &self,
        series: Series,
        status: &Result<Status>,
    ) -> Result<Vec<(usize, PathBuf)>> {
        let Some(last @ 1..) = self.cases(status) else { return Ok(Vec::new()) };
        Ok(self.existing(series)?.into_iter().filter(|&(number, _)| number > last).collect())
    }

    /// Ends a run that wrote pictures, and passes its status on.
    pub fn close_pictures(&self, all: &[Series], status: Result<Status>) -> Result<Status> {
        let mut group = Group::default();
        for &series in all {
            self.surplus(series, &status)?
                .iter()
                .for_each(|(_, it)| _ = group.remove(it, series.1));
        }
        self.commit(group)?;
        self.say_summary();
        status
    }

    pub fn say_summary(&self) {
        let say = |count: &AtomicUsize, done, whose| {
            if let count @ 1.. = count.load(Relaxed) {
                let (files, folder) =
                    (if count == 1 { "file" } else { "files" }, self.path.display());
                terminal::say(format_args!("{done} {count} {files} of {whose} in {folder}"));
            }
        };
        say(&self.replaced, "replaced", "another input");
        say(&self.removed, "removed", "an earlier run");
    }
}

fn say_if_left(proof: &Path) {
    if proof.exists() {
        terminal::say(format_args!(
            "{} is not of this run, and stays, as tempter removes only its own files",
            proof.display()
        ));
    }
}
