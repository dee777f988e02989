//! A random walk among the routes that fill a graph with two virtual ends.

use super::rerouting::{Change, Rerouting};
use crate::engine::random::Random;
use crate::graph::{Graph, Route};

/// The draws for each change that is wanted. Most draws find none, and a corridor allows none at all.
const DRAWS: usize = 100;

/// The share of draws that try a backbite. It is found far more often than the other changes, which
/// alone can move a route whose ends are caught in dead ends.
const DRAWS_PER_BACKBITE: usize = 8;

/// The route after so many random changes, or fewer if they are hard to find.
pub(crate) fn stir(graph: &Graph, route: Route, changes: usize, seed: u64) -> Route {
    let (mut rerouting, mut change) = (Rerouting::new(graph, route), Change::default());
    let (random, mut made) = (&mut Random::new(seed), 0);
    for _ in 0..DRAWS * changes {
        let is_found = match random.below(DRAWS_PER_BACKBITE) {
            0 => rerouting.propose_backbite(&mut change, random),
            _ => rerouting.propose(&mut change, 0, random) && change.is_reordering(),
        };
        if is_found {
            rerouting.apply(&change);
            made += 1;
        }
        if made == changes {
            break;
        }
    }
    rerouting.route
}
