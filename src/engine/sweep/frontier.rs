//! The state of a sweep: how the pieces of path behind the frontier meet it.
//!
//! Each corridor across the frontier has a slot. If it is on the path, it is one end of a piece,
//! and its slot says where the other end is. One more slot says which of the path's two ends have
//! been placed, so a virtual end's edges need none.

use super::slots::Slots;

/// The edge is not on the path.
const UNUSED: u8 = 0;
/// The piece's other end is the start or the door.
const END: u8 = 1;
/// Added to a slot's number: the piece's other end is in that slot.
const MATE: u8 = 2;

/// The bits for the path's ends.
pub(super) const FIRST: u8 = 1;
pub(super) const LAST: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Frontier<S>(S);

/// How the path takes a node.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// A bit for each of its outgoing slots that the path goes on by.
    pub corridors: u8,
    /// The ends of the path that it is.
    pub ends: u8,
}

/// How one node meets the frontier as the sweep passes it.
pub(super) struct Junction {
    /// The slots of its edges to nodes that have been passed, and to those that have not.
    pub incoming: Vec<u8>,
    pub outgoing: Vec<u8>,
    /// The ends of the path that it may be, and those that it is if the path takes it.
    pub may_be: u8,
    pub must_be: u8,
    pub is_required: bool,
}

impl<S: Slots> Frontier<S> {
    pub const EMPTY: Self = Frontier(S::ZERO);
    const ENDS: u8 = S::COUNT as u8;

    /// The state of a finished path, which takes no more nodes.
    pub fn finished() -> Self {
        let mut frontier = Self::EMPTY;
        frontier.0.replace(Self::ENDS, FIRST | LAST);
        frontier
    }

    /// Whether the sweep has passed this end of the path.
    #[inline]
    pub fn has_placed(self, end: u8) -> bool {
        self.0.get(Self::ENDS) & end != 0
    }

    /// The two slots of each piece, of the first `slots`. A piece from an end has its one slot twice.
    #[inline]
    pub fn pieces(&self, slots: usize) -> impl Iterator<Item = [usize; 2]> {
        (0..slots).filter_map(move |slot| match self.0.get(slot as u8) {
            UNUSED => None,
            END => Some([slot, slot]),
            mate => Some([slot, usize::from(mate - MATE)]).filter(|[one, other]| one < other),
        })
    }

    /// Calls `emit` with each state that can follow, and how the path then takes the node.
    #[inline]
    pub fn advance(mut self, node: &Junction, mut emit: impl FnMut(Self, Option<Choice>)) {
        // The far ends of the pieces that meet at the node.
        let (mut far, mut pieces) = ([END; 2], 0);
        for &slot in &node.incoming {
            let end = self.0.replace(slot, UNUSED);
            if end != UNUSED {
                let closes_cycle = pieces == 1 && far[0] == MATE + slot;
                if pieces == 2 || closes_cycle {
                    return;
                }
                far[pieces] = end;
                pieces += 1;
            }
        }
        if pieces == 0 && !node.is_required {
            emit(self, None);
        }
        if node.must_be == 0 {
            self.take(node, far, pieces, |next, corridors| {
                emit(next, Some(Choice { corridors, ends: 0 }))
            });
        }
        for ends in [FIRST, LAST, FIRST | LAST].into_iter().take_while(|_| node.may_be != 0) {
            // An end of the path is one more piece that meets here.
            let (mut next, pieces) = (self, pieces + ends.count_ones() as usize);
            let placed = next.0.replace(Self::ENDS, 0);
            next.0.replace(Self::ENDS, placed | ends);
            let is_allowed = ends & !node.may_be == 0 && node.must_be & !ends == 0;
            if is_allowed && placed & ends == 0 && pieces <= 2 {
                next.take(node, far, pieces, |next, corridors| {
                    emit(next, Some(Choice { corridors, ends }))
                });
            }
        }
    }

    /// Puts the node on the path, where so many pieces meet.
    #[inline]
    fn take(self, node: &Junction, far: [u8; 2], pieces: usize, mut emit: impl FnMut(Self, u8)) {
        match pieces {
            0 if self == Self::finished() => {}
            0 => {
                for (index, &one) in node.outgoing.iter().enumerate() {
                    for (earlier, &other) in node.outgoing[..index].iter().enumerate() {
                        emit(self.with_piece(MATE + one, MATE + other), 1 << index | 1 << earlier);
                    }
                }
            }
            1 => {
                for (index, &slot) in node.outgoing.iter().enumerate() {
                    emit(self.with_piece(far[0], MATE + slot), 1 << index);
                }
            }
            // The path is finished, and any other piece could only become a cycle.
            _ if far == [END; 2] && self != Self::finished() => {}
            _ => emit(self.with_piece(far[0], far[1]), 0),
        }
    }

    /// Makes these the two ends of one piece.
    #[inline]
    fn with_piece(mut self, one: u8, other: u8) -> Self {
        for (end, far) in [(one, other), (other, one)] {
            if let Some(slot) = end.checked_sub(MATE) {
                self.0.replace(slot, far);
            }
        }
        self
    }
}
