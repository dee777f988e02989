//! Large-neighbourhood search (Shaw, CP 1998): the route is kept outside a window, and solved
//! to the optimum inside it.
//!
//! The solver then works on a few hundred cells at a time, where it is fast. It only finds routes.

use super::cores::Cores;
use crate::budget::{Context, Stop};
use crate::engine::incumbent::Incumbent;
use crate::engine::random::Random;
use crate::graph::{EdgeSet, Graph, Node, Route, Window};
use crate::tuning::Tuning;

pub(crate) struct Lns {
    side: usize,
    random: Random,
}

impl Lns {
    pub fn new(tuning: &Tuning) -> Lns {
        Lns { side: tuning.lns_first_side, random: Random::new(0) }
    }

    pub fn run_slice(&mut self, part: &mut Incumbent, effort: u64) -> Result<(), Stop> {
        let work = effort.saturating_mul(part.context.tuning.lns_share * part.graph.len() as u64);
        part.context.budget.slice(work, || self.improve(part)).map(drop)
    }

    /// Solves windows of a growing side, until the largest stop gaining.
    fn improve(&mut self, part: &mut Incumbent) -> Result<(), Stop> {
        let (graph, context) = (part.graph, part.context);
        let mut centres = Vec::new();
        let (mut has_gained, mut is_tried) = (true, Vec::new());
        while part.is_open() {
            let Some(centre) = centres.pop() else {
                if !std::mem::take(&mut has_gained) {
                    self.side += self.side / 4;
                    if self.side > context.tuning.lns_last_side {
                        self.side = context.tuning.lns_first_side;
                        return Ok(());
                    }
                }
                // The last pass has moved the skipped cells, so local search may now join some.
                part.add_lengthened(part.best.clone())?;
                centres = skipped_beside(graph, &part.best);
                centres.sort_by_cached_key(|_| self.random.bits());
                is_tried = vec![false; graph.len()];
                context.budget.spend(graph.len())?;
                continue;
            };
            if is_tried[centre] {
                continue;
            }
            // The next windows of this pass have their middles near the rim of this one, or beyond.
            graph
                .patch(centre, self.side * 3 / 4)
                .into_iter()
                .for_each(|node| is_tried[node] = true);
            let Some(window) = Window::around(graph, &part.best, centre, self.side) else {
                continue;
            };
            context.budget.spend(graph.len())?;
            let own = solve(&window, self.side, context)?;
            has_gained |= own.len() > window.route.len();
            context.mark_if(own.len() > window.route.len(), "lns");
            part.add_route(window.expand(&own, &part.best))?;
        }
        Ok(())
    }
}

/// Only where the route passes a cell that it skips is there anything to gain.
fn skipped_beside(graph: &Graph, route: &[Node]) -> Vec<Node> {
    let taken = EdgeSet::new(graph, graph.edges_along(route));
    let is_beside = |&node: &Node| graph.neighbours(node).any(|next| taken.is_visited(next));
    graph.cells().filter(|&node| !taken.is_visited(node)).filter(is_beside).collect()
}

/// The longest route of the window that a short search finds.
fn solve(window: &Window, side: usize, context: Context) -> Result<Route, Stop> {
    let mut best = window.route.clone();
    let mut cores = Cores::new(&window.graph, context)?;
    context.budget.slice(context.tuning.lns_effort * (side * window.graph.len()) as u64, || {
        while best.len() < cores.bound() {
            if let Some(route) = cores.step(&best)?.filter(|route| route.len() >= best.len()) {
                best = route;
            }
        }
        Ok(())
    })?;
    Ok(best)
}
