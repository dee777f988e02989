//! The flags that ask for pictures, and where the pictures go.

use std::path::PathBuf;

use anyhow::Result;
use tempter::draw::Scene;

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

    /// Writes the case's picture if one is wanted, and returns what to add to the output.
    pub fn draw<'m>(&self, number: usize, scene: impl FnOnce() -> Scene<'m>) -> Result<String> {
        let in_folder = self.svg_dir.as_ref().map(|folder| files::case_file(folder, number, "svg"));
        let file = in_folder.as_ref().or(self.svg.as_ref());
        if file.is_none() && !self.show {
            return Ok(String::new());
        }
        let scene = scene();
        if let Some(file) = file {
            files::write(file, &scene.to_svg())?;
        }
        Ok(if self.show { in_text(&scene) } else { String::new() })
    }
}

/// A scene for standard output, in colour if that suits it.
pub fn in_text(scene: &Scene) -> String {
    if terminal::wants_colour() { scene.to_coloured_text() } else { scene.to_text() }
}
