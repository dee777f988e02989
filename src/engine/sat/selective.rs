//! The exact edge formula with a selector for each clue, so that assumptions choose the clues.

use rustc_hash::{FxHashMap, FxHashSet};

use super::relaxation::Relaxation;
use crate::budget::{Context, Stop};
use crate::cnf::Lit;
use crate::graph::{Chain, Node, START};
use crate::maze::{Clue, Position, Task};
use crate::model::edge::add_if;
use crate::model::time::Walk;
use crate::solver::Solved;

pub(crate) struct Selective<'b> {
    /// The task without any clue.
    bare: Task<'b>,
    relaxation: Relaxation<'b>,
    selectors: FxHashMap<Clue, Lit>,
}

impl<'b> Selective<'b> {
    /// `chain` is one of `bare`'s, and the waypoints among `clues` are in their order.
    pub fn new(
        bare: Task<'b>,
        chain: &'b Chain,
        clues: &[Clue],
        context: Context<'b>,
    ) -> Result<Self, Stop> {
        let graph = &chain.graph;
        let steps = graph.route_steps(bare.steps);
        let mut relaxation = Relaxation::new(graph, Some(steps), context)?;
        let (links, formula) = (relaxation.links, &mut relaxation.solver.formula);
        links.count(steps, formula)?;
        let is_timed = clues.iter().any(|clue| matches!(clue, Clue::At(..)));
        let walk = is_timed.then(|| Walk::along(links, Some(steps), formula)).transpose()?;
        let nodes: FxHashMap<Position, Node> =
            graph.cells().map(|n| (graph.position(n), n)).collect();

        let (mut selectors, mut waypoints) = (FxHashMap::default(), Vec::new());
        for &clue in clues {
            let selector = Some(*selectors.entry(clue).or_insert(formula.fresh()));
            // A cell that the chain lacks makes its clue false, and its fence needless.
            let [node, other] = clue.cells().map(|at| nodes.get(&at).copied());
            match clue {
                Clue::Visit(_) | Clue::Waypoint(_) => {
                    add_if(selector, node.map(|node| links.visited(node)), formula);
                    let waypoint = node.filter(|_| matches!(clue, Clue::Waypoint(_)));
                    waypoints.extend(waypoint.map(|node| (node, selector)));
                }
                Clue::At(second, _) => {
                    let second = graph.route_second(second);
                    let here = walk.as_ref().zip(node).and_then(|(walk, n)| walk.at(second, n));
                    add_if(selector, here, formula);
                }
                Clue::Fence(..) | Clue::Link(..) => {
                    let pair = node.zip(other);
                    let link =
                        pair.and_then(|(a, b)| graph.edge_between(a, b)).map(|it| links.link(it));
                    // A loop always takes the step from the door to the start.
                    let closes = pair.is_some_and(|(a, b)| {
                        graph.is_loop() && graph.is_end(a) && graph.is_end(b)
                    });
                    let is_taken = link.or(closes.then(|| links.visited(START)));
                    match (clue, is_taken) {
                        (Clue::Link(..), _) => add_if(selector, is_taken, formula),
                        (_, Some(is_taken)) => add_if(selector, [!is_taken], formula),
                        (_, None) => {}
                    }
                }
            }
        }
        links.selective_order(&waypoints, formula)?;
        Ok(Selective { bare, relaxation, selectors })
    }

    /// Blocks one route, so that any path found is then a second solution.
    pub fn block(&mut self, route: &[Node]) -> Result<(), Stop> {
        self.relaxation.block(route, None)
    }

    /// Whether a path obeys these clues.
    pub fn has_path(&mut self, clues: &[Clue]) -> Result<bool, Stop> {
        let (assumptions, obeys) = (self.assumptions(clues), self.test_of(clues));
        Ok(self.relaxation.next_route(&assumptions, obeys)?.is_some())
    }

    /// Some of these clues that no path obeys together. `None` if a path obeys them all.
    pub fn core(&mut self, clues: &[Clue]) -> Result<Option<Vec<Clue>>, Stop> {
        let (assumptions, obeys) = (self.assumptions(clues), self.test_of(clues));
        loop {
            match self.relaxation.solver.model_or_core(&assumptions)? {
                Solved::Core(core) => {
                    let core = FxHashSet::from_iter(core);
                    let in_core = |clue: &Clue| core.contains(&self.selectors[clue]);
                    return Ok(Some(clues.iter().copied().filter(in_core).collect()));
                }
                Solved::Model(model) if self.relaxation.refine(&model, &obeys)?.is_some() => {
                    return Ok(None);
                }
                Solved::Model(_) => {}
            }
        }
    }

    fn assumptions(&self, clues: &[Clue]) -> Vec<Lit> {
        clues.iter().map(|clue| self.selectors[clue]).collect()
    }

    /// Tells whether a route obeys these clues.
    fn test_of(&self, clues: &[Clue]) -> impl Fn(&[Node]) -> bool + use<'b> {
        let puzzle = self.bare.puzzle.with_clues(clues.iter().copied());
        let (steps, graph) = (self.bare.steps, self.relaxation.links.graph);
        move |route| graph.try_path(puzzle.with_steps(steps), route).is_ok()
    }
}
