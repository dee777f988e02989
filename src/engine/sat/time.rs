//! The pipeline at the heart of the solver: pre-filter, time-indexed formula, varisat, path.
//!
//! Solving, export and proofs all get their formula from [`pose`], so it is always the same one.

use crate::answer::{Decision, Method};
use crate::budget::{Budget, Stop};
use crate::cnf::{Assignment, Formula, Lit};
use crate::filter;
use crate::graph::Graph;
use crate::maze::Case;
use crate::model::time::TimeModel;
use crate::reason::Reason;
use crate::solver;

/// Which time-indexed formula stands for a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Pruned and strengthened, on the cells that the pre-filter leaves.
    #[default]
    Filtered,
    /// Pruned and strengthened, on all free cells.
    Unfiltered,
    /// The four textbook families of clauses, with no pruning.
    Plain,
}

/// What a case comes to before any solver sees it.
pub(crate) enum Posed<'a> {
    Model(&'a Graph, TimeModel<'a>),
    /// The pre-filter says NO.
    Filtered(Reason),
    /// The encoder's pruning leaves no room for a path.
    Pruned,
}

/// Encodes the case, and hands the result to `then`.
pub(crate) fn pose<T>(
    case: &Case,
    encoding: Encoding,
    budget: &Budget,
    then: impl FnOnce(Posed) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let _graphs;
    let (graph, blocks) = if encoding == Encoding::Filtered {
        match filter::run(case, budget)? {
            Ok((chain, lease)) => {
                _graphs = lease;
                (chain.graph, chain.blocks)
            }
            Err(reason) => return then(Posed::Filtered(reason)),
        }
    } else {
        _graphs = Graph::lease(&case.maze, budget)?;
        (Graph::of(&case.maze), Vec::new())
    };
    let model = budget.timed("time-indexed encoding", || match encoding {
        Encoding::Plain => TimeModel::plain(&graph, case.steps, budget).map(Some),
        _ => TimeModel::strengthened(&graph, &blocks, case.steps, budget),
    })?;
    then(model.map_or(Posed::Pruned, |model| Posed::Model(&graph, model)))
}

impl Posed<'_> {
    /// Calls `use_it` on the case's formula, which is a bare contradiction if it is already lost.
    pub fn with_formula<T>(&self, budget: &Budget, use_it: impl FnOnce(&Formula) -> T) -> T {
        if let Posed::Model(_, model) = self {
            return use_it(&model.formula);
        }
        let mut contradiction = Formula::new(budget);
        contradiction.contradict();
        use_it(&contradiction)
    }

    /// See [`TimeModel::decision_order`].
    pub fn decision_order(&self) -> Vec<Lit> {
        if let Posed::Model(_, model) = self { model.decision_order() } else { Vec::new() }
    }

    /// The decision, given a model of the formula or the lack of one.
    pub fn decision(&self, case: &Case, assignment: Option<Assignment>) -> Decision {
        match (self, assignment) {
            (Posed::Filtered(reason), _) => Decision::no(reason.clone(), Method::Filter),
            (Posed::Model(graph, model), Some(assignment)) => {
                let path = graph.path(&case.maze, case.steps, &model.decode(&assignment));
                Decision::yes(path, Method::Time)
            }
            _ => Decision::no(Reason::Unsatisfiable { steps: case.steps }, Method::Time),
        }
    }
}

pub(crate) fn decide(case: &Case, encoding: Encoding, budget: &Budget) -> Result<Decision, Stop> {
    pose(case, encoding, budget, |posed| {
        let assignment = match &posed {
            Posed::Model(_, model) => budget.timed("varisat on it", || {
                solver::solve(&model.formula, &model.decision_order(), budget)
            })?,
            Posed::Filtered(_) | Posed::Pruned => None,
        };
        Ok(posed.decision(case, assignment))
    })
}
