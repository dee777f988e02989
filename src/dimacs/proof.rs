//! What an attempt at a proof gives, in any format.

use std::io;

use super::ExportError;
use crate::answer::{Answer, Cause, Outcome};
use crate::budget::{Context, Limits};
use crate::engine::{self, Options};
use crate::maze::Task;

/// An answer, and the evidence for a NO.
#[derive(Debug)]
#[non_exhaustive]
pub struct Proof<R> {
    /// The answer.
    pub outcome: Outcome,
    /// For a NO: the writer that holds the proof, with anything else that the prover tells of it.
    pub refutation: Option<R>,
    /// The limit that left a NO without one.
    pub unproved: Option<Cause>,
}

impl<R> Proof<R> {
    pub(super) fn new(outcome: impl Into<Outcome>, refutation: Option<R>) -> Self {
        Proof { outcome: outcome.into(), refutation, unproved: None }
    }

    /// Decides the task by the default engine, and calls `refute` for a NO.
    pub(crate) fn after_deciding(
        task: Task,
        limits: &Limits,
        mut refute: impl FnMut(Context) -> Result<R, ExportError>,
    ) -> io::Result<Self> {
        limits.run(|context| {
            let decision = engine::decide(task, Options::default(), context);
            let outcome =
                decision.map_or_else(|stop| stop.cause().into(), |it| it.about(task.puzzle));
            let mut proof = Proof::new(outcome, None);
            if let Answer::No(_) = proof.outcome.answer {
                match context.timed("proof", || refute(context)) {
                    Ok(refutation) => proof.refutation = Some(refutation),
                    Err(ExportError::Stopped(cause)) => proof.unproved = Some(cause),
                    Err(ExportError::Io(error)) => return Err(error),
                }
            }
            Ok(proof)
        })
    }
}
