//! Helpers for the unit tests.

#[path = "../tests/suite/common/mazes.rs"]
mod mazes;
#[path = "../tests/suite/common/puzzles.rs"]
mod puzzles;

pub use mazes::{Dice, corridor_mazes, maze, random_mazes};
pub use puzzles::{
    on_any_board, random_boards, random_puzzle, random_puzzles, solutions, solutions_of,
    solutions_within,
};

use crate::budget::Stop;
use crate::cnf::{Formula, Lit};
use crate::graph::{Colouring, Graph, Node, Route};
use crate::solver::Incremental;
use crate::{Adjacency, Clue, Limits, NodeName, Path, Position, Puzzle, Task, Tile};

/// Checks that an encoding can be satisfied under exactly those values of its inputs whose number
/// of true ones `allows` accepts.
pub fn assert_truth_table(
    inputs: usize,
    encode: impl Fn(&mut Formula, &[Lit]) -> Result<(), Stop>,
    allows: impl Fn(usize) -> bool,
) {
    Limits::default().run(|context| {
        let mut formula = Formula::new(context);
        let lits: Vec<Lit> = (0..inputs).map(|_| formula.fresh()).collect();
        encode(&mut formula, &lits).unwrap();
        let mut solver = Incremental::new(formula);
        for row in 0..1_usize << inputs {
            let value = |(bit, &lit): (usize, &Lit)| if row >> bit & 1 == 1 { lit } else { !lit };
            let values: Vec<Lit> = lits.iter().enumerate().map(value).collect();
            let is_satisfiable = solver.model(&values).unwrap().is_some();
            assert_eq!(is_satisfiable, allows(row.count_ones() as usize), "row {row:0inputs$b}");
        }
    });
}

/// A longest path by exhaustive search, and up to eight more of all lengths, as routes.
pub fn sample_routes(graph: &Graph, maze: &Puzzle) -> Vec<Route> {
    let mut paths = solutions(maze);
    paths.sort_by_key(|path| std::cmp::Reverse(path.len()));
    let node = |&at: &Position| node_at(graph, at);
    paths.iter().step_by(paths.len() / 8 + 1).map(|path| path.iter().map(node).collect()).collect()
}

pub fn node_at(graph: &Graph, at: Position) -> Node {
    graph.nodes().find(|&node| graph.position(node) == at).unwrap()
}

pub fn graph_of(maze: &Puzzle) -> Graph {
    Graph::of(maze, Colouring::NONE)
}

/// Every solution by exhaustive search, as a route of the puzzle's whole graph.
pub fn routes_by_search(graph: &Graph, task: Task) -> Vec<Route> {
    let route = |cells: &Vec<Position>| graph.route(&Path::along(task, cells).unwrap()).unwrap();
    solutions_of(task).iter().map(route).collect()
}
