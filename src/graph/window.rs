//! A patch of a graph as a problem of its own, with a route kept as it is outside.
//!
//! Each stretch of the route outside shrinks to one required node, or to two where two colours ask
//! for that. They have no other edges, so every route of the window takes every stretch, and
//! becomes a route of the whole when they are put back.

use std::ops::Range;

use super::rules::Rules;
use super::{ABSENT, Graph, Node, Route};

pub(crate) struct Window {
    pub graph: Graph,
    /// The route, as the window sees it.
    pub route: Route,
    meanings: Vec<Meaning>,
}

enum Meaning {
    Inside(Node),
    /// These places of the old route. They are walked forwards if the route comes from the node
    /// that it came from before.
    Outside(Range<usize>),
}

impl Window {
    /// The patch of this side around a node, if the route enters it. The graph must have no rules
    /// about sequence, as the stretches may change their order.
    pub fn around(whole: &Graph, route: &[Node], centre: Node, side: usize) -> Option<Window> {
        let mut inside = vec![false; whole.len()];
        for node in whole.patch(centre, side) {
            inside[node] = !whole.is_end(node) && !whole.is_inner_door(node);
        }
        let is_inside = |&node: &Node| inside[node];
        let (mut meanings, mut place) = (Vec::new(), 0);
        for run in route.chunk_by(|one, other| is_inside(one) == is_inside(other)) {
            let end = place + run.len();
            if is_inside(&run[0]) {
                meanings.extend(run.iter().copied().map(Meaning::Inside));
            } else {
                let is_split =
                    (run.len() - 1) % whole.period() != 0 && place > 0 && end < route.len();
                meanings.push(Meaning::Outside(place..end - usize::from(is_split)));
                meanings.extend(is_split.then_some(Meaning::Outside(end - 1..end)));
            }
            place = end;
        }
        // The nodes of the route keep its order, and the unused ones come before the last.
        let last = meanings.pop().filter(|_| !meanings.is_empty())?;
        let on_route = meanings.len();
        let mut renamed = vec![ABSENT; whole.len()];
        for (new, meaning) in (0..).zip(&meanings) {
            if let &Meaning::Inside(node) = meaning {
                renamed[node] = new;
            }
        }
        for node in whole.nodes().filter(is_inside) {
            if renamed[node] == ABSENT {
                renamed[node] = meanings.len() as u32;
                meanings.push(Meaning::Inside(node));
            }
        }
        meanings.push(last);
        let own: Route = (0..on_route).chain([meanings.len() - 1]).collect();

        let mut graph = Graph::with_room(whole.kind, meanings.len(), 4 * meanings.len());
        let is_outside = |node: Node| matches!(meanings[node], Meaning::Outside(_));
        for (node, meaning) in meanings.iter().enumerate() {
            let is_last = node == meanings.len() - 1;
            let place = if is_last { Some(on_route) } else { (node < on_route).then_some(node) };
            let beside = place.into_iter().flat_map(|place| [place.wrapping_sub(1), place + 1]);
            let beside = beside.filter_map(|place| own.get(place).copied());
            let forced =
                beside.filter(|&next| is_outside(node) || is_outside(next)).map(|n| n as u32);
            match *meaning {
                Meaning::Inside(old) => {
                    let inside = whole.neighbours(old).map(|n| renamed[n]);
                    graph.push(whole.places[old], inside.chain(forced));
                }
                Meaning::Outside(ref places) => {
                    let next_to_window = if node == 0 { places.end - 1 } else { places.start };
                    graph.push(whole.places[route[next_to_window]].aside(), forced);
                }
            }
        }
        let is_required = meanings.iter().map(|meaning| match *meaning {
            Meaning::Inside(old) => whole.is_required(old),
            Meaning::Outside(_) => true,
        });
        // A link that leaves the window is on the route, and so at the end of a stretch.
        let links = whole.links().iter().filter(|link| link.iter().all(is_inside));
        graph.rules =
            Rules::requiring(is_required, links.map(|link| link.map(|end| renamed[end] as Node)));
        Some(Window { graph, route: own, meanings })
    }

    /// The route of the whole for one of the window. `old` is the one that the window was made of.
    pub fn expand(&self, own: &[Node], old: &[Node]) -> Route {
        let mut route = Vec::with_capacity(old.len() + own.len());
        for (index, &node) in own.iter().enumerate() {
            let is_forwards = index == 0 || index == own.len() - 1 || own[index - 1] + 1 == node;
            match &self.meanings[node] {
                &Meaning::Inside(node) => route.push(node),
                Meaning::Outside(places) if is_forwards => route.extend(&old[places.clone()]),
                Meaning::Outside(places) => route.extend(old[places.clone()].iter().rev()),
            }
        }
        route
    }
}
