//! Where `cnf` and `opb` write: the flags that they share, and the run over all cases.

mod manifest;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use self::manifest::Manifest;
use crate::export::{self, Export};
use crate::files::{self, Kind, Overwrite, Target};
use crate::folder::{Folder, MANIFEST};
use crate::resources::ResourceArgs;
use crate::source::SourceArgs;
use crate::{Status, batch, interrupt};

// `F` has the flags that choose the formula.
#[derive(clap::Args)]
pub struct Args<F: clap::Args> {
    #[command(flatten)]
    source: SourceArgs,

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

    #[command(flatten)]
    overwrite: Overwrite,

    #[command(flatten)]
    formula: F,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run<F: clap::Args>(args: Args<F>, choose: fn(F) -> Result<Export>) -> Result<Status> {
    let Args { source, output, out_dir, manifest, answers, overwrite, formula, resources } = args;
    let (export, mut source) = (choose(formula)?, source.open(&resources.allowance)?);
    let (pair, encoding) = export.names();
    let Some(path) = out_dir else {
        source.expect_single("choose one with --case K, or write all with --out-dir DIR")?;
        if output.is_some() {
            interrupt::catch_signals()?;
        }
        return batch::run(source, &resources, move |job, limits, report| {
            let task = job.task()?;
            let target = Target::open(output.as_deref().unwrap_or(Path::new("-")))?;
            match export.write(task, limits, target, report)? {
                Ok((written, file)) => {
                    file.commit()?;
                    if let Some(refuter) = export::refuter(&written.content) {
                        report.remark(format_args!(
                            "{refuter}, so the formula is a bare contradiction: use --plain for a real one"
                        ));
                    }
                }
                Err(cause) => report.end(Some(cause)),
            }
            Ok(())
        });
    };
    interrupt::catch_signals()?;
    let (folder, manifest_file) =
        (Folder::create(&path, overwrite, source.is_one_case())?, path.join(MANIFEST));
    let protect_answers = || answers.iter().for_each(|answers| files::protect(Some(answers)));
    protect_answers();
    if manifest {
        overwrite.check(&manifest_file, Kind::Manifest)?;
    }
    let run = Arc::new((folder, Mutex::new(Manifest::default())));
    let shared = run.clone();
    let status = batch::run(source, &resources, move |job, limits, report| {
        let ((folder, list), task, number) = (&*shared, job.task()?, job.number);
        match export.write(task, limits, folder.open(pair.formula, &[number])?, report)? {
            Ok((written, file)) => {
                folder.commit_formula(file, pair, number, task)?;
                list.lock().unwrap().record(number, task, written);
            }
            Err(cause) => {
                report.end(Some(cause));
                if !report.is_cancelled && folder.holds_another(pair, number, task) {
                    folder.remove_formula(pair, number)?;
                }
            }
        }
        Ok(())
    });
    let (folder, list) = (&run.0, run.1.lock().unwrap());
    for (number, _) in folder.surplus(pair.formula, &status)? {
        folder.remove_formula(pair, number)?;
    }
    folder.say_summary();
    list.say_contradictions();
    // A run that wrote nothing leaves an older manifest.
    if !manifest || list.is_empty() && manifest_file.exists() {
        return status;
    }
    // In a pipe from `gen`, the answers are there only now.
    protect_answers();
    let csv = list.to_csv((pair.formula, &encoding), answers.as_deref(), folder.cases(&status));
    let save = |csv| overwrite.open(&manifest_file, Kind::Manifest)?.print(&mut io::stdout(), csv);
    let listed = csv.and_then(save);
    status.and_then(|status| listed.map(|()| status))
}
