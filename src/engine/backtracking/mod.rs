//! Counting by depth-first search with a cache, as in model counters and in TL-DC (Kiesel and Hecher, 2023). It
//! builds no path, and takes every rule and any width of graph. It suits short routes, and dense graphs.
//!
//! Where the search has a choice, the routes from there are counted once and stored under the region that they
//! can still reach. Of [`Twins`](crate::graph::Twins) it tries one, which stands for all that are left.

mod trail;

use rustc_hash::FxHashMap;

use self::trail::{Step, Trail};
use super::census::{Census, Wanted};
use super::diagram::{Branch, Diagram};
use super::schedule::Strategy;
use crate::answer::Cause;
use crate::budget::{Context, Lease, Slice, Stop};
use crate::engine::random::Random;
use crate::tuning::Tuning;

/// A survey looks at about this many arcs in one unit of work.
const ARCS_PER_UNIT: usize = 8;

/// What an entry of the cache takes beside its key and its counts, with the table's spare room.
const BYTES_PER_ENTRY: usize = 160;

/// Numbers of routes by their steps after some node. If lengths are not told apart, all are under 0.
#[derive(Default)]
struct Tally {
    fewest: usize,
    counts: Vec<u128>,
    /// Their vertex in the diagram, if one is made.
    vertex: Option<usize>,
}

/// A place on the trail where the search has a choice.
struct Fork {
    /// The trail's length, and where the steps that are still to be tried begin.
    depth: usize,
    untried: usize,
    /// For how many trails from the fork before this one stands.
    ways: u128,
    tally: Tally,
    key: Option<Box<[u32]>>,
    /// Those of the steps that have been tried, if a diagram is made.
    branches: Vec<Branch>,
}

pub(crate) struct Backtracking<'b> {
    trail: Trail<'b>,
    /// 1 if lengths are told apart, else 0.
    unit: usize,
    forks: Vec<Fork>,
    untried: Vec<Step>,
    key: Vec<u32>,
    cache: FxHashMap<Box<[u32]>, Tally>,
    diagram: Option<Diagram<'b>>,
    bytes: usize,
    lease: Lease<'b>,
    /// About how much work the search takes.
    expected: f64,
    context: Context<'b>,
}

impl<'b> Backtracking<'b> {
    /// `None` if it is switched off, or the search would hardly end.
    pub fn if_it_can_end(census: &Census<'b>) -> Option<Self> {
        let (graph, context) = (&census.chain.graph, census.context);
        if !context.tuning.backtracking {
            return None;
        }
        let is_exact = census.steps.is_some() && matches!(census.wanted, Wanted::Count);
        let unit = usize::from(
            !is_exact && !census.keeps_routes && !matches!(census.wanted, Wanted::Total),
        );
        let mut trail = Trail::new(graph, census.steps, is_exact);
        let probes =
            probes_for(census.steps.unwrap_or(usize::MAX).min(graph.len()), context.tuning);
        // The cache leaves about the square root of the tree on a grid, and in other graphs often far less. Where the
        // sweep is at its best, the search must not get in its way.
        let work_for = |size: f64| match graph.on_grid() {
            None => size.sqrt().sqrt(),
            Some(_) if graph.plane().is_none() || graph.has_sequence_rules() => size.sqrt(),
            Some(_) => size / size.sqrt().sqrt(),
        };
        let is_too_large =
            |size: f64| work_for(size / probes as f64) > context.tuning.backtracking_work as f64;
        let (mut random, mut size) = (Random::new(0), 0.0);
        for _ in 0..probes {
            size += probe(&mut trail, is_too_large, &mut random);
            if is_too_large(size) {
                return None;
            }
        }
        let mut untried = Vec::new();
        trail.onward(&mut untried);
        let forks = vec![Fork::new(0, 0, 1, None)];
        let diagram =
            census.keeps_routes.then(|| Diagram::new(graph, trail.twins.clone(), context.budget));
        let (key, cache, bytes) = Default::default();
        let (lease, expected) = (context.budget.empty_lease(), work_for(size / probes as f64));
        Some(Backtracking {
            trail,
            unit,
            forks,
            untried,
            key,
            cache,
            diagram,
            bytes,
            lease,
            expected,
            context,
        })
    }

    /// It may be called again after a stop.
    fn finish(&mut self) -> Result<(), Stop> {
        loop {
            let fork = self.forks.last().expect("the first fork stays");
            self.trail.truncate(fork.depth);
            let work = match self.untried.len() > fork.untried {
                true => self.descend()?,
                false if self.forks.len() == 1 => return Ok(()),
                false => self.close_fork()?,
            };
            self.context.budget.spend(work)?;
        }
    }

    /// Takes the next untried step, and goes on until there is a choice or none. Gives the work.
    fn descend(&mut self) -> Result<usize, Stop> {
        let fork = self.forks.last_mut().expect("the first fork stays");
        let (rest, mut ways) = (self.untried.len() - 1, 1_u128);
        while let Some(step) =
            (self.untried.len() == rest + 1).then(|| self.untried.pop()).flatten()
        {
            if step.node == self.trail.graph.door() {
                let steps = self.unit * (self.trail.len() + 1 - fork.depth);
                fork.tally.add(steps, &[1], ways)?;
                let nodes = self.trail.nodes_from(fork.depth).chain([step.node]);
                fork.branches.extend(self.diagram.as_mut().map(|it| it.branch(nodes, ways, None)));
                break;
            }
            ways = times(ways, self.trail.twins.onward_from(step.node).into())?;
            self.trail.push(step);
            self.trail.onward(&mut self.untried);
        }
        let (depth, mut key) = (self.trail.len(), None);
        let mut work = 1 + depth - fork.depth;
        if self.untried.len() == rest {
            return Ok(work);
        } else if self.trail.left() >= Some(self.context.tuning.cached_steps) {
            let (is_open, arcs) = self.trail.survey(&mut self.key);
            work += 2 + arcs / ARCS_PER_UNIT;
            let known = is_open.then(|| self.cache.get(&self.key[..])).flatten();
            if let Some(rests) = known {
                fork.add(&self.trail, rests, ways, self.unit, &mut self.diagram)?;
                self.context.mark_if(!rests.counts.is_empty(), "cached count");
            }
            if !is_open || known.is_some() {
                self.untried.truncate(rest);
                return Ok(work);
            }
            key = Some(self.key[..].into());
        }
        self.context.mark_if(ways > 1, "twins");
        self.forks.push(Fork::new(depth, rest, ways, key));
        Ok(work)
    }

    fn close_fork(&mut self) -> Result<usize, Stop> {
        let Fork { ways, mut tally, key, branches, .. } = self.forks.pop().expect("there are two");
        let diagram = self.diagram.as_mut().filter(|_| !branches.is_empty());
        tally.vertex = diagram.map(|it| it.vertex(branches)).transpose()?;
        let before = self.forks.last_mut().expect("there are two");
        before.add(&self.trail, &tally, ways, self.unit, &mut self.diagram)?;
        let Some(key) = key else { return Ok(1) };
        self.bytes +=
            BYTES_PER_ENTRY + size_of_val(&*key) + tally.counts.capacity() * size_of::<u128>();
        // The sweep needs memory too, and the cache can start again.
        if self.bytes > self.context.budget.most_bytes().min(MOST_CACHE_BYTES) / 2
            || self.lease.grow_to(self.bytes).is_err()
        {
            (self.cache, self.bytes) = (FxHashMap::default(), 0);
        }
        self.cache.insert(key, tally);
        Ok(4)
    }
}

/// Without a limit on memory, the cache keeps to half of this.
const MOST_CACHE_BYTES: usize = 1 << 31;

impl Fork {
    fn new(depth: usize, untried: usize, ways: u128, key: Option<Box<[u32]>>) -> Fork {
        Fork { depth, untried, ways, tally: Tally::default(), key, branches: Vec::new() }
    }

    /// Adds the routes that follow the trail from here, in so many `ways`, and then go on by one of the `rests`.
    #[inline]
    fn add(
        &mut self,
        trail: &Trail,
        rests: &Tally,
        ways: u128,
        unit: usize,
        diagram: &mut Option<Diagram>,
    ) -> Result<(), Stop> {
        if let Some(diagram) = diagram.as_mut().filter(|_| rests.vertex.is_some()) {
            self.branches.push(diagram.branch(trail.nodes_from(self.depth), ways, rests.vertex));
        }
        self.tally.add(rests.fewest + unit * (trail.len() - self.depth), &rests.counts, ways)
    }
}

impl Tally {
    /// Adds `ways` times some counts, of which the first is for `fewest` steps.
    #[inline]
    fn add(&mut self, fewest: usize, counts: &[u128], ways: u128) -> Result<(), Stop> {
        if counts.is_empty() {
            return Ok(());
        } else if self.counts.is_empty() {
            self.fewest = fewest;
        } else if fewest < self.fewest {
            self.counts.splice(..0, std::iter::repeat_n(0, self.fewest - fewest));
            self.fewest = fewest;
        }
        let first = fewest - self.fewest;
        self.counts.resize(self.counts.len().max(first + counts.len()), 0);
        for (sum, &count) in self.counts[first..].iter_mut().zip(counts) {
            *sum = sum.checked_add(times(count, ways)?).ok_or(TOO_MANY)?;
        }
        Ok(())
    }
}

/// A count past 128 bits is left to the sweep.
const TOO_MANY: Stop = Stop::Limit(Cause::TooWide);

#[inline]
fn times(count: u128, ways: u128) -> Result<u128, Stop> {
    if ways == 1 { Ok(count) } else { count.checked_mul(ways).ok_or(TOO_MANY) }
}

/// Knuth's estimate of the size of the tree (1975), from one random branch. It stops once that is too large.
fn probe(trail: &mut Trail, is_too_large: impl Fn(f64) -> bool, random: &mut Random) -> f64 {
    let (mut size, mut width, mut onward) = (0.0, 1.0, Vec::new());
    while !is_too_large(size) {
        onward.clear();
        trail.onward(&mut onward);
        onward.retain(|step| step.node != trail.graph.door());
        let Some(&step) = onward.get(random.below(onward.len())) else { break };
        width *= onward.len() as f64;
        size += width;
        trail.push(step);
    }
    trail.truncate(0);
    size
}

/// A probe may take all the `steps` of a route, and no limit stops it. So long routes get few probes.
fn probes_for(steps: usize, tuning: &Tuning) -> usize {
    (tuning.backtracking_probe_steps / (steps + 1)).clamp(1, tuning.backtracking_probes)
}

impl<'b> Strategy<Census<'b>> for Backtracking<'b> {
    fn name(&self) -> &'static str {
        "depth-first count"
    }

    fn is_complete(&self) -> bool {
        true
    }

    /// It begins only once a time slice is as long as it is expected to take.
    fn run_slice(&mut self, census: &mut Census<'b>, effort: u64) -> Result<(), Stop> {
        let (context, tuning) = (census.context, census.context.tuning);
        let has_sequence = self.trail.graph.has_sequence_rules();
        let share = if has_sequence { tuning.listing_work } else { tuning.counting_work };
        let work = effort.saturating_mul(share);
        if self.expected <= work as f64
            && context.budget.slice(work, || self.finish())? == Slice::Finished(())
        {
            // The first fork comes before the start, and the step onto that is no move.
            let Fork { tally: Tally { fewest, counts, .. }, branches, .. } = &mut self.forks[0];
            if let Some(mut diagram) = self.diagram.take() {
                diagram.vertex(std::mem::take(branches))?;
                census.keep("tracing a diagram", diagram);
            }
            let steps = |index: usize| {
                if self.unit == 0 { census.steps.unwrap_or(0) } else { *fewest + index - 1 }
            };
            census.counts = Some(
                (0..).zip(&*counts).map(|(index, &count)| (steps(index), count.into())).collect(),
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_maze_is_walked_only_once_for_the_estimate() {
        assert_eq!(probes_for(10_000, &Tuning::DEFAULT), Tuning::DEFAULT.backtracking_probes);
        assert_eq!(probes_for(4_000_000, &Tuning::DEFAULT), 1);
    }
}
