//! The edges that no route through every node can take.
//!
//! Such a route has one edge at each end and two at every other node. So:
//!
//! - a node that has no more edges than it needs takes them all: they are *forced*, as links are;
//! - one of several doors can only be the last cell, so its edge to the virtual end is forced;
//! - a node that has all it needs in forced edges takes no other;
//! - forced edges form paths, and an edge between the two ends of one would close a cycle. The start and the door
//!   count as joined, so that the route cannot end early either.

use super::{Edge, EdgeSet, Graph, Node, START};

struct Forcing<'g> {
    open: EdgeSet<'g>,
    forced: EdgeSet<'g>,
    /// For an end of a path of forced edges, its other end. A node without any is its own.
    far_end: Vec<Node>,
    count: usize,
    changed: Vec<Node>,
}

impl Graph {
    /// The graph without those edges. `None` if it has no route through every node.
    pub(super) fn for_spanning_routes(&self) -> Option<Graph> {
        let (open, forced) = (EdgeSet::new(self, self.edges()), EdgeSet::new(self, []));
        let (mut far_end, changed) = (Vec::from_iter(self.nodes()), self.nodes().collect());
        far_end.swap(START, self.door());
        let mut forcing = Forcing { open, forced, far_end, count: 0, changed };
        self.links().iter().try_for_each(|&[one, other]| forcing.force(self.edge(one, other)))?;
        self.inner_doors()
            .try_for_each(|door| forcing.force(self.edge_between(door, self.door())?))?;
        while let Some(node) = forcing.changed.pop() {
            forcing.settle(node)?;
        }
        let stays = |one, other| {
            let edge = self.edge(one, other);
            forcing.open.has(edge) || forcing.forced.has(edge)
        };
        Some(self.relinked(self.nodes(), |node| node as u32, stays))
    }
}

impl Forcing<'_> {
    fn missing(&self, node: Node) -> usize {
        2 - usize::from(self.open.graph.is_end(node)) - self.forced.degree(node)
    }

    fn settle(&mut self, node: Node) -> Option<()> {
        let (graph, open, missing) = (self.open.graph, self.open.degree(node), self.missing(node));
        let spare = open.checked_sub(missing)?;
        if open == 0 || (spare > 0 && missing > 0) {
            return Some(());
        }
        for (edge, _) in graph.exits(node) {
            match self.open.has(edge) {
                true if missing == 0 => self.close(edge),
                true => self.force(edge)?,
                false => {}
            }
        }
        Some(())
    }

    fn close(&mut self, edge: Edge) {
        self.open.flip(edge);
        self.changed.extend(self.open.graph.ends(edge));
    }

    fn force(&mut self, edge: Edge) -> Option<()> {
        let (graph, ends) = (self.open.graph, self.open.graph.ends(edge));
        let is_last = |count: usize| count + 2 == graph.len();
        let closes_cycle = self.far_end[ends[0]] == ends[1] && !is_last(self.count);
        if !self.open.has(edge) || closes_cycle || ends.iter().any(|&end| self.missing(end) == 0) {
            return None;
        }
        self.close(edge);
        self.forced.flip(edge);
        self.count += 1;
        let [one, other] = ends.map(|end| self.far_end[end]);
        (self.far_end[one], self.far_end[other]) = (other, one);
        let shortcut = graph.edge_between(one, other).filter(|&it| self.open.has(it));
        shortcut.filter(|_| !is_last(self.count)).into_iter().for_each(|edge| self.close(edge));
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{graph_of, random_boards, routes_by_search, solutions_within};

    #[test]
    fn no_edge_of_a_route_through_every_node_is_taken_away() {
        let (mut thinned, mut refuted) = (0, 0);
        for puzzle in random_boards(11, 6000, 12).filter(|it| !it.is_loop()) {
            let graph = graph_of(&puzzle);
            if graph.lacks(&puzzle).is_some() || solutions_within(&puzzle, 5000).is_none() {
                continue;
            }
            let routes =
                routes_by_search(&graph, puzzle.with_steps(graph.path_steps(graph.len() - 1)));
            let Some(left) = graph.for_spanning_routes() else {
                assert!(routes.is_empty(), "\n{puzzle}");
                refuted += 1;
                continue;
            };
            let mut steps = routes.iter().flat_map(|route| route.windows(2));
            assert!(steps.all(|pair| left.are_joined(pair[0], pair[1])), "\n{puzzle}");
            assert!(
                left.inner_doors().all(|door| left.are_joined(door, left.door())),
                "\n{puzzle}"
            );
            thinned += usize::from(!routes.is_empty() && left.edges().len() < graph.edges().len());
        }
        assert!(thinned > 50 && refuted > 50, "{thinned} thinned, {refuted} refuted");
    }
}
