//! Counting by the sweep: the counts of the parts, convolved along the chain.

use num_bigint::BigUint;

use super::Lengths;
use super::counts::{self, ByLength, Counter};
use super::plan::Plan;
use super::ranked::Ranked;
use super::swept::{Swept, SweptPart};
use crate::budget::{Slice, Stop};
use crate::engine::census::{Census, Wanted};
use crate::engine::schedule::Strategy;
use crate::graph::{Span, Spans};

pub(crate) struct Counting<'b> {
    spans: Spans,
    /// The parts that are done, their span with that of the bridges, and their counts.
    done: usize,
    passed: Span,
    total: ByLength,
    running: Option<Box<dyn Counter + 'b>>,
    /// The parts that are done, if the census keeps its routes.
    kept: Vec<SweptPart<'b>>,
}

impl<'b> Counting<'b> {
    pub fn new(census: &Census) -> Self {
        let (spans, bridges) = (Spans::of(census.chain), census.chain.bridges);
        let total = ByLength::all_at(bridges, 1_u8.into());
        Counting { spans, done: 0, passed: [bridges; 2], total, running: None, kept: Vec::new() }
    }

    /// The lengths that are wanted of a span.
    fn wanted(&self, span: Span, census: &Census) -> Lengths {
        let wanted = self.spans.wanted(span, census.steps);
        if matches!(census.wanted, Wanted::Count) { wanted } else { span[0]..=*wanted.end() }
    }

    fn start(&self, census: &Census<'b>) -> Result<Box<dyn Counter + 'b>, Stop> {
        let (graph, context) = (census.chain.part_graph(self.done), census.context);
        let wanted = self.wanted(self.spans.parts[self.done], census);
        let is_total = matches!(census.wanted, Wanted::Total);
        let plan = Plan::cheapest(graph, (!is_total).then_some(*wanted.end()), context)?;
        let is_filled = *wanted.start() + 1 == graph.len() && !wanted.is_empty();
        if (is_total || is_filled)
            && !census.keeps_routes
            && let Some(plane) = graph.plane()
            && let Some(ranked) =
                Ranked::if_it_pays(plane, &plan, is_filled, *wanted.start(), context)?
        {
            return Ok(Box::new(ranked));
        }
        Ok(counts::start(plan, wanted, !is_total, census.keeps_routes, context))
    }

    fn finish(&mut self, census: &Census<'b>) -> Result<(), Stop> {
        while let Some(&span) = self.spans.parts.get(self.done) {
            if self.running.is_none() {
                self.running = Some(self.start(census)?);
            }
            let crossings = self.running.as_mut().expect("it has been started").count()?;
            let sweep = self.running.take().expect("it has been started");
            self.passed = [0, 1].map(|end| self.passed[end] + span[end]);
            let wanted = self.wanted(self.passed, census);
            let total = self.total.then(&crossings, wanted, census.context.budget)?;
            let before = std::mem::replace(&mut self.total, total);
            self.kept.extend(census.keeps_routes.then_some(SweptPart { sweep, before, crossings }));
            self.done += 1;
        }
        Ok(())
    }
}

impl<'b> Strategy<Census<'b>> for Counting<'b> {
    fn name(&self) -> &'static str {
        "frontier sweep"
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn run_slice(&mut self, census: &mut Census<'b>, effort: u64) -> Result<(), Stop> {
        let context = census.context;
        let work = effort.saturating_mul(context.tuning.counting_work);
        if let Slice::Finished(()) = context.budget.slice(work, || self.finish(census))? {
            census.counts = Some(self.total.iter().collect());
            context.mark_if(self.done > 0, "counting by sweep");
            let total = std::mem::replace(&mut self.total, ByLength::all_at(0, BigUint::ZERO));
            let (chain, parts, budget) =
                (census.chain, std::mem::take(&mut self.kept), context.budget);
            census.keep("tracing a sweep", Swept { chain, parts, total, budget });
        }
        Ok(())
    }
}
