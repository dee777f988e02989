//! A puzzle as a formula or as a picture.

use serde::Deserialize;

use super::{Error, Solve, bad, ensure, reply, task};
use crate::answer::Answer;
use crate::budget::Limits;
use crate::draw::Scene;
use crate::maze::{Path, Puzzle, Task};
use crate::values::Location;
use crate::veripb::{self, Naming};

/// The request for a case as pseudo-Boolean constraints.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Opb {
    /// Call the variables x1, x2, …, as the PB Competition and its solvers demand
    #[cfg_attr(feature = "cli", arg(long))]
    pub numbered: bool,
}

impl Opb {
    /// How the variables are named.
    pub fn naming(self) -> Naming {
        if self.numbered { Naming::Numbered } else { Naming::Meaningful }
    }

    pub(super) fn text(self, task: Task, limits: &Limits) -> Result<String, Error> {
        reply::text(limits, |out, limits| match veripb::write(task, self.naming(), limits, out) {
            Err(veripb::Error::Export(error)) => Err(error.into()),
            written => written.map(drop).map_err(bad),
        })
    }
}

/// With `path` the picture shows that solution, under any `title`. With `shares`, one for each cell, it
/// is a heat map. With `solved` it shows the answer, and otherwise the bare puzzle.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Picture {
    path: Option<Vec<Location>>,
    shares: Option<Vec<f64>>,
    title: Option<String>,
    solved: bool,
}

impl Picture {
    pub fn scene<'p>(self, puzzle: &'p Puzzle, limits: &Limits) -> Result<Scene<'p>, Error> {
        if let Some(shares) = self.shares {
            let fit = shares.len() == puzzle.cells()
                && shares.iter().all(|share| (0.0..=1.0).contains(share));
            ensure(fit, "--shares: expected a number from 0 to 1 for each cell")?;
            return Ok(Scene::of_shares(puzzle, self.title.unwrap_or_default(), shares));
        }
        Ok(match self.path {
            Some(cells) => {
                let refusal = |why: String| bad(format!("--path: {why}"));
                let cells: Result<Vec<_>, _> = cells.iter().map(|cell| cell.on(puzzle)).collect();
                let cells = cells.map_err(refusal)?;
                let task = puzzle.with_steps(cells.len().saturating_sub(1) as u64);
                let path = Path::along(task, &cells).map_err(|why| refusal(why.to_string()))?;
                match self.title {
                    Some(title) => Scene::of_path(puzzle, title, Some(path)),
                    None => Scene::of_answer(task, &Answer::Yes(path)),
                }
            }
            None if self.solved => {
                Solve::default().answer(task(puzzle)?, limits)?.scene(task(puzzle)?)
            }
            None => Scene::of_puzzle(puzzle),
        })
    }
}
