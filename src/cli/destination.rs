//! Where `cnf` and `opb` write: the flags that they share, and the run over all cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use tempter::{Limits, Task};

use crate::export::{self, Exported};
use crate::files::{self, Target};
use crate::folder::Folder;
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::Source;
use crate::{Status, batch, interrupt};

#[derive(clap::Args)]
pub struct Destination {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a file for each case in this folder: case-K.cnf, or case-K.opb
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,

    /// Also write manifest.csv there, with each file's maze, encoding and size
    #[arg(long, requires = "out_dir")]
    manifest: bool,

    /// Take the manifest's answers from this file, as `gen --answers` writes it
    #[arg(long, value_name = "FILE", requires = "manifest")]
    answers: Option<PathBuf>,
}

impl Destination {
    /// Exports every case by `write`. `encoding` is what the manifest calls the formulas.
    pub fn export(
        self,
        mut source: Source,
        resources: &ResourceArgs,
        (extension, encoding): (&'static str, &str),
        write: impl Fn(Task, &Limits, Target, &mut Report) -> Result<Exported> + Send + Sync + 'static,
    ) -> Result<Status> {
        let Destination { output, out_dir, manifest, answers } = self;
        let Some(path) = out_dir else {
            source.expect_single("choose one with --case K, or write all with --out-dir DIR")?;
            if output.is_some() {
                interrupt::catch_signals()?;
            }
            return batch::run(source, resources, move |job, limits, report| {
                let task = job.task()?;
                let target = Target::open(output.as_deref().unwrap_or(Path::new("-")))?;
                match write(task, limits, target, report)?.map(|it| export::refuter(&it.content)) {
                    Ok(Some(refuter)) => report.remark(format_args!(
                        "{refuter}, so the formula is a bare contradiction: use --plain for a real one"
                    )),
                    Ok(None) => {}
                    Err(cause) => report.end(Some(cause)),
                }
                Ok(())
            });
        };
        let folder = Arc::new(Folder::create(&path, extension)?);
        let shared = folder.clone();
        interrupt::catch_signals()?;
        let status = batch::run(source, resources, move |job, limits, report| {
            let task = job.task()?;
            let write = |file: &Path| write(task, limits, Target::open(file)?, report);
            match shared.with_file(job.number, write)? {
                Ok(written) => shared.record(job.number, task, written),
                Err(cause) => report.end(Some(cause)),
            }
            Ok(())
        });
        folder.say_summary();
        // In a pipe from `gen`, the answers are there only now.
        answers.iter().for_each(|answers| files::protect(Some(answers)));
        let listed = manifest.then(|| folder.write_manifest(encoding, answers.as_deref()));
        status.and_then(|status| listed.transpose().map(|_| status))
    }
}
