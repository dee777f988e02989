//! The cores that rest on parity, which a solver is very slow to see.
//!
//! A region is a connected part of the maze in which the same colour is counted, so each link
//! across its border has a soft literal. A path crosses the border an odd number of times exactly if one
//! of its ends is inside. If the soft literals ask for the other parity, they are a core.

use rustc_hash::FxHashSet;

use super::Cores;
use crate::budget::{Budget, Stop};
use crate::cnf::{Lit, Note};
use crate::graph::Node;
use crate::model::edge::Links;

impl Cores<'_> {
    pub(super) fn relax_odd_borders(
        &mut self,
        counted: &[bool],
        budget: &Budget,
    ) -> Result<(), Stop> {
        let links = self.relaxation.links;
        let mut seen = vec![false; links.graph.len()];
        // A soft literal goes into one such core at most, as that may use up its weight.
        let mut unspent: FxHashSet<Lit> = FxHashSet::default();
        unspent.reserve(self.assumptions().count());
        budget.for_each(self.assumptions(), |soft| _ = unspent.insert(soft))?;
        for first in links.graph.nodes() {
            let (region, border) = region_of(first, counted, links, &mut seen);
            let soft = |&link: &Lit| [link, !link].into_iter().find(|lit| unspent.contains(lit));
            let Some(mut core) = border.iter().map(soft).collect::<Option<Vec<Lit>>>() else {
                continue;
            };
            let ends = region.iter().filter(|&&node| links.graph.is_end(node)).count();
            let crossings = core.iter().filter(|soft| soft.is_positive()).count();
            if ends % 2 != crossings % 2 {
                core.sort_unstable();
                core.dedup();
                self.relaxation.solver.formula.note(|| Note::OddBorder(region));
                self.relax(&core);
                core.iter().for_each(|soft| _ = unspent.remove(soft));
                budget.check()?;
            }
        }
        Ok(())
    }
}

/// The nodes of a node's region and the links across its border. Empty if it has been seen.
fn region_of(
    first: Node,
    counted: &[bool],
    links: Links,
    seen: &mut [bool],
) -> (Vec<Node>, Vec<Lit>) {
    let (mut stack, mut region, mut border) = (vec![first], Vec::new(), Vec::new());
    while let Some(node) = stack.pop() {
        if std::mem::replace(&mut seen[node], true) {
            continue;
        }
        region.push(node);
        for (edge, next) in links.graph.exits(node) {
            if counted[next] != counted[node] {
                stack.push(next);
            } else {
                border.push(links.link(edge));
            }
        }
    }
    (region, border)
}
