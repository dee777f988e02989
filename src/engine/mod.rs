//! Who decides which case.
//!
//! This file dispatches. A small maze goes to [`sat::time`]. For any other, the scheduler in
//! [`schedule`] gives time slices to the methods of [`local`], [`sat`] and [`sweep`], in the order of
//! [`portfolios`]. They add to what is [`known`] of the lengths, or to a [`census`] of the paths.

mod backtracking;
pub(crate) mod census;
mod counted;
mod dfs;
mod diagram;
mod incumbent;
pub(crate) mod known;
pub(crate) mod local;
pub(crate) mod portfolios;
pub(crate) mod random;
pub(crate) mod sat;
pub(crate) mod schedule;
mod sweep;
mod workers;

use self::known::{Goal, Known, Scope};
use self::sat::time::{self, Encoding, Formulation};
use crate::answer::{Decision, Method, Outcome};
use crate::budget::{Context, Limits, Stop};
use crate::filter::{self, Split};
use crate::maze::{Puzzle, Task};
use crate::model::time::Clauses;
use crate::reason::Argument;

/// The time-indexed formula is the default up to this many cells, walls included. It is a promise
/// to users, and no tuning.
const MOST_CELLS_FOR_TIME: usize = 49;

/// Whether the time-indexed formula is the default. With other moves, and for loops, the portfolio is faster
/// at every size.
fn is_small(puzzle: &Puzzle) -> bool {
    puzzle.cells() <= MOST_CELLS_FOR_TIME && puzzle.board().has_four_moves() && !puzzle.is_loop()
}

/// What decides the cases that the pre-filter lets through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Engine {
    /// `time` for a path by four moves on up to 49 cells. Otherwise local search, a sweep and `edge` share the time.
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

impl Task<'_> {
    /// Decides whether there is a path. Short of a time-out, the outcome is the same on every run.
    pub fn solve(self, options: Options, limits: &Limits) -> Outcome {
        let decision = limits.run(|context| decide(self, options, context));
        decision.map_or_else(|stop| stop.cause().into(), |it| it.about(self.puzzle))
    }
}

pub(crate) fn decide(task: Task, options: Options, context: Context) -> Result<Decision, Stop> {
    let is_promised = options.engine == Engine::Auto && is_small(task.puzzle);
    let options = if is_promised { options.engine(Engine::Time) } else { options };
    decide_at_any_size(task, options, context)
}

/// Here [`Engine::Auto`] is the portfolio even for a small maze, where tests can check it.
pub(crate) fn decide_at_any_size(
    task: Task,
    options: Options,
    context: Context,
) -> Result<Decision, Stop> {
    let encoding = if options.without_filter { Encoding::Unfiltered } else { Encoding::Filtered };
    let scope = match options.engine {
        Engine::Time => {
            let formulation = Formulation { clauses: Clauses::Needed, ..encoding.into() };
            return time::decide(task, formulation, context);
        }
        Engine::Dfs if options.without_filter => return dfs::decide(task, context),
        Engine::Auto => Scope::All,
        Engine::Edge | Engine::Dfs => Scope::EdgeModel,
    };
    let split = match options.without_filter {
        true => Ok(Split::unfiltered(task.puzzle, Some(task.steps), context)?),
        false => filter::run(task, context)?,
    };
    match split {
        Err(argument) => Ok(Decision::no(argument, Method::Filter)),
        Ok(_) if options.engine == Engine::Dfs => dfs::decide(task, context),
        Ok(split) => decide_by_portfolio(task, split, scope, context),
    }
}

fn decide_by_portfolio(
    task @ Task { puzzle, steps }: Task,
    mut split: Split,
    scope: Scope,
    context: Context,
) -> Result<Decision, Stop> {
    let no = |argument| Ok(Decision::no(argument, Method::Edge));
    while let Some(chains) = split.next()? {
        let chains = chains.for_length(task);
        // Without the pre-filter: a solver is very slow to see parity.
        match chains.iter().next().map(|chain| &chain.graph) {
            None if puzzle.is_plain() => return no(Argument::Unreachable),
            Some(graph) if !graph.fits_period(graph.route_steps(steps)) => {
                return no(Argument::Parity { steps });
            }
            _ => {}
        }
        let start = |chain| Known::new(puzzle, chain, Goal::Length(steps), scope, context);
        let mut all: Vec<Known> = chains.iter().map(start).collect();
        schedule::run(&mut all, portfolios::for_lengths, context)?;
        // With a free start or in a loop, a bound is of one chain alone.
        let is_whole = puzzle.start().is_some() && !puzzle.is_loop();
        if let Some(known) = all.into_iter().find(|known| known.says_yes() || is_whole) {
            return Ok(known.into_decision());
        }
    }
    no(if puzzle.is_loop() {
        Argument::Exhausted { steps }
    } else {
        Argument::Unsatisfiable { steps }
    })
}
