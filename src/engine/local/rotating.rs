//! Lengthening a crossing by rotation and extension (Pósa, 1976).
//!
//! The crossing lets go of its last node, and its tip moves on to any neighbour that it has not visited. If there
//! is none, the tip is joined to a neighbour on the path, and the stretch after that is reversed, which gives a new
//! tip. Whenever the tip is beside the last node, it is a crossing again.
//!
//! A detour needs a short cycle, and many graphs have few. A rotation needs none. In the plane it moves the tip
//! too slowly to pay.

use crate::answer::Method;
use crate::budget::{Budget, Stop};
use crate::engine::known::Known;
use crate::engine::random::Random;
use crate::engine::schedule::Strategy;
use crate::graph::{Graph, Node, Route};

const OFF_PATH: u32 = u32::MAX;

/// About this many nodes are reversed in one unit of work.
const NODES_PER_UNIT: usize = 32;

#[derive(Default)]
pub(crate) struct Rotating {
    /// Seeds the search, so that it does not repeat itself.
    slices: u64,
}

impl<'b> Strategy<Known<'b>> for Rotating {
    fn name(&self) -> &'static str {
        "rotation"
    }

    fn has_work(&self, known: &Known) -> bool {
        known.has_route() && known.wants_longer()
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        self.slices += 1;
        for part in known.unsettled_parts() {
            let (graph, context) = (known.chain.part_graph(part), known.context);
            let (mut best, most) = (known.part(part).best.clone(), known.part(part).at_most);
            let work = effort.saturating_mul(context.tuning.rotation_share * graph.len() as u64);
            let (random, patience) =
                (&mut Random::new(self.slices), context.tuning.rotation_patience);
            let result = context.budget.slice(work, || {
                while best.len() <= most {
                    let mut path = Tipped::new(graph, &best, random.below(2) == 0);
                    path.wander(&mut best, most, patience * graph.len(), random, context.budget)?;
                }
                Ok(())
            });
            known.add_crossing(part, best, Method::Growth);
            result?;
        }
        Ok(())
    }
}

/// A path from one end of the graph, without the other.
struct Tipped<'g> {
    graph: &'g Graph,
    nodes: Vec<Node>,
    /// For each node its index in `nodes`, or `OFF_PATH`.
    index: Vec<u32>,
    last: Node,
}

impl<'g> Tipped<'g> {
    fn new(graph: &'g Graph, route: &[Node], is_reversed: bool) -> Self {
        let (mut nodes, mut index) = (route.to_vec(), vec![OFF_PATH; graph.len()]);
        if is_reversed {
            nodes.reverse();
        }
        let last = nodes.pop().expect("a route has two ends");
        (0..).zip(&nodes).for_each(|(place, &node)| index[node] = place);
        Tipped { graph, nodes, index, last }
    }

    /// Moves the tip until `best` has `most` steps, or `patience` moves in a row have not lengthened the path.
    fn wander(
        &mut self,
        best: &mut Route,
        most: usize,
        patience: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (graph, mut idle, mut came_by) = (self.graph, 0, None);
        budget.spend(graph.len() / 8 + 1)?;
        while idle < patience && best.len() <= most {
            let tip = self.nodes[self.nodes.len() - 1];
            let is_new = |&next: &Node| self.index[next] == OFF_PATH && next != self.last;
            let turn = random.below(graph.degree(tip));
            let mut around = (0..graph.degree(tip))
                .map(|rank| graph.neighbour(tip, (rank + turn) % graph.degree(tip)));
            if let Some(next) = around.clone().find(is_new) {
                self.index[next] = self.nodes.len() as u32;
                self.nodes.push(next);
                (idle, came_by) = (0, None);
            } else {
                // Going back by the same pivot would undo the last rotation.
                let pivot =
                    around.find(|&it| Some(it) != came_by && self.may_rotate_at(it)).or(came_by);
                let Some(pivot) = pivot else { break };
                budget.spend(self.rotate_at(pivot) / NODES_PER_UNIT)?;
                (idle, came_by) = (idle + 1, Some(pivot));
            }
            budget.spend(1 + graph.degree(tip) / 4)?;
            self.offer(best, budget)?;
        }
        Ok(())
    }

    fn may_rotate_at(&self, pivot: Node) -> bool {
        let after = self.index[pivot] as usize + 1;
        after + 1 < self.nodes.len() && !self.graph.is_link(pivot, self.nodes[after])
    }

    /// Says how many nodes it has moved.
    fn rotate_at(&mut self, pivot: Node) -> usize {
        let after = self.index[pivot] + 1;
        let stretch = &mut self.nodes[after as usize..];
        stretch.reverse();
        (after..).zip(&*stretch).for_each(|(place, &node)| self.index[node] = place);
        stretch.len()
    }

    /// A crossing as long as the best replaces it, so that the search moves along a plateau.
    fn offer(&self, best: &mut Route, budget: &Budget) -> Result<(), Stop> {
        let (graph, tip) = (self.graph, self.nodes[self.nodes.len() - 1]);
        if self.nodes.len() + 1 < best.len() || !graph.are_joined(tip, self.last) {
            return Ok(());
        }
        let mut route = [&self.nodes[..], &[self.last]].concat();
        if self.last != graph.door() {
            route.reverse();
        }
        if graph.obeys(&route) {
            *best = route;
        }
        budget.spend(graph.len() / NODES_PER_UNIT)
    }
}
