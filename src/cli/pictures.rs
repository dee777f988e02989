//! The flags that ask for pictures, and where the pictures go.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use tempter::draw::Scene;

use crate::files::{Kind, Overwrite, Target};
use crate::folder::{Folder, Series};
use crate::report::Report;
use crate::source::Source;
use crate::{Status, interrupt, terminal};

const PICTURES: Series = Series("case-#.svg", Kind::Picture);

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct DrawArgs {
    /// Draw each maze with its path, or with the reason that it has none
    #[arg(long, conflicts_with = "json")]
    show: bool,

    /// Draw the one case as a picture in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Draw each case as case-K.svg in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "svg")]
    svg_dir: Option<PathBuf>,

    #[command(flatten)]
    overwrite: Overwrite,

    #[arg(skip)]
    gallery: Gallery,
}

impl DrawArgs {
    pub fn files_only(
        svg: Option<PathBuf>,
        svg_dir: Option<PathBuf>,
        overwrite: Overwrite,
    ) -> DrawArgs {
        DrawArgs { show: false, svg, svg_dir, overwrite, gallery: Gallery::default() }
    }

    pub fn is_wanted(&self) -> bool {
        self.show || self.svg.is_some() || self.svg_dir.is_some()
    }

    /// Finds out before any work whether the pictures have somewhere to go.
    pub fn prepare(&self, source: &mut Source) -> Result<Gallery> {
        match (&self.svg, &self.svg_dir) {
            (Some(_), _) => {
                source.expect_single("choose one with --case K, or use --svg-dir DIR")?
            }
            (_, Some(path)) => {
                _ = self.gallery.0.set(Folder::create(path, self.overwrite, source.is_one_case())?)
            }
            (None, None) => return Ok(Gallery::default()),
        }
        interrupt::catch_signals().map(|()| self.gallery.clone())
    }

    /// Opens the case's picture file, if one is wanted. Call it before the work.
    pub fn open(&self, number: usize) -> Result<Easel> {
        let in_folder = self.gallery.0.get().map(|folder| folder.open(PICTURES, &[number]));
        let alone = self.svg.as_ref().map(|path| self.overwrite.open(path, Kind::Picture));
        let file = in_folder.or(alone).transpose()?;
        Ok(Easel { show: self.show, file })
    }
}

/// The folder of `--svg-dir`, if there is one.
#[derive(Clone, Default)]
pub struct Gallery(Arc<OnceLock<Folder>>);

impl Gallery {
    /// Removes an earlier run's pictures past the last case, and passes the run's status on.
    pub fn close(self, status: Result<Status>) -> Result<Status> {
        match self.0.get() {
            Some(folder) => folder.close_pictures(&[PICTURES], status),
            None => status,
        }
    }
}

/// The places for one case's picture.
pub struct Easel {
    show: bool,
    file: Option<Target>,
}

impl Easel {
    /// Writes the picture file, the `answer` and the text picture. If the first fails, the others
    /// are not lost. A case that Ctrl-C cut short gets no file, so that an old one stays.
    pub fn draw<'m>(
        self,
        scene: impl FnOnce() -> Scene<'m>,
        report: &mut Report,
        answer: impl FnOnce(&mut Report),
    ) -> Result<()> {
        let file = self.file.filter(|_| !report.is_cancelled);
        let scene = (self.show || file.is_some()).then(scene);
        let file = file.filter(|_| scene.iter().all(|scene| report.has_time_for(scene.svg())));
        let saved = file.zip(scene.as_ref()).map(|(file, scene)| file.print(report, scene.svg()));
        answer(report);
        let scene = scene.filter(|scene| self.show && report.has_time_for(scene.text()));
        scene.iter().for_each(|scene| report.print(in_text(scene)));
        saved.unwrap_or(Ok(()))
    }
}

/// A scene for standard output, in colour if that suits it.
pub fn in_text<'s>(scene: &'s Scene) -> Box<dyn Display + 's> {
    if terminal::wants_colour() { Box::new(scene.coloured_text()) } else { Box::new(scene.text()) }
}
