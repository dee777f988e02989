//! The sweep with its states in an array, each at its [`Ranking`], and one count for each state.
//!
//! It passes every place of the part's rectangle, so it suits a wide part with few walls. Before the
//! place in column c, the word has the edges down from the places before it, then the edge from its left
//! at sign c and the edge from above at sign c + 1, and then the edges down from the line above.

use num_bigint::BigUint;

use super::counts::{ByLength, Counter};
use super::digits;
use super::plan::Plan;
use super::ranking::{CLOSE, END, Language, MOST_SIGNS, OPEN, Ranking, UNUSED, Word};
use crate::budget::{Context, Event, Lease, Stop};
use crate::graph::{Plane, Raster, START, Site};

/// The bits that the count gains with each cell of an open grid, for all paths and for filling ones.
const BITS_PER_CELL: [f64; 2] = [0.81, 0.56];

/// A word follows from fewer than this many others: a few for each of its signs.
const MOST_PREDECESSORS: usize = 1 << 8;

/// The limits are looked at after each block of states that is at least this long.
const CHECKED_BLOCK: usize = 1000;

pub(super) struct Ranked<'b> {
    graph: Plane<'b>,
    raster: Raster,
    sites: Vec<Option<Site>>,
    /// Whether a route must take every node, and the length under which the total is given.
    is_filled: bool,
    steps: usize,
    passed: usize,
    ranking: Ranking,
    /// A count of `digits` words for each state, and the space for the next ones.
    counts: Vec<u64>,
    next: Vec<u64>,
    digits: usize,
    is_near_full: bool,
    /// The routes that are finished, and the last place that one may leave out.
    total: BigUint,
    last_required: usize,
    context: Context<'b>,
    lease: Lease<'b>,
}

impl<'b> Ranked<'b> {
    /// `None` if a hash table of the plan's states is the better store.
    pub fn if_it_pays(
        graph: Plane<'b>,
        plan: &Plan<'b>,
        is_filled: bool,
        steps: usize,
        context: Context<'b>,
    ) -> Result<Option<Self>, Stop> {
        let (tuning, has_other_rules) =
            (context.tuning, graph.virtual_ends() > 0 || !graph.links().is_empty());
        if !tuning.ranked || has_other_rules || plan.slots < tuning.ranked_least_slots {
            return Ok(None);
        }
        let raster = Raster::of(graph);
        let (signs, places) = (raster.width + 1, raster.width * raster.lines);
        // How many times as many states the plan would expect without the walls.
        let growth = std::iter::repeat_n(tuning.sweep_growth as f64 / 10.0, signs + 1);
        let waste = places as f64 * growth.product::<f64>() / plan.states;
        if waste > tuning.ranked_waste as f64 {
            return Ok(None);
        }
        let ends = [START, graph.door()].map(|end| raster.rank(graph, end));
        let words = ends.map(|end| language(graph, &raster, (end + 1).min(places - 1)).words());
        let bits = BITS_PER_CELL[usize::from(is_filled)] * graph.len() as f64;
        let bytes = (2.0 * 8.0 * words[0].max(words[1]) * (bits / 64.0).ceil()) as usize;
        if signs > MOST_SIGNS || context.budget.lease(bytes).is_err() {
            // A hash table takes more for each state, so it fits only if the rules leave far fewer.
            if is_filled || waste > tuning.ranked_waste as f64 / 4.0 {
                return Ok(None);
            }
            context.report(Event::NeedsMemory { bytes });
            return Err(Stop::MEMORY);
        }
        let (sites, ranking) = (raster.sites(graph), Ranking::new(language(graph, &raster, 0)));
        let is_required =
            |site: &Option<Site>| site.is_some_and(|it| is_filled || graph.is_required(it.node));
        let last_required = sites.iter().rposition(is_required).unwrap_or(0);
        let mut counts = vec![0; ranking.len];
        counts[ranking.rank(UNUSED)] = 1;
        let (passed, next, total, lease) =
            (0, Vec::new(), BigUint::ZERO, context.budget.empty_lease());
        context.mark_if(true, "ranked");
        Ok(Some(Ranked {
            graph,
            raster,
            sites,
            is_filled,
            steps,
            passed,
            ranking,
            counts,
            next,
            digits: 1,
            is_near_full: false,
            total,
            last_required,
            context,
            lease,
        }))
    }

    /// Passes one place, and says how many states have a count.
    fn pass(&mut self) -> Result<usize, Stop> {
        // Nothing is left after the last place, so its words need not be ranked.
        let language =
            language(self.graph, &self.raster, (self.passed + 1).min(self.sites.len() - 1));
        let changed = (language != self.ranking.language).then(|| Ranking::new(language));
        let new = self.digits + usize::from(self.is_near_full);
        let words = changed.as_ref().unwrap_or(&self.ranking).len * new;
        if self.next.capacity() < words {
            self.next = Vec::new();
        }
        self.lease.grow_to(8 * (self.counts.capacity() + words.max(self.next.capacity())))?;
        self.next.clear();
        self.next.resize(words, 0);
        // With constant widths the additions are unrolled.
        let held = match (self.digits, new) {
            (1, 1) => self.transfer(changed.as_ref(), 1, 1),
            (2, 2) => self.transfer(changed.as_ref(), 2, 2),
            (3, 3) => self.transfer(changed.as_ref(), 3, 3),
            (old, new) => self.transfer(changed.as_ref(), old, new),
        }?;
        std::mem::swap(&mut self.counts, &mut self.next);
        changed.into_iter().for_each(|ranking| self.ranking = ranking);
        (self.digits, self.passed) = (new, self.passed + 1);
        Ok(held)
    }

    /// Adds each count to those of the states that follow from its own.
    #[inline(always)]
    fn transfer(
        &mut self,
        changed: Option<&Ranking>,
        old: usize,
        new: usize,
    ) -> Result<usize, Stop> {
        let (graph, site, column) =
            (self.graph, self.sites[self.passed], self.passed % self.raster.width);
        let transition = Transition {
            bit: 2 * column,
            is_end: site.is_some_and(|it| graph.is_end(it.node)),
            is_required: site.is_some_and(|it| self.is_filled || graph.is_required(it.node)),
            has_below: site.is_some_and(|it| it.has_below),
            has_next: site.is_some_and(|it| it.has_next),
        };
        // After the last place of a line, the edge to its right becomes the first place's edge from the left.
        let shift = if column + 1 == self.raster.width { 2 } else { 0 };
        let (target, mut counts) =
            (changed.unwrap_or(&self.ranking), self.counts.chunks_exact(old));
        let (next, mut held, mut top_bits) = (&mut self.next[..], 0, 0);
        for (high, lows) in self.ranking.blocks() {
            for (low, count) in lows.iter().zip(&mut counts) {
                if count.iter().all(|&digit| digit == 0) {
                    continue;
                }
                held += 1;
                let finishes = transition.advance(high | low, |word| {
                    let sum = &mut next[target.rank(word << shift) * new..][..new];
                    digits::add(sum, count);
                    top_bits |= sum[new - 1];
                });
                if finishes && self.passed >= self.last_required {
                    self.total += digits::number(count);
                }
            }
            if lows.len() >= CHECKED_BLOCK {
                self.context.budget.check()?;
            }
        }
        self.is_near_full = digits::is_near_full(top_bits, MOST_PREDECESSORS);
        Ok(held)
    }
}

impl Counter for Ranked<'_> {
    fn count(&mut self) -> Result<ByLength, Stop> {
        while self.passed < self.sites.len() {
            let states = self.pass()?;
            self.context.report(Event::Swept { cells: self.passed, of: self.sites.len(), states });
            self.context.budget.spend(1 + self.ranking.len / 32 + states / 8)?;
        }
        Ok(ByLength::all_at(self.steps, std::mem::take(&mut self.total)))
    }
}

/// The words after so many places.
fn language(graph: Plane, raster: &Raster, passed: usize) -> Language {
    let ends = [START, graph.door()].map(|end| raster.rank(graph, end));
    let placed = || ends.into_iter().filter(|&rank| rank < passed);
    let is_inside = |rank: usize| {
        rank >= raster.width && (1..raster.width - 1).contains(&(rank % raster.width))
    };
    Language { signs: raster.width + 1, ends: placed().count(), ends_nest: placed().any(is_inside) }
}

/// How the words change as the sweep passes one place. A wall has no edges and is not required.
struct Transition {
    /// The lowest bit of its two signs.
    bit: usize,
    is_end: bool,
    is_required: bool,
    has_below: bool,
    has_next: bool,
}

impl Transition {
    /// Calls `emit` with each word that can follow. Says whether a whole route ends here.
    #[inline(always)]
    fn advance(&self, word: Word, mut emit: impl FnMut(Word)) -> bool {
        let (left, above) = (word >> self.bit & 3, word >> self.bit >> 2 & 3);
        let rest = word & !(15 << self.bit);
        if self.is_end && left != UNUSED && above != UNUSED {
            return false;
        }
        // An end of the route is one more piece that meets here.
        let (left, above) = match self.is_end {
            true if left == UNUSED => (END, above),
            true => (left, END),
            false => (left, above),
        };
        let partner = |sign: Word, bit: usize| partner(word, sign, bit);
        match (left, above) {
            (UNUSED, UNUSED) => {
                if !self.is_required {
                    emit(rest);
                }
                if self.has_below && self.has_next {
                    emit(rest | (OPEN | CLOSE << 2) << self.bit);
                }
            }
            (sign, UNUSED) | (UNUSED, sign) => {
                if self.has_below {
                    emit(rest | sign << self.bit);
                }
                if self.has_next {
                    emit(rest | sign << self.bit << 2);
                }
            }
            (END, END) => return rest == UNUSED,
            (END, sign) => emit(rest | END << partner(sign, self.bit + 2)),
            (sign, END) => emit(rest | END << partner(sign, self.bit)),
            // The nearer far end turns round, to pair with the other.
            (OPEN, OPEN) => emit(rest ^ 3 << partner(OPEN, self.bit + 2)),
            (CLOSE, CLOSE) => emit(rest ^ 3 << partner(CLOSE, self.bit)),
            (CLOSE, OPEN) => emit(rest),
            // It would close a cycle.
            _ => {}
        }
        false
    }
}

/// The lowest bit of the bracket that matches the `sign` at `bit`.
#[inline]
fn partner(word: Word, sign: Word, mut bit: usize) -> usize {
    let (way, mut depth) = if sign == OPEN { (2, 1) } else { (-2, -1) };
    while depth != 0 {
        bit = bit.wrapping_add_signed(way);
        depth += [0, 1, -1, 0][(word >> bit & 3) as usize];
    }
    bit
}
