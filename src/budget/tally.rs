//! What a method has asked of the solver.

use std::ops::AddAssign;

/// Counts of a method's work with varisat, or of what an export wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The variables loaded. A formula that a new solver loads again counts again.
    pub variables: u64,
    /// The clauses loaded, likewise. Learnt ones do not count.
    pub clauses: u64,
    /// The calls of the solver.
    pub solves: u64,
    /// The cuts against subtours.
    pub cuts: u64,
    /// The cores that lowered a bound.
    pub cores: u64,
}

impl Tally {
    pub(crate) fn of_formula(variables: usize, clauses: usize) -> Tally {
        Tally { variables: variables as u64, clauses: clauses as u64, ..Tally::default() }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.variables += other.variables;
        self.clauses += other.clauses;
        self.solves += other.solves;
        self.cuts += other.cuts;
        self.cores += other.cores;
    }
}
