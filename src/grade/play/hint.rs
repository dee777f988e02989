//! The first mistake in a player's marks, or else the easiest deduction that adds to them.

use std::fmt;

use serde::Serialize;

use super::check::Standing;
use super::grounds::fails;
use super::{Check, Marks, Mistake, PlayError, Review, Status};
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
        self.advise_by(marks, limits, |standing, budget| standing.easiest(budget))
    }

    /// As [`Task::advise`], for a game with one line that grows from the start. The hint adds only the next
    /// move from that line's tip, and has the steps that lead to it, wherever on the board they are.
    ///
    /// The move is a [`Fact::Link`] with the tip first. In a level that is played by numbers it is the lowest
    /// missing [`Fact::Number`].
    ///
    /// # Errors
    /// As [`Task::check`].
    pub fn advise_next_move(self, marks: &Marks, limits: &Limits) -> Result<Advice, PlayError> {
        self.advise_by(marks, limits, |standing, budget| standing.next_move(budget))
    }

    fn advise_by(
        self,
        marks: &Marks,
        limits: &Limits,
        deduce: impl Fn(&Standing, &Budget) -> Result<Hint, Stop>,
    ) -> Result<Advice, PlayError> {
        self.with_standing(marks, limits, |standing, context| {
            let check = standing.check();
            let hint = match check.status {
                Status::Right => Some(deduce(&standing, context.budget)?),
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
    fn easiest(&self, budget: &Budget) -> Result<Hint, Stop> {
        let board = Board::focused(self.task, self.marks.focus.or(self.task.puzzle.start()));
        let known = self.known(&board);
        let mut state = known.clone();
        let mut steps = self.climb(&mut state, |state| !self.news(state).is_empty(), budget)?;
        let mut adds = self.news(&state);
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
        let steps =
            known.needed(steps, |end| end.is_ok_and(|it| self.news(&it) == adds), budget)?;
        Hint::of(known, &steps, adds, budget)
    }

    fn next_move(&self, budget: &Budget) -> Result<Hint, Stop> {
        let (Review { links, numbers, .. }, path) = (self.review, self.solution.positions());
        let path = Vec::from_iter(path);
        let is_numbered = self.task.puzzle.is_numbered();
        let link = |to: usize| (path[to - 1].min(path[to]), path[to - 1].max(path[to]));
        let is_missing = |&to: &usize| match is_numbered {
            true => numbers.binary_search(&(to as u64 + 1, path[to])).is_err(),
            false => to > 0 && links.binary_search(&link(to)).is_err(),
        };
        // A path of one cell has no move.
        let Some(to) = (0..path.len()).find(is_missing) else { return self.easiest(budget) };
        let tip = to.checked_sub(1).map(|it| path[it]);
        let board = Board::focused(self.task, tip);
        let nodes = board.nodes_by_cell();
        let (next, before) = (nodes[&path[to]], tip.filter(|_| !is_numbered));
        let is_shown = |state: &PartialAssignment| match before {
            Some(tip) => state.lines.is_drawn(board.graph.edge(nodes[&tip], next)),
            None => state.numbers.as_ref().is_some_and(|it| it.written_on(next).is_some()),
        };
        let known = self.known(&board);
        let steps = self.climb(&mut known.clone(), is_shown, budget)?;
        let steps = known.needed(steps, |end| end.is_ok_and(|it| is_shown(&it)), budget)?;
        let number = Fact::Number(to as u64 + 1, path[to]);
        Hint::of(
            known,
            &steps,
            vec![before.map_or(number, |tip| Fact::Link(tip, path[to]))],
            budget,
        )
    }

    /// What the player knows.
    fn known<'b>(&self, board: &'b Board) -> PartialAssignment<'b> {
        let mut known = PartialAssignment::new(board).expect(SOUND);
        known.take(&self.claims(board)).expect(SOUND);
        if self.task.steps > 0 {
            known.see_ends();
        }
        known
    }

    /// Takes the easiest step near the focus, again and again until the `goal` is reached.
    fn climb(
        &self,
        state: &mut PartialAssignment,
        goal: impl Fn(&PartialAssignment) -> bool,
        budget: &Budget,
    ) -> Result<Vec<Step>, Stop> {
        let (board, mut steps) = (state.board, Vec::new());
        let mut route = board.edges_along(self.solution.positions());
        route.sort_by_key(|&edge| board.edge_distance(edge));
        while steps.is_empty() || !goal(state) {
            state.look_at_focus();
            let step = step_towards(&route, state, budget)?.expect("the level is not solved");
            state.take(&step.claims).expect(SOUND);
            steps.push(step);
        }
        Ok(steps)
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
    /// The hint in which these steps lead from what is `known` to what it `adds`.
    fn of(
        mut known: PartialAssignment,
        steps: &[Step],
        adds: Vec<Fact>,
        budget: &Budget,
    ) -> Result<Hint, Stop> {
        let grade = steps.iter().map(|step| step.grade).max();
        let mut hint = Hint { grade, adds, removes: Vec::new(), steps: Vec::new() };
        for step in steps {
            hint.tell(&known, step, budget)?;
            known.take(&step.claims).expect(SOUND);
        }
        Ok(hint)
    }

    /// Adds a step that follows from `known`. A supposition is told one step at a time.
    fn tell(
        &mut self,
        known: &PartialAssignment,
        step: &Step,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (board, claims) = (known.board, &step.claims[..]);
        if let Why::FailedLiteral(steps, fault) = &step.why {
            self.refute(known, claims[0].opposite(), steps, *fault, budget)?;
            let so = |words: Words| sentence(format!("so {}", words.claim(claims[0])));
            self.say(board, Role::Deduction, Vec::new(), claims, so);
        } else {
            self.say(board, Role::Deduction, known.grounds(step), claims, |words| words.step(step));
        }
        Ok(())
    }

    fn refute(
        &mut self,
        known: &PartialAssignment,
        supposed: Claim,
        steps: &[Step],
        fault: Fault,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (board, (mut state, _)) = (known.board, known.supposing(supposed, Grade::Hard));
        self.say(board, Role::Supposition, Vec::new(), &[supposed], |words| {
            sentence(format!("suppose that {}", words.claim(supposed)))
        });
        let mut last = vec![supposed];
        for step in state.needed(steps.to_vec(), |end| fails(end, fault), budget)? {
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
        Ok(())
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
