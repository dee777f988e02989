//! Whether a path of exactly T steps exists, and the choice of a formula.

use serde::{Deserialize, Serialize};

use super::{Error, bad, ensure};
use crate::answer::{Answer, Outcome};
use crate::budget::Limits;
use crate::cnf::AtMostOne;
use crate::dimacs::{Encoding, Formulation};
use crate::draw::Scene;
use crate::engine::{Engine, Options};
use crate::maze::Task;
use crate::query::Conflict;

/// The search for a conflict first solves the case by the default methods, and then takes work in
/// proportion. After a NO from other methods, which may be far faster on the case, it gets at most
/// this much, some seconds. With more, fewer such NOs lack a conflict, and each takes longer.
const MOST_WORK_AFTER_OTHER_METHODS: u64 = 100_000_000;

/// The options that choose a formula, or the method that decides a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Method"))]
#[serde(default, deny_unknown_fields)]
pub struct Formula {
    /// What decides a case: by default auto. For a written formula, time (the default) or edge
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub engine: Option<Engine>,

    /// Leave out the pre-filter, so that the engine must refute by itself
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_filter: bool,

    /// Only the four textbook families of clauses, with no pre-filter; implies --engine time
    #[cfg_attr(feature = "cli", arg(long))]
    pub plain: bool,

    /// How "at most one" is encoded: by default grouped, or pairwise with --plain; implies --engine time
    #[cfg_attr(feature = "cli", arg(long, value_enum, value_name = "ENCODING"))]
    pub amo: Option<AtMostOne>,
}

impl Formula {
    fn checked_engine(self) -> Result<Engine, Error> {
        match self.engine.unwrap_or_default() {
            engine if !self.plain && self.amo.is_none() => Ok(engine),
            Engine::Auto | Engine::Time => Ok(Engine::Time),
            _ if self.plain => {
                Err(bad("--plain is a time-indexed formula, which is --engine time"))
            }
            _ => Err(bad("--amo is for the time-indexed formula, which is --engine time")),
        }
    }

    /// The formula to write, or to give to an outside solver.
    ///
    /// # Errors
    /// If the options name none.
    pub fn chosen(self) -> Result<Formulation, Error> {
        let engine = self.checked_engine()?;
        ensure(engine != Engine::Dfs, "--engine dfs has no formula: choose time or edge")?;
        let encoding = match (engine, self.no_filter) {
            _ if self.plain => Encoding::Plain,
            (Engine::Edge, false) => Encoding::Edge,
            (Engine::Edge, true) => Encoding::EdgeUnfiltered,
            (_, false) => Encoding::Filtered,
            (_, true) => Encoding::Unfiltered,
        };
        Ok(self.amo.into_iter().fold(encoding.into(), Formulation::at_most_one))
    }

    /// The same formula, to be explained.
    ///
    /// # Errors
    /// Unless it is time-indexed, as only that has names for its families.
    pub fn named(self) -> Result<Formulation, Error> {
        let is_timed = matches!(self.checked_engine()?, Engine::Auto | Engine::Time);
        ensure(is_timed, "--explain is for the time-indexed formula, which is --engine time")?;
        self.chosen()
    }
}

/// The request to decide a case.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Solve {
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    #[allow(missing_docs, reason = "clap would show it")]
    pub formula: Formula,

    /// For a NO, do not look for the clues that cannot all hold
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_conflict: bool,
}

/// An outcome, with the conflict that explains a NO.
#[derive(Clone, Debug, Serialize)]
pub struct Solved {
    /// The answer, and the method that gave it.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Only for a puzzle with clues, and only if the limits left time for it.
    #[serde(flatten)]
    pub conflict: Option<Conflict>,
}

impl Solve {
    /// # Errors
    /// If two options cannot go together.
    pub fn check(&self) -> Result<(), Error> {
        self.formula.checked_engine().map(drop)
    }

    /// Decides the task. The answer and its conflict share one time-out.
    ///
    /// # Errors
    /// Those of [`Solve::check`].
    pub fn answer(&self, task: Task, limits: &Limits) -> Result<Solved, Error> {
        let (engine, limits) = (self.formula.checked_engine()?, limits.with_shared_clock());
        let options = Options::default().engine(engine).filter(!self.formula.no_filter);
        let outcome = match engine {
            Engine::Time => self.formula.chosen()?.solve(task, &limits),
            _ => task.solve(options, &limits),
        };
        Ok(self.explained(task, outcome, options == Options::default(), limits))
    }

    /// Like [`Solve::answer`], where an outside solver decides.
    ///
    /// # Errors
    /// Those of `decide`.
    pub fn answer_by<E>(
        &self,
        task: Task,
        limits: &Limits,
        decide: impl FnOnce() -> Result<Outcome, E>,
    ) -> Result<Solved, E> {
        let limits = limits.with_shared_clock();
        Ok(self.explained(task, decide()?, false, limits))
    }

    /// The answer stands even if a limit comes before its conflict.
    fn explained(&self, task: Task, outcome: Outcome, is_default: bool, limits: Limits) -> Solved {
        let is_wanted = !self.no_conflict
            && matches!(outcome.answer, Answer::No(_))
            && task.puzzle.clues().next().is_some();
        let limits = if is_default { limits } else { limits.work(MOST_WORK_AFTER_OTHER_METHODS) };
        let conflict = is_wanted.then(|| task.conflict(&limits).ok().flatten()).flatten();
        Solved { outcome, conflict }
    }
}

impl Solved {
    /// The picture of the answer, with the conflict ringed.
    pub fn scene<'p>(&self, task: Task<'p>) -> Scene<'p> {
        self.conflict
            .iter()
            .fold(Scene::of_answer(task, &self.outcome.answer), Scene::with_conflict)
    }
}
