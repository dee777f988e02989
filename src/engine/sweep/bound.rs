//! A lower bound on the cells that a state needs to become a whole route.
//!
//! A state stands for some pieces of path. An end of the route that the sweep has not placed is one
//! more piece. The rest of the route joins all pieces in a row, by connections that share no cell. So the
//! connections form a spanning tree of the pieces, and have at least the cells of a minimum spanning
//! tree, if each is priced at the fewest cells that it could have.
//!
//! Those prices are distances in the whole graph, or on the bare grid. Nothing rests on the order of the
//! sweep or on the plane, so the bound holds with walls, fences, several doors and free ends.

use super::frontier::{FIRST, Frontier, LAST};
use super::slots::{Slots, WIDEST};
use crate::graph::{Graph, Node, START};

pub(super) struct Bound<'g> {
    graph: &'g Graph,
    /// For the start and for the door: the fewest cells of a connection from each node to it.
    to_end: [Vec<usize>; 2],
}

impl<'g> Bound<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let cells = |end| {
            let own = usize::from(!graph.is_virtual(end));
            graph.distances(end).into_iter().map(|steps| steps + own).collect()
        };
        Bound { graph, to_end: [START, graph.door()].map(cells) }
    }

    /// `heads` has, for each slot, the junction to which its corridor leads.
    #[inline]
    pub fn cells_needed<S: Slots>(&self, frontier: Frontier<S>, heads: &[Node]) -> usize {
        // The pieces that are not in the tree yet, each with its cheapest connection to it.
        let (mut outside, mut count) = ([([0_u32; 2], u32::MAX); WIDEST / 2 + 2], 0);
        for slots in frontier.pieces(heads.len()) {
            outside[count].0 = slots.map(|slot| heads[slot] as u32);
            count += 1;
        }
        let pieces = &outside[..count];
        // An end has just one connection, so it is a leaf of the tree, and takes its cheapest.
        let leaf = |(bit, cells): (u8, &Vec<usize>)| {
            let heads =
                pieces.iter().flat_map(|piece| piece.0).filter(|_| !frontier.has_placed(bit));
            heads.map(|head| cells[head as Node]).min().unwrap_or(0)
        };
        let mut total: usize = [FIRST, LAST].into_iter().zip(&self.to_end).map(leaf).sum();
        while count > 1 {
            count -= 1;
            let [one, other] = outside[count].0.map(|head| head as Node);
            let mut nearest = 0;
            for index in 0..count {
                let (heads, cells) = &mut outside[index];
                for head in heads.map(|head| head as Node) {
                    let steps =
                        self.graph.least_steps(one, head).min(self.graph.least_steps(other, head));
                    *cells = (*cells).min(steps as u32 + 1);
                }
                nearest = if outside[index].1 < outside[nearest].1 { index } else { nearest };
            }
            total += outside[nearest].1 as usize;
            outside.swap(nearest, count - 1);
        }
        total
    }
}
