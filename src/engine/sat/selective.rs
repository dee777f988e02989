//! The exact edge formula with clues that can be switched on and off.

use rustc_hash::FxHashMap;

use super::relaxation::Relaxation;
use crate::budget::{Budget, Stop};
use crate::cnf::{Assignment, Lit};
use crate::graph::{Chain, Node, Route};
use crate::maze::{Clue, Position, Task};
use crate::model::edge::add_if;
use crate::model::time::Walk;
use crate::solver::Solved;

pub(crate) struct Selective<'b> {
    /// The task without any clue.
    bare: Task<'b>,
    relaxation: Relaxation<'b>,
    selectors: FxHashMap<Clue, Lit>,
    excluded: Route,
}

impl<'b> Selective<'b> {
    /// `chain` is one of `bare`'s, and the waypoints among `clues` are in their order.
    pub fn new(
        bare: Task<'b>,
        chain: &'b Chain,
        clues: &[Clue],
        budget: &'b Budget<'b>,
    ) -> Result<Self, Stop> {
        let graph = &chain.graph;
        let steps = graph.route_steps(bare.steps);
        let mut relaxation = Relaxation::new(graph, Some(steps), budget)?;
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
                Clue::Fence(..) => {
                    if let Some((one, other)) = node.zip(other) {
                        add_if(selector, [!links.link(graph.edge(one, other))], formula);
                    }
                }
            }
        }
        links.selective_order(&waypoints, formula)?;
        Ok(Selective { bare, relaxation, selectors, excluded: Vec::new() })
    }

    /// Rules out one route, so that a path is then a rival to it.
    pub fn exclude(&mut self, route: Route) {
        let Relaxation { links, solver } = &mut self.relaxation;
        solver.formula.add(links.other_than(&route));
        self.excluded = route;
    }

    /// Whether a path obeys these clues.
    pub fn has_path(&mut self, clues: &[Clue]) -> Result<bool, Stop> {
        let assumptions = self.assumptions(clues);
        while let Some(model) = self.relaxation.solver.model(&assumptions)? {
            if self.gives_path(&model, clues)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Some of these clues that no path obeys together. `None` if a path obeys them all.
    pub fn core(&mut self, clues: &[Clue]) -> Result<Option<Vec<Clue>>, Stop> {
        let assumptions = self.assumptions(clues);
        loop {
            match self.relaxation.solver.model_or_core(&assumptions)? {
                Solved::Core(core) => {
                    let in_core = |clue: &Clue| core.contains(&self.selectors[clue]);
                    return Ok(Some(clues.iter().copied().filter(in_core).collect()));
                }
                Solved::Model(model) if self.gives_path(&model, clues)? => return Ok(None),
                Solved::Model(_) => {}
            }
        }
    }

    fn assumptions(&self, clues: &[Clue]) -> Vec<Lit> {
        clues.iter().map(|clue| self.selectors[clue]).collect()
    }

    /// If it does not, the model is ruled out.
    fn gives_path(&mut self, model: &Assignment, clues: &[Clue]) -> Result<bool, Stop> {
        let puzzle = self.bare.puzzle.with_clues(clues.iter().copied());
        let (task, graph) = (puzzle.with_steps(self.bare.steps), self.relaxation.links.graph);
        let is_wanted =
            |route: &[Node]| route != self.excluded && graph.try_path(task, route).is_ok();
        Ok(self.relaxation.extract_if(model, is_wanted)?.is_some())
    }
}
