//! Who decides which case.

pub(crate) mod bounds;
mod cover;
mod dfs;
pub(crate) mod edge;
pub(crate) mod growth;
mod holes;
pub(crate) mod portfolio;
pub(crate) mod time;

use self::portfolio::LocalSearch;
use self::time::Encoding;
use crate::answer::{Method, Outcome};
use crate::budget::{Budget, Limits, Stop};
use crate::filter;
use crate::graph::{Chain, Graph};
use crate::maze::{Case, Maze};
use crate::reason::Reason;

/// Whether the time-indexed formula is the default for this maze.
pub(crate) fn is_small(maze: &Maze) -> bool {
    maze.cells() <= 49
}

/// What decides the cases that the pre-filter lets through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// [`Engine::Time`] up to 49 cells. Above that, path growth and [`Engine::Edge`] take turns.
    #[default]
    Auto,
    /// varisat on the time-indexed formula.
    Time,
    /// varisat on the edge model, with a bound from unsatisfiable cores.
    Edge,
    /// The reference depth-first search.
    Dfs,
}

/// How to decide a case. The default is the pre-filter and then [`Engine::Auto`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    engine: Engine,
    without_filter: bool,
}

impl Options {
    /// Chooses the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Options { engine, ..self }
    }

    /// With `false`, the engine must refute a case by itself.
    #[must_use]
    pub fn filter(self, filter: bool) -> Self {
        Options { without_filter: !filter, ..self }
    }
}

/// Decides a case, with the default options and no limits.
pub fn solve(case: &Case) -> Outcome {
    solve_with(case, Options::default(), &Limits::default())
}

/// Decides a case. Short of a time-out, the outcome is the same on every run.
pub fn solve_with(case: &Case, options: Options, limits: &Limits) -> Outcome {
    limits.run(|budget| decide(case, options, budget)).unwrap_or_else(|stop| stop.cause().into())
}

pub(crate) fn decide(case: &Case, options: Options, budget: &Budget) -> Result<Outcome, Stop> {
    let encoding = if options.without_filter { Encoding::Unfiltered } else { Encoding::Filtered };
    let on_chain = |local_search| {
        with_chain(case, options, budget, |chain| match chain {
            Some(chain) => portfolio::decide(case, chain, local_search, budget),
            None => Ok(Outcome::no(Reason::Unreachable, Method::Edge)),
        })
    };
    match options.engine {
        Engine::Time => time::decide(case, encoding, budget),
        Engine::Auto if is_small(&case.maze) => time::decide(case, encoding, budget),
        Engine::Auto => on_chain(LocalSearch::On),
        Engine::Edge => on_chain(LocalSearch::Off),
        Engine::Dfs if options.without_filter => dfs::decide(case, budget),
        Engine::Dfs => with_chain(case, options, budget, |_| dfs::decide(case, budget)),
    }
}

/// Runs `engine` on the pre-filter's chain, or without the pre-filter on the whole maze's.
fn with_chain(
    case: &Case,
    options: Options,
    budget: &Budget,
    engine: impl FnOnce(Option<&Chain>) -> Result<Outcome, Stop>,
) -> Result<Outcome, Stop> {
    if options.without_filter {
        let _graphs = Graph::lease(&case.maze, budget)?;
        return engine(Chain::of(&Graph::of(&case.maze)).as_ref());
    }
    match filter::run(case, budget)? {
        Ok((chain, _graphs)) => engine(Some(&chain)),
        Err(reason) => Ok(reason.into()),
    }
}
