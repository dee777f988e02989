//! A player's marks on a level.

use super::{Error, bad, reply};
use crate::budget::Limits;
use crate::grade::{Marks, PlayError};
use crate::maze::Task;

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Play {
    marks: Marks,
}

impl Play {
    pub fn answer(&self, name: &str, task: Task, limits: &Limits) -> Result<String, Error> {
        let unplayed = |error| match error {
            PlayError::Stopped(cause) => Error::Stopped(cause),
            error => bad(error),
        };
        match name {
            "review" => reply::json(&task.review(&self.marks).map_err(bad)?, limits),
            "check" => reply::json(&task.check(&self.marks, limits).map_err(unplayed)?, limits),
            _ => reply::json(&task.advise(&self.marks, limits).map_err(unplayed)?.hint, limits),
        }
    }
}
