//! What is known about the paths through a chain. Methods add to it, and never call each other.
//!
//! Invariant: each part has a crossing `best`, and none with more than `at_most` steps. The
//! crossings are independent, so both add up along the chain. Every fact is held against the
//! others as it comes in, so an unsound method fails here and gives no wrong answer.

use crate::answer::{Decision, Method};
use crate::budget::{Budget, Event, Stop};
use crate::graph::{Chain, Node, Route, colours};
use crate::length_set::LengthSet;
use crate::maze::{Maze, Path};
use crate::reason::Reason;

/// When a question has heard enough.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    /// A path of this many steps is found, or ruled out.
    Length(u64),
    /// The longest path found meets the bound.
    Longest,
    /// Every length is found, or ruled out.
    EveryLength,
}

/// Whether paths may be grown by local changes, or must come from the solver.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LocalSearch {
    On,
    Off,
}

/// A method, which keeps its state from one turn to the next.
pub(crate) trait Turns<'b> {
    /// What `--verbose` calls it.
    fn name(&self) -> &'static str;

    /// Whether a turn could tell anything that is still asked.
    fn has_work(&self, known: &Known) -> bool;

    /// Whether enough turns are sure to finish that work.
    fn is_complete(&self) -> bool {
        true
    }

    /// Works for about `effort` units for each node, and adds what it finds.
    fn take_turn(&mut self, known: &mut Known<'b>, effort: u64) -> Result<(), Stop>;
}

/// What is known of one part, in its own numbering.
pub(crate) struct Part {
    pub best: Route,
    pub at_most: usize,
}

impl Part {
    pub fn at_least(&self) -> usize {
        self.best.len() - 1
    }
}

pub(crate) struct Known<'b> {
    pub maze: &'b Maze,
    pub chain: &'b Chain,
    pub goal: Goal,
    pub local_search: LocalSearch,
    pub budget: &'b Budget<'b>,
    pub shortest: Route,
    parts: Vec<Part>,
    at_least: usize,
    at_most: usize,
    /// Who has the credit for the longest route.
    finder: Method,
    /// The lengths that are asked about and not decided. [`Goal::Longest`] asks about none.
    open: LengthSet,
    feasible: LengthSet,
    /// For [`Goal::Length`].
    decision: Option<Decision>,
}

impl<'b> Known<'b> {
    /// Starts from a shortest route and the colour bounds. A [`Goal::Length`] has the right parity.
    pub fn new(
        maze: &'b Maze,
        chain: &'b Chain,
        goal: Goal,
        local_search: LocalSearch,
        budget: &'b Budget<'b>,
    ) -> Self {
        let shortest = chain.graph.shortest_route();
        let part =
            |(part, best)| Part { best, at_most: colours::bound(&chain.graph, chain.part(part)) };
        let parts: Vec<Part> = chain.crossings(&shortest).enumerate().map(part).collect();
        let at_least = shortest.len() - 1;
        let at_most = chain.bridges() + parts.iter().map(|part| part.at_most).sum::<usize>();
        let open = match goal {
            Goal::Length(steps) => LengthSet::from_iter([steps.min(at_most as u64 + 2) as usize]),
            Goal::Longest => LengthSet::default(),
            Goal::EveryLength => (at_least..=at_most).step_by(2).collect(),
        };
        let mut known = Known {
            maze,
            chain,
            goal,
            local_search,
            budget,
            shortest,
            parts,
            at_least,
            at_most,
            finder: if local_search == LocalSearch::On { Method::Growth } else { Method::Edge },
            open,
            feasible: LengthSet::default(),
            decision: None,
        };
        known.follow_bounds();
        known
    }

    pub fn is_enough(&self) -> bool {
        self.open.is_empty() && !self.wants_longer()
    }

    /// Whether a longer route, or a lower bound, would tell anything that is asked.
    pub fn wants_longer(&self) -> bool {
        match self.goal {
            Goal::Longest => self.at_least < self.at_most,
            _ => self.open.greatest() > Some(self.at_least),
        }
    }

    /// The same for one part.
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

    pub fn longest_path(&self) -> Path {
        self.checked(&self.longest_route())
    }

    /// The answer to a [`Goal::Length`] that has heard enough.
    pub fn into_decision(self) -> Decision {
        self.decision.expect("the length is decided")
    }

    fn checked(&self, route: &[Node]) -> Path {
        self.chain.graph.path(self.maze, route.len() as u64 - 1, route)
    }

    /// Takes in a route through the whole chain.
    pub fn add_route(&mut self, route: &[Node], finder: Method) {
        if self.open.contains(route.len() - 1) {
            self.add_path(self.checked(route), finder);
        }
        if self.wants_longer() {
            for (part, crossing) in self.chain.crossings(route).enumerate() {
                if crossing.len() > self.parts[part].best.len() {
                    self.replace_best(part, crossing, finder);
                }
            }
            self.follow_bounds();
        }
    }

    /// Takes in a crossing of a part. One as long as the best replaces it, for a change of scene.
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
        self.at_least += crossing.len() - part.best.len();
        part.best = crossing;
        if finder != Method::Growth {
            self.finder = finder;
        }
    }

    /// Takes in that no crossing of a part has more than `bound` steps.
    pub fn add_bound(&mut self, part: usize, bound: usize) {
        let part = &mut self.parts[part];
        let slack = bound.checked_sub(part.at_least()).expect("a bound is below a known route");
        // Every crossing has the parity of the one that is known.
        let bound = bound - slack % 2;
        if bound < part.at_most {
            self.at_most -= part.at_most - bound;
            part.at_most = bound;
            self.follow_bounds();
        }
    }

    /// Takes in a path of an open length.
    pub fn add_path(&mut self, path: Path, finder: Method) {
        let steps = path.moves().len();
        self.open.remove(steps);
        self.feasible.insert(steps);
        self.decision = Some(Decision::yes(path, finder));
    }

    /// Takes in that an open length has no path.
    pub fn rule_out(&mut self, steps: usize, reason: Reason, method: Method) {
        assert!(steps != self.at_least, "the length of a known route is ruled out");
        self.open.remove(steps);
        self.decision = Some(Decision::no(reason, method));
    }

    /// Takes in that these lengths have a path, and no others.
    pub fn add_every_length(&mut self, lengths: LengthSet) {
        let is_listed = |steps| lengths.contains(steps);
        assert!(self.feasible.iter().all(is_listed), "the length of a known route is ruled out");
        assert!(lengths.greatest() <= Some(self.at_most), "a route is longer than a bound");
        (self.feasible, self.open) = (lengths, LengthSet::default());
    }

    /// Draws the conclusions from a change to the bounds, and tells the observer of it.
    fn follow_bounds(&mut self) {
        let Known { at_least, at_most, .. } = *self;
        assert!(self.feasible.greatest() <= Some(at_most), "a bound is below a known route");
        self.budget.report(Event::Bounds { at_least, at_most });
        if self.open.contains(at_least) {
            self.add_path(self.longest_path(), self.finder);
        }
        match self.goal {
            Goal::Length(steps) if steps > at_most as u64 => {
                self.open = LengthSet::default();
                self.decision = Some(Decision::no(Reason::Bound { steps, at_most }, Method::Edge));
            }
            _ => self.open.remove_above(at_most),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::graph::Graph;

    #[test]
    #[should_panic = "a bound is below a known route"]
    fn an_unsound_bound_is_caught() {
        let maze: Maze = "S..\n...\n..D".parse().unwrap();
        let chain = Chain::of(&Graph::of(&maze)).unwrap();
        Limits::default().run(|budget| {
            Known::new(&maze, &chain, Goal::Longest, LocalSearch::On, budget).add_bound(0, 3);
        });
    }
}
