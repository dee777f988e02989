//! Pictures of several paths of each case, for `count --limit` and `sample`.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use tempter::Limits;
use tempter::draw::Scene;

use crate::files::{Group, Kind, Overwrite};
use crate::folder::{Folder, Series};
use crate::report::Report;
use crate::resources::ResourceArgs;
use crate::source::{Job, Source};
use crate::{Status, batch, pictures};

const PICTURES: Series = Series("case-#-path-#.svg", Kind::Picture);

/// Where the pictures go: to standard output, to a folder, to both or to neither.
pub struct Album {
    show: bool,
    folder: Option<Arc<Folder>>,
}

impl Album {
    pub fn open(
        show: bool,
        folder: Option<&Path>,
        overwrite: Overwrite,
        source: &Source,
    ) -> Result<Album> {
        Ok(Album { show, folder: Folder::for_pictures(folder, overwrite, source)? })
    }

    /// Runs a batch, and then removes an earlier run's pictures past the last case.
    pub fn run(
        self,
        source: Source,
        resources: &ResourceArgs,
        work: impl Fn(Job, &Album, &Limits, &mut Report) -> Result<()> + Send + Sync + 'static,
    ) -> Result<Status> {
        let folder = self.folder.clone();
        let status = batch::run(source, resources, move |job, limits, report| {
            // Better to hear now than after the search. The draft vanishes again.
            self.folder.as_ref().map(|it| it.open(PICTURES, &[job.number, 1])).transpose()?;
            work(job, &self, limits, report)
        });
        folder.iter().fold(status, |status, folder| folder.close_pictures(&[PICTURES], status))
    }

    /// Draws one case's paths, as far as the time allows.
    pub fn draw<'p>(
        &self,
        scenes: impl Iterator<Item = Scene<'p>>,
        report: &mut Report,
    ) -> Result<()> {
        let (number, folder) = (report.number, self.folder.as_deref());
        let (mut group, mut drawn) = (Group::default(), 0);
        for scene in (self.show || folder.is_some()).then_some(scenes).into_iter().flatten() {
            if folder.is_some() && !report.has_time_for(scene.svg())
                || self.show && !report.has_time_for(scene.text())
            {
                break;
            }
            drawn += 1;
            if let Some(folder) = folder {
                group.print(folder.open(PICTURES, &[number, drawn])?, report, scene.svg())?;
            }
            if self.show {
                report.print(pictures::in_text(&scene));
            }
        }
        // After Ctrl-C, old pictures give way only to new ones.
        let Some(folder) = folder.filter(|_| !(report.is_cancelled && drawn == 0)) else {
            return Ok(());
        };
        let later = (drawn + 1..).map(|index| folder.file(PICTURES, &[number, index]));
        later.take_while(|file| file.exists()).for_each(|it| _ = group.remove(&it, Kind::Picture));
        folder.commit(group)
    }
}
