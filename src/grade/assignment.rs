//! A partial assignment, which is a player's lines and numbers so far, and the next deduction from it.
//!
//! The hard deductions are failed-literal probing. To a player that is "suppose".
//!
//! The search for one climbs the ladder from its foot, so each is the easiest that there is.

use std::collections::VecDeque;

use super::Grade::{self, Easy, Hard, Medium};
use super::SOUND;
use super::board::Board;
use super::lines::Lines;
use super::numbers::Numbers;
use super::regions::survey;
use super::step::{Claim, Fault, Step, Why};
use crate::budget::{Budget, Stop};
use crate::graph::{Edge, Node, START};

/// Probes of fewer steps are looked for first, which spares following all others to their end.
const SHORT_PROBE: usize = 4;

#[derive(Clone)]
pub(super) struct PartialAssignment<'b> {
    pub board: &'b Board,
    pub lines: Lines,
    pub numbers: Option<Numbers>,
    /// The nodes that may allow an easy step, oldest first. So the steps follow on from each other.
    agenda: VecDeque<Node>,
}

impl<'b> PartialAssignment<'b> {
    pub fn new(board: &'b Board) -> Result<Self, Fault> {
        let mut lines = Lines::new(board)?;
        let numbers = board.has_numbers().then(|| Numbers::new(board, &mut lines)).transpose()?;
        let mut assignment = PartialAssignment { board, lines, numbers, agenda: VecDeque::new() };
        assignment.take(&[]).map(|()| assignment)
    }

    pub fn take(&mut self, claims: &[Claim]) -> Result<(), Fault> {
        let PartialAssignment { board, lines, numbers, agenda } = self;
        for &claim in claims {
            match (claim, numbers.as_mut()) {
                (Claim::Draw(edge), _) => lines.draw(board, edge)?,
                (Claim::Close(edge), _) => lines.close(board, edge)?,
                (Claim::Place(second, node), Some(it)) => it.place(board, lines, second, node)?,
                (Claim::Strike(second, node), Some(it)) => it.strike(board, second, node),
                (_, None) => unreachable!("only an assignment with numbers has claims about them"),
            }
        }
        numbers.as_mut().map_or(Ok(()), |numbers| numbers.settle(board, lines))?;
        agenda.extend(lines.touched.drain(..));
        Ok(())
    }

    /// Narrows every number from now on, however far it is from a written one.
    pub fn see_all(&mut self) -> Result<(), Fault> {
        self.numbers.iter_mut().for_each(|numbers| numbers.see_all(self.board));
        self.take(&[])
    }

    /// Ends the route where a line has run into a dead end. A player needs no hint for that.
    pub fn see_ends(&mut self) {
        let (board, graph) = (self.board, &self.board.graph);
        for node in graph.cells().filter(|_| !board.is_numbered) {
            let is_end = self.lines.open_exits(board, node).all(|(_, next)| graph.is_virtual(next));
            if let Some(step) =
                self.all_ways(node).filter(|_| is_end && self.lines.spots[node].drawn == 1)
            {
                self.take(&step.claims).expect(SOUND);
            }
        }
    }

    /// Makes the next easy step the one nearest to the board's focus.
    pub fn look_at_focus(&mut self) {
        self.agenda = self.board.nodes.iter().copied().collect();
    }

    /// The easiest step, if there is one of this grade or below. The assignment must have a
    /// solution, or else see all.
    pub fn next_step(&mut self, ceiling: Grade, budget: &Budget) -> Result<Option<Step>, Stop> {
        budget.spend(self.board.graph.len())?;
        let step = self.easy_step();
        if step.is_some() || ceiling == Easy {
            return Ok(step);
        }
        let mut far = self.clone();
        far.see_all().expect(SOUND);
        let mut step = (far.one_place(Medium).or_else(|| self.misfit(&far)))
            .or_else(|| far.wide_step())
            .or_else(|| survey(self.board, &self.lines).ok().flatten());
        step = step.map_or_else(|| self.separating_step(budget), |step| Ok(Some(step)))?;
        for too_many in [SHORT_PROBE, usize::MAX] {
            if step.is_none() && ceiling >= Hard {
                step = far.probe(too_many, budget)?;
            }
        }
        Ok(step)
    }

    /// A link that a written number cannot take, as only counting from afar shows.
    fn misfit(&self, far: &Self) -> Option<Step> {
        let numbers = far.numbers.as_ref()?;
        let is_misfit = |&edge: &Edge| {
            let ends @ [one, other] = self.board.graph.ends(edge);
            let is_settled =
                |&node: &Node| numbers.written_on(node).is_some() || numbers.is_blank(node);
            ends.iter().any(is_settled) && !numbers.may_follow(one, other)
        };
        let edge = self.lines.open_edges(self.board).find(is_misfit)?;
        Some(Step::new(Medium, Why::Else(Fault::NoFit), Claim::Close(edge)))
    }

    fn easy_step(&mut self) -> Option<Step> {
        if let Some(step) = self.one_place(Easy) {
            return Some(step);
        }
        while let Some(&node) = self.agenda.front() {
            let step = self.all_ways(node).or_else(|| self.bad_link(node, Easy));
            if step.is_some() {
                return step;
            }
            self.agenda.pop_front();
        }
        None
    }

    /// A number with one place left. That is easy to see next to a number that is written down.
    /// Otherwise it is the easier, the nearer the written numbers around it are to each other.
    fn one_place(&self, grade: Grade) -> Option<Step> {
        let numbers = self.numbers.as_ref()?;
        let is_seen = |&second: &usize| grade > Easy || numbers.follows_on(second);
        let found = numbers.seconds_with(1, self.board).filter(is_seen).filter_map(|second| {
            Some((second, numbers.places(second).next()?, numbers.written_around(second)))
        });
        let (second, node, around) = found.min_by_key(|&(_, node, [below, above])| {
            (if grade == Easy { 0 } else { above - below }, self.board.distance(node))
        })?;
        Some(Step::new(grade, Why::OnePlace(around), Claim::Place(second, node)))
    }

    pub fn all_ways(&self, node: Node) -> Option<Step> {
        let spot = self.lines.spots[node];
        (spot.is_needed && spot.open > 0 && spot.drawn + spot.open == self.board.links_of(node))
            .then(|| {
                let ways = self.lines.open_exits(self.board, node);
                let claims = ways.map(|(edge, _)| Claim::Draw(edge)).collect();
                Step { grade: Easy, why: Why::Ways(node), claims }
            })
    }

    /// A link of this node that must not be drawn. A wrong order is easy to see only where a line
    /// runs straight into a waypoint, and numbers that do not fit are never easy.
    fn bad_link(&self, node: Node, grade: Grade) -> Option<Step> {
        let board = self.board;
        self.lines.open_exits(board, node).find_map(|(edge, next)| {
            let is_at_stop = board.ranks[node].or(board.ranks[next]).is_some();
            let misfit = || self.numbers.as_ref().filter(|it| !it.may_follow(node, next));
            let fault = match self.lines.objection(board, node, next) {
                Some(Fault::Order(..)) if grade == Easy && !is_at_stop => None,
                None if grade > Easy => misfit().map(|_| Fault::NoFit),
                fault => fault,
            };
            Some(Step::new(grade, Why::Else(fault?), Claim::Close(edge)))
        })
    }

    /// The medium steps that take one look across the assignment.
    fn wide_step(&self) -> Option<Step> {
        let nodes =
            || self.board.nodes.iter().copied().filter(|&node| self.lines.spots[node].is_needed);
        let one_number = |node| {
            let second = self.numbers.as_ref()?.only_second(node)?;
            Some(Step::new(Medium, Why::OneNumber, Claim::Place(second, node)))
        };
        (self.one_place(Medium))
            .or_else(|| nodes().find_map(one_number))
            .or_else(|| nodes().find_map(|node| self.bad_link(node, Medium)))
            .or_else(|| self.end_colour())
    }

    /// Needs two colours. A route alternates them, so from a given start its length fixes that of its end.
    fn end_colour(&self) -> Option<Step> {
        let (board, graph) = (self.board, &self.board.graph);
        let colours = board.colours.as_ref().filter(|_| !graph.is_virtual(START))?;
        let is_wrong = |node: Node| (colours[node] != colours[START]) == (board.steps % 2 == 1);
        self.lines.rule_out_ends(board, is_wrong, Why::EndColour)
    }

    /// A link that would cut off a region if it were drawn, or if it were not.
    fn separating_step(&self, budget: &Budget) -> Result<Option<Step>, Stop> {
        let board = self.board;
        for edge in self.lines.open_edges(board) {
            budget.spend(4 * board.graph.len())?;
            for claim in [Claim::Draw(edge), Claim::Close(edge)] {
                let mut lines = self.lines.clone();
                let tried = match claim {
                    Claim::Draw(_) => lines.close(board, edge),
                    _ => lines.draw(board, edge),
                };
                if let Err(fault) = tried.and_then(|()| survey(board, &lines)) {
                    return Ok(Some(Step::new(Medium, Why::Else(fault), claim)));
                }
            }
        }
        Ok(None)
    }

    /// Of the probes that fail, the one that takes the fewest steps to do so.
    fn probe(&self, too_many: usize, budget: &Budget) -> Result<Option<Step>, Stop> {
        let places = self.numbers.iter().flat_map(|numbers| {
            let both = move |second| numbers.places(second).map(move |at| Claim::Place(second, at));
            numbers.seconds_with(2, self.board).flat_map(both)
        });
        let open = self.lines.open_edges(self.board);
        let links = open.flat_map(|edge| [Claim::Draw(edge), Claim::Close(edge)]);
        let (mut best, mut to_beat) = (None, too_many);
        for supposed in places.chain(links) {
            let mut steps = Vec::new();
            if let Err(fault) = self.clone().follow(supposed, to_beat, &mut steps) {
                to_beat = steps.len();
                let why = Why::FailedLiteral(steps.clone(), fault);
                best = Some(Step::new(Hard, why, supposed.opposite()));
            }
            budget.spend((1 + steps.len()) * self.board.graph.len())?;
            if to_beat == 0 {
                break;
            }
        }
        Ok(best)
    }

    /// Takes fewer than `too_many` steps from a probed literal, of those that need no probing themselves.
    fn follow(
        &mut self,
        supposed: Claim,
        too_many: usize,
        steps: &mut Vec<Step>,
    ) -> Result<(), Fault> {
        self.take(&[supposed])?;
        loop {
            if steps.len() + 1 >= too_many {
                return survey(self.board, &self.lines).map(drop);
            }
            let step = match self.easy_step() {
                Some(step) => Some(step),
                None => survey(self.board, &self.lines)?.or_else(|| self.wide_step()),
            };
            let Some(step) = step else { return Ok(()) };
            let taken = self.take(&step.claims);
            steps.push(step);
            taken?;
        }
    }

    /// Whether a route agrees with everything in the assignment.
    #[cfg(test)]
    pub fn allows(&self, route: &[Node]) -> bool {
        use super::lines::Way;
        let graph = &self.board.graph;
        let taken = crate::graph::EdgeSet::new(graph, graph.edges_along(route));
        let forbidding = |edge| if taken.has(edge) { Way::Closed } else { Way::Drawn };
        let has_marks =
            |it: &Numbers| route.iter().enumerate().all(|(t, &node)| it.allows(t, node));
        graph.edges().all(|edge| self.lines.ways[edge] != forbidding(edge))
            && self.numbers.iter().all(has_marks)
    }
}
