//! From the states before a junction to those after it.
//!
//! A state has a value for each number of cells used so far. With two colours it fixes the difference between
//! the used cells of the two, so the number of those of phase 0 indexes both. Values that have used or skipped more
//! cells of a phase than the wanted lengths allow are dropped, and so are those that the
//! [`Bound`] shows to be too long. What the values are is the caller's matter: they lie in one array of words.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Lengths;
use super::bound::Bound;
use super::frontier::{Choice, Frontier};
use super::plan::{Plan, Stage};
use super::slots::Slots;
use crate::budget::{Context, Lease, Stop, estimate};
use crate::graph::Node;

/// The states between two looks at the limits.
pub(super) const CHECK_EVERY: u32 = 1 << 12;

#[derive(Clone)]
pub(super) struct State<S> {
    pub frontier: Frontier<S>,
    /// With two colours, the used cells of phase 1 less those of phase 0. Otherwise 0.
    surplus: i32,
    /// The numbers of used cells of phase 0 for which it has a value.
    pub used: Range<i32>,
    /// With this many or more, it cannot finish in time.
    too_many: i32,
    /// Where its values begin.
    pub offset: usize,
}

impl<S> State<S> {
    /// For the finished state: the steps of a route with so many cells of phase 0.
    pub fn steps(&self, used: i32, period: usize) -> usize {
        (period as i32 * used + self.surplus - 1) as usize
    }
}

#[derive(Clone)]
pub(super) struct Layer<S> {
    pub states: Vec<State<S>>,
    pub words: Vec<u64>,
    /// The cells of each phase that the sweep has not passed.
    to_come: [i32; 2],
    /// The junction of each slot.
    heads: Vec<Node>,
}

impl<S: Slots> Layer<S> {
    pub const EMPTY: Self =
        Layer { states: Vec::new(), words: Vec::new(), to_come: [0, 0], heads: Vec::new() };

    /// Before the first junction: one way, which has just the virtual ends.
    pub fn first(plan: &Plan) -> Self {
        let graph = plan.maze.graph;
        let [all, to_come] =
            [graph.nodes(), graph.cells()].map(|it| graph.count_by_phase(it).map(|n| n as i32));
        let [first, other] = [0, 1].map(|colour| all[colour] - to_come[colour]);
        let (surplus, used) = (other - first * (graph.period() as i32 - 1), first..first + 1);
        let state =
            State { frontier: Frontier::EMPTY, surplus, used, too_many: i32::MAX, offset: 0 };
        Layer { states: vec![state], words: vec![1], to_come, heads: vec![0; plan.slots] }
    }

    /// The state of the finished routes, with its index.
    pub fn finished(&self) -> Option<(usize, &State<S>)> {
        self.states.iter().enumerate().find(|(_, state)| state.frontier == Frontier::finished())
    }

    /// About the work of passing a junction from here. It grows with the pairs of exits, and with a state's size.
    pub fn work_for(&self, stage: &Stage) -> u64 {
        let (exits, words) =
            (stage.corridors.len() as u64, size_of::<S>().div_ceil(8).min(4) as u64);
        self.states.len() as u64 * (1 + exits + exits * exits / 8) * words
    }

    pub fn bytes(&self) -> usize {
        estimate([(self.states.len(), size_of::<State<S>>()), (self.words.len(), size_of::<u64>())])
    }
}

/// The values for `used` of one state, bound for another with `gained` more cells of phase 0.
pub(super) struct Transfer {
    pub from: u32,
    pub to: u32,
    pub used: Range<i32>,
    pub gained: i32,
}

/// The cells of each phase that a choice at a junction adds.
#[derive(Default)]
pub(super) struct Gains {
    junction: [i32; 2],
    /// For each exit, or empty if no corridor has a cell of its own.
    exits: Vec<[i32; 2]>,
}

impl Gains {
    pub fn at(stage: &Stage, plan: &Plan) -> Gains {
        let cells = stage.corridors.iter().map(|&it| plan.maze.corridors[it].cells);
        let has_cells = cells.clone().any(|cells| cells != [0, 0]);
        let exits =
            cells.filter(|_| has_cells).map(|cells| cells.map(|count| count as i32)).collect();
        let junction = [0, 1].map(|phase| i32::from(plan.maze.graph.phase(stage.node) == phase));
        Gains { junction, exits }
    }

    #[inline]
    pub fn of(&self, choice: Option<Choice>) -> [i32; 2] {
        match choice {
            None => [0, 0],
            Some(_) if self.exits.is_empty() => self.junction,
            Some(choice) => self.with(choice.exits()),
        }
    }

    #[inline]
    fn with(&self, exits: impl Iterator<Item = usize>) -> [i32; 2] {
        exits.fold(self.junction, |sum, exit| {
            [0, 1].map(|phase| sum[phase] + self.exits[exit][phase])
        })
    }
}

/// Which ways a sweep keeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keeping {
    All,
    /// For each state, only its value for the most cells. Whatever finishes a shorter way finishes that one too.
    Longest,
    /// The same for only so many states, those with the most cells.
    Beam(usize),
}

/// The work space for passing one junction, kept to save allocations.
pub(super) struct Step<'b, S> {
    pub next: Layer<S>,
    pub transfers: Vec<Transfer>,
    /// If this is set, it gets the choice of each transfer.
    pub choices: Option<Vec<Option<Choice>>>,
    pub keeping: Keeping,
    index: FxHashMap<Frontier<S>, u32>,
    /// The fewest and the most cells of each phase. `None` if lengths are not told apart.
    wanted: Option<[[i32; 2]; 2]>,
    period: i32,
    bound: Option<Bound<'b>>,
    context: Context<'b>,
    lease: Lease<'b>,
}

impl<'b, S: Slots> Step<'b, S> {
    /// Without `wanted` lengths, each state has one value for all of them.
    pub fn new(plan: &Plan<'b>, wanted: Option<&Lengths>, context: Context<'b>) -> Self {
        context.mark_if(true, S::NAME);
        let (next, choices, keeping) = (Layer::EMPTY, None, Keeping::All);
        let cells = |&steps| plan.maze.graph.needed_by_phase(steps).map(|n| n as i32);
        let wanted = wanted.map(|wanted| [wanted.start(), wanted.end()].map(cells));
        let bound = plan.is_short.then(|| Bound::new(plan.maze.graph, context.tuning));
        let (transfers, index) = Default::default();
        let period = plan.maze.graph.period() as i32;
        Step {
            next,
            transfers,
            choices,
            keeping,
            index,
            wanted,
            period,
            bound,
            context,
            lease: context.budget.empty_lease(),
        }
    }

    /// Finds the next states and the transfers to them, and gives each `words` zeros for its number
    /// of values. It cannot be preempted.
    pub fn prepare(
        &mut self,
        layer: &Layer<S>,
        stage: &Stage,
        plan: &Plan,
        words: impl Fn(usize) -> usize,
    ) -> Result<(), Stop> {
        self.book(layer, stage, 0)?;
        self.next.heads.clone_from(&layer.heads);
        for (&slot, &corridor) in stage.junction.exits.iter().zip(&stage.corridors) {
            let ends = plan.maze.corridors[corridor].ends.map(|end| plan.maze.junctions[end]);
            self.next.heads[usize::from(slot)] = ends[usize::from(ends[0] == stage.node)];
        }
        let gains = if self.wanted.is_some() { Gains::at(stage, plan) } else { Gains::default() };
        self.find_states(layer, stage, &gains)?;
        if self.keeping != Keeping::All {
            let states = &mut self.next.states;
            states.iter_mut().for_each(|state| state.used.start = state.used.end - 1);
            self.transfers.retain(|transfer| transfer.used == states[transfer.to as usize].used);
        }
        if let Keeping::Beam(width) = self.keeping {
            self.narrow(width);
        }
        let mut total: usize = 0;
        for state in &mut self.next.states {
            state.offset = total;
            total = total.saturating_add(words(state.used.len()));
        }
        self.book(layer, stage, total)?;
        self.next.words.clear();
        self.next.words.reserve_exact(total);
        self.next.words.resize(total, 0);
        Ok(())
    }

    /// Keeps about so many of the next states, and the finished one.
    fn narrow(&mut self, width: usize) {
        let (states, period) = (&mut self.next.states, self.period);
        let cells = |state: &State<S>| period * state.used.start + state.surplus;
        let mut ranked =
            Vec::from_iter(states.iter().enumerate().map(|(index, it)| (-cells(it), index)));
        if ranked.len() <= width {
            return;
        }
        let worst = *ranked.select_nth_unstable(width - 1).1;
        let (mut places, mut kept) = (Vec::with_capacity(states.len()), 0);
        states.retain(|state| {
            let stays =
                (-cells(state), places.len()) <= worst || state.frontier == Frontier::finished();
            places.push(stays.then_some(kept));
            kept += u32::from(stays);
            stays
        });
        self.transfers.retain_mut(|it| places[it.to as usize].map(|place| it.to = place).is_some());
    }

    fn book(&mut self, layer: &Layer<S>, stage: &Stage, next_words: usize) -> Result<(), Stop> {
        // A state has about a successor for each exit. Each needs a transfer, and a place in the index, which
        // while it grows holds its old table beside the new one. So do the lists.
        let in_index = 7 * size_of::<(Frontier<S>, u32)>() / 2;
        let per_successor = 3 * (size_of::<State<S>>() + size_of::<Transfer>()) / 2 + in_index;
        self.lease.grow_to(estimate([
            (layer.states.len(), size_of::<State<S>>()),
            (
                self.transfers.len().max(stage.corridors.len().max(2) * layer.states.len()),
                per_successor,
            ),
            (layer.words.capacity(), size_of::<u64>()),
            (next_words.max(self.next.words.capacity()), size_of::<u64>()),
        ]))
    }

    fn find_states(&mut self, layer: &Layer<S>, stage: &Stage, gains: &Gains) -> Result<(), Stop> {
        let period = self.period;
        let Step { next, index, transfers, choices, wanted, bound, .. } = self;
        let Layer { states, to_come, heads, .. } = next;
        let [fewest, most] = wanted.unwrap_or([[0; 2], [i32::MAX / 4; 2]]);
        let passed = gains.with(0..gains.exits.len());
        *to_come = [0, 1].map(|k| layer.to_come[k] - passed[k]);
        // With a period of 1 the surplus is 0, and phase 0 has the only limits.
        let allowed = [0, period as usize - 1].map(|k| fewest[k] - to_come[k]..most[k] + 1);
        // A route with `used` cells of phase 0 has period * used + surplus so far, and needs some more.
        let too_many = |frontier, surplus: i32| {
            let Some(bound) = &bound else { return i32::MAX };
            let needed = bound.cells_needed(frontier, heads).min(i32::MAX as usize / 4) as i32;
            (most[0] + most[1] - needed - surplus).div_euclid(period) + 1
        };
        let (mut has_dropped, mut next_check) = (false, 4 * CHECK_EVERY as usize);
        states.clear();
        index.clear();
        transfers.clear();
        for (from, state) in (0..).zip(&layer.states) {
            state.frontier.advance(&stage.junction, |frontier, choice| {
                let gained = gains.of(choice);
                let surplus = state.surplus + gained[1] - gained[0] * (period - 1);
                let start = allowed[0].start.max(allowed[1].start - surplus);
                let end = allowed[0].end.min(allowed[1].end - surplus);
                let used =
                    start.max(state.used.start + gained[0])..end.min(state.used.end + gained[0]);
                if used.is_empty() {
                    return;
                }
                let to = match index.entry(frontier) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        let too_many = too_many(frontier, surplus);
                        if used.start >= too_many {
                            has_dropped = true;
                            return;
                        }
                        let used = used.start..used.start;
                        states.push(State { frontier, surplus, used, too_many, offset: 0 });
                        *new.insert(states.len() as u32 - 1)
                    }
                };
                let State { used: known, too_many, .. } = &mut states[to as usize];
                let used = used.start..used.end.min(*too_many);
                if used.is_empty() {
                    return;
                }
                *known = known.start.min(used.start)..known.end.max(used.end);
                transfers.push(Transfer { from, to, used, gained: gained[0] });
                if let Some(choices) = choices {
                    choices.push(choice);
                }
            });
            if transfers.len() >= next_check || from % CHECK_EVERY == CHECK_EVERY - 1 {
                next_check = transfers.len() + 4 * CHECK_EVERY as usize;
                self.context.budget.check()?;
            }
        }
        self.context.mark_if(has_dropped, "sweep_bound");
        Ok(())
    }
}
