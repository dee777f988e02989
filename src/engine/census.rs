//! What is known while the paths through a chain are listed or counted.

use std::cell::RefCell;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::counted::Counted;
use super::diagram::Diagram;
use super::schedule::Knowledge;
use crate::budget::{Context, Lease, Stop, estimate};
use crate::graph::{Chain, Node, Route};
use crate::maze::{Path, Puzzle};

/// What a listed path and its route take beside their steps, and for each step.
const BYTES_PER_PATH: usize = 160;
const BYTES_PER_STEP: usize = size_of::<Node>() + size_of::<u32>();

/// When a census is complete.
#[derive(Clone, Copy)]
pub(crate) enum Wanted<'b> {
    /// The list, which all colourings of the puzzle share, has `limit` paths or all that there are.
    Paths { limit: usize, list: &'b RefCell<Vec<Path>> },
    /// The paths of the one length are counted, or without one those of each length.
    Count,
    /// The paths of each length up to that one are counted.
    CountUpTo,
    /// The paths of all lengths are counted together. Their counts may stand under any length.
    Total,
}

pub(crate) struct Census<'b> {
    pub puzzle: &'b Puzzle,
    pub chain: &'b Chain,
    /// The length of the routes. `None`, for every length, needs a chain without sequence rules.
    pub steps: Option<usize>,
    pub wanted: Wanted<'b>,
    pub context: Context<'b>,
    /// The routes that have been found one by one, and the last of them.
    pub routes: FxHashSet<Route>,
    pub last: Option<Route>,
    /// Once all paths are accounted for: the lengths of their routes, each with its count.
    pub counts: Option<Vec<(usize, BigUint)>>,
    /// Whether a method that counts must leave what tells the routes themselves, and what it has left.
    pub keeps_routes: bool,
    counted: Option<(&'static str, Box<dyn Counted + 'b>)>,
    /// For the paths that it has listed.
    lease: Lease<'b>,
}

impl<'b> Census<'b> {
    /// A given `steps` has passed the pre-filter. Paths that are listed already count as found.
    pub fn new(
        puzzle: &'b Puzzle,
        chain: &'b Chain,
        steps: Option<u64>,
        wanted: Wanted<'b>,
        context: Context<'b>,
    ) -> Self {
        let listed = match wanted {
            Wanted::Paths { list, .. } => &list.borrow()[..],
            _ => &[],
        };
        let routes = Vec::from_iter(listed.iter().filter_map(|path| chain.graph.route(path)));
        let (steps, last) = (steps.map(|it| chain.graph.route_steps(it)), routes.last().cloned());
        let (routes, lease) = (routes.into_iter().collect(), context.budget.empty_lease());
        Census {
            puzzle,
            chain,
            steps,
            wanted,
            context,
            routes,
            last,
            counts: None,
            keeps_routes: false,
            counted: None,
            lease,
        }
    }

    /// The length of the routes, for a method that finds them one by one.
    pub fn one_length(&self) -> usize {
        self.steps.expect("routes are listed for one length")
    }

    /// How many more paths are wanted.
    pub fn missing(&self) -> usize {
        match self.wanted {
            Wanted::Paths { limit, list } => limit - list.borrow().len(),
            _ => usize::MAX,
        }
    }

    pub fn bytes_per_path(&self) -> usize {
        estimate([(1, BYTES_PER_PATH), (self.one_length(), BYTES_PER_STEP)])
    }

    /// Walks a route through the puzzle, and keeps it. False if it was known.
    pub fn add_route(&mut self, route: Route) -> Result<bool, Stop> {
        if self.routes.contains(&route) {
            return Ok(false);
        }
        let graph = &self.chain.graph;
        let path = graph.path(self.puzzle.with_steps(graph.path_steps(self.one_length())), &route);
        // A method that runs out of memory is dropped and the others go on, so no stop may come
        // between listing the path and noting its route.
        if let Wanted::Paths { list, .. } = self.wanted {
            self.lease.grow_to(self.bytes_per_path().saturating_mul(self.routes.len() + 1))?;
            list.borrow_mut().push(path);
        }
        self.routes.insert(route.clone());
        self.last = Some(route);
        self.context.budget.check()?;
        Ok(true)
    }

    /// Once it is complete, the number of all its routes.
    pub fn total(&self) -> BigUint {
        self.counts.iter().flatten().map(|(_, count)| count).sum()
    }

    /// Takes what a method has counted, if that is wanted. The tester knows it by `technique`.
    pub fn keep(&mut self, technique: &'static str, counted: impl Counted + 'b) {
        self.counted = self.keeps_routes.then(|| (technique, Box::new(counted) as _));
    }

    /// The routes of a complete census that keeps them, and has some.
    pub fn counted(&mut self) -> Result<&mut (dyn Counted + 'b), Stop> {
        if self.counted.is_none() {
            let mut routes = Vec::from_iter(&self.routes);
            routes.sort_unstable();
            self.keep(
                "tracing a list",
                Diagram::of(&self.chain.graph, &routes, self.context.budget)?,
            );
        }
        let (technique, counted) = self.counted.as_mut().expect("the census keeps its routes");
        self.context.mark_if(true, technique);
        Ok(&mut **counted)
    }

    /// Records that the routes found are all that there are.
    pub fn add_no_more(&mut self) {
        self.counts = Some(vec![(self.one_length(), self.routes.len().into())]);
    }
}

impl Knowledge for Census<'_> {
    fn is_enough(&self) -> bool {
        self.counts.is_some() || self.missing() == 0
    }

    fn progress(&self) -> [usize; 3] {
        [self.routes.len(), self.counts.iter().len(), 0]
    }
}
