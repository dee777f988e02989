//! The edge model of one grid, in which walls and the start are assumptions.
//!
//! So one solver, and every cut-set constraint that it has needed, serves all one-stroke levels on that grid.

use super::relaxation::Relaxation;
use crate::budget::{Context, Stop};
use crate::cnf::Lit;
use crate::filter;
use crate::graph::{Graph, Node, START};
use crate::maze::Puzzle;

pub(crate) struct Walled<'b> {
    relaxation: Relaxation<'b>,
}

impl<'b> Walled<'b> {
    pub fn new(graph: &'b Graph, context: Context<'b>) -> Result<Self, Stop> {
        Ok(Walled { relaxation: Relaxation::new(graph, None, context)? })
    }

    /// The solutions of a level, up to `most`. It is the graph's puzzle with more walls, and with a
    /// start if that had none.
    pub fn count(&mut self, level: &Puzzle, most: usize) -> Result<usize, Stop> {
        let task = level.task().expect("a level is filled");
        // A solver is very slow to count colours.
        if filter::run(task, self.relaxation.solver.formula.context)?.is_err() {
            return Ok(0);
        }
        let (links, start) = (self.relaxation.links, level.start().expect("a level has a start"));
        let graph = links.graph;
        let visited = |node| match level.is_free(graph.position(node)) {
            true => links.visited(node),
            false => !links.visited(node),
        };
        let cells = graph.cells().filter(|&node| !graph.is_inner_door(node));
        let mut assumptions: Vec<Lit> = cells.map(visited).collect();
        let first = graph.exits(START).filter(|&(_, node)| graph.position(node) == start);
        assumptions.extend(first.map(|(edge, _)| links.link(edge)));
        let is_off_colour =
            |node| start.distance(graph.position(node)) as u64 % 2 != task.steps % 2;
        let last = graph.exits(graph.door()).filter(|_| graph.is_virtual(graph.door()));
        assumptions
            .extend(last.filter(|it| is_off_colour(it.1)).map(|(edge, _)| !links.link(edge)));

        let this_level = self.relaxation.solver.formula.fresh();
        assumptions.push(this_level);
        let is_whole = |route: &[Node]| route.len() == graph.route_steps(task.steps) + 1;
        let mut found = 0;
        while found < most
            && let Some(route) = self.relaxation.next_route(&assumptions, is_whole)?
        {
            self.relaxation.block(&route, Some(this_level))?;
            found += 1;
        }
        self.relaxation.unblock(this_level);
        Ok(found)
    }
}
