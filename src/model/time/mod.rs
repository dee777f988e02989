//! The time-indexed model: `x[t, c]` says that the dog is on cell `c` at second `t`.
//!
//! [`Walk`] has the families of clauses, and this file chooses among them. The models of the
//! formula, projected on `x`, are exactly the paths of T steps. To find one path, [`Clauses::Needed`] are enough.

mod rules;
mod seconds;
mod slots;
mod walk;

use self::slots::Slots;
pub(crate) use self::walk::Walk;
use super::edge::Links;
use crate::budget::{Context, Stop};
use crate::cnf::{Assignment, AtMostOne, Formula, Lit};
use crate::graph::{Block, Graph, Node, Route, START};
use crate::maze::Position;
use crate::tuning::Tuning;

/// About how many literals the formula has for each `x[t, c]`.
const LITERALS_PER_SLOT: usize = 24;

/// Which of the strengthened formula's clauses are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Clauses {
    #[default]
    All,
    /// On a short path without rules, none that keep two cells from one second. Such a *lean* formula is a part of the
    /// whole, so it is false only if that is. In a model, adjacency leads from the start through true `x` to second T,
    /// which has only the door, and no cell comes twice. That path satisfies the whole.
    Needed,
}

/// The formula for one task, and the meaning of its variables.
pub(crate) struct TimeModel<'b> {
    pub formula: Formula<'b>,
    /// One for each colouring, with how far its variables have been moved.
    walks: Vec<(Walk<'b>, usize)>,
}

impl<'b> TimeModel<'b> {
    /// The four textbook families over every cell and second, the rules, and nothing else.
    pub fn plain(
        graph: &'b Graph,
        steps: u64,
        amo: AtMostOne,
        context: Context<'b>,
    ) -> Result<Self, Stop> {
        let steps = usize::try_from(steps).map_err(|_| Stop::MEMORY)?;
        let (steps, mut formula) = (
            steps.saturating_sub(graph.is_loop().into()).saturating_add(graph.virtual_ends()),
            Formula::new(context),
        );
        let walk = Walk { graph, steps, x: Slots::all(graph, steps, &mut formula)? };
        let pairs = (amo == AtMostOne::Pairwise).then(|| 3 * (graph.len() + steps) / 2);
        formula.reserve(formula.variables().saturating_mul(pairs.unwrap_or(LITERALS_PER_SLOT)))?;
        let seconds = walk.by_second(context.budget)?;
        walk.ends(&mut formula);
        walk.some_cell_each_second(&seconds, &mut formula);
        walk.no_two_cells(amo, &seconds, &mut formula)?;
        walk.adjacency(&mut formula)?;
        walk.no_revisits(amo, &mut formula)?;
        walk.rules(&mut formula)?;
        Ok(TimeModel { formula, walks: vec![(walk, 0)] })
    }

    /// The same families over fewer variables, with implied clauses where they pay.
    ///
    /// `blocks` is the graph's chain, or empty. `None` means that pruning alone shows the formula
    /// false: some second has no cell left, or some colour too few.
    pub fn strengthened(
        graph: &'b Graph,
        blocks: &[Block],
        steps: u64,
        amo: AtMostOne,
        clauses: Clauses,
        context: Context<'b>,
    ) -> Result<Option<Self>, Stop> {
        let steps = graph.route_steps(steps);
        if steps >= graph.len() {
            return Ok(None);
        }
        let mut formula = Formula::new(context);
        let x = Slots::pruned(graph, seconds::possible(graph, blocks, steps), steps, &mut formula)?;
        formula.reserve(formula.variables().saturating_mul(LITERALS_PER_SLOT))?;
        let walk = Walk { graph, steps, x };
        let has_ends = walk.at(0, START).and(walk.at(steps, graph.door())).is_some();
        let Some(spare) = walk.spare_cells().filter(|_| has_ends) else { return Ok(None) };
        let is_tight = walk.tight_phases(spare, !blocks.is_empty(), context.tuning);
        let is_lean = clauses == Clauses::Needed
            && is_tight == [false; 2]
            && walk.may_be_lean(context.tuning);
        context.mark_if(is_lean, "lean formula");
        let seconds = walk.by_second(context.budget)?;
        if seconds.iter().any(<[Lit]>::is_empty) {
            return Ok(None);
        }
        walk.ends(&mut formula);
        walk.some_cell_each_second(&seconds, &mut formula);
        match amo {
            _ if is_lean => {}
            // With more than four neighbours, too many cells are near each other.
            AtMostOne::Grouped if graph.plane().is_some() => {
                walk.no_two_near_cells(&mut formula)?
            }
            _ => walk.no_two_cells(amo, &seconds, &mut formula)?,
        }
        walk.adjacency(&mut formula)?;
        walk.no_revisits(amo, &mut formula)?;
        walk.rules(&mut formula)?;
        if !graph.timed().is_empty() {
            walk.backward_adjacency(&mut formula)?;
        }

        if is_tight.contains(&true) {
            formula.family("Degrees: a visited cell has two links, and an end has one");
            let links = Links::encode(graph, &mut formula)?;
            formula.family("Ties: a visited cell has a second, and its links lead on in time");
            walk.visited_cells_have_a_second(links, &mut formula);
            // Each link has a cell of phase 0, and tying it there is enough.
            let of_one_phase = graph.nodes().filter(|&node| graph.phase(node) == 0);
            walk.links_follow(links, of_one_phase, &mut formula)?;
            formula.family("Counts: no more cells are left out than the path can spare");
            for phase in (0..2).filter(|&phase| is_tight[phase]) {
                walk.count(links, phase, spare[phase], &mut formula)?;
            }
        }
        Ok(Some(TimeModel { formula, walks: vec![(walk, 0)] }))
    }

    /// The paths of both colourings: a new variable chooses one, and the other has no true `x`.
    pub fn either(models: [Self; 2], context: Context<'b>) -> Result<Self, Stop> {
        let (mut formula, mut walks) = (Formula::new(context), Vec::new());
        let choice = formula.fresh();
        for (model, is_chosen) in models.into_iter().zip([choice, !choice]) {
            let first = formula.add_if(is_chosen, &model.formula)?;
            formula.family("Choice: the clauses above hold for one colour of the first cell");
            for (walk, _) in model.walks {
                walk.slots().for_each(|(lit, ..)| formula.add([!lit.moved_by(first), is_chosen]));
                walks.push((walk, first));
            }
        }
        Ok(TimeModel { formula, walks })
    }

    /// Each `x[t, c]` of a cell as its variable, second and place, in the order of the variables.
    pub fn slots(&self) -> impl Iterator<Item = (Lit, usize, Position)> {
        self.walks.iter().flat_map(|(walk, first)| {
            let (graph, before, on_path) =
                (walk.graph, walk.graph.route_second(0), walk.on_cells());
            let slots = walk.slots().filter(move |&(_, second, node)| {
                !graph.is_virtual(node) && on_path.contains(&second)
            });
            slots
                .map(move |(lit, t, node)| (lit.moved_by(*first), t - before, graph.position(node)))
        })
    }

    /// All variables, in a good order for a solver that first tries each as false.
    ///
    /// The seconds come last to first. Within one, the solver rules out cell after cell until one
    /// is left, so it builds the path back from the door and always takes the most urgent cell.
    pub fn decision_order(&self) -> Result<Vec<Lit>, Stop> {
        // With two colourings the choice between them must come first, and little is gained after.
        let [(walk, _)] = &self.walks[..] else { return Ok(vec![Lit::positive(0)]) };
        let mut nodes: Vec<Node> = walk.cells_with_a_second().collect();
        nodes.sort_by_key(|&node| walk.urgency(node));
        let seconds =
            walk.x.by_second(walk.steps, nodes.iter().copied(), self.formula.context.budget)?;
        let mut order = Vec::with_capacity(self.formula.variables());
        seconds.iter().rev().for_each(|cells| order.extend_from_slice(cells));
        order.extend((order.len()..self.formula.variables()).map(Lit::positive));
        Ok(order)
    }

    /// The route in a model of the formula, and its graph.
    pub fn decode(&self, model: &Assignment) -> (&'b Graph, Route) {
        let followed = |(walk, first): &(Walk<'b>, usize)| {
            let holds = |&(second, node): &(usize, Node)| {
                walk.at(second, node).is_some_and(|x| model.holds(x.moved_by(*first)))
            };
            let next = |&(second, node): &(usize, Node)| {
                walk.graph.neighbours(node).map(|next| (second + 1, next)).find(holds)
            };
            let steps = std::iter::successors(Some((0, START)), next).take(walk.steps + 1);
            let route = Vec::from_iter(steps.map(|(_, node)| node));
            (route.len() == walk.steps + 1).then_some((walk.graph, route))
        };
        self.walks.iter().find_map(followed).expect("some walk reaches the door")
    }
}

/// The measures by which the implied clauses and the decision order are chosen.
impl Walk<'_> {
    fn slots(&self) -> impl Iterator<Item = (Lit, usize, Node)> {
        let of = |node| self.x.of(node).map(move |(second, lit)| (lit, second, node));
        self.graph.nodes().flat_map(of)
    }

    fn cells_with_a_second(&self) -> impl Iterator<Item = Node> {
        self.graph.nodes().filter(|&node| self.x.of(node).next().is_some())
    }

    /// How many cells of each phase the path must skip, unless there are too few.
    fn spare_cells(&self) -> Option<[usize; 2]> {
        let cells = self.graph.count_by_phase(self.cells_with_a_second());
        let needed = self.graph.needed_by_phase(self.steps);
        Some([cells[0].checked_sub(needed[0])?, cells[1].checked_sub(needed[1])?])
    }

    /// The phases of which a long path can spare so few cells that it is a pigeonhole problem.
    fn tight_phases(&self, spare: [usize; 2], is_filtered: bool, tuning: &Tuning) -> [bool; 2] {
        let cells = self.graph.len();
        let is_short_search = is_filtered && cells <= tuning.small_search_cells;
        let few = cells
            / if is_short_search { tuning.tight_colour_if_small } else { tuning.tight_colour };
        let is_long = self.steps >= tuning.counted_steps;
        [0, 1].map(|phase| is_long && phase < self.graph.period() && spare[phase] <= few)
    }

    /// No more than the spare cells of a phase stay unvisited.
    fn count(
        &self,
        links: Links,
        phase: usize,
        spare: usize,
        formula: &mut Formula,
    ) -> Result<(), Stop> {
        let of_phase = self.cells_with_a_second().filter(|&n| self.graph.phase(n) == phase);
        let skipped: Vec<Lit> = of_phase.map(|node| !links.visited(node)).collect();
        formula.at_most(spare, &skipped)
    }

    /// A rule could be met by a true `x` that is off the path, so a lean formula is only for a maze without any.
    fn may_be_lean(&self, tuning: &Tuning) -> bool {
        let graph = self.graph;
        (1..tuning.lean_steps).contains(&self.steps)
            && graph.virtual_ends() == 0
            && !graph.is_loop()
            && graph.required().next().is_none()
    }

    /// How easily a path that is built back from the door leaves this cell stranded: the later
    /// its seconds, and the fewer its neighbours, the sooner it must be taken.
    fn urgency(&self, node: Node) -> usize {
        let (first, last) = self.x.first_and_last(node);
        let closed_sides = 4_usize.saturating_sub(self.graph.degree(node));
        // The first second counts double, as after it the cell is lost for good.
        2 * first + last + closed_sides
    }
}

#[cfg(test)]
mod tests;
