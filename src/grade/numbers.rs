//! Pencil marks: the seconds at which the route may still be on each node.
//!
//! A node keeps a second only while one neighbour may have the second before and another the one
//! after. So a number stays possible just where a walk through blank cells could bring it.

use super::board::Board;
use super::lines::{Lines, Way};
use super::step::Fault;
use crate::graph::{Node, START};

#[derive(Clone)]
pub(super) struct Numbers {
    /// Each node has this many words of `marks`, with a bit for each second.
    words: usize,
    marks: Vec<u64>,
    /// The seconds that have been written down, and for each node whether it has one.
    placed: Vec<u64>,
    is_placed: Vec<bool>,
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
            stale: graph.nodes().collect(),
            is_stale: vec![true; graph.len()],
        };
        for &(second, node) in [(0, START), (board.steps, graph.door())].iter().chain(graph.timed())
        {
            numbers.place(board, lines, second, node)?;
        }
        Ok(numbers)
    }

    fn of(&self, node: Node) -> &[u64] {
        &self.marks[node * self.words..][..self.words]
    }

    pub fn allows(&self, second: usize, node: Node) -> bool {
        self.of(node).get(second / 64).is_some_and(|word| word >> (second % 64) & 1 == 1)
    }

    /// Whether the second before or after is written down.
    pub fn follows_on(&self, second: usize) -> bool {
        [second - 1, second + 1].iter().any(|it| self.placed[it / 64] >> (it % 64) & 1 == 1)
    }

    /// A node's one mark, if it has just one and that is not yet written down.
    pub fn only_second(&self, node: Node) -> Option<usize> {
        let (marks, count) = (self.of(node), self.of(node).iter().map(|word| word.count_ones()));
        (!self.is_placed[node] && count.sum::<u32>() == 1)
            .then(|| first_bit(marks.iter().copied()))?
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
            let is_blank = self.of(node).iter().all(|&word| word == 0);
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
            for (edge, next) in board.graph.exits(node).filter(|it| lines.ways[it.0] != Way::Closed)
            {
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
            let marks = &mut self.marks[node * self.words + word];
            has_changed |= *marks & !allowed != 0;
            *marks &= allowed;
        }
        has_changed
    }
}

fn first_bit(words: impl Iterator<Item = u64>) -> Option<usize> {
    let (index, word) = words.enumerate().find(|&(_, word)| word != 0)?;
    Some(64 * index + word.trailing_zeros() as usize)
}
