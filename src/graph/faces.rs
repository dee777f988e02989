//! The maze as a plane map: junctions, the passages between them, and the faces that they enclose.
//!
//! A junction is a cell that is in no corridor. On a coarse map a whole room is one junction, where
//! a room is the cells that unit squares hold together.

use super::cover::root;
use super::{ABSENT, Node, Plane, Route, START};
use crate::budget::{Budget, Stop};
use crate::maze::Move;

const CLOCKWISE: [Move; 4] = [Move::Up, Move::Right, Move::Down, Move::Left];

/// A junction, and the passage by which a walk leaves it.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub junction: u32,
    /// The most steps that a route can take inside the junction.
    pub inner_steps: u32,
    /// The passage, by its equivalence class.
    pub passage: u32,
    pub steps: u32,
}

pub(crate) struct Map<'g> {
    pub graph: Plane<'g>,
    /// For each node its junction, which is named by one of its nodes.
    junctions: Vec<Node>,
    sizes: Vec<u32>,
}

/// Cycles that visit no junction twice.
#[derive(Default)]
pub(crate) struct Faces {
    legs: Vec<Leg>,
    ends: Vec<usize>,
}

impl Faces {
    pub fn legs(&self) -> usize {
        self.legs.len()
    }

    /// Of a leg, with its junction.
    pub fn mean_steps(&self) -> f64 {
        let steps: u64 = self.legs.iter().map(|leg| u64::from(leg.steps + leg.inner_steps)).sum();
        steps as f64 / self.legs.len() as f64
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Leg]> {
        let from = |face: usize| face.checked_sub(1).map_or(0, |before| self.ends[before]);
        (0..self.ends.len()).map(move |face| &self.legs[from(face)..self.ends[face]])
    }
}

impl<'g> Map<'g> {
    pub fn fine(graph: Plane<'g>) -> Self {
        Map { graph, junctions: graph.nodes().collect(), sizes: vec![1; graph.len()] }
    }

    pub fn coarse(graph: Plane<'g>) -> Self {
        let mut rooms: Vec<Node> = graph.nodes().collect();
        for side in graph.squares().flatten() {
            let [one, other] = graph.ends(side).map(|end| root(&mut rooms, end));
            rooms[one] = other;
        }
        let junctions: Vec<Node> = graph.nodes().map(|node| root(&mut rooms, node)).collect();
        let mut sizes = vec![0; graph.len()];
        junctions.iter().for_each(|&junction| sizes[junction] += 1);
        Map { graph, junctions, sizes }
    }

    pub fn junction(&self, node: Node) -> usize {
        self.junctions[node]
    }

    pub fn largest_room(&self) -> usize {
        self.sizes.iter().max().map_or(0, |&size| size as usize)
    }

    /// The faces that have no cell with a rule. A border that meets itself gives a face for each loop.
    pub fn faces(&self, budget: &Budget) -> Result<Faces, Stop> {
        // A leg begins with an arc of its own. With room for all, the list never moves.
        let legs = Vec::with_capacity(self.graph.heads.len());
        let (graph, mut faces) = (self.graph, Faces { legs, ..Faces::default() });
        let has_rule = |&node: &Node| graph.is_required(node) || graph.is_inner_door(node);
        let (mut is_walked, mut places) =
            (vec![false; graph.heads.len()], vec![ABSENT; graph.len()]);
        for from in graph.cells().filter(|&node| !self.is_in_passage(node)) {
            for to in graph.neighbours(from).filter(|&to| !graph.is_virtual(to)) {
                let border = graph.border(from, to, &mut is_walked);
                if border.is_empty() || border.iter().any(has_rule) {
                    continue;
                }
                self.erase_loops(&border, &mut places, |face| {
                    // Into a dead end and out again encloses nothing.
                    if face[0].passage != face[face.len() - 1].passage {
                        faces.legs.extend(face);
                        faces.ends.push(faces.legs.len());
                    }
                });
            }
            budget.check()?;
        }
        Ok(faces)
    }

    /// A route on this map: where it comes back to a room, the loop is left out.
    pub fn legs(&self, route: &[Node]) -> Vec<Leg> {
        self.erase_loops(route, &mut vec![ABSENT; self.graph.len()], |_| {})
    }

    /// The route along these passages that takes the shortest way through each room.
    pub fn route(&self, is_taken: &[bool]) -> Route {
        let graph = self.graph;
        let mut onward = vec![None; graph.len()];
        let (mut queue, mut head) = (vec![graph.door()], 0);
        while let Some(&node) = queue.get(head) {
            head += 1;
            for (edge, next) in graph.exits(node) {
                let is_open = is_taken[graph.equivalences().of_edge(edge)]
                    || self.junctions[node] == self.junctions[next];
                if is_open && next != graph.door() && onward[next].is_none() {
                    onward[next] = Some(node);
                    queue.push(next);
                }
            }
        }
        std::iter::successors(Some(START), |&node| onward[node]).collect()
    }

    fn is_in_passage(&self, node: Node) -> bool {
        self.graph.is_in_corridor(node) && self.sizes[self.junctions[node]] == 1
    }

    /// The legs of a walk, less its loops. `places` is scratch space, `ABSENT` for each junction.
    fn erase_loops(
        &self,
        walk: &[Node],
        places: &mut [u32],
        mut on_loop: impl FnMut(&[Leg]),
    ) -> Vec<Leg> {
        let (graph, mut legs) = (self.graph, Vec::<Leg>::new());
        for pair in walk.windows(2) {
            let (junction, next) = (self.junctions[pair[0]], self.junctions[pair[1]]);
            if junction == next {
                continue;
            }
            match legs.last_mut() {
                Some(leg) if self.is_in_passage(pair[0]) => leg.steps += 1,
                _ => {
                    places[junction] = legs.len() as u32;
                    legs.push(Leg {
                        junction: junction as u32,
                        inner_steps: self.sizes[junction] - 1,
                        passage: graph.equivalences().of_edge(graph.edge(pair[0], pair[1])) as u32,
                        steps: 1,
                    });
                }
            }
            if places[next] != ABSENT {
                let first = places[next] as usize;
                on_loop(&legs[first..]);
                legs.drain(first..).for_each(|leg| places[leg.junction as usize] = ABSENT);
            }
        }
        legs
    }
}

impl Plane<'_> {
    /// The closed walk from an arc that keeps a face on its left, unless the arc has been walked.
    pub(super) fn border(&self, mut from: Node, mut to: Node, is_walked: &mut [bool]) -> Vec<Node> {
        let mut border = Vec::new();
        while !std::mem::replace(&mut is_walked[self.arc(from, to)], true) {
            border.push(from);
            let back = Move::between(self.position(to), self.position(from));
            let after_back = CLOCKWISE.into_iter().cycle().skip_while(|&way| Some(way) != back);
            let next = after_back.skip(1).find_map(|way| self.step(to, way));
            (from, to) = (to, next.expect("the way back is open"));
        }
        border.extend(border.first().copied());
        border
    }
}
