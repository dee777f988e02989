//! Listing paths of exactly T steps by SAT: each one found is ruled out before the next solve.

use rustc_hash::FxHashSet;

use crate::answer::Cause;
use crate::budget::{Budget, Limits, Stop};
use crate::engine::local::Growth;
use crate::engine::sat::Exact;
use crate::engine::sweep::Listing;
use crate::engine::{self, Options};
use crate::filter;
use crate::graph::{Chain, Graph, Route};
use crate::maze::{Case, Path, Task};

/// A puzzle of up to this many cells that is to be filled goes to the exact formula at once. It
/// has few solutions as a rule, so looking for easy ones first would only solve it twice.
const MOST_CELLS_OF_A_LEVEL: usize = 2500;

/// The work of the first turns of the formula and the sweep. Most levels need no more.
const FIRST_WORK: u64 = 1 << 21;

/// Growth's work for each node to find one more path, and how often in a row it may fail. More of
/// either only delays the formula where paths are few.
const GROWTH_EFFORT: u64 = 256;
const MOST_MISSES: usize = 8;

/// Some different paths of a case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paths {
    /// The paths, in the order in which they were found.
    pub found: Vec<Path>,
    /// Whether it is proved that there are no others.
    pub exhausted: bool,
    /// The limit on time or memory that cut the search short, if one did.
    pub stopped: Option<Cause>,
}

/// Finds up to `limit` different paths of exactly T steps, on a maze of any width.
pub fn paths(case: &Case, limit: usize, limits: &Limits) -> Paths {
    Task::from(case).paths(limit, limits)
}

impl Task<'_> {
    /// Like [`paths`]. With a limit of 2 it tells whether a level has just one solution.
    pub fn paths(self, limit: usize, limits: &Limits) -> Paths {
        limits.run(|budget| {
            let mut list = List { task: self, limit, found: Vec::new(), budget };
            let result = list.fill(budget);
            let stopped = result.err().map(Stop::cause);
            Paths { found: list.found, exhausted: result == Ok(true), stopped }
        })
    }
}

pub(crate) fn some_paths(task: Task, limit: usize, budget: &Budget) -> Result<Vec<Path>, Stop> {
    let mut list = List { task, limit, found: Vec::new(), budget };
    list.fill(budget).map(|_| list.found)
}

pub(super) fn exists(task: Task, budget: &Budget) -> Result<bool, Stop> {
    some_paths(task, 1, budget).map(|found| !found.is_empty())
}

struct List<'a> {
    task: Task<'a>,
    limit: usize,
    found: Vec<Path>,
    budget: &'a Budget<'a>,
}

impl List<'_> {
    /// Says whether it found every path.
    fn fill(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let task @ Task { puzzle, steps } = self.task;
        let is_filled = steps.checked_add(1) == Some(puzzle.most_cells() as u64);
        let is_level = !puzzle.is_plain() && is_filled && puzzle.cells() <= MOST_CELLS_OF_A_LEVEL;
        if !is_level && !self.is_full() {
            match engine::decide(task, Options::default(), budget)?.verdict {
                Ok(first) => self.found.push(first),
                Err(_) => return Ok(true),
            }
        }
        if self.is_full() {
            return Ok(false);
        }
        let Ok(chains) = filter::run(task, budget)? else {
            assert!(self.found.is_empty(), "a known path is ruled out");
            return Ok(true);
        };
        let first_in =
            |chain: &Chain| self.found.iter().filter_map(|path| chain.graph.route(path)).collect();
        let mut known: Vec<Vec<Route>> = chains.iter().map(first_in).collect();
        for (chain, routes) in chains.iter().zip(&mut known) {
            if !engine::is_small(puzzle) && !routes.is_empty() {
                budget.timed("growth", || self.vary(&chain.graph, routes, budget))?;
            }
        }
        for (chain, routes) in chains.iter().zip(known) {
            if !self.is_full() {
                self.list(chain, routes, budget)?;
            }
        }
        Ok(!self.is_full())
    }

    /// Adds the paths of one chain, other than those of the `known` routes. The formula and, on a
    /// large maze, the sweep take turns.
    fn list(&mut self, chain: &Chain, known: Vec<Route>, budget: &Budget) -> Result<(), Stop> {
        let (graph, steps) = (&chain.graph, chain.graph.route_steps(self.task.steps));
        let can_sweep = !engine::is_small(self.task.puzzle) && !graph.has_sequence_rules();
        let mut sweep = can_sweep.then(|| Listing::new(chain, steps, budget));
        let (mut known, mut exact) = (FxHashSet::from_iter(known), None);
        let mut work = if can_sweep { FIRST_WORK } else { u64::MAX };
        loop {
            if exact.is_none() && Exact::is_worth_building(graph, steps, work) {
                let exact = exact.insert(Exact::new(graph, steps, budget)?);
                known.iter().try_for_each(|route| exact.exclude(route))?;
            }
            if let Some(exact) = &mut exact {
                let search = || {
                    while !self.is_full()
                        && let Some(route) = exact.search()?
                    {
                        self.push(graph, &route)?;
                        exact.exclude(&route)?;
                        known.insert(route);
                    }
                    Ok(())
                };
                if budget.timed("exact edge formula", || budget.turn(work, search))?.is_some() {
                    return Ok(());
                }
            }
            let limit = (self.limit - self.found.len()).saturating_add(known.len());
            let turn = || sweep.as_mut().map_or(Ok(None), |sweep| sweep.routes(limit, work));
            if let Some(routes) = budget.timed("frontier sweep", turn)? {
                let new = routes.iter().filter(|route| !known.contains(*route));
                return new
                    .take(self.limit - self.found.len())
                    .try_for_each(|it| self.push(graph, it));
            }
            work = work.saturating_mul(2);
        }
    }

    /// Where T leaves much room the formula is slow, but then paths abound. So first let
    /// growth bend the last path, for as long as that gives new ones.
    fn vary(
        &mut self,
        graph: &Graph,
        routes: &mut Vec<Route>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let steps = graph.route_steps(self.task.steps);
        let mut seen: FxHashSet<Route> = routes.iter().cloned().collect();
        let (mut seed, mut misses) = (0, 0);
        while !self.is_full() && misses < MOST_MISSES {
            let mut growth = Growth::new(graph, routes[routes.len() - 1].clone(), seed);
            // A length of the wrong parity is never reached, so the path just wanders near it.
            growth.reach(graph, steps - 1, 2, budget)?;
            match growth.try_for(graph, steps, GROWTH_EFFORT, budget)? {
                Some(route) if seen.insert(route.clone()) => {
                    self.push(graph, &route)?;
                    routes.push(route);
                    misses = 0;
                }
                _ => misses += 1,
            }
            seed += 1;
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.found.len() == self.limit
    }

    fn push(&mut self, graph: &Graph, route: &Route) -> Result<(), Stop> {
        self.budget.push(&mut self.found, graph.path(self.task, route))
    }
}
