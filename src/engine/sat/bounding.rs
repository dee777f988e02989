//! Core-guided search as a portfolio worker: cores lower a part's bound, and models give routes.

use super::cores::{Cores, Paused};
use super::tiles::Tiles;
use crate::budget::Stop;
use crate::engine::incumbent::{Incumbent, is_large};
use crate::engine::known::Scope;
use crate::engine::local;

#[derive(Default)]
pub(crate) struct CoreGuided {
    paused: Option<Paused>,
}

impl CoreGuided {
    /// The memory that it holds between time slices.
    pub fn bytes(&self) -> usize {
        self.paused.as_ref().map_or(0, Paused::bytes)
    }

    pub fn run_slice(&mut self, part: &mut Incumbent, effort: u64) -> Result<(), Stop> {
        let (graph, context, tuning) = (part.graph, part.context, part.context.tuning);
        let (is_first, is_large) = (self.paused.is_none(), is_large(graph, tuning));
        let mut cores = match self.paused.take() {
            Some(paused) => paused.resume(graph, context),
            None => begin(part)?,
        };
        // On a large part the tiles alone take the first slice.
        if !(is_first && is_large) {
            let share = if is_large { tuning.large_solver_share } else { tuning.solver_share };
            let work = effort.saturating_mul(share * graph.len() as u64);
            let with_grace = work.saturating_mul(tuning.solver_grace);
            context.budget.slice(with_grace, || solve_whole(&mut cores, part, work))?;
        }
        self.paused = Some(cores.pause());
        Ok(())
    }
}

fn begin<'s>(part: &mut Incumbent<'s, '_>) -> Result<Cores<'s>, Stop> {
    let mut cores = Cores::new(part.graph, part.context)?;
    let mut tiles = Tiles::over(part.graph, part.context.tuning);
    part.add_bound(cores.bound())?;
    while part.is_open() && tiles.solve_next(&mut cores, part.context)? {
        part.add_bound(cores.bound())?;
    }
    Ok(cores)
}

/// Begins solves until the part is settled or `work` is spent.
fn solve_whole(cores: &mut Cores, part: &mut Incumbent, work: u64) -> Result<(), Stop> {
    let (graph, context) = (part.graph, part.context);
    let until = context.budget.work().saturating_add(work);
    loop {
        context.mark_if(cores.bound() < part.at_most, "cores");
        part.add_bound(cores.bound())?;
        if !part.is_open() || context.budget.work() >= until {
            return Ok(());
        }
        let Some(pieces) = cores.step_to_pieces(&part.best)? else { continue };
        let route = pieces[0].clone();
        match part.scope {
            Scope::All => {
                part.add_lengthened(local::splice(graph, pieces, context)?.unwrap_or(route))?
            }
            Scope::EdgeModel => part.add_route(route)?,
        }
    }
}
