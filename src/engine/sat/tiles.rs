//! Finding cores tile by tile.
//!
//! Any subset of the formula's clauses is a relaxation, so a core of it is a core of the whole. A
//! small solver gets the clauses and the soft literals of one tile, a patch of the graph. It finds the many local cores
//! and cuts without ever completing a model of the whole maze.

use super::cores::Cores;
use crate::budget::{Budget, Context, Stop};
use crate::cnf::{Assignment, Formula, Lit};
use crate::engine::incumbent::is_large;
use crate::graph::{Graph, Node};
use crate::model::edge::Links;
use crate::solver::{Incremental, Solved};
use crate::tuning::Tuning;

/// Only a subtour this far inside a tile has all the clauses of its cut-set constraint there.
const MARGIN: usize = 2;

pub(super) struct Tiles {
    /// The centre and the side of each tile still to come, the next one last.
    waiting: Vec<(Node, usize)>,
    /// For each variable, a node near which it has its meaning.
    homes: Vec<Option<Node>>,
    /// The formula's size when the homes were last brought up to date.
    housed: usize,
}

impl Tiles {
    /// Two passes of tiles that overlap by half. A part that is not large gets none.
    pub fn over(graph: &Graph, tuning: &Tuning) -> Tiles {
        let sides = [tuning.tile_side, 2 * tuning.tile_side].into_iter();
        let sides = sides.filter(|_| tuning.tiles && is_large(graph, tuning));
        let pass =
            |side: usize| graph.centres(side / 2).into_iter().map(move |centre| (centre, side));
        let mut waiting: Vec<_> = sides.flat_map(pass).collect();
        waiting.reverse();
        Tiles { waiting, homes: Vec::new(), housed: 0 }
    }

    /// Works through the next tile. False if there is none.
    pub fn solve_next(&mut self, cores: &mut Cores, context: Context) -> Result<bool, Stop> {
        let Some((centre, side)) = self.waiting.pop() else { return Ok(false) };
        context.budget.check()?;
        let graph = cores.relaxation.links.graph;
        let [is_in_tile, is_inner] = [side, side - 2 * MARGIN].map(|side| {
            let mut is_within = vec![false; graph.len()];
            graph.patch(centre, side).into_iter().for_each(|node| is_within[node] = true);
            is_within
        });
        let bound_before = cores.bound();
        cores.start_at_top_stratum();
        let (mut tile, mut copied) = (Incremental::new(Formula::new(context)), 0);
        let mut search = || {
            let mut cut_rounds = 0;
            while cut_rounds < context.tuning.tile_cut_rounds {
                let whole = &cores.relaxation.solver.formula;
                self.house(cores.relaxation.links, whole, context.budget)?;
                let is_local =
                    |lit: &Lit| self.homes[lit.variable()].is_some_and(|home| is_in_tile[home]);
                tile.formula.fresh_many(whole.variables() - tile.formula.variables())?;
                let new = whole.clauses_from(std::mem::replace(&mut copied, whole.size()));
                context.budget.for_each(new, |clause| {
                    if clause.iter().all(is_local) {
                        tile.formula.add(clause.iter().copied());
                    }
                })?;
                let softs: Vec<Lit> = cores.assumptions().filter(is_local).collect();
                match tile.model_or_core(&softs)? {
                    Solved::Core(core) => cores.relax(&core),
                    Solved::Model(_) if cores.ask_for_more()? => {}
                    Solved::Model(model) if cut_subtours(cores, &model, &is_inner)? => {
                        cut_rounds += 1
                    }
                    Solved::Model(_) => break,
                }
            }
            Ok(())
        };
        context.budget.slice(context.tuning.tile_effort * (side * side) as u64, &mut search)?;
        context.mark_if(cores.bound() < bound_before, "tiles");
        Ok(true)
    }

    /// Gives each variable a home, the node that decides which tiles it belongs to. A cell's and a
    /// link's variables are at home on the cell. An auxiliary one takes the home of the first variable
    /// that it shares a clause with.
    fn house(&mut self, links: Links, formula: &Formula, budget: &Budget) -> Result<(), Stop> {
        let (graph, homes) = (links.graph, &mut self.homes);
        let is_first = homes.is_empty();
        homes.resize(formula.variables(), None);
        if is_first {
            graph.nodes().for_each(|node| homes[links.visited(node).variable()] = Some(node));
            for edge in graph.edges() {
                homes[links.link(edge).variable()] = Some(graph.ends(edge)[0]);
            }
        }
        budget.check()?;
        let new = formula.clauses_from(std::mem::replace(&mut self.housed, formula.size()));
        budget.for_each(new, |clause| {
            let home = clause.iter().find_map(|lit| homes[lit.variable()]);
            clause.iter().for_each(|lit| homes[lit.variable()] = homes[lit.variable()].or(home));
        })
    }
}

/// Cuts off the subtours that lie well inside the tile and cannot be merged. Says whether there were any.
fn cut_subtours(cores: &mut Cores, model: &Assignment, is_inner: &[bool]) -> Result<bool, Stop> {
    let links = cores.relaxation.links;
    let (graph, mut cover) = (links.graph, links.decode(model));
    cover.merge_cycles();
    // A cut holds for any region without an end, whatever the model means at the tile's rim.
    let may_cut = |&node: &Node| is_inner[node] && !graph.is_end(node);
    let is_closed = |piece: &[Node]| {
        let closes = |(edge, next)| next == piece[0] && cover.has(edge);
        piece.len() >= 3 && graph.exits(piece[piece.len() - 1]).any(closes)
    };
    let mut cycles = cover.pieces();
    cycles.retain(|piece| piece.iter().all(may_cut) && is_closed(piece));
    for cycle in &cycles {
        let region: Vec<Node> = cover.with_its_gaps(cycle).into_iter().filter(may_cut).collect();
        links.cut(&region, &mut cores.relaxation.solver.formula)?;
    }
    Ok(!cycles.is_empty())
}
