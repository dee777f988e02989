//! The pipeline at the heart of the solver: pre-filter, time-indexed formula, varisat, path.
//!
//! Solving, export and proofs all get their formula from [`pose`], so it is always the same one. Only
//! solving may leave out clauses that it does not need. Export can also ask for the whole edge formula.

use crate::answer::{Decision, Method, Outcome};
use crate::budget::{Context, Limits, Stop};
use crate::cnf::{Assignment, AtMostOne, Formula, Lit};
use crate::filter;
use crate::graph::{Block, Colouring, Graph};
use crate::maze::Task;
use crate::model::time::{Clauses, TimeModel};
use crate::model::whole::WholeModel;
use crate::reason::Argument;
use crate::solver;

/// The name under which the solve is reported, right after its encoding.
pub(crate) const SOLVING: &str = "varisat on it";

pub(crate) fn decide(
    task: Task,
    formulation: Formulation,
    context: Context,
) -> Result<Decision, Stop> {
    pose(task, formulation, context, |posed| {
        let solve = |formula| solver::solve(formula, &posed.decision_order(), context);
        let assignment = match posed.formula() {
            Some(formula) => context.timed(SOLVING, || solve(formula))?,
            None => None,
        };
        Ok(posed.decision(task, assignment))
    })
}

/// Which formula stands for a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Time-indexed, pruned and strengthened, on the cells that the pre-filter leaves.
    #[default]
    Filtered,
    /// Pruned and strengthened, on all free cells.
    Unfiltered,
    /// The four textbook families of clauses, with no pruning.
    Plain,
    /// The edge formula with its connectivity, on the cells that the pre-filter leaves.
    Edge,
    /// The same on all free cells.
    EdgeUnfiltered,
}

impl Encoding {
    pub(crate) fn is_edge(self) -> bool {
        matches!(self, Encoding::Edge | Encoding::EdgeUnfiltered)
    }
}

/// An [`Encoding`], and for a time-indexed one the choice of its at-most-one constraints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Formulation {
    pub(crate) encoding: Encoding,
    pub(crate) chosen: Option<AtMostOne>,
    pub(crate) clauses: Clauses,
}

impl From<Encoding> for Formulation {
    fn from(encoding: Encoding) -> Formulation {
        Formulation { encoding, chosen: None, clauses: Clauses::All }
    }
}

impl Formulation {
    /// Chooses the at-most-one encoding. The default is [`AtMostOne::Pairwise`] for
    /// [`Encoding::Plain`], and else [`AtMostOne::Grouped`]. The edge formula ignores it.
    #[must_use]
    pub fn at_most_one(self, encoding: AtMostOne) -> Formulation {
        Formulation { chosen: Some(encoding).filter(|_| !self.encoding.is_edge()), ..self }
    }

    /// Decides a task by varisat on this formula, as it would be exported.
    pub fn solve(self, task: Task, limits: &Limits) -> Outcome {
        let decision = limits.run(|context| decide(task, self, context));
        decision.map_or_else(|stop| stop.cause().into(), |it| it.about(task.puzzle))
    }

    fn amo(self) -> AtMostOne {
        let is_plain = self.encoding == Encoding::Plain;
        self.chosen.unwrap_or(if is_plain { AtMostOne::Pairwise } else { AtMostOne::Grouped })
    }
}

/// The formula, the flag that changes it, and the at-most-one encoding, as in `time plain binary`.
impl std::fmt::Display for Formulation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.encoding {
            Encoding::Filtered => write!(f, "time {}", self.amo()),
            Encoding::Unfiltered => write!(f, "time no-filter {}", self.amo()),
            Encoding::Plain => write!(f, "time plain {}", self.amo()),
            Encoding::Edge => f.write_str("edge"),
            Encoding::EdgeUnfiltered => f.write_str("edge no-filter"),
        }
    }
}

/// A case after encoding: a formula, or a refutation that needs none.
pub(crate) enum Posed<'a> {
    Time(TimeModel<'a>),
    Edge(WholeModel<'a>),
    /// The pre-filter says NO.
    Filtered(Argument),
    /// The encoder's pruning leaves no room for a path.
    Pruned,
}

/// Encodes the case, and hands the result to `then`.
pub(crate) fn pose<T>(
    task: Task,
    formulation: Formulation,
    context: Context,
    then: impl FnOnce(Posed) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let Task { puzzle, steps } = task;
    let colourings: Vec<Colouring> = match formulation.encoding {
        Encoding::Filtered | Encoding::Edge => {
            return match filter::for_one_formula(task, context)? {
                Ok(chains) => {
                    let graphs = chains.iter().map(|chain| (&chain.graph, &chain.blocks[..]));
                    then(encode(graphs, steps, formulation, context)?)
                }
                Err(reason) => then(Posed::Filtered(reason)),
            };
        }
        Encoding::Unfiltered | Encoding::EdgeUnfiltered => {
            Colouring::all(puzzle, Some(steps)).collect()
        }
        Encoding::Plain => vec![Colouring::none(task)],
    };
    let _graphs = Graph::lease(puzzle, colourings.len(), context.budget)?;
    let graphs = colourings.into_iter().map(|colouring| Graph::of(puzzle, colouring));
    let graphs: Vec<Graph> = graphs.filter(|graph| graph.lacks(puzzle).is_none()).collect();
    then(encode(graphs.iter().map(|graph| (graph, &[][..])), steps, formulation, context)?)
}

/// One formula for the graphs, of which a given T leaves two at most.
fn encode<'a>(
    graphs: impl Iterator<Item = (&'a Graph, &'a [Block])>,
    steps: u64,
    formulation: Formulation,
    context: Context<'a>,
) -> Result<Posed<'a>, Stop> {
    let (encoding, amo) = (formulation.encoding, formulation.amo());
    if encoding.is_edge() {
        let graphs: Vec<&Graph> = graphs.map(|(graph, _)| graph).collect();
        let model = context.timed("edge encoding", || WholeModel::of(&graphs, steps, context))?;
        return Ok(model.map_or(Posed::Pruned, Posed::Edge));
    }
    let mut models = graphs.filter_map(|(graph, blocks)| match encoding {
        Encoding::Plain => Some(TimeModel::plain(graph, steps, amo, context)),
        _ => TimeModel::strengthened(graph, blocks, steps, amo, formulation.clauses, context)
            .transpose(),
    });
    context.timed("time-indexed encoding", || {
        Ok(match (models.next().transpose()?, models.next().transpose()?) {
            (Some(one), Some(other)) => Posed::Time(TimeModel::either([one, other], context)?),
            (only, _) => only.map_or(Posed::Pruned, Posed::Time),
        })
    })
}

impl Posed<'_> {
    /// `None` if the case is refuted before any solver runs.
    fn formula(&self) -> Option<&Formula<'_>> {
        match self {
            Posed::Time(model) => Some(&model.formula),
            Posed::Edge(model) => Some(&model.formula),
            Posed::Filtered(_) | Posed::Pruned => None,
        }
    }

    /// Calls `use_it` on the formula, or for a refuted case on a bare contradiction.
    pub fn with_formula<T>(&self, context: Context, use_it: impl FnOnce(&Formula) -> T) -> T {
        if let Some(formula) = self.formula() {
            return use_it(formula);
        }
        let mut contradiction = Formula::new(context);
        contradiction.contradict();
        use_it(&contradiction)
    }

    /// See [`TimeModel::decision_order`]. Any order is sound, so at a limit it gives none, and leaves it to
    /// the solver to stop.
    pub fn decision_order(&self) -> Vec<Lit> {
        if let Posed::Time(model) = self {
            model.decision_order().unwrap_or_default()
        } else {
            Vec::new()
        }
    }

    /// The decision, given a model of the formula or the lack of one.
    pub fn decision(&self, task: Task, assignment: Option<Assignment>) -> Decision {
        let method = if matches!(self, Posed::Edge(_)) { Method::Edge } else { Method::Time };
        let (graph, route) = match (self, assignment) {
            (Posed::Filtered(reason), _) => return Decision::no(reason.clone(), Method::Filter),
            (Posed::Time(model), Some(assignment)) => model.decode(&assignment),
            (Posed::Edge(model), Some(assignment)) => model.decode(&assignment),
            _ => return Decision::no(Argument::Unsatisfiable { steps: task.steps }, method),
        };
        Decision::yes(graph.path(task, &route), method)
    }
}
