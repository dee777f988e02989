//! Who decides which case.
//!
//! This file dispatches. A small maze goes to [`sat::time`]. For any other, [`schedule`] gives
//! turns to the methods in [`local`], [`sat`] and [`sweep`], which add to what is [`known`].

mod dfs;
pub(crate) mod known;
pub(crate) mod local;
pub(crate) mod sat;
pub(crate) mod schedule;
pub(crate) mod sweep;

use self::known::{Goal, Known, LocalSearch};
use self::sat::time::{self, Encoding};
use crate::answer::{Decision, Method, Outcome};
use crate::budget::{Budget, Limits, Stop};
use crate::filter;
use crate::graph::{Chain, Graph};
use crate::maze::{Case, Maze};
use crate::reason::Reason;

/// The time-indexed formula is the default up to this many cells, walls included. It is a promise
/// to users, and no tuning.
const MOST_CELLS_FOR_TIME: usize = 49;

/// Whether the time-indexed formula is the default for this maze.
pub(crate) fn is_small(maze: &Maze) -> bool {
    maze.cells() <= MOST_CELLS_FOR_TIME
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
    let decision = limits.run(|budget| decide(case, options, budget));
    decision.map_or_else(|stop| stop.cause().into(), Outcome::from)
}

pub(crate) fn decide(case: &Case, options: Options, budget: &Budget) -> Result<Decision, Stop> {
    let encoding = if options.without_filter { Encoding::Unfiltered } else { Encoding::Filtered };
    let on_chain = |local_search| {
        with_chain(case, options, budget, |chain| match chain {
            Some(chain) => decide_in_turns(case, chain, local_search, budget),
            None => Ok(Decision::no(Reason::Unreachable, Method::Edge)),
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
    engine: impl FnOnce(Option<&Chain>) -> Result<Decision, Stop>,
) -> Result<Decision, Stop> {
    if options.without_filter {
        let _graphs = Graph::lease(&case.maze, budget)?;
        return engine(Chain::of_maze(&case.maze, budget)?.as_ref());
    }
    match filter::run(case, budget)? {
        Ok((chain, _graphs)) => engine(Some(&chain)),
        Err(reason) => Ok(Decision::no(reason, Method::Filter)),
    }
}

fn decide_in_turns(
    case: &Case,
    chain: &Chain,
    local_search: LocalSearch,
    budget: &Budget,
) -> Result<Decision, Stop> {
    // Without the pre-filter: a solver is very slow to see parity.
    if chain.graph.colour(chain.graph.door()) as u64 != case.steps % 2 {
        return Ok(Decision::no(Reason::Parity { steps: case.steps }, Method::Edge));
    }
    let mut known = Known::new(&case.maze, chain, Goal::Length(case.steps), local_search, budget);
    schedule::run(&mut known)?;
    Ok(known.into_decision())
}
