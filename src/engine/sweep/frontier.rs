//! The state of a sweep: how the pieces of path behind the frontier meet it.
//!
//! Each edge across the frontier has a slot. If the edge is on the path, it is one end of a piece,
//! and its slot says where the other end is.

use super::slots::Slots;

/// The edge is not on the path.
const UNUSED: u8 = 0;
/// The piece's other end is the start or the door.
const END: u8 = 1;
/// Added to a slot's number: the piece's other end is in that slot.
const MATE: u8 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Frontier<S>(S);

/// How one node meets the frontier as the sweep passes it.
pub(super) struct Junction {
    /// The slots of its edges to nodes that have been passed, and to those that have not.
    pub incoming: Vec<u8>,
    pub outgoing: Vec<u8>,
    /// Whether it is the start or the door.
    pub is_end: bool,
    /// Whether both of those have been passed, so that an empty frontier means a finished path.
    pub ends_passed: bool,
}

impl<S: Slots> Frontier<S> {
    pub const EMPTY: Self = Frontier(S::ZERO);

    /// Calls `emit` with each state that can follow, and whether it puts the node on the path.
    #[inline]
    pub fn advance(mut self, node: &Junction, mut emit: impl FnMut(Self, bool)) {
        // The far ends of the pieces that meet at the node. An end of the path is such a piece.
        let (mut far, mut pieces) = ([END; 2], usize::from(node.is_end));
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
        match pieces {
            0 => {
                emit(self, false);
                if node.ends_passed && self == Self::EMPTY {
                    return;
                }
                for (index, &one) in node.outgoing.iter().enumerate() {
                    for &other in &node.outgoing[..index] {
                        emit(self.with_piece(MATE + one, MATE + other), true);
                    }
                }
            }
            1 => {
                let onward = node.outgoing.iter();
                onward.for_each(|&slot| emit(self.with_piece(far[0], MATE + slot), true));
            }
            // The path is finished, and any other piece could only become a cycle.
            _ if far == [END; 2] && self != Self::EMPTY => {}
            _ => emit(self.with_piece(far[0], far[1]), true),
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
