//! Listing paths of exactly T steps by SAT: each one found is ruled out before the next solve.

use crate::answer::Cause;
use crate::budget::{Budget, Lease, Limits, Stop, estimate};
use crate::engine::local::Growth;
use crate::engine::sat::Exact;
use crate::engine::{self, Options};
use crate::filter;
use crate::graph::{Graph, Route};
use crate::maze::{Case, Path};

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
    limits.run(|budget| {
        let mut list = List { case, limit, found: Vec::new(), lease: budget.empty_lease() };
        let result = list.fill(budget);
        let stopped = result.err().map(Stop::cause);
        Paths { found: list.found, exhausted: result == Ok(true), stopped }
    })
}

struct List<'a> {
    case: &'a Case,
    limit: usize,
    found: Vec<Path>,
    lease: Lease<'a>,
}

impl List<'_> {
    /// Says whether it found every path.
    fn fill(&mut self, budget: &Budget) -> Result<bool, Stop> {
        if self.limit == 0 {
            return Ok(false);
        }
        let Ok(first) = engine::decide(self.case, Options::default(), budget)?.verdict else {
            return Ok(true);
        };
        let (chain, _graphs) = filter::run(self.case, budget)?.expect("the case has a path");
        let (graph, steps) = (&chain.graph, self.case.steps as usize);
        let mut routes = vec![graph.route(&first)];
        self.found.push(first);
        if !engine::is_small(&self.case.maze) {
            budget.timed("growth", || self.vary(graph, &mut routes, budget))?;
        }
        if self.is_full() {
            return Ok(false);
        }
        budget.timed("exact edge formula", || {
            let mut exact = Exact::new(graph, steps, budget)?;
            routes.iter().try_for_each(|route| exact.exclude(route))?;
            while !self.is_full() {
                let Some(route) = exact.search()? else { return Ok(true) };
                self.push(graph, &route)?;
                exact.exclude(&route)?;
            }
            Ok(false)
        })
    }

    /// Where T leaves much room the formula is slow, but then paths abound. So first let
    /// growth bend the last path, for as long as that gives new ones.
    fn vary(
        &mut self,
        graph: &Graph,
        routes: &mut Vec<Route>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        const EFFORT: u64 = 256;
        let steps = self.case.steps as usize;
        let mut seen: rustc_hash::FxHashSet<Route> = routes.iter().cloned().collect();
        let (mut seed, mut misses) = (0, 0);
        while !self.is_full() && misses < 8 {
            let mut growth = Growth::new(graph, routes[routes.len() - 1].clone(), seed);
            // A length of the wrong parity is never reached, so the path just wanders near it.
            growth.reach(graph, steps - 1, 2, budget)?;
            match growth.try_for(graph, steps, EFFORT, budget)? {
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
        // The path, and the copies of its route that tell new ones from old.
        self.lease.grow_to(estimate([(self.found.len() + 1, 25 * route.len() + 128)]))?;
        self.found.push(graph.path(&self.case.maze, self.case.steps, route));
        Ok(())
    }
}
