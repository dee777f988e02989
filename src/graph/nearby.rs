//! Which nodes lie near each other: by their coordinates on a grid, and else by breadth-first search.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Graph, Node, OnGrid};

impl Graph {
    /// A lower bound on the steps between two nodes, which takes no search.
    #[inline]
    pub fn least_steps(&self, one: Node, other: Node) -> usize {
        match self.on_grid().filter(|_| !self.is_virtual(one) && !self.is_virtual(other)) {
            Some(grid) => grid.adjacency().least_steps(self.position(one), self.position(other)),
            None => usize::from(one != other),
        }
    }

    /// The *patch* of this side around a cell: a square on a grid, and else as many of the nearest cells.
    pub fn patch(&self, centre: Node, side: usize) -> Vec<Node> {
        self.on_grid().map_or_else(|| self.ball(centre, side * side), |it| it.square(centre, side))
    }

    /// The centres of patches of this side that cover the cells.
    pub fn centres(&self, side: usize) -> Vec<Node> {
        if let Some(grid) = self.on_grid() {
            return grid.lattice(side);
        }
        let (mut is_covered, mut centres) = (vec![false; self.len()], Vec::new());
        for node in self.cells() {
            if !is_covered[node] {
                self.ball(node, side * side).into_iter().for_each(|near| is_covered[near] = true);
                centres.push(node);
            }
        }
        centres
    }

    /// Up to `size` cells, in the order of a breadth-first search.
    pub(super) fn ball(&self, centre: Node, size: usize) -> Vec<Node> {
        let (mut ball, mut seen, mut next) = (vec![centre], FxHashSet::from_iter([centre]), 0);
        while let Some(&node) = ball.get(next).filter(|_| ball.len() < size) {
            let new = self.neighbours(node).filter(|&it| !self.is_virtual(it) && seen.insert(it));
            ball.extend(new.take(size - ball.len()));
            next += 1;
        }
        ball
    }
}

impl OnGrid<'_> {
    fn square(self, centre: Node, side: usize) -> Vec<Node> {
        let (centre, side) = (self.places[centre], side as u32);
        let is_near = |line: u32, middle: u32| (line + side / 2).wrapping_sub(middle) < side;
        let is_within = |&node: &Node| {
            is_near(self.places[node].row, centre.row)
                && is_near(self.places[node].column, centre.column)
        };
        self.cells().filter(is_within).collect()
    }

    /// One cell from each square of this side that has any, as near its middle as can be.
    fn lattice(self, side: usize) -> Vec<Node> {
        let side = side as u32;
        let off_middle = |line: u32| (line % side).abs_diff(side / 2);
        // Only the squares are sorted. Sorting millions of cells would outlast a time-out.
        let mut nearest = FxHashMap::default();
        for node in self.cells() {
            let (row, column) = (self.places[node].row, self.places[node].column);
            let offer = (off_middle(row) + off_middle(column), node);
            let best = nearest.entry((row / side, column / side)).or_insert(offer);
            *best = offer.min(*best);
        }
        let mut squares: Vec<_> = nearest.into_iter().collect();
        squares.sort_unstable();
        squares.into_iter().map(|(_, (_, node))| node).collect()
    }
}
