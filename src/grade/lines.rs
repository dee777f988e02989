//! The links that are drawn or closed so far, and the lines that the drawn ones form.
//!
//! What a player sees without thinking follows silently: a cell with all its links has no other
//! way, a dead end that nothing asks for is of no use, and a path does not stop short.

use super::Grade;
use super::board::Board;
use super::step::{Claim, Fault, Step, Why};
use crate::graph::{Edge, Node, START};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Open,
    Drawn,
    Closed,
}

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub drawn: u32,
    pub open: u32,
    /// Every route visits it.
    pub is_needed: bool,
    /// For the tip of a line: the other tip, the nodes, and the rank of the stop nearest to here.
    /// A node without links is a line by itself.
    far_tip: u32,
    nodes: u32,
    nearest_stop: Option<u32>,
}

#[derive(Clone)]
pub(super) struct Lines {
    pub ways: Vec<Way>,
    pub spots: Vec<Spot>,
    /// The nodes at which something has changed since this was last emptied.
    pub touched: Vec<Node>,
}

impl Lines {
    pub fn new(board: &Board) -> Result<Lines, Fault> {
        let graph = &board.graph;
        let spot = |node| Spot {
            drawn: 0,
            open: graph.degree(node) as u32,
            is_needed: graph.is_end(node)
                || graph.is_required(node)
                || board.is_filled && !graph.is_inner_door(node),
            far_tip: node as u32,
            nodes: 1,
            nearest_stop: board.ranks[node],
        };
        let (ways, spots) =
            (vec![Way::Open; graph.edges().len()], graph.nodes().map(spot).collect());
        let mut lines = Lines { ways, spots, touched: graph.nodes().collect() };
        lines.follow_changes(board, 0).map(|()| lines)
    }

    pub fn is_complete(&self, board: &Board) -> bool {
        self.spots[START].far_tip as Node == board.graph.door()
    }

    pub fn is_open(&self, edge: Edge) -> bool {
        self.ways[edge] == Way::Open
    }

    pub fn is_drawn(&self, edge: Edge) -> bool {
        self.ways[edge] == Way::Drawn
    }

    pub fn open_exits(&self, board: &Board, node: Node) -> impl Iterator<Item = (Edge, Node)> {
        board.graph.exits(node).filter(|&(edge, _)| self.is_open(edge))
    }

    pub fn unclosed_exits(&self, board: &Board, node: Node) -> impl Iterator<Item = (Edge, Node)> {
        board.graph.exits(node).filter(|&(edge, _)| self.ways[edge] != Way::Closed)
    }

    pub fn open_edges(&self, board: &Board) -> impl Iterator<Item = Edge> {
        board.edges.iter().copied().filter(|&edge| self.is_open(edge))
    }

    /// The step that keeps the route from ending on the wrong nodes, if it still may.
    pub fn rule_out_ends(
        &self,
        board: &Board,
        is_wrong: impl Fn(Node) -> bool,
        why: Why,
    ) -> Option<Step> {
        let ends = self.open_exits(board, board.graph.door()).filter(|&(_, node)| is_wrong(node));
        let claims: Vec<Claim> = ends.map(|(edge, _)| Claim::Close(edge)).collect();
        (!claims.is_empty()).then_some(Step { grade: Grade::Medium, why, claims })
    }

    /// What is wrong with joining the tips of two lines.
    ///
    /// A route has no loop and has exactly its length, and it takes the stops in their order.
    pub fn objection(&self, board: &Board, one: Node, other: Node) -> Option<Fault> {
        let (first, second) = (self.spots[one], self.spots[other]);
        let nodes = (first.nodes + second.nodes) as usize;
        let is_whole = [first, second].iter().all(|spot| board.graph.is_end(spot.far_tip as Node));
        if first.far_tip as Node == other {
            Some(Fault::Loop)
        } else if nodes > board.steps + 1 || is_whole && nodes <= board.steps {
            Some(Fault::Length)
        } else {
            let ranks = first.nearest_stop.zip(second.nearest_stop);
            let stop = |rank: u32| board.stops[rank as usize];
            let (j, k) = ranks.filter(|(j, k)| j.abs_diff(*k) != 1)?;
            Some(Fault::Order(stop(j.min(k)), stop(j.max(k))))
        }
    }

    pub fn draw(&mut self, board: &Board, edge: Edge) -> Result<(), Fault> {
        let known = self.touched.len();
        self.join(board, edge)?;
        self.follow_changes(board, known)
    }

    pub fn close(&mut self, board: &Board, edge: Edge) -> Result<(), Fault> {
        let known = self.touched.len();
        self.shut(board, edge);
        self.follow_changes(board, known)
    }

    pub fn need(&mut self, board: &Board, node: Node) -> Result<(), Fault> {
        self.spots[node].is_needed = true;
        self.touched.push(node);
        self.follow_changes(board, self.touched.len() - 1)
    }

    fn join(&mut self, board: &Board, edge: Edge) -> Result<(), Fault> {
        let [one, other] = board.graph.ends(edge);
        let is_full = |&node: &Node| self.spots[node].drawn == board.links_of(node);
        match (self.ways[edge], [one, other].into_iter().find(is_full)) {
            (Way::Drawn, _) => return Ok(()),
            (Way::Closed, _) => return Err(Fault::Stranded(one)),
            (_, Some(full)) => return Err(Fault::Stranded(one + other - full)),
            _ => self.objection(board, one, other).map_or(Ok(()), Err)?,
        }
        self.ways[edge] = Way::Drawn;
        let (first, second) = (self.spots[one], self.spots[other]);
        for (node, own, added) in [(one, first, second), (other, second, first)] {
            let tip = &mut self.spots[own.far_tip as Node];
            (tip.far_tip, tip.nodes) = (added.far_tip, own.nodes + added.nodes);
            tip.nearest_stop = tip.nearest_stop.or(added.nearest_stop);
            let spot = &mut self.spots[node];
            (spot.drawn, spot.open, spot.is_needed) = (spot.drawn + 1, spot.open - 1, true);
            self.touched.extend([node, own.far_tip as Node]);
        }
        if self.is_complete(board) {
            board.graph.edges().for_each(|edge| self.shut(board, edge));
        }
        Ok(())
    }

    fn shut(&mut self, board: &Board, edge: Edge) {
        if self.ways[edge] == Way::Open {
            self.ways[edge] = Way::Closed;
            for node in board.graph.ends(edge) {
                self.spots[node].open -= 1;
                self.touched.push(node);
            }
        }
    }

    fn follow_changes(&mut self, board: &Board, mut next: usize) -> Result<(), Fault> {
        while let Some(&node) = self.touched.get(next) {
            next += 1;
            let Spot { drawn, open, is_needed, .. } = self.spots[node];
            let way_out = board.way_out(node).map(|edge| (edge, self.ways[edge]));
            let is_useless =
                drawn + open < board.links_of(node) || matches!(way_out, Some((_, Way::Closed)));
            if is_useless && is_needed {
                return Err(Fault::Stranded(node));
            } else if let Some((edge, Way::Open)) = way_out.filter(|_| is_needed) {
                self.join(board, edge)?;
            } else if open > 0 && (is_useless || drawn == board.links_of(node)) {
                board.graph.exits(node).for_each(|(edge, _)| self.shut(board, edge));
            } else if open > 0 && board.graph.virtual_ends() > 0 {
                for (edge, end) in board.graph.exits(node).filter(|it| board.graph.is_virtual(it.1))
                {
                    if self.is_open(edge) && self.objection(board, node, end) == Some(Fault::Length)
                    {
                        self.shut(board, edge);
                    }
                }
            }
        }
        Ok(())
    }
}
