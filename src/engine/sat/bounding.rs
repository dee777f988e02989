//! Core-guided search as a portfolio worker: cores lower a part's bound, and models give routes.

use super::cores::{Cores, Paused};
use super::tiles::Tiles;
use crate::budget::Stop;
use crate::engine::known::Scope;
use crate::engine::local;
use crate::engine::workers::{Incumbent, Worker, is_large};

pub(crate) struct CoreGuided {
    /// Whether local search may improve the routes of its models.
    scope: Scope,
    paused: Option<Paused>,
}

impl Worker for CoreGuided {
    fn is_complete(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        self.paused.as_ref().map_or(0, Paused::bytes)
    }

    fn run_slice(&mut self, part: &mut Incumbent, effort: u64) -> Result<(), Stop> {
        let (graph, context, tuning) = (part.graph, part.context, part.context.tuning);
        let (is_first, is_large) = (self.paused.is_none(), is_large(graph, tuning));
        let mut cores = match self.paused.take() {
            Some(paused) => paused.resume(graph, context),
            None => self.begin(part)?,
        };
        // On a large part the tiles alone take the first slice.
        if !(is_first && is_large) {
            let share = if is_large { tuning.large_solver_share } else { tuning.solver_share };
            let work = effort.saturating_mul(share * graph.len() as u64);
            let with_grace = work.saturating_mul(tuning.solver_grace);
            context.budget.slice(with_grace, || self.solve_whole(&mut cores, part, work))?;
        }
        self.paused = Some(cores.pause());
        Ok(())
    }
}

impl CoreGuided {
    pub fn new(scope: Scope) -> CoreGuided {
        CoreGuided { scope, paused: None }
    }

    fn begin<'s>(&self, part: &mut Incumbent<'s, '_>) -> Result<Cores<'s>, Stop> {
        let mut cores = Cores::new(part.graph, part.context)?;
        let mut tiles = Tiles::over(part.graph, part.context.tuning);
        part.add_bound(cores.bound())?;
        while part.is_open() && tiles.solve_next(&mut cores, part.context)? {
            part.add_bound(cores.bound())?;
        }
        Ok(cores)
    }

    /// Begins solves until the part is settled or `work` is spent.
    fn solve_whole(&self, cores: &mut Cores, part: &mut Incumbent, work: u64) -> Result<(), Stop> {
        let (graph, context) = (part.graph, part.context);
        let until = context.budget.work().saturating_add(work);
        loop {
            context.mark_if(cores.bound() < part.at_most, "cores");
            part.add_bound(cores.bound())?;
            if !part.is_open() || context.budget.work() >= until {
                return Ok(());
            }
            let Some(pieces) = cores.step_to_pieces(&part.best)? else { continue };
            let mut route = pieces[0].clone();
            let mut lengthened = Ok(());
            if self.scope == Scope::All {
                route = local::splice(graph, pieces, context)?.unwrap_or(route);
                lengthened = local::lengthen(
                    graph,
                    &mut route,
                    part.at_most,
                    0,
                    context.budget.work(),
                    context,
                );
            }
            part.add_route(route).and(lengthened)?;
        }
    }
}
