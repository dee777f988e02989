//! The pre-filter: cheap rules that can only say NO, one to a file with its argument.
//!
//! A task that passes them all goes on as a [`Split`] into chains: the cells that a path of T steps can use.
//! The rules on graphs count in steps of routes, and give their reasons in steps of paths.

mod blocks;
mod clues;
mod colours;
mod crossing;
mod dead_ends;
mod distance;
mod free_cells;
mod loops;
mod matching;
mod modulo;
mod parity;
mod split;

pub(crate) use self::clues::named_by;
pub(crate) use self::split::Split;
use self::split::{Sieve, anchors_of};
use crate::budget::{Context, Stop};
use crate::graph::{Anchors, Chain, Chains, Colouring, Graph};
use crate::maze::{Position, Task};
use crate::reason::{Argument, Reason};
use crate::tuning::Tuning;

impl Task<'_> {
    /// The pre-filter's reason to say NO, if it has one.
    pub fn prefilter(self) -> Option<Reason> {
        let on_graphs = |()| match self.puzzle.is_loop() {
            true => loops::check_blocks(&Anchors::of(self.puzzle), self.steps),
            false => reduce_each(self, &Tuning::DEFAULT).map(drop),
        };
        glance(self).and_then(on_graphs).err().map(|argument| argument.about(self.puzzle))
    }

    /// The free cells that are neither dead ends nor too far out of the way for T, in no set order.
    /// A cell may come twice.
    pub(crate) fn usable_cells(self) -> Vec<Position> {
        let cells = |graph: &Graph| Vec::from_iter(graph.cells().map(|node| graph.position(node)));
        if self.puzzle.is_loop() {
            return Anchors::of(self.puzzle).blocks().flat_map(cells).collect();
        }
        let chain = |it| usable_chain(Graph::of(self.puzzle, it), self, &Tuning::DEFAULT).ok();
        let chains = Colouring::all(self.puzzle, Some(self.steps)).filter_map(chain);
        chains.flat_map(|chain| cells(&chain.graph)).collect()
    }
}

pub(crate) fn run<'b>(
    task: Task<'b>,
    context: Context<'b>,
) -> Result<Result<Split<'b>, Argument>, Stop> {
    let Task { puzzle, steps } = task;
    if !puzzle.is_loop() {
        return Ok(for_one_formula(task, context)?.map(Split::from));
    }
    context.timed("pre-filter", || {
        if let Err(argument) = glance(task) {
            return Ok(Err(argument));
        }
        let (anchors, lease) = anchors_of(puzzle, context)?;
        Ok(loops::check_blocks(&anchors, steps).map(|()| {
            let anchors = (anchors.with_at_least(steps), lease);
            Split::anchored(puzzle, anchors, Sieve::Exactly(steps), context)
        }))
    })
}

/// Like [`run`], but a loop gets a chain for each colouring too. Only a formula can close those.
pub(crate) fn for_one_formula<'b>(
    task: Task<'b>,
    context: Context<'b>,
) -> Result<Result<Chains<'b>, Argument>, Stop> {
    let Task { puzzle, steps } = task;
    let colourings = || Colouring::all(puzzle, Some(steps));
    let lease = || Graph::lease(puzzle, colourings().count(), context.budget);
    if puzzle.is_loop() {
        let chain = |it| Sieve::AtMost(steps).chain(Graph::of(puzzle, it), puzzle, context);
        let (verdict, lease) = (run(task, context)?.map(drop), lease()?);
        return Ok(verdict.map(|()| Chains::new(colourings().filter_map(chain).collect(), lease)));
    }
    context.timed("pre-filter", || {
        if let Err(argument) = glance(task) {
            return Ok(Err(argument));
        }
        let lease = lease()?;
        Ok(reduce_each(task, context.tuning).map(|chains| Chains::new(chains, lease)))
    })
}

/// The rules that need no graph.
fn glance(task: Task) -> Result<(), Argument> {
    let is_loop = task.puzzle.is_loop();
    if is_loop {
        loops::check_length(task.steps)?;
    }
    if let Some(colours) = task.puzzle.board().two_colours() {
        parity::check(colours, task)?;
    }
    free_cells::check(task)?;
    clues::check(task)?;
    if is_loop { Ok(()) } else { dead_ends::check(task) }
}

/// The chains of the colourings that no rule refutes, if there are any.
fn reduce_each(task: Task, tuning: &Tuning) -> Result<Vec<Chain>, Argument> {
    let (mut chains, mut refuted) = (Vec::new(), None);
    for colouring in Colouring::all(task.puzzle, Some(task.steps)) {
        match (reduce(Graph::of(task.puzzle, colouring), task, tuning), refuted.take()) {
            (Ok(chain), _) => chains.push(chain),
            (Err(second), Some(first)) if first != second => {
                refuted = Some(Argument::EitherColour { arguments: Box::new([first, second]) });
            }
            (Err(reason), _) => refuted = Some(reason),
        }
    }
    match chains.is_empty() {
        true => Err(refuted.expect("the rule for clues leaves a colouring")),
        false => Ok(chains),
    }
}

fn reduce(graph: Graph, task: Task, tuning: &Tuning) -> Result<Chain, Argument> {
    let chain = usable_chain(graph, task, tuning)?;
    blocks::check(&chain, task)?;
    if let Some(graph) = chain.graph.two_coloured() {
        colours::check(graph, &chain.blocks, task.steps)?;
        modulo::check(&chain, task.steps)?;
        matching::check(&chain, task.steps, tuning)?;
    }
    chain.graph.plane().map_or(Ok(()), crossing::check)?;
    Ok(chain)
}

fn usable_chain(graph: Graph, task: Task, tuning: &Tuning) -> Result<Chain, Argument> {
    Chain::of(&distance::prune(graph, task, tuning)?).ok_or(Argument::Unreachable)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::testing::{
        Dice, corridor_mazes, maze, random_boards, random_mazes, random_puzzles, solutions,
        solutions_within,
    };
    use crate::{Clue, Position, Puzzle, Reason};

    /// The pre-filter's reasons for all lengths, each checked against exhaustive search.
    fn checked_reasons(puzzle: &Puzzle) -> Vec<Reason> {
        let lengths: HashSet<_> = solutions(puzzle).iter().map(|path| path.len() - 1).collect();
        let checked = |steps: usize| {
            let reason = puzzle.with_steps(steps as u64).prefilter()?;
            assert!(!lengths.contains(&steps), "T = {steps}: {reason}\n{puzzle}");
            Some(reason)
        };
        (0..=puzzle.cells()).filter_map(checked).collect()
    }

    #[test]
    fn no_rule_refutes_a_length_that_exhaustive_search_finds() {
        let mazes = random_mazes(3, 3000, 6).chain(corridor_mazes(4, 1500));
        let reasons = mazes.flat_map(|maze| checked_reasons(&maze));
        let seen: HashSet<_> = reasons.map(|reason| reason.rule()).collect();
        assert_eq!(seen.len(), 8, "every rule must have been put to the test");
    }

    #[test]
    fn no_rule_refutes_a_puzzle_that_exhaustive_search_solves() {
        let reasons = random_puzzles(1, 12_000, 20).flat_map(|puzzle| checked_reasons(&puzzle));
        let seen: HashSet<_> = reasons.map(|reason| reason.rule()).collect();
        assert_eq!(seen.len(), 16, "every rule must have been put to the test: {seen:?}");
    }

    #[test]
    fn no_rule_refutes_a_solution_on_another_board_or_a_loop() {
        let mut seen = HashSet::new();
        for puzzle in random_boards(2, 12_000, 16).filter(|it| solutions_within(it, 5000).is_some())
        {
            seen.extend(checked_reasons(&puzzle).iter().map(|it| (puzzle.is_loop(), it.rule())));
        }
        let of_loops =
            ["short-loop", "parity", "free-cells", "usable-cells", "colours", "fenced-link"];
        assert!(of_loops.iter().all(|&rule| seen.contains(&(true, rule))), "{seen:?}");
        assert!(seen.len() >= of_loops.len() + 15, "{seen:?}");
    }

    #[test]
    fn the_crossing_rule_is_sound_with_any_ends() {
        let (dice, mut refuted) = (&mut Dice::new(5), HashSet::new());
        for puzzle in random_puzzles(4, 6000, 20) {
            let mut puzzle = puzzle.with_clues(puzzle.fences().map(|(a, b)| Clue::Fence(a, b)));
            for _ in 0..4 {
                let at =
                    Position::new(1 + dice.below(puzzle.rows()), 1 + dice.below(puzzle.columns()));
                // A wall, or a cell that is drawn twice, gives no waypoint.
                let _ = puzzle.add(Clue::Waypoint(at));
            }
            let mut reasons =
                (0..puzzle.cells() as u64).filter_map(|t| puzzle.with_steps(t).prefilter());
            if reasons.any(|reason| reason.rule() == "crossing") {
                checked_reasons(&puzzle);
                refuted.insert((puzzle.start().is_some(), puzzle.doors().len().min(2)));
            }
        }
        assert_eq!(refuted.len(), 6, "it must have fired with every kind of start and end");
    }

    #[test]
    fn reasons_give_the_numbers() {
        let said = |rows, steps| maze(rows).with_steps(steps).prefilter().unwrap().to_string();
        assert_eq!(said("S..D", 8), "the door is an odd number of steps away, but T = 8 is even");
        assert_eq!(said("S.D", 4), "T = 4 needs 5 cells, but only 3 are free, S and D included");
        assert_eq!(said("SXD ...", 2), "the shortest path has length 4, but T = 2");
        assert_eq!(said("SXD .X.", 2), "walls cut the door off from the start");
        assert!(said("S.D .X. ...", 4).starts_with("T = 4 needs 5 cells, but only 3 are usable"));
        assert!(said("SD", u64::MAX).contains("needs 18446744073709551616 cells"));
    }

    #[test]
    fn a_cycle_of_eight_does_not_fix_the_length_modulo_4() {
        assert_eq!(maze("SD. .X. ...").with_steps(1).prefilter(), None);
        assert_eq!(maze("SD. .X. ...").with_steps(7).prefilter(), None);
    }
}
