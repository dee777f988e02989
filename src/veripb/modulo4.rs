//! Lengths modulo 4 among corridors, as a sum of equations.
//!
//! Give each junction of a block a weight, so that each corridor's length is the sum of the weights
//! at its ends, modulo 4. Inner junctions must have even weights, as their degree is 0 or 2. The entry
//! and the exit have one link in the block, so every crossing has the sum of their weights.

use super::equation::{Equation, Half};
use super::log::{Derived, Log, Sum};
use super::parity::refute_modulo;
use super::reduced::Reduced;
use crate::graph::{Block, Node};

impl Reduced<'_> {
    /// Derives a contradiction if there are such weights and T does not fit them, and says so.
    pub fn refute_modulo_4(&self, log: &mut Log) -> Derived<bool> {
        let stretches = self.stretches();
        let weigh = |&block| (0..2).find_map(|first| self.weights(block, first));
        let Some(weights) = stretches.iter().map(weigh).collect::<Option<Vec<_>>>() else {
            return Ok(false);
        };
        let remainder: usize = weights.iter().map(|own| own[0] + own[own.len() - 1]).sum();
        if remainder as u64 % 4 == self.statement.task.steps % 4 {
            return Ok(false);
        }
        log.comment("Every path has one length modulo 4.")?;
        let mut terms = Vec::new();
        for (&Block { entry, exit }, weights) in stretches.iter().zip(&weights) {
            for (node, &weight) in (entry + 1..exit).zip(&weights[1..]) {
                terms.extend(self.degrees[node].map(|equation| (weight, equation)));
            }
            let is_inside = |node: Node| (entry..=exit).contains(&node);
            terms.push((weights[exit - entry], self.one_link(exit, is_inside, log)?));
            terms.push((weights[0], self.one_link(entry, is_inside, log)?));
        }
        let equations = |half: Half| {
            let add =
                |sum: Sum, &(weight, term): &(usize, Equation)| sum.plus_times(weight, term[half]);
            terms.iter().fold(Sum::default(), add)
        };
        refute_modulo(4, equations, self.length, log)?;
        Ok(true)
    }

    /// The blocks, with each run of bridges through a corridor as one.
    fn stretches(&self) -> Vec<Block> {
        let graph = &self.chain.graph;
        let runs = self.chain.blocks.chunk_by(|before, _| graph.is_in_corridor(before.exit));
        runs.map(|run| Block { entry: run[0].entry, exit: run[run.len() - 1].exit }).collect()
    }

    /// For each node of the block, if the entry has this weight. A corridor's cells get 0.
    fn weights(&self, block: Block, first: usize) -> Option<Vec<usize>> {
        let graph = &self.chain.graph;
        let mut weights = vec![None; block.exit - block.entry + 1];
        let mut stack = vec![(block.entry, first)];
        while let Some((node, weight)) = stack.pop() {
            let is_inner = node != block.entry && node != block.exit;
            match weights[node - block.entry].replace(weight) {
                Some(known) if known == weight => continue,
                None if !is_inner || weight % 2 == 0 => {}
                _ => return None,
            }
            for next in graph.neighbours(node).filter(|next| block.nodes().contains(next)) {
                let (mut from, mut at, mut length) = (node, next, 1);
                while graph.is_in_corridor(at) {
                    (from, at) = (at, graph.neighbours(at).find(|&onward| onward != from)?);
                    length += 1;
                }
                stack.push((at, (length + 4 - weight) % 4));
            }
        }
        Some(weights.into_iter().map(Option::unwrap_or_default).collect())
    }

    /// That a block's entry or exit has exactly one link in it.
    fn one_link(
        &self,
        node: Node,
        is_inside: impl Fn(Node) -> bool,
        log: &mut Log,
    ) -> Derived<Equation> {
        let graph = &self.chain.graph;
        let degree = self.degrees[node].expect("a stretch ends at junctions");
        if graph.is_end(node) {
            return Ok(degree);
        }
        // The flow must pass on both sides, whichever the block is on.
        let first_helper = log.next_id();
        for first in [node, node + 1] {
            log.sum(self.inflow(first..graph.len()))?;
        }
        let mut some_link = |wanted: bool| {
            let exits = graph.exits(node).filter(|&(_, next)| is_inside(next) == wanted);
            log.clause(exits.map(|(edge, _)| self.name(self.links.link(edge))))
        };
        let (at_least, outside) = (some_link(true)?, some_link(false)?);
        // Of its two links at most, one lies outside.
        let unvisited = self.name(!self.links.visited(node));
        let at_most = log.sum(Sum::of([degree.at_most, outside]).plus_times(2, unvisited))?;
        log.forget(first_helper..at_least)?;
        Ok(Equation { at_least, at_most })
    }
}
