//! Pencil marks: the seconds at which the route may still be on each node.
//!
//! A node keeps a second only while one neighbour may have the second before and another the one
//! after. So a number stays possible just where a walk through blank cells could bring it.
//!
//! That walk can be long, and a person does not see it at a glance. So the marks begin *short-sighted*:
//! only the seconds near a written one are narrowed. Narrowing them all is a medium step.

use std::ops::RangeInclusive;

use super::board::Board;
use super::lines::{Lines, Way};
use super::step::Fault;
use crate::graph::{Node, START};

/// An easy step counts this many numbers on from a written one, or back. That bridges a gap
/// of two blank cells. With more, levels that take trial routes between numbers are called easy.
const EASY_SIGHT: usize = 1;

#[derive(Clone)]
pub(super) struct Numbers {
    /// Each node has this many words of `marks`, with a bit for each second.
    words: usize,
    marks: Vec<u64>,
    /// The seconds that have been written down, and for each node whether it has one.
    placed: Vec<u64>,
    is_placed: Vec<bool>,
    /// The seconds that are narrowed.
    in_sight: Vec<u64>,
    stale: Vec<Node>,
    is_stale: Vec<bool>,
}

impl Numbers {
    /// With the ends and the timed cells written down.
    pub fn new(board: &Board, lines: &mut Lines) -> Result<Numbers, Fault> {
        let (graph, words) = (&board.graph, board.steps / 64 + 1);
        let mut all = vec![u64::MAX; words];
        all[words - 1] >>= 63 - board.steps % 64;
        let mut numbers = Numbers {
            words,
            marks: all.repeat(graph.len()),
            placed: vec![0; words],
            is_placed: vec![false; graph.len()],
            in_sight: vec![0; words],
            stale: graph.nodes().collect(),
            is_stale: vec![true; graph.len()],
        };
        for &(second, node) in [(0, START), (board.steps, graph.door())].iter().chain(graph.timed())
        {
            numbers.place(board, lines, second, node)?;
        }
        Ok(numbers)
    }

    /// Narrows every second from now on.
    pub fn see_all(&mut self, board: &Board) {
        self.bring_into_sight(board, 0..=board.steps);
    }

    fn bring_into_sight(&mut self, board: &Board, seconds: RangeInclusive<usize>) {
        let mut is_new = false;
        for second in seconds {
            is_new |= !has(&self.in_sight, second);
            self.in_sight[second / 64] |= 1 << (second % 64);
        }
        board.graph.nodes().filter(|_| is_new).for_each(|node| self.look_again(node));
    }

    fn of(&self, node: Node) -> &[u64] {
        &self.marks[node * self.words..][..self.words]
    }

    pub fn allows(&self, second: usize, node: Node) -> bool {
        has(self.of(node), second)
    }

    /// Whether the node has no second left.
    pub fn is_blank(&self, node: Node) -> bool {
        self.of(node).iter().all(|&word| word == 0)
    }

    /// Whether the second before or after is written down.
    pub fn follows_on(&self, second: usize) -> bool {
        has(&self.placed, second - 1) || has(&self.placed, second + 1)
    }

    /// The written seconds below and above one that is not written.
    pub fn written_around(&self, second: usize) -> [usize; 2] {
        let is_written = |&it: &usize| has(&self.placed, it);
        [(0..second).rfind(is_written), (second..).find(is_written)]
            .map(|it| it.expect("the ends are written"))
    }

    /// The second that is written on a node.
    pub fn written_on(&self, node: Node) -> Option<usize> {
        first_bit(self.of(node)).filter(|_| self.is_placed[node])
    }

    /// A node's one mark, if it has just one and that is not yet written down.
    pub fn only_second(&self, node: Node) -> Option<usize> {
        let count: u32 = self.of(node).iter().map(|word| word.count_ones()).sum();
        if count == 1 && !self.is_placed[node] { first_bit(self.of(node)) } else { None }
    }

    /// The seconds that are not written down and have exactly `count` places, which is at most 2.
    pub fn seconds_with(&self, count: usize, board: &Board) -> impl Iterator<Item = usize> {
        let (words, steps) = (self.words, board.steps);
        let in_word = move |word: usize| {
            let mut at_least = [u64::MAX, 0, 0, 0];
            for &marks in self.marks[word..].iter().step_by(words) {
                (1..4).rev().for_each(|k| at_least[k] |= at_least[k - 1] & marks);
            }
            let bits = at_least[count] & !at_least[count + 1] & !self.placed[word];
            let fewer = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            fewer
                .take_while(|&bits| bits != 0)
                .map(move |bits| 64 * word + bits.trailing_zeros() as usize)
        };
        (0..words).flat_map(in_word).take_while(move |&second| second <= steps)
    }

    pub fn places(&self, second: usize) -> impl Iterator<Item = Node> {
        (0..self.is_placed.len()).filter(move |&node| self.allows(second, node))
    }

    /// Whether two nodes may have seconds that follow each other.
    pub fn may_follow(&self, one: Node, other: Node) -> bool {
        (0..self.words).any(|word| {
            let [later, earlier] = self.beside(other, word);
            self.of(one)[word] & (later | earlier) != 0
        })
    }

    /// One word of the seconds just after a node's own, and of those just before.
    fn beside(&self, node: Node, word: usize) -> [u64; 2] {
        let marks = self.of(node);
        let [below, above] = [word.wrapping_sub(1), word + 1].map(|it| marks.get(it).unwrap_or(&0));
        [marks[word] << 1 | below >> 63, marks[word] >> 1 | above << 63]
    }

    pub fn place(
        &mut self,
        board: &Board,
        lines: &mut Lines,
        second: usize,
        node: Node,
    ) -> Result<(), Fault> {
        if !self.allows(second, node) {
            return Err(Fault::NoPlace(second));
        }
        board.graph.nodes().filter(|&it| it != node).for_each(|it| self.strike(board, second, it));
        self.marks[node * self.words..][..self.words].fill(0);
        self.marks[node * self.words + second / 64] = 1 << (second % 64);
        self.placed[second / 64] |= 1 << (second % 64);
        self.is_placed[node] = true;
        self.has_changed(board, node);
        let near = second.saturating_sub(EASY_SIGHT)..=board.steps.min(second + EASY_SIGHT);
        self.bring_into_sight(board, near);
        lines.need(board, node)?;
        for (edge, next) in board.graph.exits(node) {
            if self.is_placed[next] && self.may_follow(node, next) {
                lines.draw(board, edge)?;
            }
        }
        Ok(())
    }

    pub fn strike(&mut self, board: &Board, second: usize, node: Node) {
        if self.allows(second, node) {
            self.marks[node * self.words + second / 64] ^= 1 << (second % 64);
            self.has_changed(board, node);
        }
    }

    fn has_changed(&mut self, board: &Board, node: Node) {
        board.graph.neighbours(node).chain([node]).for_each(|node| self.look_again(node));
    }

    fn look_again(&mut self, node: Node) {
        if !std::mem::replace(&mut self.is_stale[node], true) {
            self.stale.push(node);
        }
    }

    /// Brings the marks up to date, and closes the links that a written number cannot take.
    pub fn settle(&mut self, board: &Board, lines: &mut Lines) -> Result<(), Fault> {
        let (mut heard, mut next) = (0, 0);
        loop {
            lines.touched[heard..].iter().for_each(|&node| self.look_again(node));
            heard = lines.touched.len();
            let Some(&node) = self.stale.get(next) else { break };
            (self.is_stale[node], next) = (false, next + 1);
            if !board.graph.is_end(node) && self.narrow(board, lines, node) {
                board.graph.neighbours(node).for_each(|node| self.look_again(node));
            }
            let is_blank = self.is_blank(node);
            if is_blank && lines.spots[node].is_needed {
                return Err(Fault::NoNumber(node));
            } else if !is_blank && !self.is_placed[node] {
                continue;
            }
            for (edge, next) in board.graph.exits(node) {
                match lines.ways[edge] {
                    Way::Closed => {}
                    _ if self.may_follow(node, next) => {}
                    Way::Open => lines.close(board, edge)?,
                    Way::Drawn => return Err(Fault::NoFit),
                }
            }
        }
        self.stale.clear();
        self.seconds_with(0, board).next().map_or(Ok(()), |second| Err(Fault::NoPlace(second)))
    }

    /// Keeps the seconds that two of a node's ways allow, with every drawn link among the two.
    fn narrow(&mut self, board: &Board, lines: &Lines, node: Node) -> bool {
        let mut has_changed = false;
        for word in 0..self.words {
            // Of the open ways and of the drawn ones: what one gives as the way in or out, and two.
            let mut seen = [[0; 3]; 2];
            for (edge, next) in lines.unclosed_exits(board, node) {
                let [after, before] = self.beside(next, word);
                let [ins, outs, pairs] = &mut seen[usize::from(lines.ways[edge] == Way::Drawn)];
                *pairs |= after & *outs | before & *ins;
                (*ins, *outs) = (*ins | after, *outs | before);
            }
            let [open, drawn] = seen;
            let allowed = match lines.spots[node].drawn {
                0 => open[2],
                1 => drawn[0] & open[1] | drawn[1] & open[0],
                _ => drawn[2],
            };
            let allowed = allowed | !self.in_sight[word];
            let marks = &mut self.marks[node * self.words + word];
            has_changed |= *marks & !allowed != 0;
            *marks &= allowed;
        }
        has_changed
    }
}

fn has(words: &[u64], second: usize) -> bool {
    words.get(second / 64).is_some_and(|word| word >> (second % 64) & 1 == 1)
}

fn first_bit(words: &[u64]) -> Option<usize> {
    let (index, word) = words.iter().enumerate().find(|&(_, &word)| word != 0)?;
    Some(64 * index + word.trailing_zeros() as usize)
}
