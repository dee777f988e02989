//! The clauses that close a path with a free end into a loop, in either model.
//!
//! They also leave one of the ways to write each loop, so that models and loops correspond one to one: its
//! first cell is the least unless that is fixed, and its second cell is less than its last.

use crate::budget::Stop;
use crate::cnf::{Formula, Lit};
use crate::graph::{Graph, Node, START};

/// A model's literals for the ends of a path. `None` is one that is known to be false.
pub(super) trait Ends {
    fn is_first(&self, cell: Node) -> Option<Lit>;
    /// That the path, if it begins on `first`, goes on to `cell`.
    fn is_second(&self, first: Node, cell: Node) -> Option<Lit>;
    fn is_last(&self, cell: Node) -> Option<Lit>;
    /// Some literals of which one is true if the path takes the cell.
    fn takes(&self, cell: Node) -> Vec<Lit>;
}

pub(super) fn close(graph: &Graph, path: &impl Ends, formula: &mut Formula) -> Result<(), Stop> {
    last_is_beside_first(graph, path, formula)?;
    if graph.is_virtual(START) { first_is_least(graph, path, formula) } else { Ok(()) }
}

/// `first(c) ∧ second(a) → ⋁ last(b)`, over the neighbours b of c that are greater than a. And there is a second cell.
fn last_is_beside_first(
    graph: &Graph,
    path: &impl Ends,
    formula: &mut Formula,
) -> Result<(), Stop> {
    for (first, is_first) in graph.cells().filter_map(|cell| Some((cell, path.is_first(cell)?))) {
        let beside = || graph.neighbours(first).filter(|&next| !graph.is_virtual(next));
        let seconds = || beside().filter_map(|cell| Some((cell, path.is_second(first, cell)?)));
        formula.add(seconds().map(|(_, is_second)| is_second).chain([!is_first]));
        for (second, is_second) in seconds() {
            let greater = beside().filter(|&last| graph.position(last) > graph.position(second));
            formula
                .add(greater.filter_map(|last| path.is_last(last)).chain([!is_first, !is_second]));
            formula.checkpoint()?;
        }
    }
    Ok(())
}

/// `begun[c]` says that the first cell is c or a lesser one. It holds of every cell that the path takes.
fn first_is_least(graph: &Graph, path: &impl Ends, formula: &mut Formula) -> Result<(), Stop> {
    let mut cells = Vec::from_iter(graph.cells());
    cells.sort_unstable_by_key(|&cell| graph.position(cell));
    let mut begun_before = None;
    for cell in cells {
        let begun = formula.fresh();
        formula.add(begun_before.into_iter().chain(path.is_first(cell)).chain([!begun]));
        path.takes(cell).into_iter().for_each(|takes| formula.add([!takes, begun]));
        begun_before = Some(begun);
        formula.checkpoint()?;
    }
    Ok(())
}
