//! The first mistake in a player's marks, or else the easiest deduction that adds to them.

use std::fmt;

use serde::Serialize;

use super::check::Standing;
use super::grounds::fails;
use super::{Check, Marks, Mistake, PlayError, Status};
use crate::budget::{Budget, Limits, Stop};
use crate::grade::assignment::PartialAssignment;
use crate::grade::board::Board;
use crate::grade::step::{Claim, Fault, Step, Why};
use crate::grade::words::{Words, sentence};
use crate::grade::{Fact, Grade, SOUND, step_towards};
use crate::graph::{Node, START};
use crate::maze::{Position, Task};

/// What a player can do next, and why. It prints as the text of its steps, one to a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// That of its hardest step. A hint about a mistake has none.
    pub grade: Option<Grade>,
    /// The links or numbers that it adds to the marks.
    pub adds: Vec<Fact>,
    /// The wrong mark that it takes away.
    pub removes: Vec<Fact>,
    /// The argument. Steps that only rule something out may lead up to the last.
    pub steps: Vec<HintStep>,
}

/// One sentence of a [`Hint`], with what to draw for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HintStep {
    /// Its part in the argument.
    pub role: Role,
    /// The sentence, in which `r2c5` is row 2, column 5.
    pub text: String,
    /// The same without coordinates, to show beside a drawing of `cells` and `facts`.
    pub caption: String,
    /// The cells that it rests on.
    pub cells: Vec<Position>,
    /// What it claims.
    pub facts: Vec<Fact>,
}

/// The part that a step has in a hint. It serializes in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// Its fact is a wrong mark.
    Mistake,
    /// Its facts are true.
    Deduction,
    /// Its fact is supposed, and holds until the next contradiction.
    Supposition,
    /// Its facts follow from the supposition, and hold as long.
    Consequence,
    /// Its cells show that the supposition is false.
    Contradiction,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.steps.iter().map(|step| &step.text[..])).join("\n"))
    }
}

/// A check of some marks, and the hint that follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// How the player stands.
    pub check: Check,
    /// There is none if the level is solved.
    pub hint: Option<Hint>,
}

impl Task<'_> {
    /// Checks the marks and gives a hint: the first mistake, or else the easiest deduction that adds
    /// a link or a number, near the last mark if there is a choice.
    ///
    /// # Errors
    /// As [`Task::check`].
    pub fn advise(self, marks: &Marks, limits: &Limits) -> Result<Advice, PlayError> {
        self.with_standing(marks, limits, |standing, context| {
            let check = standing.check();
            let hint = match check.status {
                Status::Right => Some(standing.deduce(context.budget)?),
                _ => check.mistakes.first().cloned().map(correction),
            };
            Ok(Advice { check, hint })
        })
    }
}

fn correction(Mistake { mark, text, caption, .. }: Mistake) -> Hint {
    let step =
        HintStep { role: Role::Mistake, text, caption, cells: mark.cells(), facts: vec![mark] };
    Hint { grade: None, adds: Vec::new(), removes: vec![mark], steps: vec![step] }
}

impl Standing<'_> {
    fn deduce(&self, budget: &Budget) -> Result<Hint, Stop> {
        let Standing { task, marks, solution, .. } = self;
        let board = Board::focused(*task, marks.focus.or(task.puzzle.start()));
        let mut route = board.edges_along(solution.positions());
        route.sort_by_key(|&edge| board.edge_distance(edge));
        let mut known = PartialAssignment::new(&board).expect(SOUND);
        known.take(&self.claims(&board)).expect(SOUND);

        if task.steps > 0 {
            known.see_ends();
        }

        let (mut state, mut steps, mut adds) = (known.clone(), Vec::new(), Vec::new());
        while adds.is_empty() {
            state.look_at_focus();
            let step = step_towards(&route, &mut state, budget)?.expect("the level is not solved");
            state.take(&step.claims).expect(SOUND);
            steps.push(step);
            adds = self.news(&state);
        }
        // A player of Numbrix would rather have a number than a line, if easy steps lead on to one.
        let mut longer = steps.clone();
        while board.is_numbered && !matches!(adds[0], Fact::Number(..)) {
            let Some(step) = state.next_step(Grade::Easy, budget)? else { break };
            state.take(&step.claims).expect(SOUND);
            longer.push(step);
            if let news @ [Fact::Number(..), ..] = &self.news(&state)[..] {
                (steps, adds) = (longer.clone(), news.to_vec());
            }
        }
        let steps = known.needed(steps, |end| end.is_ok_and(|state| self.news(&state) == adds));
        let mut hint = Hint { grade: None, adds, removes: Vec::new(), steps: Vec::new() };
        for step in steps {
            hint.grade = hint.grade.max(Some(step.grade));
            hint.tell(&known, &step);
            known.take(&step.claims).expect(SOUND);
        }
        Ok(hint)
    }

    /// The marks, which are right, and what they plainly imply.
    fn claims(&self, board: &Board) -> Vec<Claim> {
        let (graph, nodes) = (&board.graph, board.nodes_by_cell());
        let edge =
            |one: Node, other: Node| graph.are_joined(one, other).then(|| graph.edge(one, other));
        let link = |one, other| edge(*nodes.get(&one)?, *nodes.get(&other)?);
        let end = |end: Node, at| edge(end, *nodes.get(&at)?).filter(|_| graph.is_virtual(end));
        let second = |number| board.second(number).filter(|_| board.has_numbers());
        let claim = |fact| match fact {
            Fact::Link(one, other) => link(one, other).map(Claim::Draw),
            Fact::NoLink(one, other) => link(one, other).map(Claim::Close),
            Fact::Number(number, at) => Some(Claim::Place(second(number)?, *nodes.get(&at)?)),
            Fact::NoNumber(number, at) => Some(Claim::Strike(second(number)?, *nodes.get(&at)?)),
            Fact::Start(at) => end(START, at).map(Claim::Draw),
            Fact::NoStart(at) => end(START, at).map(Claim::Close),
            Fact::End(at) => end(graph.door(), at).map(Claim::Draw),
            Fact::NoEnd(at) => end(graph.door(), at).map(Claim::Close),
        };
        let links = self.review.links.iter().map(|&(one, other)| Fact::Link(one, other));
        let numbers = self.review.numbers.iter().map(|&(number, at)| Fact::Number(number, at));
        self.marks.facts.iter().copied().chain(links).chain(numbers).filter_map(claim).collect()
    }

    /// The numbers in an assignment that the player lacks, or else such links.
    fn news(&self, state: &PartialAssignment) -> Vec<Fact> {
        let board = state.board;
        let written = |node| {
            let second = state.numbers.as_ref().filter(|_| board.is_numbered)?.written_on(node)?;
            Some((board.number(second), board.cell(node)?))
        };
        let numbers = board.graph.nodes().filter_map(written);
        let numbers = numbers.filter(|pair| self.review.numbers.binary_search(pair).is_err());
        let numbers = Vec::from_iter(numbers.map(|(number, at)| Fact::Number(number, at)));
        let drawn = board.graph.edges().filter(|&edge| state.lines.is_drawn(edge));
        let links = drawn.map(|edge| board.fact(Claim::Draw(edge))).filter(|&fact| {
            matches!(fact, Fact::Link(one, other) if self.review.links.binary_search(&(one, other)).is_err())
        });
        match self.task.steps {
            // A path of one cell has no link to draw.
            0 if state.lines.is_complete(board) => vec![Fact::Start(self.solution.start())],
            _ if numbers.is_empty() => links.collect(),
            _ => numbers,
        }
    }
}

impl Hint {
    /// Adds a step that follows from `known`. A supposition is told one step at a time.
    fn tell(&mut self, known: &PartialAssignment, step: &Step) {
        let (board, claims) = (known.board, &step.claims[..]);
        if let Why::FailedLiteral(steps, fault) = &step.why {
            self.refute(known, claims[0].opposite(), steps, *fault);
            let so = |words: Words| sentence(format!("so {}", words.claim(claims[0])));
            self.say(board, Role::Deduction, Vec::new(), claims, so);
        } else {
            self.say(board, Role::Deduction, known.grounds(step), claims, |words| words.step(step));
        }
    }

    fn refute(&mut self, known: &PartialAssignment, supposed: Claim, steps: &[Step], fault: Fault) {
        let (board, (mut state, _)) = (known.board, known.supposing(supposed, Grade::Hard));
        self.say(board, Role::Supposition, Vec::new(), &[supposed], |words| {
            sentence(format!("suppose that {}", words.claim(supposed)))
        });
        let mut last = vec![supposed];
        for step in state.needed(steps.to_vec(), |end| fails(end, fault)) {
            self.say(board, Role::Consequence, state.grounds(&step), &step.claims, |words| {
                words.step(&step)
            });
            // The last of them may fail, and leaves the fault to be seen.
            _ = state.take(&step.claims);
            last = step.claims;
        }
        self.say(board, Role::Contradiction, state.site(fault, &last), &[], |words| {
            sentence(format!("but then {}", words.fault(fault)))
        });
    }

    fn say(
        &mut self,
        board: &Board,
        role: Role,
        nodes: Vec<Node>,
        claims: &[Claim],
        put: impl Fn(Words) -> String,
    ) {
        let mut cells = Vec::from_iter(nodes.into_iter().filter_map(|node| board.cell(node)));
        cells.dedup();
        let facts = claims.iter().map(|&claim| board.fact(claim)).collect();
        let (text, caption) = (put(Words::with_coordinates(board)), put(Words::pointing(board)));
        self.steps.push(HintStep { role, text, caption, cells, facts });
    }
}
