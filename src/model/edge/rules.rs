//! A puzzle's rules in the edge model, one family of clauses for each.
//!
//! A clue may have a *selector*: its clauses then hold only if that literal does.

use super::Links;
use crate::budget::Stop;
use crate::cnf::{Formula, Lit};
use crate::graph::{Edge, Node, START};

pub(crate) type Selector = Option<Lit>;

/// Adds a clause that holds if its clue is selected.
pub(crate) fn add_if(selector: Selector, clause: impl IntoIterator<Item = Lit>, to: &mut Formula) {
    to.add(clause.into_iter().chain(selector.map(|lit| !lit)));
}

impl Links<'_> {
    /// The graph's own rules, but for its timed cells: those need a [`Walk`](crate::model::time::Walk).
    pub(super) fn rules(self, formula: &mut Formula) -> Result<(), Stop> {
        self.doors(formula);
        self.graph.required().for_each(|node| formula.add([self.visited(node)]));
        self.given_links(formula);
        self.order(formula)
    }

    /// A link that a clue asks for is used. In a loop that is open, its cells may be the first and the last instead.
    fn given_links(self, formula: &mut Formula) {
        let graph = self.graph;
        for &[one, other] in graph.links() {
            let link = self.link(graph.edge(one, other));
            if !graph.is_loop() || graph.virtual_ends() == 0 {
                formula.add([link]);
                continue;
            }
            for end in [START, graph.door()] {
                let is_there = [one, other].into_iter().filter_map(|cell| self.at_end(end, cell));
                formula.add(is_there.chain([link]));
            }
        }
    }

    /// The waypoints cut a route into *stretches*, and each cell is labelled with its stretch in a
    /// Johnson counter. That repeats after twice its bits, so with many waypoints a model may skip
    /// some. [`Links::mend_order`] then adds what is missing.
    fn order(self, formula: &mut Formula) -> Result<(), Stop> {
        let waypoints = self.graph.waypoints();
        if waypoints.len() < 2 {
            return Ok(());
        }
        let rank = |node| waypoints.iter().position(|&waypoint| waypoint == node);
        let last = waypoints.len() - 1;
        if rank(START).is_some_and(|k| k > 0) || rank(self.graph.door()).is_some_and(|k| k < last) {
            formula.contradict();
        }
        let bits = formula.context.tuning.label_bits.min(waypoints.len());
        (0..bits).try_for_each(|bit| self.label(|stretch| (stretch + bit) / bits % 2 == 1, formula))
    }

    /// If the route skips a waypoint, rules that out by one more bit. Says whether it did.
    pub fn mend_order(self, route: &[Node], formula: &mut Formula) -> Result<bool, Stop> {
        let (waypoints, ranks) = (self.graph.waypoints(), self.ranks());
        let passed = route.iter().filter_map(|&node| ranks[node]);
        let in_order = passed.enumerate().take_while(|(due, rank)| due == rank).count();
        let is_skipping = waypoints.len() > 1 && in_order < waypoints.len();
        if is_skipping {
            self.label(|stretch| stretch > in_order, formula)?;
        }
        Ok(is_skipping)
    }

    fn ranks(self) -> Vec<Option<usize>> {
        let mut ranks = vec![None; self.graph.len()];
        (0..).zip(self.graph.waypoints()).for_each(|(rank, &node)| ranks[node] = Some(rank));
        ranks
    }

    /// Gives each cell the `bit` of its stretch. Waypoint k lies between stretches k and k + 1.
    /// Links carry the bit, and a waypoint's links have those of its two stretches.
    fn label(self, bit: impl Fn(usize) -> bool, formula: &mut Formula) -> Result<(), Stop> {
        let (graph, ranks, first) =
            (self.graph, self.ranks(), formula.fresh_many(self.graph.len())?);
        let has = |node: Node, value: bool| {
            if value { Lit::positive(first + node) } else { !Lit::positive(first + node) }
        };
        formula.add([has(START, bit(0))]);
        formula.add([has(graph.door(), bit(graph.waypoints().len()))]);
        for edge in graph.edges() {
            let (link, [one, other]) = (self.link(edge), graph.ends(edge));
            match (ranks[one], ranks[other]) {
                (None, None) => [true, false].into_iter().for_each(|value| {
                    formula.add([!link, has(one, value), has(other, !value)]);
                }),
                (Some(j), Some(k)) if j.abs_diff(k) > 1 => formula.add([!link]),
                _ => {}
            }
            formula.checkpoint()?;
        }
        for (k, &waypoint) in graph.waypoints().iter().enumerate() {
            let before = bit(k + usize::from(waypoint == START));
            let after = bit(k + usize::from(waypoint != graph.door()));
            // That the link is unused or has the value. `None` if that is sure to hold.
            let unless = |(edge, next): (Edge, Node), value: bool| match ranks[next] {
                Some(j) => (bit(j.max(k)) != value).then(|| vec![!self.link(edge)]),
                None => Some(vec![!self.link(edge), has(next, value)]),
            };
            for (index, way) in graph.exits(waypoint).enumerate() {
                if before == after {
                    unless(way, before).into_iter().for_each(|clause| formula.add(clause));
                    continue;
                }
                for (other, value) in
                    graph.exits(waypoint).take(index).flat_map(|it| [(it, true), (it, false)])
                {
                    let both = unless(way, value).zip(unless(other, value));
                    both.into_iter().for_each(|(one, other)| formula.add([one, other].concat()));
                }
            }
            formula.checkpoint()?;
        }
        Ok(())
    }

    /// A door that is visited ends the path.
    fn doors(self, formula: &mut Formula) {
        for door in self.graph.inner_doors() {
            let out = self.graph.exits(door).filter(|&(_, next)| next == self.graph.door());
            formula.add(out.map(|(edge, _)| self.link(edge)).chain([!self.visited(door)]));
        }
    }

    /// An order in full, whose waypoints can be switched off.
    ///
    /// `after[k, c]` says that cell c comes no earlier than waypoint k. It is false at the start and
    /// true at the door, links carry it, and it changes at the waypoint alone. What comes after a
    /// waypoint comes after the one before. The waypoints must be required elsewhere.
    pub fn selective_order(
        self,
        waypoints: &[(Node, Selector)],
        formula: &mut Formula,
    ) -> Result<(), Stop> {
        let graph = self.graph;
        if waypoints.len() < 2 {
            return Ok(());
        }
        let first = formula.fresh_many(graph.len().saturating_mul(waypoints.len()))?;
        let after = |k: usize, node: Node| Lit::positive(first + k * graph.len() + node);
        for (k, &(waypoint, selector)) in waypoints.iter().enumerate() {
            if k > 0 {
                graph.nodes().for_each(|node| formula.add([!after(k, node), after(k - 1, node)]));
            }
            let mut add = |clause: &[Lit]| add_if(selector, clause.iter().copied(), formula);
            add(&[after(k, waypoint)]);
            add(&[after(k, graph.door())]);
            if k + 1 < waypoints.len() {
                add(&[!after(k + 1, waypoint)]);
            }
            if waypoint != START {
                add(&[!after(k, START)]);
            }
            for edge in graph.edges().filter(|_| !graph.is_end(waypoint)) {
                let (link, [one, other]) = (self.link(edge), graph.ends(edge));
                if one != waypoint && other != waypoint {
                    add(&[!link, !after(k, one), after(k, other)]);
                    add(&[!link, after(k, one), !after(k, other)]);
                }
            }
            let ways = graph.exits(waypoint).map(|(edge, next)| (self.link(edge), after(k, next)));
            for (index, (link, side)) in ways.clone().enumerate() {
                for (other_link, other_side) in ways.clone().take(index) {
                    add(&[!link, !other_link, side, other_side]);
                    add(&[!link, !other_link, !side, !other_side]);
                }
            }
            formula.checkpoint()?;
        }
        Ok(())
    }
}
