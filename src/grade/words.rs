//! A deduction in the words of a player.

use super::board::Board;
use super::deduction::{Deduction, Fact};
use super::step::{Claim, Fault, Step, Why};
use crate::graph::{Node, START};
use crate::maze::Position;

pub(super) fn name(at: Position) -> String {
    format!("r{}c{}", at.row, at.column)
}

/// Starts a sentence with a capital, unless it starts with the name of a cell.
pub(super) fn sentence(mut text: String) -> String {
    if !text.starts_with('r') || !text[1..].starts_with(|it: char| it.is_ascii_digit()) {
        text[..1].make_ascii_uppercase();
    }
    text + "."
}

#[derive(Clone, Copy)]
pub(super) struct Words<'b> {
    board: &'b Board,
    /// Without them, the words go beside a picture that points at the cells.
    has_coordinates: bool,
}

impl<'b> Words<'b> {
    pub fn with_coordinates(board: &'b Board) -> Self {
        Words { board, has_coordinates: true }
    }

    pub fn pointing(board: &'b Board) -> Self {
        Words { board, has_coordinates: false }
    }

    pub fn explain(self, step: &Step) -> Deduction {
        let facts = step.claims.iter().map(|&claim| self.board.fact(claim)).collect();
        let steps = if let Why::FailedLiteral(steps, _) = &step.why { &steps[..] } else { &[] };
        let steps = steps.iter().map(|step| self.explain(step)).collect();
        Deduction { grade: step.grade, rule: step.why.rule(), facts, steps, text: self.step(step) }
    }

    pub fn step(self, step: &Step) -> String {
        let (claim, so) = (step.claims[0], self.claim(step.claims[0]));
        sentence(match (&step.why, claim) {
            (&Why::Ways(node), _) => self.ways(node, &step.claims),
            (&Why::OnePlace(around), Claim::Place(second, node)) => {
                let (number, place) = (self.number(second), self.at(node));
                format!("{}{number} fits only {place}", self.counting(around))
            }
            (Why::OneNumber, Claim::Place(second, node)) => {
                format!("only {} still fits {}", self.number(second), self.at(node))
            }
            (Why::OnePlace(_) | Why::OneNumber, _) => unreachable!("those steps place a number"),
            (Why::Else(Fault::NoFit), _) if self.board.is_numbered => self.misfit(claim),
            (&Why::Else(fault), _) => format!("{so}, or else {}", self.fault(fault)),
            (Why::EndColour, _) => {
                format!("on a chessboard, the path's length fixes the colour of its end, so {so}")
            }
            (&Why::Pocket(region), _) => {
                let beyond = format!("the cells beyond {}", self.cell(region.gate));
                let cells = self.either(beyond, "these cells");
                format!("the path cannot come back from {cells}, so it ends among them")
            }
            (Why::FailedLiteral(steps, fault), _) => {
                let then = match steps.len() {
                    0 => "Then".into(),
                    1 => "After 1 step,".into(),
                    count => format!("After {count} steps,"),
                };
                let (supposed, fault) = (self.claim(claim.opposite()), self.fault(*fault));
                format!("suppose that {supposed}. {then} {fault}. So {so}")
            }
            (Why::Search, _) => format!("only suppositions within suppositions show that {so}"),
        })
    }

    pub fn claim(self, claim: Claim) -> String {
        let at = |at| self.either(format!("at {}", name(at)), "here");
        let link = |verb, one, other| format!("the path {verb} {} and {}", name(one), name(other));
        match (self.board.fact(claim), claim) {
            (_, Claim::Place(second, node)) => {
                format!("{} is {}", self.number(second), self.at(node))
            }
            (_, Claim::Strike(second, node)) => {
                format!("{} is not {}", self.number(second), self.at(node))
            }
            (Fact::Link(one, other), _) => {
                self.either(link("joins", one, other), "the path goes here")
            }
            (Fact::NoLink(one, other), _) => {
                self.either(link("does not join", one, other), "the path does not go here")
            }
            (Fact::Start(cell), _) => format!("the path starts {}", at(cell)),
            (Fact::NoStart(cell), _) => format!("the path does not start {}", at(cell)),
            (Fact::End(cell), _) => format!("the path ends {}", at(cell)),
            (Fact::NoEnd(cell), _) => format!("the path does not end {}", at(cell)),
            (Fact::Number(..) | Fact::NoNumber(..), _) => unreachable!("only seconds are numbers"),
        }
    }

    pub fn fault(self, fault: Fault) -> String {
        match fault {
            Fault::Stranded(node) if self.board.graph.is_virtual(node) => {
                format!("no cell is left for {}", self.cell(node))
            }
            Fault::Stranded(node) => {
                format!("{} has too few open {}s", self.cell(node), self.exit())
            }
            Fault::Loop => "a loop closes".into(),
            Fault::Length if self.board.is_filled => "the path ends with cells left over".into(),
            Fault::Length => "the path has the wrong length".into(),
            Fault::Order(one, other) => {
                format!("the path leads from {} to {}", self.stop(one), self.stop(other))
            }
            Fault::CutOff(region) => {
                let around = format!("the cells around {}", self.cell(region.inside));
                format!("{} are cut off", self.either(around, "these cells"))
            }
            Fault::Parted(one, other) => {
                format!("{} cannot reach {}", self.stop(one), self.stop(other))
            }
            Fault::NoPlace(second) => format!("{} fits nowhere", self.number(second)),
            Fault::NoNumber(node) if self.board.is_numbered => {
                format!("no number fits {}", self.at(node))
            }
            Fault::NoNumber(node) => format!("the path cannot take {} in time", self.cell(node)),
            Fault::NoFit if self.board.is_numbered => {
                "it joins numbers that do not follow each other".into()
            }
            Fault::NoFit => "the path cannot have its length".into(),
        }
    }

    /// Why counting between the written numbers rules out a link, or an end.
    fn misfit(self, claim: Claim) -> String {
        let (at, second) = match self.board.fact(claim) {
            Fact::NoStart(at) => (at, 1),
            Fact::NoEnd(at) => (at, self.board.steps - 1),
            _ => {
                let why = "no numbers that fit on both sides follow each other";
                return format!("{why}, so {}", self.claim(claim));
            }
        };
        let cell = self.either(name(at), "this cell");
        format!("counting from the written numbers, {} cannot reach {cell}", self.number(second))
    }

    /// The words that name cells, or else those that go with pointing at them.
    fn either(self, named: String, pointing: &str) -> String {
        if self.has_coordinates { named } else { pointing.into() }
    }

    fn cell(self, node: Node) -> String {
        match self.board.cell(node) {
            Some(at) => self.either(name(at), "this cell"),
            None if node == START => "the start".into(),
            None => "the end".into(),
        }
    }

    /// What a path leaves a cell by.
    fn exit(self) -> &'static str {
        if self.board.has_four_moves { "side" } else { "direction" }
    }

    fn at(self, node: Node) -> String {
        self.either(format!("at {}", self.cell(node)), "here")
    }

    /// A second as the player knows it. Only Numbrix and Hidato have a number for each.
    fn number(self, second: usize) -> String {
        let number = self.board.number(second);
        if self.board.is_numbered { number.to_string() } else { format!("step {}", number - 1) }
    }

    /// The written numbers that a second is counted from, as the opening of a sentence.
    fn counting(self, [below, above]: [usize; 2]) -> String {
        let graph = &self.board.graph;
        let has_below = below > 0 || !graph.is_virtual(START);
        let has_above = above < self.board.steps || !graph.is_virtual(graph.door());
        let [low, high] = [below, above].map(|it| move || self.number(it));
        match (has_below, has_above) {
            (true, true) => format!("between {} and {}, ", low(), high()),
            (true, false) => format!("after {}, ", low()),
            (false, true) => format!("before {}, ", high()),
            _ => String::new(),
        }
    }

    fn stop(self, node: Node) -> String {
        match self.board.graph.waypoints().iter().position(|&waypoint| waypoint == node) {
            Some(rank) => (rank + 1).to_string(),
            None if node == START => "the start".into(),
            None => "the end".into(),
        }
    }

    fn ways(self, node: Node, claims: &[Claim]) -> String {
        let graph = &self.board.graph;
        let other_end = |&claim: &Claim| match claim {
            Claim::Draw(edge) => graph.ends(edge).iter().sum::<Node>() - node,
            _ => unreachable!("that step draws links"),
        };
        let (ends, cells): (Vec<Node>, Vec<Node>) =
            claims.iter().map(other_end).partition(|&next| graph.is_virtual(next));
        let (here, exit) = (self.cell(node), self.exit());
        let verb = |end: Node| if end == START { "starts" } else { "ends" };
        let names = Vec::from_iter(cells.iter().map(|&next| self.cell(next))).join(" and ");
        let [towards, next_to] =
            ["towards", "next to"].map(|it| self.either(format!(", {it} {names}"), ""));
        match (&cells[..], &ends[..]) {
            (&[next], []) if graph.is_virtual(node) => {
                format!("the path {} {}: no other cell is left for that", verb(node), self.at(next))
            }
            ([_], []) if self.board.is_numbered => {
                format!("{here} has one {exit} left where a neighbouring number fits{towards}")
            }
            ([_, _], _) if self.board.is_numbered => {
                format!("{here} has two {exit}s left where its neighbouring numbers fit{towards}")
            }
            ([_], []) => format!("{here} has one open {exit} left{towards}"),
            ([_, _], _) => format!("{here} has two open {exit}s and needs both{towards}"),
            ([_], &[end]) => {
                format!("{here} is a dead end, so the path {} there{next_to}", verb(end))
            }
            (_, &[end]) => {
                format!("{here} has no other open {exit}, so the path {} there", verb(end))
            }
            _ => format!("the path is {here} alone"),
        }
    }
}
