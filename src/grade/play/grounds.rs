//! What a deduction rests on: which of the steps before it, and which cells.

use std::collections::BTreeSet;

use crate::budget::{Budget, Stop};
use crate::grade::Grade;
use crate::grade::assignment::PartialAssignment;
use crate::grade::lines::Way;
use crate::grade::regions::survey;
use crate::grade::step::{Claim, Fault, Region, Step, Why};
use crate::graph::{Edge, Node, START};

impl PartialAssignment<'_> {
    /// Drops each of the steps that neither a later one nor the `goal` needs. The goal is told how
    /// taking the steps ended.
    pub(super) fn needed(
        &self,
        mut steps: Vec<Step>,
        goal: impl Fn(Result<Self, Fault>) -> bool,
        budget: &Budget,
    ) -> Result<Vec<Step>, Stop> {
        let mut before = vec![self.clone()];
        for step in &steps[..steps.len().saturating_sub(1)] {
            let mut next = before[before.len() - 1].clone();
            next.take(&step.claims).expect("only the last step can fail");
            budget.check()?;
            before.push(next);
        }
        for index in (0..steps.len()).rev() {
            budget.spend((steps.len() - index) * self.board.graph.len())?;
            if before[index].after(&steps[index + 1..]).is_some_and(&goal) {
                steps.remove(index);
            }
        }
        Ok(steps)
    }

    /// The assignment after the steps, or the fault of the last. `None` if one of them does not follow.
    fn after(&self, steps: &[Step]) -> Option<Result<Self, Fault>> {
        let mut state = Ok(self.clone());
        for step in steps {
            let mut next = state.ok().filter(|state| state.supports(step))?;
            state = next.take(&step.claims).map(|()| next);
        }
        Some(state)
    }

    /// Whether the step's own argument holds here.
    pub(super) fn supports(&self, step: &Step) -> bool {
        let is_refuted = |claim: &Claim| match self.supposing(claim.opposite(), step.grade) {
            (_, Err(_)) => true,
            (state, Ok(())) => step.grade > Grade::Easy && state.fault().is_some(),
        };
        match &step.why {
            Why::EndColour | Why::Search => true,
            &Why::Ways(node) => self.all_ways(node).is_some_and(|it| it.claims == step.claims),
            Why::FailedLiteral(steps, fault) => {
                match self.supposing(step.claims[0].opposite(), step.grade) {
                    (state, Ok(())) => state.after(steps).is_some_and(|end| fails(end, *fault)),
                    (_, Err(found)) => steps.is_empty() && found == *fault,
                }
            }
            _ => step.claims.iter().all(is_refuted),
        }
    }

    /// A copy with one more claim, as far as it got, seen as a step of this grade sees it.
    pub(super) fn supposing(&self, claim: Claim, grade: Grade) -> (Self, Result<(), Fault>) {
        let mut state = self.clone();
        let seen = if grade > Grade::Easy { state.see_all() } else { Ok(()) };
        let taken = seen.and_then(|()| state.take(&[claim]));
        (state, taken)
    }

    fn fault(&self) -> Option<Fault> {
        survey(self.board, &self.lines).err()
    }

    /// The nodes to look at for a step that is no supposition.
    pub(super) fn grounds(&self, step: &Step) -> Vec<Node> {
        let written = |seconds: [usize; 2]| {
            let place = |second| self.numbers.as_ref()?.places(second).next();
            seconds.into_iter().filter_map(place).collect()
        };
        match (&step.why, step.claims[0]) {
            (&Why::Ways(node), _) | (Why::OneNumber, Claim::Place(_, node)) => vec![node],
            (&Why::OnePlace(around), _) => written(around),
            (&Why::Pocket(region), _) => self.region(region),
            (&Why::Else(fault), claim) => {
                let (state, _) = self.supposing(claim.opposite(), Grade::Easy);
                state.site(fault, &step.claims)
            }
            _ => Vec::new(),
        }
    }

    /// The nodes that show a fault, which came of these claims or their opposites.
    pub(super) fn site(&self, fault: Fault, claims: &[Claim]) -> Vec<Node> {
        let touched = claims.iter().flat_map(|&claim| match claim {
            Claim::Draw(edge) | Claim::Close(edge) => self.board.graph.ends(edge),
            Claim::Place(_, node) | Claim::Strike(_, node) => [node, node],
        });
        match fault {
            Fault::Stranded(node) | Fault::NoNumber(node) => vec![node],
            Fault::Order(one, other) | Fault::Parted(one, other) => vec![one, other],
            Fault::CutOff(region) => self.region(region),
            Fault::Loop | Fault::Length => self.flood(touched, |way, _| way == Way::Drawn),
            Fault::NoFit | Fault::NoPlace(_) => touched.collect(),
        }
    }

    fn region(&self, Region { inside, gate }: Region) -> Vec<Node> {
        let border = [gate, START, self.board.graph.door()];
        self.flood([inside], |way, next| way != Way::Closed && !border.contains(&next))
    }

    fn flood(
        &self,
        seeds: impl IntoIterator<Item = Node>,
        may_cross: impl Fn(Way, Node) -> bool,
    ) -> Vec<Node> {
        let (mut found, mut stack) = (BTreeSet::new(), Vec::from_iter(seeds));
        while let Some(node) = stack.pop() {
            if found.insert(node) {
                let may_take =
                    |&(edge, next): &(Edge, Node)| may_cross(self.lines.ways[edge], next);
                stack.extend(self.board.graph.exits(node).filter(may_take).map(|(_, next)| next));
            }
        }
        found.into_iter().collect()
    }
}

/// Whether some steps ended in this fault, at once or on a look at the whole.
pub(super) fn fails(end: Result<PartialAssignment, Fault>, fault: Fault) -> bool {
    end.map_or_else(Some, |state| state.fault()) == Some(fault)
}
