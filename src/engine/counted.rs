//! Routes that have been counted in a way that tells more than their number.

use num_bigint::BigUint;

use crate::budget::Stop;
use crate::engine::random::Random;
use crate::graph::Route;

pub(crate) trait Counted {
    /// A route for each rank, which is below their number. If the rank is uniform, so is the route.
    fn routes(&mut self, ranks: Vec<BigUint>, random: &mut Random) -> Result<Vec<Route>, Stop>;

    /// For each node of the chain, how many routes take it.
    fn by_node(&mut self) -> Result<Vec<BigUint>, Stop>;
}
