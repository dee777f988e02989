//! One deduction: what it claims, and why.

use super::Grade;
use crate::graph::{Edge, Node};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    Draw(Edge),
    Close(Edge),
    /// The route is on the node at this second, or is not.
    Place(usize, Node),
    Strike(usize, Node),
}

impl Claim {
    pub fn opposite(self) -> Claim {
        match self {
            Claim::Draw(edge) => Claim::Close(edge),
            Claim::Close(edge) => Claim::Draw(edge),
            Claim::Place(second, node) => Claim::Strike(second, node),
            Claim::Strike(second, node) => Claim::Place(second, node),
        }
    }
}

/// The nodes that can be reached from `inside` without passing the `gate` or an end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Region {
    pub inside: Node,
    pub gate: Node,
}

/// Why no route agrees with what has been drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fault {
    /// The node needs more links than it has ways.
    Stranded(Node),
    Loop,
    /// A line is too long, or joins the ends and is too short.
    Length,
    /// These two stops would follow each other.
    Order(Node, Node),
    /// The route cannot take in this region and go on to its end.
    CutOff(Region),
    /// These two stops should follow each other, and have no way between them.
    Parted(Node, Node),
    NoPlace(usize),
    NoNumber(Node),
    /// A link's two nodes have no numbers that follow each other.
    NoFit,
}

/// Each argument speaks only of nodes, edges and seconds, and so holds on any board, unless it says what it needs.
#[derive(Clone)]
pub(super) enum Why {
    /// The node needs all the ways that it has left.
    Ways(Node),
    /// The second has one place between these two written ones.
    OnePlace([usize; 2]),
    OneNumber,
    /// The opposite is a fault at once.
    Else(Fault),
    /// The length fixes the colour of the end. It needs two colours, which a king's board lacks.
    EndColour,
    /// The route cannot come back from this region.
    Pocket(Region),
    /// The opposite leads by these steps to a fault.
    FailedLiteral(Vec<Step>, Fault),
    /// It takes probes within probes.
    Search,
}

impl Why {
    /// Its name in the JSON.
    pub fn rule(&self) -> &'static str {
        match self {
            Why::Ways(_) => "ways",
            Why::OnePlace(_) => "one-place",
            Why::OneNumber => "one-number",
            Why::Else(Fault::Loop) => "loop",
            Why::Else(Fault::Length) => "length",
            Why::Else(Fault::Order(..) | Fault::Parted(..)) => "order",
            Why::Else(Fault::Stranded(_) | Fault::CutOff(_)) => "cut-off",
            Why::Else(Fault::NoPlace(_) | Fault::NoNumber(_) | Fault::NoFit) => "no-fit",
            Why::EndColour => "end-colour",
            Why::Pocket(_) => "pocket",
            Why::FailedLiteral(..) => "supposition",
            Why::Search => "search",
        }
    }
}

#[derive(Clone)]
pub(super) struct Step {
    pub grade: Grade,
    pub why: Why,
    pub claims: Vec<Claim>,
}

impl Step {
    pub fn new(grade: Grade, why: Why, claim: Claim) -> Step {
        Step { grade, why, claims: vec![claim] }
    }

    /// What it adds to the score. The ratios are a judgement of how long a person looks for each.
    pub fn points(&self) -> u32 {
        match (&self.why, self.grade) {
            (Why::Search, _) => 300,
            (Why::FailedLiteral(steps, _), _) => {
                30 + 2 * steps.iter().map(Step::points).sum::<u32>()
            }
            (Why::OnePlace([below, above]), Grade::Medium) => 10.max(above - below) as u32,
            (_, Grade::Medium) => 10,
            (Why::Else(_), _) => 2,
            _ => 1,
        }
    }
}
