//! The flags that ask for pictures, and where the pictures go.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::Result;
use tempter::draw::Scene;

use crate::files::Target;
use crate::report::Report;
use crate::source::Source;
use crate::{files, interrupt, terminal};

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
}

impl DrawArgs {
    pub fn files_only(svg: Option<PathBuf>, svg_dir: Option<PathBuf>) -> DrawArgs {
        DrawArgs { show: false, svg, svg_dir }
    }

    pub fn is_wanted(&self) -> bool {
        self.show || self.svg.is_some() || self.svg_dir.is_some()
    }

    /// Finds out before any work whether the pictures have somewhere to go.
    pub fn prepare(&self, source: &mut Source) -> Result<()> {
        match (&self.svg, &self.svg_dir) {
            (Some(_), _) => {
                source.expect_single("choose one with --case K, or use --svg-dir DIR")?
            }
            (_, Some(folder)) => files::create_folder(folder)?,
            (None, None) => return Ok(()),
        }
        interrupt::catch_signals()
    }

    /// Opens the case's picture file, if one is wanted. Call it before the work.
    pub fn open(&self, number: usize) -> Result<Easel> {
        let in_folder = self.svg_dir.as_ref().map(|folder| files::case_file(folder, number, "svg"));
        let file = in_folder.as_deref().or(self.svg.as_deref()).map(Target::open).transpose()?;
        Ok(Easel { show: self.show, file })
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
        let saved = file.zip(scene.as_ref()).map(|(file, scene)| file.print(report, scene.svg()));
        answer(report);
        scene.iter().filter(|_| self.show).for_each(|scene| report.print(in_text(scene)));
        saved.unwrap_or(Ok(()))
    }
}

/// A scene for standard output, in colour if that suits it.
pub fn in_text<'s>(scene: &'s Scene) -> Box<dyn Display + 's> {
    if terminal::wants_colour() { Box::new(scene.coloured_text()) } else { Box::new(scene.text()) }
}
