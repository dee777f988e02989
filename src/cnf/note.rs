//! Why a clause holds, where unit propagation would not show it. Only a proof keeps these.

use super::Lit;

/// A note describes the clauses that come after it. A region is a list of nodes.
pub(crate) enum Note {
    /// A counter's new output, whose clauses follow.
    AtLeast { output: Lit, count: usize, inputs: Vec<Lit> },
    /// A new variable for "the region is entered", and the links that leave the region. Of a
    /// short border two links are demanded, and of a long one only one.
    Cut { region: Vec<usize>, entered: Lit, border: Vec<Lit>, is_short: bool },
    /// The next clause is a core.
    Core,
    /// That core rests on the parity of the links that leave this region.
    OddBorder(Vec<usize>),
}
