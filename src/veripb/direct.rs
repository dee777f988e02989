//! The NOs that follow straight from the statement: no way to the door, parity, and distance.

use super::log::{Derived, Log, Sum};
use super::parity::refute_modulo;
use super::statement::Statement;
use crate::graph::{FAR, START};

impl Statement<'_> {
    /// Derives a contradiction if one of the three applies, and says whether it did.
    pub fn refute_directly(self, log: &mut Log) -> Derived<bool> {
        let (graph, steps) = (self.graph, self.task.steps);
        let distances = graph.distances(START);
        let shortest = distances[graph.door()];
        if shortest == FAR {
            log.comment("No flow reaches the door.")?;
            log.sum(self.inflow(graph.nodes().filter(|&node| distances[node] == FAR)))?;
        } else if let Some(graph) =
            graph.two_coloured().filter(|_| steps % 2 != shortest as u64 % 2)
        {
            log.comment(
                "Each link has one cell of the start's colour, and their degrees have the wrong parity.",
            )?;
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

    /// From the door inwards, each layer joins the region beyond it, and a link must enter that.
    fn refute_by_distance(self, distances: &[usize], log: &mut Log) -> Derived<()> {
        let (graph, shortest) = (self.graph, distances[self.graph.door()]);
        let mut layers = vec![Vec::new(); shortest + 1];
        graph.nodes().for_each(|node| layers[distances[node].min(shortest)].push(node));

        let mut total = Sum::of([self.length().at_most]);
        let mut inflow_beyond = None;
        for (distance, layer) in layers.iter().enumerate().skip(1).rev() {
            let own = self.inflow(layer.iter().copied());
            inflow_beyond = Some(match inflow_beyond {
                None => log.sum(own)?,
                Some(beyond) => {
                    let both = log.sum(own.plus(beyond))?;
                    log.forget_one(beyond)?;
                    both
                }
            });
            let exits = layer.iter().flat_map(|&node| graph.exits(node));
            let inward = exits.filter(|&(_, next)| distances[next] < distance);
            total = total.plus(log.clause(inward.map(|(edge, _)| self.link(edge)))?);
        }
        log.sum(total)?;
        Ok(())
    }
}
