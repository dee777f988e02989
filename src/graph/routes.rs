//! Between a graph's routes and a puzzle's paths.
//!
//! A route has a step more than its path for each virtual end, and a step less if the path is a loop.

use super::{Graph, Node, Route, START};
use crate::maze::{MAX_CELLS, Path, PathError, Position, Task};

impl Graph {
    #[inline]
    pub fn is_virtual(&self, node: Node) -> bool {
        self.places[node].row == 0
    }

    /// How many of the two ends are virtual.
    pub fn virtual_ends(&self) -> usize {
        usize::from(self.is_virtual(START)) + usize::from(self.is_virtual(self.door()))
    }

    /// The nodes that are cells.
    pub fn cells(&self) -> std::ops::Range<Node> {
        usize::from(self.is_virtual(START))..self.len() - usize::from(self.is_virtual(self.door()))
    }

    /// Whether a path goes on from the route's last cell to its first.
    pub fn is_loop(&self) -> bool {
        self.kind.is_loop
    }

    /// The steps of the route for a path of `steps`. A T larger than any path's length is capped at a
    /// value that is still too large, and has the same parity.
    pub fn route_steps(&self, steps: u64) -> usize {
        let capped = steps.min(2 * MAX_CELLS as u64 + steps % 2) as usize;
        capped.saturating_sub(usize::from(self.is_loop())) + self.virtual_ends()
    }

    /// Whether the route for a path of `steps` takes every node.
    pub fn is_spanned_by(&self, steps: u64) -> bool {
        self.route_steps(steps) + 1 == self.len()
    }

    /// The steps of the path for a route of `steps`.
    pub fn path_steps(&self, steps: usize) -> u64 {
        let between_cells = steps.saturating_sub(self.virtual_ends());
        between_cells as u64 + u64::from(self.is_loop() && between_cells > 0)
    }

    #[inline]
    pub fn position(&self, node: Node) -> Position {
        Position::new(self.places[node].row as usize, self.places[node].column as usize)
    }

    pub fn try_path(&self, task: Task, route: &[Node]) -> Result<Path, PathError> {
        let nodes = &route[self.cells().start..route.len() - (self.len() - self.cells().end)];
        let cells = nodes.iter().map(|&node| self.position(node));
        if self.is_loop() { Path::round(task, cells.collect()) } else { Path::checked(task, cells) }
    }

    /// Checks an engine's route against the original puzzle.
    ///
    /// # Panics
    /// If it is no solution: that is a bug in the engine, and must not become a YES.
    pub fn path(&self, task: Task, route: &[Node]) -> Path {
        self.try_path(task, route).expect("an engine's route is a path")
    }

    /// The route of a path, if it lies in this graph.
    pub fn route(&self, path: &Path) -> Option<Route> {
        let mut cells = Vec::from_iter(path.positions());
        if self.is_loop() {
            cells.pop();
            let first = cells.iter().position(|&at| at == self.position(START))?;
            cells.rotate_left(first);
            if cells[1] == self.position(self.door()) {
                cells[1..].reverse();
            }
        }
        cells.extend(self.is_virtual(self.door()).then(|| self.position(self.door())));
        let mut route = vec![START];
        for &at in &cells[usize::from(!self.is_virtual(START))..] {
            let is_there = |&next: &Node| next != START && self.position(next) == at;
            route.push(self.neighbours(route[route.len() - 1]).find(is_there)?);
        }
        Some(route).filter(|route| route.last() == Some(&self.door()))
    }
}
