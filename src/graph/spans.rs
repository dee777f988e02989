//! The shortest and the longest that each part's crossing can be, by distances and colours.

use std::ops::RangeInclusive;

use super::{Chain, START};

/// The fewest steps and the most. With two colours, both have the parity of the crossings.
pub(crate) type Span = [usize; 2];

pub(crate) struct Spans {
    pub parts: Vec<Span>,
    whole: Span,
}

impl Spans {
    pub fn of(chain: &Chain) -> Spans {
        let from_start = chain.graph.distances(START);
        let span = |part| {
            let block = chain.part(part);
            [from_start[block.exit] - from_start[block.entry], chain.graph.most_steps_across(block)]
        };
        let parts: Vec<Span> = chain.parts().map(span).collect();
        let whole = [0, 1].map(|end| chain.bridges + parts.iter().map(|it| it[end]).sum::<usize>());
        Spans { parts, whole }
    }

    /// The lengths of a stretch of the chain that the rest can complete to `steps`, if that is given.
    pub fn wanted(&self, [fewest, most]: Span, steps: Option<usize>) -> RangeInclusive<usize> {
        let Some(steps) = steps else { return fewest..=most };
        let rest = [self.whole[0] - fewest, self.whole[1] - most];
        fewest.max(steps.saturating_sub(rest[1]))..=most.min(steps.saturating_sub(rest[0]))
    }
}
