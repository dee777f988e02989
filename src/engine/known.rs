//! What is known about the paths through a chain.
//!
//! Lengths here are those of routes. A *crossing* is a route through one part, from entry to exit.
//!
//! Invariant: once any route is known each part has a crossing `best`. None has one with more
//! than `at_most` steps. The crossings are independent, so both add up along the chain. Every fact
//! is held against the others as it comes in, so an unsound method fails here and gives no wrong
//! answer.

use super::schedule::Knowledge;
use crate::answer::{Decision, Method};
use crate::budget::{Context, Event};
use crate::graph::{Chain, Graph, Node, Route};
use crate::length_set::LengthSet;
use crate::maze::{Path, Puzzle};
use crate::reason::Argument;

/// When a question is answered.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    /// A path of this many steps is found, or ruled out.
    Length(u64),
    /// The longest path found meets the bound.
    Longest,
    /// Every length is found, or ruled out.
    EveryLength,
}

/// Which methods may answer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    All,
    /// Every answer comes from the solver on the edge model.
    EdgeModel,
}

/// What is known of one part, in its own numbering.
pub(crate) struct Part {
    pub best: Route,
    pub at_most: usize,
}

impl Part {
    pub fn at_least(&self) -> usize {
        self.best.len().saturating_sub(1)
    }
}

pub(crate) struct Known<'b> {
    pub puzzle: &'b Puzzle,
    pub chain: &'b Chain,
    pub goal: Goal,
    pub scope: Scope,
    pub context: Context<'b>,
    /// A shortest route, or if that breaks a rule the first one found. Empty until then.
    pub first: Route,
    parts: Vec<Part>,
    at_least: usize,
    at_most: usize,
    /// [`Goal::Longest`] wants nothing up to this, which another chain has reached.
    to_beat: usize,
    /// The method that found the longest route.
    finder: Method,
    /// The lengths that are asked about and not decided. [`Goal::Longest`] asks about none.
    open: LengthSet,
    feasible: LengthSet,
    lengths_decided: usize,
    /// For [`Goal::Length`].
    decision: Option<Decision>,
}

impl Knowledge for Known<'_> {
    fn is_enough(&self) -> bool {
        self.open.is_empty() && !self.wants_longer()
    }

    fn progress(&self) -> [usize; 3] {
        [self.at_least, self.at_most, self.lengths_decided]
    }

    fn hear_from(&mut self, other: &Self) {
        other.feasible.iter().for_each(|steps| self.open.remove(steps));
        self.to_beat = self.to_beat.max(other.at_least);
    }
}

impl<'b> Known<'b> {
    /// Starts from a shortest route and the bounds by counting nodes. A [`Goal::Length`] fits the period.
    pub fn new(
        puzzle: &'b Puzzle,
        chain: &'b Chain,
        goal: Goal,
        scope: Scope,
        context: Context<'b>,
    ) -> Self {
        let graph = &chain.graph;
        let part =
            |part| Part { best: Vec::new(), at_most: graph.most_steps_across(chain.part(part)) };
        let parts: Vec<Part> = chain.parts().map(part).collect();
        let at_most = chain.bridges + parts.iter().map(|part| part.at_most).sum::<usize>();
        let shortest = graph.shortest_route();
        let open = match goal {
            Goal::Length(steps) => {
                LengthSet::from_iter([graph.route_steps(steps).min(at_most + 2)])
            }
            Goal::Longest => LengthSet::default(),
            Goal::EveryLength => (shortest.len() - 1..=at_most).step_by(graph.period()).collect(),
        };
        let finder = if scope == Scope::All { Method::Growth } else { Method::Edge };
        // A shortest route may guide the solver, but it is not the solver's answer.
        let is_allowed = scope == Scope::All || !open.contains(shortest.len() - 1);
        let mut known = Known {
            puzzle,
            chain,
            goal,
            scope,
            context,
            first: Vec::new(),
            parts,
            at_least: 0,
            at_most,
            to_beat: 0,
            finder,
            open,
            feasible: LengthSet::default(),
            lengths_decided: 0,
            decision: None,
        };
        match is_allowed && graph.obeys(&shortest) {
            true => known.add_route(&shortest, finder),
            false => known.follow_bounds(),
        }
        known
    }

    /// Stops asking for what earlier chains have answered: these lengths of paths, and any up to the longest of them.
    pub fn knowing(mut self, feasible: &LengthSet) -> Self {
        let route_steps = |steps: usize| self.chain.graph.route_steps(steps as u64);
        feasible.iter().for_each(|steps| self.open.remove(route_steps(steps)));
        self.to_beat = feasible.greatest().map_or(0, route_steps);
        self
    }

    pub fn has_route(&self) -> bool {
        !self.first.is_empty()
    }

    /// Whether a [`Goal::Length`] has its path.
    pub fn says_yes(&self) -> bool {
        matches!(self.goal, Goal::Length(_)) && !self.feasible.is_empty()
    }

    /// Whether a longer route, or a lower bound, would tell anything that is asked.
    pub fn wants_longer(&self) -> bool {
        match self.goal {
            Goal::Longest => self.at_least.max(self.to_beat) < self.at_most,
            _ => self.open.greatest() > Some(self.at_least),
        }
    }

    /// Whether that holds for one part.
    pub fn wants_longer_in(&self, part: usize) -> bool {
        self.parts[part].at_least() < self.parts[part].at_most && self.wants_longer()
    }

    /// The parts in which that holds. Small ones come first, as they are soon settled.
    pub fn unsettled_parts(&self) -> Vec<usize> {
        let mut parts: Vec<_> = self.chain.parts().filter(|&p| self.wants_longer_in(p)).collect();
        parts.sort_by_key(|&part| self.chain.part(part).nodes().count());
        parts
    }

    pub fn part(&self, part: usize) -> &Part {
        &self.parts[part]
    }

    /// The steps of the longest route found.
    pub fn at_least(&self) -> usize {
        self.at_least
    }

    /// No route has more steps than this.
    pub fn at_most(&self) -> usize {
        self.at_most
    }

    pub fn open(&self) -> &LengthSet {
        &self.open
    }

    /// The lengths that were asked about and have a path.
    pub fn feasible(&self) -> &LengthSet {
        &self.feasible
    }

    pub fn finder(&self) -> Method {
        self.finder
    }

    pub fn longest_route(&self) -> Route {
        self.chain.join(self.parts.iter().map(|part| &part.best))
    }

    pub fn longest_path(&self) -> Option<Path> {
        self.has_route().then(|| self.checked(&self.chain.graph, &self.longest_route()))
    }

    /// The answer to a [`Goal::Length`] that is decided.
    pub fn into_decision(self) -> Decision {
        self.decision.expect("the length is decided")
    }

    /// Walks a route of any of the puzzle's graphs through the puzzle.
    pub fn checked(&self, graph: &Graph, route: &[Node]) -> Path {
        graph.path(self.puzzle.with_steps(graph.path_steps(route.len() - 1)), route)
    }

    /// Records a route through the whole chain.
    pub fn add_route(&mut self, route: &[Node], finder: Method) {
        if self.open.contains(route.len() - 1) {
            self.add_path(self.checked(&self.chain.graph, route), finder);
        }
        let is_first = !self.has_route();
        if is_first {
            (self.first, self.at_least) = (route.to_vec(), self.chain.bridges);
        }
        if is_first || self.wants_longer() {
            for (part, crossing) in self.chain.crossings(route).enumerate() {
                if crossing.len() > self.parts[part].best.len() {
                    self.replace_best(part, crossing, finder);
                }
            }
            self.follow_bounds();
        }
    }

    /// Records a crossing of a part. One as long as the best replaces it, so that the
    /// search moves along a plateau.
    pub fn add_crossing(&mut self, part: usize, crossing: Route, finder: Method) {
        let before = self.at_least;
        if crossing.len() >= self.parts[part].best.len() {
            self.replace_best(part, crossing, finder);
        }
        if self.at_least > before {
            self.follow_bounds();
        }
    }

    fn replace_best(&mut self, part: usize, crossing: Route, finder: Method) {
        let part = &mut self.parts[part];
        assert!(crossing.len() - 1 <= part.at_most, "a route is longer than a bound");
        self.at_least += crossing.len() - 1 - part.at_least();
        part.best = crossing;
        if finder != Method::Growth {
            self.finder = finder;
        }
    }

    /// Records that no crossing of a part has more than `bound` steps.
    pub fn add_bound(&mut self, part: usize, bound: usize) {
        let part = &mut self.parts[part];
        let slack = bound.checked_sub(part.at_least()).expect("a bound is below a known route");
        // The lengths of crossings differ by whole periods.
        let bound = bound - slack % self.chain.graph.period();
        if bound < part.at_most {
            self.at_most -= part.at_most - bound;
            part.at_most = bound;
            self.follow_bounds();
        }
    }

    /// Records a path of an open length.
    pub fn add_path(&mut self, path: Path, finder: Method) {
        let steps = self.chain.graph.route_steps(path.steps());
        self.close(steps);
        self.feasible.insert(steps);
        self.decision = Some(Decision::yes(path, finder));
    }

    /// Records that an open length has no path.
    pub fn rule_out(&mut self, steps: usize, by: Method) {
        let is_known = self.has_route() && steps == self.at_least;
        assert!(!is_known, "the length of a known route is ruled out");
        self.close(steps);
        let steps = self.chain.graph.path_steps(steps);
        self.decision = Some(Decision::no(Argument::Unsatisfiable { steps }, by));
    }

    /// Records that no route of any length obeys the rules.
    pub fn add_no_route(&mut self) {
        assert!(!self.has_route(), "a known route is ruled out");
        self.open.clone().iter().for_each(|steps| self.rule_out(steps, Method::Edge));
        self.at_most = 0;
    }

    /// Records that a sweep found no route of an open length but these.
    pub fn rule_out_all_but(&mut self, possible: &LengthSet) {
        for steps in self.open.clone().iter().filter(|&steps| !possible.contains(steps)) {
            self.rule_out(steps, Method::Sweep);
            let steps = self.chain.graph.path_steps(steps);
            self.decision = Some(Decision::no(Argument::Exhausted { steps }, Method::Sweep));
        }
    }

    /// Records that a sweep found routes of these lengths.
    pub fn add_lengths(&mut self, lengths: &LengthSet) {
        assert!(lengths.greatest() <= Some(self.at_most), "a route is longer than a bound");
        for steps in lengths.iter() {
            self.close(steps);
            self.feasible.insert(steps);
        }
    }

    fn close(&mut self, steps: usize) {
        self.lengths_decided += usize::from(self.open.contains(steps));
        self.open.remove(steps);
    }

    /// Draws the conclusions from a change to the bounds, and tells the observer of it.
    fn follow_bounds(&mut self) {
        let Known { at_least, at_most, .. } = *self;
        let is_alone = self.chain.graph.virtual_ends() == 0 && !self.chain.graph.is_loop();
        let is_too_low = is_alone && self.feasible.greatest() > Some(at_most);
        assert!(!is_too_low, "a bound is below a known route");
        let [at_least, most] = [at_least, at_most].map(|steps| self.chain.graph.path_steps(steps));
        // With a free end or in a loop, these are the bounds of one chain among several.
        if is_alone && self.has_route() {
            self.context
                .report(Event::Bounds { at_least: at_least as usize, at_most: most as usize });
        }
        if let Some(path) = self.open.contains(self.at_least).then(|| self.longest_path()).flatten()
        {
            self.add_path(path, self.finder);
        }
        match self.goal {
            Goal::Length(steps) if steps > most => {
                let at_most = most as usize;
                self.open = LengthSet::default();
                self.decision =
                    Some(Decision::no(Argument::Bound { steps, at_most }, Method::Edge));
            }
            _ => self.open.remove_above(at_most),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::testing::graph_of;

    #[test]
    #[should_panic = "a bound is below a known route"]
    fn an_unsound_bound_is_caught() {
        let maze: Puzzle = "S..\n...\n..D".parse().unwrap();
        let chain = Chain::of(&graph_of(&maze)).unwrap();
        Limits::default().run(|context| {
            Known::new(&maze, &chain, Goal::Longest, Scope::All, context).add_bound(0, 3);
        });
    }
}
