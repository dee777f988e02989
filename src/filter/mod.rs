//! The pre-filter: cheap rules that can only say NO, one to a file with its argument.
//!
//! A case that passes them all goes on as its [`Chain`]: the cells that a path of T steps can use.

mod blocks;
mod colours;
mod distance;
mod free_cells;
mod matching;
mod modulo;
mod parity;

use crate::budget::{Budget, Lease, Stop};
use crate::graph::{Chain, Graph};
use crate::maze::{Case, Position};
use crate::reason::Reason;

/// The pre-filter's reason to say NO, if it has one.
pub fn prefilter(case: &Case) -> Option<Reason> {
    glance(case).and_then(|()| reduce(case)).err()
}

/// A reason to say NO, or the chain with the memory that is booked for it.
pub(crate) type Filtered<'b> = Result<(Chain, Lease<'b>), Reason>;

pub(crate) fn run<'b>(case: &Case, budget: &'b Budget) -> Result<Filtered<'b>, Stop> {
    budget.timed("pre-filter", || {
        if let Err(reason) = glance(case) {
            return Ok(Err(reason));
        }
        let lease = Graph::lease(&case.maze, budget)?;
        Ok(reduce(case).map(|chain| (chain, lease)))
    })
}

/// The rules that need no memory.
fn glance(case: &Case) -> Result<(), Reason> {
    parity::check(case)?;
    free_cells::check(case)
}

fn reduce(case: &Case) -> Result<Chain, Reason> {
    let chain = usable_chain(case)?;
    blocks::check(&chain, case.steps)?;
    colours::check(&chain, case.steps)?;
    modulo::check(&chain, case.steps)?;
    matching::check(&chain, case.steps)?;
    Ok(chain)
}

fn usable_chain(case: &Case) -> Result<Chain, Reason> {
    let near = distance::prune(Graph::of(&case.maze), case.steps)?;
    Chain::of(&near).ok_or(Reason::Unreachable)
}

/// The free cells that are neither dead ends nor too far out of the way for T, in no set order.
///
/// No path of T steps uses any other cell. The counts in a [`Reason`] are of these cells.
pub fn usable_cells(case: &Case) -> Vec<Position> {
    let cells = |Chain { graph, .. }| graph.nodes().map(|node| graph.position(node)).collect();
    usable_chain(case).map(cells).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::mem::discriminant;

    use super::*;
    use crate::testing::{all_paths, case, corridor_mazes, random_mazes};

    #[test]
    fn no_rule_refutes_a_length_that_exhaustive_search_finds() {
        let mut rules_seen = HashSet::new();
        for maze in random_mazes(3, 3000, 6).chain(corridor_mazes(4, 1500)) {
            let lengths: HashSet<_> = all_paths(&maze).iter().map(|path| path.len() - 1).collect();
            for steps in 0..=maze.free_cells() {
                let case = Case { maze: maze.clone(), steps: steps as u64 };
                if let Some(reason) = prefilter(&case) {
                    assert!(!lengths.contains(&steps), "{reason}\n{case}");
                    rules_seen.insert(discriminant(&reason));
                }
            }
        }
        assert_eq!(rules_seen.len(), 8, "every rule must have been put to the test");
    }

    #[test]
    fn reasons_give_the_numbers() {
        let said = |rows, steps| prefilter(&case(rows, steps)).unwrap().to_string();
        assert_eq!(said("S..D", 8), "the door is an odd number of steps away, but T = 8 is even");
        assert_eq!(said("S.D", 4), "T = 4 needs 5 cells, but only 3 are free, S and D included");
        assert_eq!(said("SXD ...", 2), "the shortest path has length 4, but T = 2");
        assert_eq!(said("SXD .X.", 2), "walls cut the door off from the start");
        assert!(said("S.D .X. ...", 4).starts_with("T = 4 needs 5 cells, but only 3 are usable"));
        assert!(said("SD", u64::MAX).contains("needs 18446744073709551616 cells"));
    }

    #[test]
    fn a_cycle_of_eight_does_not_fix_the_length_modulo_4() {
        assert_eq!(prefilter(&case("SD. .X. ...", 1)), None);
        assert_eq!(prefilter(&case("SD. .X. ...", 7)), None);
    }
}
