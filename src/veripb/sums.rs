//! What follows from adding up the statement's constraints: cuts, parity and distance.

use super::log::{Derived, Log, Sum};
use super::statement::{AT_LEAST, AT_MOST, Id, Statement};
use crate::graph::{FAR, Node, START};

impl Statement<'_> {
    /// The net flow into a region without the start is at least its visited cells. With that, unit
    /// propagation refutes a visited cell in a region that no link leaves.
    pub fn inflow(self, region: impl IntoIterator<Item = Node>) -> Sum {
        Sum::of(region.into_iter().map(|node| self.balance(node)))
    }

    /// Derives a contradiction if T has the wrong parity or is below the distance, and says so.
    pub fn refute_at_once(self, log: &mut Log) -> Derived<bool> {
        let (graph, steps) = (self.graph, self.task.steps);
        let distances = graph.distances(START);
        let shortest = distances[graph.door()];
        if shortest == FAR {
            log.comment("No flow reaches the door.")?;
            log.sum(self.inflow(graph.nodes().filter(|&node| distances[node] == FAR)))?;
        } else if steps % 2 != shortest as u64 % 2 {
            log.comment("Each link has one cell of the start's colour, and their degrees have the wrong parity.")?;
            let cells = || graph.nodes().filter(|&node| graph.colour(node) == 0);
            let degrees = |half| Sum::of(cells().map(|node| self.degree(node)[half]));
            refute_modulo(2, degrees, self.length(), log)?;
        } else if steps < shortest as u64 {
            log.comment("A link leads from each distance to the next, and they are too many.")?;
            self.refute_by_distance(&distances, log)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn refute_by_distance(self, distances: &[usize], log: &mut Log) -> Derived {
        let (graph, shortest) = (self.graph, distances[self.graph.door()]);
        let mut layers = vec![Vec::new(); shortest + 1];
        graph.nodes().for_each(|node| layers[distances[node].min(shortest)].push(node));
        let (mut total, mut beyond) = (Sum::of([self.length()[AT_MOST]]), None);
        for distance in (1..=shortest).rev() {
            let inflow = beyond.into_iter().fold(self.inflow(layers[distance].clone()), Sum::plus);
            let before = beyond.replace(log.sum(inflow)?);
            before.map_or(Ok(()), |id| log.forget(id..id + 1))?;
            let exits = layers[distance].iter().flat_map(|&node| graph.exits(node));
            let inward = exits.filter(|&(_, next)| distances[next] < distance);
            total = total.plus(log.clause(inward.map(|(edge, _)| self.link(edge)))?);
        }
        log.sum(total)
    }
}

/// Some sum of equations equals the length, but for multiples of the modulus and a constant that is
/// none. Rounding each half of their difference leaves no room between the two.
pub(super) fn refute_modulo(
    modulus: usize,
    equations: impl Fn(usize) -> Sum,
    length: [Id; 2],
    log: &mut Log,
) -> Derived {
    let above = log.sum(equations(AT_LEAST).plus(length[AT_MOST]).divided_by(modulus))?;
    let below = log.sum(equations(AT_MOST).plus(length[AT_LEAST]).divided_by(modulus))?;
    log.sum(Sum::of([above, below]))
}
