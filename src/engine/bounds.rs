//! Closing in on the longest path from both sides, block by block.
//!
//! Invariant: each block has a crossing `best`, and none with more than `at_most` steps. The
//! crossings are independent, so both add up along the chain.

use super::edge::{Cores, Objective};
use super::growth::Growth;
use super::holes;
use super::portfolio::LocalSearch;
use crate::budget::{Budget, Event, Stop};
use crate::filter::colours;
use crate::graph::{Block, Chain, Graph, Node, Route, START};

/// From the one that most often finishes first to the one that least often does.
const OBJECTIVES: [Objective; 3] =
    [Objective::LocalColourWithParity, Objective::LocalColour, Objective::OneColour];

/// varisat loses what it has learnt when a turn ends, so its turns are this many times as long.
const SOLVER_SHARE: u64 = 8;

pub(crate) struct Bounds<'b> {
    chain: &'b Chain,
    budget: &'b Budget<'b>,
    /// The blocks other than bridges, in the chain's order.
    blocks: Vec<BlockBounds<'b>>,
    at_least: usize,
    at_most: usize,
}

impl<'b> Bounds<'b> {
    /// Starts from any route through the chain.
    pub fn new(
        chain: &'b Chain,
        route: &[Node],
        local_search: LocalSearch,
        budget: &'b Budget<'b>,
    ) -> Self {
        let start = |(block, best)| BlockBounds::new(chain, block, best, local_search);
        let blocks: Vec<_> = crossings(chain, route).map(start).collect();
        let at_most = chain.bridges() + blocks.iter().map(|block| block.at_most).sum::<usize>();
        Bounds { chain, budget, blocks, at_least: route.len() - 1, at_most }
    }

    /// The steps of the longest route found.
    pub fn at_least(&self) -> usize {
        self.at_least
    }

    /// No route has more steps than this.
    pub fn at_most(&self) -> usize {
        self.at_most
    }

    pub fn is_settled(&self) -> bool {
        self.at_least == self.at_most
    }

    /// Whether varisat has had a part in the bounds.
    pub fn used_solver(&self) -> bool {
        self.blocks.iter().any(|block| block.used_solver)
    }

    /// The longest route found.
    pub fn route(&self) -> Route {
        let mut proper = self.blocks.iter();
        let mut route = vec![START];
        for block in &self.chain.blocks {
            match (!block.is_bridge()).then(|| proper.next()).flatten() {
                Some(bounds) => route.extend(bounds.best[1..].iter().map(|n| block.entry + n)),
                None => route.push(block.exit),
            }
        }
        route
    }

    /// Gives each open block a turn in proportion to `effort` and its cells. Returns
    /// early once the bounds tell whether the longest route has at least `goal` steps.
    pub fn tighten(&mut self, effort: u64, goal: Option<usize>) -> Result<(), Stop> {
        let mut order: Vec<usize> = (0..self.blocks.len()).collect();
        order.sort_by_key(|&index| self.blocks[index].graph.len());
        for index in order {
            let block = &mut self.blocks[index];
            let others = (self.at_least - block.at_least(), self.at_most - block.at_most);
            let mut reported = None;
            // Asked after every step of the search, so it also keeps the totals up to date.
            let mut is_done = |block: &BlockBounds| {
                let (at_least, at_most) = (others.0 + block.at_least(), others.1 + block.at_most);
                (self.at_least, self.at_most) = (at_least, at_most);
                if reported.replace((at_least, at_most)) != Some((at_least, at_most)) {
                    self.budget.report(Event::Bounds { at_least, at_most });
                }
                block.is_settled() || goal.is_some_and(|goal| goal <= at_least || goal > at_most)
            };
            let result = block.tighten(effort, &mut is_done, self.budget);
            is_done(block);
            if block.is_settled() || result.is_err() {
                block.searches.clear();
            }
            result?;
        }
        Ok(())
    }
}

/// The route's way through each block that is no bridge, in the block's own numbering.
fn crossings(chain: &Chain, mut route: &[Node]) -> impl Iterator<Item = (Block, Route)> {
    chain.blocks.iter().filter_map(move |&block| {
        let exit = route.iter().position(|&node| node == block.exit);
        let crossing = &route[..=exit.expect("every route crosses every block")];
        route = &route[crossing.len() - 1..];
        (!block.is_bridge()).then(|| (block, crossing.iter().map(|n| n - block.entry).collect()))
    })
}

struct BlockBounds<'b> {
    graph: Graph,
    best: Route,
    at_most: usize,
    local_search: LocalSearch,
    /// One for each objective that has had a turn.
    searches: Vec<Cores<'b>>,
    used_solver: bool,
    /// Seeds the local search, so that it does not repeat itself.
    offers: u64,
}

impl<'b> BlockBounds<'b> {
    fn new(chain: &Chain, block: Block, best: Route, local_search: LocalSearch) -> Self {
        let (graph, at_most) = (chain.block_graph(block), colours::bound(&chain.graph, block));
        BlockBounds {
            graph,
            best,
            at_most,
            local_search,
            searches: Vec::new(),
            used_solver: false,
            offers: 0,
        }
    }

    fn at_least(&self) -> usize {
        self.best.len() - 1
    }

    fn is_settled(&self) -> bool {
        self.at_least() == self.at_most
    }

    fn tighten(
        &mut self,
        effort: u64,
        is_done: &mut impl FnMut(&Self) -> bool,
        budget: &'b Budget<'b>,
    ) -> Result<(), Stop> {
        if is_done(self) {
            return Ok(());
        }
        let work = effort.saturating_mul(self.graph.len() as u64);
        budget.turn(work, || self.offer(self.best.clone(), 2, budget))?;
        for (index, objective) in OBJECTIVES.into_iter().enumerate() {
            if is_done(self) {
                break;
            }
            if index == self.searches.len() {
                self.searches.push(Cores::new(&self.graph, objective, budget)?);
                self.used_solver = true;
            }
            let share = work.saturating_mul(SOLVER_SHARE);
            budget.turn(share, || self.search(index, is_done, budget))?;
        }
        Ok(())
    }

    fn search(
        &mut self,
        index: usize,
        is_done: &mut impl FnMut(&Self) -> bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        loop {
            // Every crossing has the parity of the one that is known.
            let bound = self.searches[index].bound();
            self.at_most = self.at_most.min(bound - (bound - self.at_least()) % 2);
            if is_done(self) {
                return Ok(());
            }
            if let Some(route) = self.searches[index].step(&self.graph, &self.best)? {
                self.offer(route, 0, budget)?;
            }
        }
    }

    /// Keeps a crossing if it is the longest yet, after local search has had a go at it.
    fn offer(&mut self, mut route: Route, patience: usize, budget: &Budget) -> Result<(), Stop> {
        let mut result = Ok(());
        if self.local_search == LocalSearch::On {
            let mut growth = Growth::new(&self.graph, route.clone(), self.offers);
            self.offers += 1;
            result = growth.reach(&self.graph, self.at_most, patience, budget).and_then(|_| {
                route = growth.route();
                holes::fill(&self.graph, &mut route, self.at_most, budget)
            });
        }
        if route.len() >= self.best.len() {
            self.best = route;
        }
        result
    }
}
