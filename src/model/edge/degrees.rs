//! The degree of each node in the edge model: one at the ends, and else none or two.

use super::Links;
use crate::budget::Stop;
use crate::cnf::{AtMostOne, Formula, Lit};

impl Links<'_> {
    pub(super) fn degrees(self, formula: &mut Formula) -> Result<(), Stop> {
        let mut around = Vec::with_capacity(4);
        // A proof derives the direct clauses by unit propagation, and has no definition of any counter.
        // It works on the contracted model.
        let context = formula.context;
        let (most_direct, at_ends) = match context.keeps_notes && self.classes.is_some() {
            true => (usize::MAX, AtMostOne::Pairwise),
            false => (context.tuning.direct_degree, AtMostOne::Grouped),
        };
        let is_implied = |node| self.classes.is_some() && self.graph.is_in_corridor(node);
        for node in self.graph.nodes().filter(|&node| !is_implied(node)) {
            around.clear();
            around.extend(self.graph.exits(node).map(|(edge, _)| self.link(edge)));
            if self.graph.is_end(node) {
                one_link(self.visited(node), &around, at_ends, formula)?;
            } else if around.len() > most_direct {
                no_link_or_two_by_counter(self.visited(node), &around, formula);
            } else {
                no_link_or_two(self.visited(node), &around, formula)?;
            }
            formula.checkpoint()?;
        }
        Ok(())
    }
}

/// The start and the door are visited, and have exactly one link.
fn one_link(
    visited: Lit,
    links: &[Lit],
    amo: AtMostOne,
    formula: &mut Formula,
) -> Result<(), Stop> {
    formula.add([visited]);
    formula.add(links.iter().copied().chain([!visited]));
    formula.at_most_one_by(amo, links)
}

/// Any other cell has two links if it is visited, and none if it is not.
fn no_link_or_two(visited: Lit, links: &[Lit], formula: &mut Formula) -> Result<(), Stop> {
    at_least_two_if(visited, links, formula);
    for (i, &link) in links.iter().enumerate() {
        formula.add([!link, visited]);
        for j in 0..i {
            (0..j).for_each(|k| formula.add([!link, !links[j], !links[k]]));
        }
        formula.checkpoint()?;
    }
    Ok(())
}

/// The same in a number of clauses that grows with the degree, and not with its cube: a sequential counter,
/// in which `one` and `two` say that the links so far have at least that many in use.
fn no_link_or_two_by_counter(visited: Lit, links: &[Lit], formula: &mut Formula) {
    let (mut one, mut two) = (links[0], None::<Lit>);
    for &link in &links[1..] {
        let (next_one, next_two) = (formula.fresh(), formula.fresh());
        formula.add([!one, next_one]);
        formula.add([!link, next_one]);
        formula.add([!next_one, one, link]);
        formula.add([!one, !link, next_two]);
        formula.add([!next_two, one]);
        formula.add([!next_two, link].into_iter().chain(two));
        if let Some(two) = two {
            formula.add([!two, next_two]);
            formula.add([!two, !link]);
        }
        (one, two) = (next_one, Some(next_two));
    }
    formula.add([!one, visited]);
    formula.add([!visited].into_iter().chain(two));
}

/// If `condition` holds, then without any one of the literals another is still true.
pub(super) fn at_least_two_if(condition: Lit, lits: &[Lit], formula: &mut Formula) {
    for left_out in 0..lits.len().max(1) {
        let others = lits.iter().enumerate().filter(|&(index, _)| index != left_out);
        formula.add(others.map(|(_, &lit)| lit).chain([!condition]));
    }
}
