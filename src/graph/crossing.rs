//! Stops that lie around one face of the maze in an order that no path can follow.

use rustc_hash::FxHashMap;

use super::{Node, Plane};

impl Plane<'_> {
    /// Four of the `stops`, a, b, c and d in their order, that lie on one face with c and d on different
    /// sides of a and b. The faces are those of the cells alone, as a virtual end is not in the plane.
    pub fn crossing(&self, stops: &[Node]) -> Option<[Node; 4]> {
        let cells = stops.iter().copied().filter(|&stop| !self.is_virtual(stop));
        let ranks: FxHashMap<Node, usize> =
            cells.clone().enumerate().map(|(rank, it)| (it, rank)).collect();
        if ranks.len() < 4 {
            return None;
        }
        let mut is_walked = vec![false; self.heads.len()];
        let arcs = cells.flat_map(|from| self.neighbours(from).map(move |to| (from, to)));
        arcs.filter(|&(_, to)| !self.is_virtual(to)).find_map(|(from, to)| {
            let border = self.border(from, to, &mut is_walked).into_iter();
            let mut met: Vec<(Node, usize)> =
                border.filter(|node| ranks.contains_key(node)).zip(0..).collect();
            // The border passes a cut cell more than once, and any one of those places will do.
            met.sort_by_key(|(node, _)| ranks[node]);
            met.dedup_by_key(|(node, _)| *node);
            crossing_chords(&met)
        })
    }
}

/// Two chords of a circle that cross, if there are any. `points` has each node with its place on the
/// circle, and a chord joins each to the next.
fn crossing_chords(points: &[(Node, usize)]) -> Option<[Node; 4]> {
    let mut places: Vec<usize> = points.iter().map(|&(_, place)| place).collect();
    places.sort_unstable();
    let (count, slot) =
        (points.len(), |index: usize| places.partition_point(|&it| it < points[index].1));
    // Until a chord has later points on both of its sides, the points so far fill one arc.
    let mut arc_begins = points.first().map(|_| slot(0))?;
    for next in 1..count {
        if (slot(next) + 1) % count == arc_begins {
            arc_begins = slot(next);
        } else if slot(next) != (arc_begins + next) % count {
            let [(a, one), (b, other)] = [points[next - 1], points[next]];
            let is_between = |place: usize| (one.min(other)..one.max(other)).contains(&place);
            let later = points[next + 1..]
                .windows(2)
                .find(|it| is_between(it[0].1) != is_between(it[1].1))?;
            return Some([a, b, later[0].0, later[1].0]);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chords_that_are_named_cross_and_none_are_missed() {
        let (mut orders, mut crossed) = (vec![Vec::new()], 0);
        for count in 1..=7 {
            let longer = |order: &Vec<usize>, at| [&order[..at], &[count], &order[at..]].concat();
            orders =
                orders.iter().flat_map(|it| (0..count).map(move |at| longer(it, at))).collect();
            for places in &orders {
                let cross = |[a, b, c, d]: [Node; 4]| {
                    let is_between =
                        |it: Node| (places[a] < places[it]) != (places[b] < places[it]);
                    a < b && b < c && c < d && is_between(c) != is_between(d)
                };
                let any = (1..count).any(|b| (1..count).any(|d| cross([b - 1, b, d - 1, d])));
                let points: Vec<_> = places.iter().copied().enumerate().collect();
                assert_eq!(crossing_chords(&points).map(cross), any.then_some(true), "{places:?}");
                crossed += usize::from(any);
            }
        }
        assert!(crossed > 0);
    }
}
