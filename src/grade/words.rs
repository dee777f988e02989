//! A deduction in the words of a player.

use super::board::Board;
use super::deduction::{Deduction, Fact};
use super::step::{Claim, Fault, Step, Why};
use crate::graph::{Edge, Node, START};
use crate::maze::Position;

fn name(at: Position) -> String {
    format!("r{}c{}", at.row, at.column)
}

impl Fact {
    fn in_words(self) -> String {
        match self {
            Fact::Link(one, other) => format!("the path joins {} and {}", name(one), name(other)),
            Fact::NoLink(one, other) => {
                format!("the path does not join {} and {}", name(one), name(other))
            }
            Fact::Number(number, at) => format!("{number} is at {}", name(at)),
            Fact::NoNumber(number, at) => format!("{number} is not at {}", name(at)),
            Fact::Start(at) => format!("the path starts at {}", name(at)),
            Fact::NoStart(at) => format!("the path does not start at {}", name(at)),
            Fact::End(at) => format!("the path ends at {}", name(at)),
            Fact::NoEnd(at) => format!("the path does not end at {}", name(at)),
        }
    }
}

impl Board {
    pub(super) fn explain(&self, step: &Step) -> Deduction {
        let facts: Vec<Fact> = step.claims.iter().map(|&claim| self.fact(claim)).collect();
        let (claim, so) = (step.claims[0], facts[0].in_words());
        let (rule, mut text) = match (&step.why, facts[0]) {
            (&Why::Ways(node), _) => ("ways", self.ways(node, &step.claims)),
            (Why::OnePlace, Fact::Number(number, at)) => {
                ("one-place", format!("{number} has one place left: {}.", name(at)))
            }
            (Why::OneNumber, Fact::Number(number, at)) => {
                ("one-number", format!("Only {number} can still reach {}.", name(at)))
            }
            (Why::OnePlace | Why::OneNumber, _) => unreachable!("those steps place a number"),
            (&Why::Else(fault), _) => {
                (fault.rule(), format!("{so}, or else {}.", self.fault(fault)))
            }
            (Why::EndColour, Fact::NoEnd(at) | Fact::NoLink(at, _)) => {
                let counting = "Colour the grid like a chessboard. By its length";
                (
                    "end-colour",
                    format!("{counting}, the path cannot end on the colour of {}.", name(at)),
                )
            }
            (Why::EndColour, _) => unreachable!("that step closes links to the door"),
            (&Why::Pocket(gate), _) => {
                let gate = self.cell(gate);
                (
                    "pocket",
                    format!(
                        "There is no way back from the cells beyond {gate}, so the path ends from there."
                    ),
                )
            }
            (Why::FailedLiteral(steps, fault), _) => {
                let (supposed, fault) =
                    (self.fact(claim.opposite()).in_words(), self.fault(*fault));
                let then = match steps.len() {
                    0 => "Then".into(),
                    1 => "After 1 step,".into(),
                    count => format!("After {count} steps,"),
                };
                ("supposition", format!("Suppose that {supposed}. {then} {fault}. So {so}."))
            }
            (Why::Search, _) => {
                ("search", format!("Only suppositions within suppositions show that {so}."))
            }
        };
        if text.starts_with("the ") {
            text.replace_range(..1, "T");
        }
        let steps = if let Why::FailedLiteral(steps, _) = &step.why { &steps[..] } else { &[] };
        let steps = steps.iter().map(|step| self.explain(step)).collect();
        Deduction { grade: step.grade, rule, facts, steps, text }
    }

    fn fact(&self, claim: Claim) -> Fact {
        let at = |node| self.graph.position(node);
        let link = |edge: Edge, is_drawn: bool| match self.graph.ends(edge) {
            [START, node] | [node, START] if self.graph.is_virtual(START) => {
                if is_drawn {
                    Fact::Start(at(node))
                } else {
                    Fact::NoStart(at(node))
                }
            }
            [node, end] | [end, node] if self.graph.is_virtual(end) => {
                if is_drawn {
                    Fact::End(at(node))
                } else {
                    Fact::NoEnd(at(node))
                }
            }
            [one, other] if is_drawn => Fact::Link(at(one), at(other)),
            [one, other] => Fact::NoLink(at(one), at(other)),
        };
        match claim {
            Claim::Draw(edge) => link(edge, true),
            Claim::Close(edge) => link(edge, false),
            Claim::Place(second, node) => Fact::Number(self.number(second), at(node)),
            Claim::Strike(second, node) => Fact::NoNumber(self.number(second), at(node)),
        }
    }

    fn number(&self, second: usize) -> u64 {
        second as u64 + u64::from(!self.graph.is_virtual(START))
    }

    fn cell(&self, node: Node) -> String {
        match self.graph.is_virtual(node) {
            true if node == START => "the start".into(),
            true => "the end".into(),
            false => name(self.graph.position(node)),
        }
    }

    fn stop(&self, node: Node) -> String {
        match self.graph.waypoints().iter().position(|&waypoint| waypoint == node) {
            Some(rank) => (rank + 1).to_string(),
            None if node == START => "the start".into(),
            None => "the end".into(),
        }
    }

    fn ways(&self, node: Node, claims: &[Claim]) -> String {
        let other_end = |&claim: &Claim| match claim {
            Claim::Draw(edge) => self.graph.ends(edge).iter().sum::<Node>() - node,
            _ => unreachable!("that step draws links"),
        };
        let (ends, cells): (Vec<Node>, Vec<Node>) =
            claims.iter().map(other_end).partition(|&next| self.graph.is_virtual(next));
        let here = self.cell(node);
        let verb = |end: Node| if end == START { "starts" } else { "ends" };
        match (&cells[..], &ends[..]) {
            (&[next], []) if self.graph.is_virtual(node) => {
                format!(
                    "the path {} at {}: no other cell is left for that.",
                    verb(node),
                    self.cell(next)
                )
            }
            (&[next], []) => format!("{here} has one way left, to {}.", self.cell(next)),
            (&[one, other], _) => {
                format!(
                    "{here} has two ways left and takes both, to {} and {}.",
                    self.cell(one),
                    self.cell(other)
                )
            }
            (&[next], &[end]) => {
                format!(
                    "{here} is a dead end, so the path {} there, next to {}.",
                    verb(end),
                    self.cell(next)
                )
            }
            (_, &[end]) => format!("{here} has no way left, so the path {} there.", verb(end)),
            _ => format!("the path is {here} alone."),
        }
    }

    fn fault(&self, fault: Fault) -> String {
        match fault {
            Fault::Stranded(node) if self.graph.is_virtual(node) => {
                format!("no cell is left for {}", self.cell(node))
            }
            Fault::Stranded(node) => format!("{} has too few ways", self.cell(node)),
            Fault::Loop => "a loop closes".into(),
            Fault::Length if self.is_filled => "it ends with cells left over".into(),
            Fault::Length => "it has the wrong length".into(),
            Fault::Order(one, other) => {
                format!("it leads from {} to {}", self.stop(one), self.stop(other))
            }
            Fault::CutOff(node) => format!("the region around {} is cut off", self.cell(node)),
            Fault::Parted(one, other) => {
                format!("{} has no way to {}", self.stop(one), self.stop(other))
            }
            Fault::NoPlace(second) => format!("{} has no place", self.number(second)),
            Fault::NoNumber(node) => format!("no number fits {}", self.cell(node)),
            Fault::NoFit => "it joins numbers that do not follow each other".into(),
        }
    }
}

impl Fault {
    fn rule(self) -> &'static str {
        match self {
            Fault::Loop => "loop",
            Fault::Length => "length",
            Fault::Order(..) | Fault::Parted(..) => "order",
            Fault::Stranded(_) | Fault::CutOff(_) => "cut-off",
            Fault::NoPlace(_) | Fault::NoNumber(_) | Fault::NoFit => "no-fit",
        }
    }
}
