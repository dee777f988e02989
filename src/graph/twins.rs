//! *Twins*: nodes without a rule that have the same neighbours, apart from each other. Exchanging two of them
//! turns a route into a route.

use rustc_hash::FxHashMap;

use super::{Graph, Node};

/// Classes of twins, each in rising order.
#[derive(Clone)]
pub(crate) struct Twins {
    /// For each node, the twin before it, and how many twins come after it. Empty on a grid, which has hardly any.
    neighbours_in_class: Vec<(Option<u32>, u32)>,
}

impl Twins {
    pub const NONE: Twins = Twins { neighbours_in_class: Vec::new() };

    pub fn of(graph: &Graph) -> Twins {
        if graph.on_grid().is_some() {
            return Twins::NONE;
        }
        let has_rule =
            |node| graph.is_end(node) || graph.is_required(node) || graph.is_inner_door(node);
        let (mut in_class, mut last_with) = (vec![(None, 0); graph.len()], FxHashMap::default());
        for node in graph.nodes().filter(|&node| !has_rule(node)) {
            // Twins that are joined have the same neighbours once each counts itself. No node has twins of both kinds.
            for itself in [None, Some(node)] {
                let mut around =
                    Vec::from_iter(graph.neighbours(node).chain(itself).map(|it| it as u32));
                around.sort_unstable();
                in_class[node].0 = last_with.insert(around, node as u32).or(in_class[node].0);
            }
        }
        for node in graph.nodes().rev() {
            if let (Some(before), later) = in_class[node] {
                in_class[before as usize].1 = later + 1;
            }
        }
        Twins { neighbours_in_class: in_class }
    }

    #[inline]
    pub fn before(&self, node: Node) -> Option<Node> {
        self.neighbours_in_class.get(node)?.0.map(|twin| twin as Node)
    }

    /// The classes of two or more.
    pub fn classes(&self) -> Vec<Vec<Node>> {
        let is_last = |&node: &Node| self.before(node).is_some() && self.onward_from(node) == 1;
        let class = |last| std::iter::successors(Some(last), |&node| self.before(node)).collect();
        (0..self.neighbours_in_class.len()).filter(is_last).map(class).collect()
    }

    /// How many twins there are from this one on, itself included.
    #[inline]
    pub fn onward_from(&self, node: Node) -> u32 {
        1 + self.neighbours_in_class.get(node).map_or(0, |it| it.1)
    }
}
