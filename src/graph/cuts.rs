//! Cuts that share no edge, for a graph without the lines between rows and columns.
//!
//! An edge uv parts the nodes into those that are nearer to u than to v, and the rest (Djoković, 1973). On a grid
//! that is the line which the edge crosses, however the nodes are named.

use super::{EdgeSet, Graph, Node};
use crate::tuning::Tuning;

impl Graph {
    /// For each node, a bit for each of up to 128 cuts that it lies beyond. No edge between cells crosses two.
    pub fn sides_of_cuts(&self, tuning: &Tuning) -> Vec<u128> {
        let between_cells =
            || self.edges().filter(|&it| self.ends(it).iter().all(|&end| !self.is_virtual(end)));
        let tries = tuning.cut_tries.min(tuning.cut_steps / self.edges().len().max(1));
        let from = |node: Node| self.distances_until(node, |it| self.is_virtual(it), |_| false);
        let cut = |edge| {
            let [to_one, to_other] = self.ends(edge).map(from);
            let is_beyond = Vec::from_iter(self.nodes().map(|node| to_one[node] < to_other[node]));
            let crosses = |&edge: &_| {
                self.ends(edge).map(|end| is_beyond[end]).iter().filter(|&&it| it).count() == 1
            };
            (Vec::from_iter(between_cells().filter(crosses)), is_beyond)
        };
        let stride = self.edges().len().div_ceil(tries.max(1)).max(1);
        let mut cuts = Vec::from_iter(between_cells().step_by(stride).take(tries).map(cut));
        // Where an edge of a grid is missing, a cut bends round it, is longer, and would bar several others.
        cuts.sort_by_key(|(edges, _)| edges.len());
        let (mut taken, mut sides, mut bits) =
            (EdgeSet::new(self, []), vec![0; self.len()], 0..u128::BITS);
        for (edges, is_beyond) in cuts {
            let Some(bit) =
                edges.iter().all(|&edge| !taken.has(edge)).then(|| bits.next()).flatten()
            else {
                continue;
            };
            edges.into_iter().for_each(|edge| taken.flip(edge));
            self.nodes().for_each(|node| sides[node] |= u128::from(is_beyond[node]) << bit);
        }
        sides
    }
}
