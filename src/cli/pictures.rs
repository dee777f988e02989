//! The flags that ask for pictures, and where the pictures go.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use tempter::Limits;
use tempter::draw::Scene;

use crate::files::{Kind, Overwrite, Target};
use crate::folder::{Folder, Series};
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::{Job, Source};
use crate::{Status, batch, interrupt, terminal};

const PICTURES: Series = Series("case-#.svg", Kind::Picture);

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct DrawArgs {
    /// Draw each maze with its path, or with the reason that it has none
    #[arg(long, conflicts_with = "json")]
    pub show: bool,

    /// Print each case as a Graphviz file with its path marked, in place of the answer
    #[arg(long, conflicts_with_all = ["json", "show", "path"])]
    pub dot: bool,

    /// Draw the one case as a picture in this file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    /// Draw each case as case-K.svg in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "svg")]
    pub svg_dir: Option<PathBuf>,

    #[command(flatten)]
    pub overwrite: Overwrite,
}

impl DrawArgs {
    pub fn is_wanted(&self) -> bool {
        self.show || self.dot || self.svg.is_some() || self.svg_dir.is_some()
    }

    /// Finds out before any work whether the pictures have somewhere to go.
    pub fn prepare(self, mut source: Source) -> Result<Gallery> {
        if self.svg.is_some() {
            source.expect_single("choose one with --case K, or use --svg-dir DIR")?;
            interrupt::catch_signals()?;
        }
        let folder = Folder::for_pictures(self.svg_dir.as_deref(), self.overwrite, &source)?;
        Ok(Gallery { draw: self, source, folder })
    }
}

/// The cases, and the places for their pictures.
pub struct Gallery {
    draw: DrawArgs,
    source: Source,
    folder: Option<Arc<Folder>>,
}

impl Gallery {
    /// Runs a batch in which each case's picture file is opened before the work. Then it removes an
    /// earlier run's pictures past the last case.
    pub fn run(
        self,
        resources: &ResourceArgs,
        work: impl Fn(Job, Easel, &Limits, &mut Report) -> Result<()> + Send + Sync + 'static,
    ) -> Result<Status> {
        let Gallery { draw, source, folder } = self;
        let shared = folder.clone();
        let status = batch::run(source, resources, move |job, limits, report| {
            let in_folder = shared.as_ref().map(|folder| folder.open(PICTURES, &[job.number]));
            let alone = draw.svg.as_ref().map(|path| draw.overwrite.open(path, Kind::Picture));
            let easel =
                Easel { show: draw.show, dot: draw.dot, file: in_folder.or(alone).transpose()? };
            work(job, easel, limits, report)
        });
        folder.iter().fold(status, |status, folder| folder.close_pictures(&[PICTURES], status))
    }
}

/// The places for one case's picture.
pub struct Easel {
    show: bool,
    dot: bool,
    file: Option<Target>,
}

impl Easel {
    /// Writes the picture file, the `answer` or the DOT in its place, and the text picture. If the first fails, the others
    /// are not lost. A case that Ctrl-C cut short gets no file, so that an old one stays.
    pub fn draw<'m>(
        self,
        scene: impl FnOnce() -> Scene<'m>,
        report: &mut Report,
        answer: impl FnOnce(&mut Report),
    ) -> Result<()> {
        let file = self.file.filter(|_| !report.is_cancelled);
        let scene = (self.show || self.dot || file.is_some()).then(scene);
        let file = file.filter(|_| scene.iter().all(|scene| report.has_time_for(scene.svg())));
        let saved = file.zip(scene.as_ref()).map(|(file, scene)| file.print(report, scene.svg()));
        match scene.as_ref().filter(|_| self.dot) {
            Some(scene) if report.has_time_for(scene.dot()) => report.print(scene.dot()),
            Some(_) => {}
            None => answer(report),
        }
        let scene = scene.filter(|scene| self.show && report.has_time_for(scene.text()));
        scene.iter().for_each(|scene| report.print(in_text(scene)));
        saved.unwrap_or(Ok(()))
    }
}

/// A scene for standard output, in colour if that suits it.
pub fn in_text<'s>(scene: &'s Scene) -> Box<dyn Display + 's> {
    if terminal::wants_colour() { Box::new(scene.coloured_text()) } else { Box::new(scene.text()) }
}
