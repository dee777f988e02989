//! Which methods serve which question, and in which order.

use super::backtracking::Backtracking;
use super::census::{Census, Wanted};
use super::known::{Goal, Known, Scope};
use super::local::{Aim, Annealing, Fitting, Growing, Lengthening, Rotating, Shortening, Varying};
use super::sat::{Deciding, Enumerating, FirstRoute, Spanning};
use super::schedule::Portfolio;
use super::sweep::{Beam, Counting, Listing, Sweeping};
use super::workers::SideBySide;
use crate::graph::Graph;
use crate::tuning::Tuning;

/// A list of the methods whose conditions hold.
macro_rules! methods {
    ($($is_used:expr => $method:expr,)*) => {
        [$(if $is_used { Some(Box::new($method) as _) } else { None },)*]
            .into_iter()
            .flatten()
            .collect()
    };
}

/// For one length, the longest, or every length.
pub(crate) fn for_lengths<'b>(known: &Known<'b>) -> Portfolio<'b, Known<'b>> {
    let (tuning, graph) = (known.context.tuning, &known.chain.graph);
    let (all, has_sequence) = (known.scope == Scope::All, graph.has_sequence_rules());
    let sweeps = all && tuning.sweep && !has_sequence;
    // Growth finds one length sooner than a sweep does, but it needs a search for each length.
    let is_one_length = matches!(known.goal, Goal::Length(_));
    let rotates = all && tuning.rotation && !has_sequence && graph.plane().is_none();
    let is_spanning = matches!(known.goal, Goal::Length(steps) if graph.is_spanned_by(steps));
    if is_spanning && tuning.spanning && !has_sequence && graph.on_grid().is_none() {
        return methods![
            rotates && tuning.routing => Fitting::new(Aim::FirstRoute),
            rotates => Rotating::default(),
            sweeps => Sweeping::eager(),
            true => Spanning::default(),
        ];
    }
    let may_negotiate =
        tuning.negotiation && graph.plane().is_some() && graph.waypoints().is_empty();
    let nodes_per_clue =
        if may_negotiate { tuning.nodes_per_negotiated_clue } else { tuning.nodes_per_clue };
    methods![
        sweeps && !is_one_length => Sweeping::default(),
        all && tuning.routing => Fitting::new(Aim::FirstRoute),
        all && tuning.growth => Growing::default(),
        all && is_one_length && fits(graph, nodes_per_clue, tuning) => Fitting::new(Aim::Length),
        tuning.first_route => FirstRoute::default(),
        sweeps && is_one_length => Sweeping::default(),
        all && tuning.lengthening => Lengthening::default(),
        rotates => Rotating::default(),
        sweeps && tuning.beam => Beam::default(),
        all && tuning.annealing && !has_sequence => Annealing::default(),
        true => SideBySide::default(),
        all && tuning.shortening => Shortening,
        tuning.exact => Deciding::default(),
    ]
}

/// Whether the clues are few enough for local search.
fn fits(graph: &Graph, nodes_per_clue: usize, tuning: &Tuning) -> bool {
    let clues = graph.timed().len() + graph.waypoints().len();
    tuning.fitting && graph.required().next().is_some() && clues * nodes_per_clue <= graph.len()
}

/// For listing and counting paths.
pub(crate) fn for_census<'b>(census: &Census<'b>) -> Portfolio<'b, Census<'b>> {
    let (tuning, has_sequence) = (census.context.tuning, census.chain.graph.has_sequence_rules());
    let Wanted::Paths { .. } = census.wanted else {
        let search = Backtracking::if_it_can_end(census);
        let enumerating = Enumerating::new(search.is_none());
        return methods![
            !has_sequence && tuning.sweep => Counting::new(census),
            search.is_some() => search.expect("it is some"),
            has_sequence && tuning.enumeration => enumerating,
        ];
    };
    let is_roomy = census.puzzle.cells() >= tuning.listing_cells;
    let sweeps = is_roomy && tuning.sweep && !has_sequence;
    let fits = is_roomy && has_sequence && fits(&census.chain.graph, tuning.nodes_per_clue, tuning);
    let is_alone = !sweeps && !fits;
    methods![
        is_roomy && tuning.variation => Varying::default(),
        tuning.enumeration => Enumerating::new(is_alone),
        fits => Fitting::new(Aim::Length),
        sweeps => Listing::default(),
    ]
}
