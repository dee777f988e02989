//! From a puzzle to its graph.

use super::rules::Rules;
use super::{ABSENT, Colouring, Graph, Kind, Node, Place, START};
use crate::budget::{Budget, Lease, Stop, estimate};
use crate::maze::{Position, Puzzle};

/// The memory for a cell and for an edge in a puzzle's graphs, and in the searches that keep a value for each.
const BYTES_PER_CELL: usize = 48;
const BYTES_PER_EDGE: usize = 46;

impl Graph {
    /// Books the memory for so many graphs of a puzzle.
    pub fn lease<'b>(
        puzzle: &Puzzle,
        graphs: usize,
        budget: &'b Budget,
    ) -> Result<Lease<'b>, Stop> {
        // Virtual ends have about an edge for each cell, and clues a mark.
        let per_cell = BYTES_PER_CELL + if puzzle.is_plain() { 0 } else { 3 * BYTES_PER_EDGE / 4 };
        let (cells, edges) = (puzzle.cells(), puzzle.most_edges());
        budget.lease(estimate([(cells, graphs * per_cell), (edges, graphs * BYTES_PER_EDGE)]))
    }

    /// The memory to book for a graph that has been made.
    pub fn bytes(&self) -> usize {
        estimate([(self.len(), BYTES_PER_CELL), (self.edges().len(), BYTES_PER_EDGE)])
    }

    /// Every free cell of the puzzle, but for doors of a colour on which the paths do not end.
    pub fn of(puzzle: &Puzzle, Colouring { ends, opened_at }: Colouring) -> Graph {
        let (start, door) = (puzzle.start().or(opened_at), puzzle.only_door());
        let colours = puzzle.board().two_colours();
        let colour_of = |at| colours.map_or(0, |colours| colours.of(at));
        let has_colour = |end: usize, at| ends[end].is_none_or(|it| it == colour_of(at));
        let may_end_on =
            |at| opened_at.map_or_else(|| puzzle.may_end_on(at), |it| puzzle.are_joined(it, at));
        let is_first = |at| start.is_none() && puzzle.may_start_on(at) && has_colour(0, at);
        let is_last = |at| door.is_none() && may_end_on(at) && has_colour(1, at);
        let is_inner = |&at: &Position| {
            puzzle.is_free(at) && Some(at) != start && (!puzzle.is_door(at) || is_last(at))
        };
        let (mut nodes, mut last) = (vec![ABSENT; puzzle.cells()], 1);
        let inner = || puzzle.positions().filter(is_inner);
        inner().for_each(|at| (nodes[puzzle.index(at)], last) = (last, last + 1));
        for (end, node) in [(start, START as u32), (door, last)] {
            end.into_iter().for_each(|at| nodes[puzzle.index(at)] = node);
        }
        let node = |at| nodes[puzzle.index(at)];

        // A virtual end has the colour that its cells do not have.
        let end_colours = [
            start.map(colour_of).or(ends[0].map(|cells| 1 - cells)),
            door.or(opened_at).map(colour_of).or(ends[1].map(|cells| 1 - cells)),
        ];
        let has_two_colours = colours.is_some() && !end_colours.contains(&None);
        let kind =
            Kind { adjacency: puzzle.adjacency(), has_two_colours, is_loop: puzzle.is_loop() };
        let true_colour = |colour: usize| if has_two_colours { colour as u8 } else { 0 };
        let mut graph = Graph::with_room(kind, last as usize + 1, 2 * puzzle.most_edges());
        let push = |graph: &mut Graph, at: Position| {
            let (place, beside) =
                (Place::of(at, true_colour(colour_of(at))), puzzle.joined_to(at).map(node));
            if start.is_some() && door.is_some() {
                return graph.push(place, beside);
            }
            let first = if is_first(at) { START as u32 } else { ABSENT };
            let last = if is_last(at) { last } else { ABSENT };
            graph.push(place, beside.chain([first, last]));
        };
        let virtual_end = |end: usize| Place::nowhere(true_colour(end_colours[end].unwrap_or(0)));
        match start {
            Some(at) => push(&mut graph, at),
            None => graph.push(virtual_end(0), inner().filter(|&at| is_first(at)).map(node)),
        }
        inner().for_each(|at| push(&mut graph, at));
        let last_cells = start.into_iter().chain(inner()).filter(|&at| is_last(at));
        match door {
            Some(at) => push(&mut graph, at),
            None => graph.push(virtual_end(1), last_cells.map(node)),
        }
        graph.with_rules(puzzle, &nodes)
    }

    /// Every free cell in reading order, without any ends: the first node and the last are no start and door.
    pub(super) fn of_cells(puzzle: &Puzzle) -> Graph {
        let (colours, adjacency) = (puzzle.board().two_colours(), puzzle.adjacency());
        let cells = || puzzle.positions().filter(|&at| puzzle.is_free(at));
        let mut nodes = vec![ABSENT; puzzle.cells()];
        cells().zip(0..).for_each(|(at, node)| nodes[puzzle.index(at)] = node);
        let kind = Kind { adjacency, has_two_colours: colours.is_some(), is_loop: false };
        let mut graph = Graph::with_room(kind, puzzle.free_cells(), 2 * puzzle.most_edges());
        for at in cells() {
            let place = Place::of(at, colours.map_or(0, |colours| colours.of(at) as u8));
            graph.push(place, puzzle.joined_to(at).map(|next| nodes[puzzle.index(next)]));
        }
        graph.with_rules(puzzle, &nodes)
    }

    /// `nodes` has each cell's node, or `ABSENT`.
    fn with_rules(self, puzzle: &Puzzle, nodes: &[u32]) -> Graph {
        let node =
            |at| Some(nodes[puzzle.index(at)]).filter(|&it| it != ABSENT).map(|it| it as Node);
        Graph { rules: Rules::of(puzzle, &self, node), ..self }
    }
}
