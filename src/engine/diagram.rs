//! Routes as a decision diagram, in which those that end alike share their ends.

use std::ops::Range;

use num_bigint::BigUint;

use super::counted::Counted;
use crate::budget::{Budget, Lease, Stop, estimate};
use crate::engine::random::Random;
use crate::graph::{Graph, Node, Route, Twins};

/// Some nodes in a row, and then the routes of a vertex or none.
pub(super) struct Branch {
    nodes: Range<usize>,
    /// How many such rows it stands for, which differ in their twins.
    ways: u128,
    target: Option<usize>,
}

/// A choice among branches, with the number of routes from there.
struct Vertex {
    branches: Vec<Branch>,
    count: u128,
}

/// Each vertex comes after its targets, and the last has all routes. Their number must fit in 128 bits.
pub(super) struct Diagram<'b> {
    graph: &'b Graph,
    twins: Twins,
    nodes: Vec<u32>,
    vertices: Vec<Vertex>,
    branches: usize,
    budget: &'b Budget<'b>,
    lease: Lease<'b>,
}

impl<'b> Diagram<'b> {
    pub fn new(graph: &'b Graph, twins: Twins, budget: &'b Budget) -> Self {
        let (nodes, vertices, branches) = Default::default();
        Diagram { graph, twins, nodes, vertices, branches, budget, lease: budget.empty_lease() }
    }

    /// Of just these routes.
    pub fn of(graph: &'b Graph, routes: &[&Route], budget: &'b Budget) -> Result<Self, Stop> {
        let mut diagram = Diagram::new(graph, Twins::NONE, budget);
        let branches =
            routes.iter().map(|route| diagram.branch(route.iter().copied(), 1, None)).collect();
        diagram.vertex(branches)?;
        Ok(diagram)
    }

    pub fn branch(
        &mut self,
        nodes: impl Iterator<Item = Node>,
        ways: u128,
        target: Option<usize>,
    ) -> Branch {
        let first = self.nodes.len();
        self.nodes.extend(nodes.map(|node| node as u32));
        Branch { nodes: first..self.nodes.len(), ways, target }
    }

    /// Adds a vertex, and gives its number.
    pub fn vertex(&mut self, branches: Vec<Branch>) -> Result<usize, Stop> {
        self.branches += branches.capacity();
        let count = branches.iter().map(|branch| branch.ways * self.after(branch)).sum();
        self.vertices.push(Vertex { branches, count });
        self.lease.grow_to(estimate([
            (self.nodes.capacity(), size_of::<u32>()),
            (self.vertices.capacity(), size_of::<Vertex>() + size_of::<u128>()),
            (self.branches, size_of::<Branch>()),
        ]))?;
        Ok(self.vertices.len() - 1)
    }

    fn after(&self, branch: &Branch) -> u128 {
        branch.target.map_or(1, |target| self.vertices[target].count)
    }

    fn nodes_of(&self, branch: &Branch) -> impl Iterator<Item = Node> {
        self.nodes[branch.nodes.clone()].iter().map(|&node| node as Node)
    }

    /// It has the first twins of each class, in their order.
    fn route(&self, mut rank: u128) -> Route {
        let (mut route, mut vertex) = (Vec::new(), self.vertices.last());
        while let Some(Vertex { branches, .. }) = vertex {
            let has_rank = |branch: &&Branch| {
                let rest = rank.checked_sub(branch.ways * self.after(branch));
                rank = rest.unwrap_or(rank % self.after(branch));
                rest.is_none()
            };
            let branch = branches.iter().find(has_rank).expect("the rank is below the count");
            route.extend(self.nodes_of(branch));
            vertex = branch.target.map(|target| &self.vertices[target]);
        }
        route
    }
}

impl Counted for Diagram<'_> {
    fn routes(&mut self, ranks: Vec<BigUint>, random: &mut Random) -> Result<Vec<Route>, Stop> {
        let (classes, mut image) = (self.twins.classes(), Vec::from_iter(self.graph.nodes()));
        self.budget.collect(ranks.into_iter().map(|rank| {
            for class in &classes {
                for index in 1..class.len() {
                    image.swap(
                        class[index],
                        class[random
                            .exactly_below(&(index + 1).into())
                            .try_into()
                            .unwrap_or(0_usize)],
                    );
                }
            }
            let route = self.route(rank.try_into().expect("the rank is below the count"));
            route.into_iter().map(|node| image[node]).collect()
        }))
    }

    fn by_node(&mut self) -> Result<Vec<BigUint>, Stop> {
        // For each vertex, the beginnings that lead to it.
        let (mut before, mut through) =
            (vec![0; self.vertices.len()], vec![0_u128; self.graph.len()]);
        before.last_mut().into_iter().for_each(|root| *root = 1);
        self.budget.for_each(self.vertices.iter().enumerate().rev(), |(index, vertex)| {
            for branch in &vertex.branches {
                let ways = before[index] * branch.ways;
                self.nodes_of(branch).for_each(|node| through[node] += ways * self.after(branch));
                branch.target.into_iter().for_each(|target| before[target] += ways);
            }
        })?;
        let mut through = Vec::from_iter(through.into_iter().map(BigUint::from));
        for class in self.twins.classes() {
            let each = class.iter().map(|&node| &through[node]).sum::<BigUint>() / class.len();
            class.into_iter().for_each(|node| through[node].clone_from(&each));
        }
        Ok(through)
    }
}
