//! The sweep as a method. Once a part is swept all its lengths are known, even if other parts are too wide.

use std::cell::LazyCell;

use super::Lengths;
use super::parts::{Progress, Purpose, Sums};
use crate::answer::Method;
use crate::budget::Stop;
use crate::engine::known::{Goal, Known};
use crate::engine::schedule::Strategy;
use crate::graph::Spans;
use crate::length_set::LengthSet;

#[derive(Default)]
pub(crate) struct Sweeping<'b> {
    parts: Vec<Progress<'b>>,
    is_eager: bool,
}

impl Sweeping<'_> {
    /// For a route through every node of a graph, where it begins at once.
    pub fn eager() -> Self {
        Sweeping { parts: Vec::new(), is_eager: true }
    }
}

impl<'b> Strategy<Known<'b>> for Sweeping<'b> {
    fn name(&self) -> &'static str {
        "frontier sweep"
    }

    fn has_work(&self, _: &Known) -> bool {
        let can_run = |part: &Progress| match part {
            Progress::Waiting { needs } => *needs < u64::MAX,
            Progress::Running(_) => true,
            Progress::Swept(..) | Progress::Dropped => false,
        };
        self.parts.is_empty() || self.parts.iter().any(can_run)
    }

    /// A part whose sweep has not begun does not count: its estimate may be beyond any time slice
    /// that will ever be given.
    fn is_complete(&self) -> bool {
        self.parts.iter().all(Progress::has_begun)
    }

    fn run_slice(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop> {
        let (chain, context, tuning) = (known.chain, known.context, known.context.tuning);
        let yields = self.parts.is_empty() && known.goal != Goal::EveryLength;
        self.parts.resize_with(chain.parts().len(), || Progress::NEW);
        let (spans, mut has_news) = (LazyCell::new(|| Spans::of(chain)), false);
        for (part, progress) in self.parts.iter_mut().enumerate() {
            let is_settled = known.goal == Goal::Longest && !known.wants_longer_in(part);
            let nodes = || chain.part(part).nodes();
            let junctions = nodes().filter(|&node| chain.graph.degree(node) > 2);
            let is_roomy = || {
                chain.graph.on_grid().is_some()
                    && tuning.sweep_cells_per_junction * junctions.count() > nodes().count()
            };
            if is_settled || progress.lengths().is_some() || (yields && is_roomy()) {
                continue;
            }
            let (is_longest, is_eager) = (known.goal == Goal::Longest, self.is_eager);
            let share = match (is_eager, is_longest && !yields) {
                (true, _) => tuning.spanning_sweep_share,
                (_, true) => tuning.longest_sweep_share,
                _ => tuning.sweep_share,
            };
            let most = if yields && is_longest { tuning.sweep_first_work } else { u64::MAX };
            let work = effort.saturating_mul(share * nodes().count() as u64).min(most);
            let purpose = Purpose { wanted: wanted(known, &spans, part), is_longest, is_eager };
            progress.advance((chain, part), purpose, work, context)?;
            let Some(lengths) = progress.lengths() else { continue };
            has_news = true;
            match lengths.greatest() {
                None if !known.has_route() && !matches!(known.goal, Goal::Length(_)) => {
                    known.add_no_route();
                    break;
                }
                Some(longest) if known.goal == Goal::Longest => {
                    let crossing = progress.routes(longest, 1)?.swap_remove(0);
                    match known.has_route() {
                        true => known.add_crossing(part, crossing, Method::Sweep),
                        false => known.add_route(&crossing, Method::Sweep),
                    }
                    known.add_bound(part, longest);
                    *progress = Progress::Dropped;
                }
                _ => {}
            }
        }
        if has_news && known.goal != Goal::Longest { self.conclude(known, &spans) } else { Ok(()) }
    }
}

impl Sweeping<'_> {
    /// Adds up the parts' lengths. For those that are not swept, first all that they may have, which
    /// rules lengths out; then that of their best crossing, which finds some.
    fn conclude(&mut self, known: &mut Known, spans: &Spans) -> Result<(), Stop> {
        let (chain, context) = (known.chain, known.context);
        let with_others = |others: &dyn Fn(usize) -> LengthSet| -> Vec<LengthSet> {
            let lengths =
                |part: usize| self.parts[part].lengths().cloned().unwrap_or_else(|| others(part));
            chain.parts().map(lengths).collect()
        };
        let possible =
            with_others(&|part| wanted(known, spans, part).step_by(chain.graph.period()).collect());
        let found = with_others(&|part| LengthSet::from_iter([known.part(part).at_least()]));
        known.rule_out_all_but(
            Sums::new(chain.bridges, possible.iter().collect(), context.budget)?.total(),
        );
        let sums = Sums::new(chain.bridges, found.iter().collect(), context.budget)?;
        if known.goal == Goal::EveryLength {
            known.add_lengths(sums.total());
        } else if let Some(steps) = known.open().greatest()
            && let Some(split) = sums.splits(steps, 1, context.budget)?.pop()
        {
            let crossing = |(part, steps): (usize, usize)| match self.parts[part].lengths() {
                Some(_) => Ok(self.parts[part].routes(steps, 1)?.swap_remove(0)),
                None => Ok(known.part(part).best.clone()),
            };
            let crossings =
                split.into_iter().enumerate().map(crossing).collect::<Result<Vec<_>, Stop>>()?;
            known.add_route(&chain.join(&crossings), Method::Sweep);
        }
        Ok(())
    }
}

/// The lengths of a part's crossings that could tell anything.
fn wanted(known: &Known, spans: &Spans, part: usize) -> Lengths {
    let steps = known.open().greatest().filter(|_| matches!(known.goal, Goal::Length(_)));
    let (wanted, bounds) = (spans.wanted(spans.parts[part], steps), known.part(part));
    let to_match = if known.goal == Goal::Longest { bounds.at_least() } else { 0 };
    to_match.max(*wanted.start())..=bounds.at_most.min(*wanted.end())
}
