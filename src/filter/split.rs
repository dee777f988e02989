//! A puzzle split into chains that share no path, and that together have all of them.
//!
//! They come in batches, and the chains of a batch are worked on side by side. A path with two ends has one
//! batch, with a chain for each colouring. A loop has one for each anchor, made only when it is asked for.

use super::{reduce, usable_chain};
use crate::budget::{Context, Lease, Stop};
use crate::graph::{Anchors, Chain, Chains, Colouring, Graph};
use crate::maze::{Puzzle, Task};

/// What the pre-filter may take for granted of the wanted paths.
#[derive(Clone, Copy)]
pub(super) enum Sieve {
    Nothing,
    AtMost(u64),
    Exactly(u64),
}

pub(crate) struct Split<'b>(Batches<'b>);

enum Batches<'b> {
    One(Option<Chains<'b>>),
    Anchored(Box<Anchored<'b>>),
}

struct Anchored<'b> {
    puzzle: &'b Puzzle,
    anchors: Anchors<'b>,
    sieve: Sieve,
    context: Context<'b>,
    _lease: Lease<'b>,
}

impl<'b> From<Chains<'b>> for Split<'b> {
    fn from(chains: Chains<'b>) -> Self {
        Split(Batches::One(Some(chains)))
    }
}

impl<'b> Split<'b> {
    /// Without the pre-filter, for paths of `steps` moves or of any number.
    pub fn unfiltered(
        puzzle: &'b Puzzle,
        steps: Option<u64>,
        context: Context<'b>,
    ) -> Result<Self, Stop> {
        if !puzzle.is_loop() {
            return Chains::of(puzzle, steps, context.budget).map(Split::from);
        }
        let (anchors, lease) = anchors_of(puzzle, context)?;
        let anchors = anchors.with_at_least(steps.unwrap_or(0));
        Ok(Split::anchored(puzzle, (anchors, lease), Sieve::Nothing, context))
    }

    /// For paths of at most T steps. Only the rules on distances and blocks hold for those.
    pub fn within(
        task @ Task { puzzle, steps }: Task<'b>,
        context: Context<'b>,
    ) -> Result<Self, Stop> {
        if puzzle.is_loop() {
            return Ok(Split::anchored(
                puzzle,
                anchors_of(puzzle, context)?,
                Sieve::AtMost(steps),
                context,
            ));
        }
        let colourings = Colouring::all(puzzle, None);
        let lease = Graph::lease(puzzle, colourings.clone().count(), context.budget)?;
        let chain = |it| Sieve::AtMost(steps).chain(Graph::of(puzzle, it), task.puzzle, context);
        Ok(Chains::new(colourings.filter_map(chain).collect(), lease).into())
    }

    pub(super) fn anchored(
        puzzle: &'b Puzzle,
        (anchors, _lease): (Anchors<'b>, Lease<'b>),
        sieve: Sieve,
        context: Context<'b>,
    ) -> Self {
        Split(Batches::Anchored(Box::new(Anchored { puzzle, anchors, sieve, context, _lease })))
    }

    /// No loop in the batches to come has more steps. `None` if there is no such loop.
    pub fn longest_loop_left(&self) -> Option<u64> {
        let Batches::Anchored(anchored) = &self.0 else { return None };
        anchored.anchors.most_steps().map(|steps| steps as u64)
    }

    /// The next batch.
    pub fn next(&mut self) -> Result<Option<Chains<'b>>, Stop> {
        match &mut self.0 {
            Batches::One(chains) => Ok(chains.take()),
            Batches::Anchored(anchored) => anchored.take(1),
        }
    }

    /// All batches as one.
    pub fn all(self) -> Result<Option<Chains<'b>>, Stop> {
        match self.0 {
            Batches::One(chains) => Ok(chains),
            Batches::Anchored(mut anchored) => anchored.take(usize::MAX),
        }
    }
}

impl<'b> Anchored<'b> {
    /// The chains of so many batches that have any. After a stop, they are lost.
    fn take(&mut self, mut batches: usize) -> Result<Option<Chains<'b>>, Stop> {
        let Anchored { puzzle, sieve, context, .. } = *self;
        let (mut chains, mut lease) = (Vec::new(), context.budget.empty_lease());
        let edges = context.tuning.anchor_edges;
        while batches > 0 && self.anchors.most_steps().is_some() {
            context.budget.check()?;
            let before = chains.len();
            let graphs = self.anchors.next(edges).into_iter().flatten();
            chains.extend(graphs.filter_map(|graph| sieve.chain(graph, puzzle, context)));
            lease.grow_to(chains.iter().map(|chain| chain.graph.bytes()).sum())?;
            batches -= usize::from(chains.len() > before);
        }
        Ok((!chains.is_empty()).then(|| Chains::new(chains, lease)))
    }
}

pub(super) fn anchors_of<'b>(
    puzzle: &'b Puzzle,
    context: Context<'b>,
) -> Result<(Anchors<'b>, Lease<'b>), Stop> {
    let lease = Graph::lease(puzzle, 2, context.budget)?;
    Ok((Anchors::of(puzzle), lease))
}

impl Sieve {
    /// The graph's chain, unless a rule shows that it has no wanted path.
    pub(super) fn chain(self, graph: Graph, puzzle: &Puzzle, context: Context) -> Option<Chain> {
        let chain = match self {
            Sieve::Nothing => Chain::of(&graph),
            Sieve::AtMost(steps) => {
                usable_chain(graph, puzzle.with_steps(steps), context.tuning).ok()
            }
            Sieve::Exactly(steps) => reduce(graph, puzzle.with_steps(steps), context.tuning).ok(),
        };
        chain.filter(|chain| chain.graph.lacks(puzzle).is_none())
    }
}
