//! The state of a sweep: how the pieces of path behind the frontier meet it.
//!
//! Each junction on the frontier has a slot. If one corridor of the path leads to it, it is one end of a piece,
//! and its slot says where the other end is. If two do, it is *full*, and its slot names itself. One more
//! slot says which of the path's two ends have been placed, so a virtual end's edges need none.

use super::slots::Slots;

/// No corridor of the path leads to the junction so far.
const UNUSED: u8 = 0;
/// The piece's other end is the start or the door.
const END: u8 = 1;
/// Added to a slot's number: the piece's other end is in that slot.
const MATE: u8 = 2;

/// The bits for the path's ends, and for a path that joins them.
pub(super) const FIRST: u8 = 1;
pub(super) const LAST: u8 = 2;
const JOINED: u8 = 4;

/// In a choice, in place of an exit.
const NO_EXIT: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Frontier<S>(S);

/// How the path takes a junction.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    exits: [u32; 2],
    /// The ends of the path that it is.
    pub ends: u8,
}

impl Choice {
    /// The indices of the exits by which the path goes on.
    #[inline]
    pub fn exits(self) -> impl Iterator<Item = usize> {
        self.exits.into_iter().filter(|&exit| exit != NO_EXIT).map(|exit| exit as usize)
    }
}

/// How one junction meets the frontier as the sweep passes it.
pub(super) struct Junction {
    /// Its own slot, if it is on the frontier.
    pub slot: Option<u8>,
    /// For each corridor to a junction that has not been passed, the slot of that junction.
    pub exits: Vec<u8>,
    /// How many of the exits are links, which the path must take. Those come first.
    pub links: u32,
    /// The ends of the path that it may be, and those that it is if the path takes it.
    pub may_be: u8,
    pub must_be: u8,
    pub is_required: bool,
}

/// What a slot that is in use holds.
pub(super) enum Arrival {
    /// The two slots of a piece. A piece from an end of the path has its one slot twice.
    Piece([usize; 2]),
    Full,
}

impl<S: Slots> Frontier<S> {
    pub const EMPTY: Self = Frontier(S::ZERO);
    const ENDS: u8 = S::COUNT as u8;

    /// The state of a finished path, once all its junctions have been passed.
    pub fn finished() -> Self {
        let mut frontier = Self::EMPTY;
        frontier.0.replace(Self::ENDS, FIRST | LAST | JOINED);
        frontier
    }

    /// Whether the sweep has passed this end of the path.
    #[inline]
    pub fn has_placed(self, end: u8) -> bool {
        self.0.get(Self::ENDS) & end != 0
    }

    /// Each piece once and each full junction, of the first `slots`.
    #[inline]
    pub fn arrivals(&self, slots: usize) -> impl Iterator<Item = Arrival> {
        (0..slots).filter_map(move |slot| match self.0.get(slot as u8) {
            UNUSED => None,
            END => Some(Arrival::Piece([slot, slot])),
            mate if mate == MATE + slot as u8 => Some(Arrival::Full),
            mate => (MATE + (slot as u8) < mate)
                .then_some(Arrival::Piece([slot, usize::from(mate - MATE)])),
        })
    }

    /// Calls `emit` with each state that can follow, and how the path then takes the junction.
    #[inline]
    pub fn advance(mut self, node: &Junction, mut emit: impl FnMut(Self, Option<Choice>)) {
        let held = node.slot.map_or(UNUSED, |slot| self.0.replace(slot, UNUSED));
        if held == UNUSED && !node.is_required {
            emit(self, None);
        }
        let mut emit = |next, exits: [u32; 2], ends| {
            if node.links == 0
                || node.links as usize == exits.iter().filter(|&&it| it < node.links).count()
            {
                emit(next, Some(Choice { exits, ends }));
            }
        };
        if node.slot.is_some_and(|slot| held == MATE + slot) {
            if node.must_be == 0 {
                emit(self, [NO_EXIT; 2], 0);
            }
            return;
        }
        // The far end of the piece that meets here, and of any end of the path that it is.
        let (far, pieces) = if held == UNUSED { (END, 0) } else { (held, 1) };
        if node.must_be == 0 {
            self.take(node, far, pieces, |next, exits| emit(next, exits, 0));
        }
        for ends in [FIRST, LAST, FIRST | LAST].into_iter().take_while(|_| node.may_be != 0) {
            // An end of the path is one more piece that meets here.
            let (mut next, pieces) = (self, pieces + ends.count_ones());
            let placed = next.0.replace(Self::ENDS, 0);
            next.0.replace(Self::ENDS, placed | ends);
            let is_allowed = ends & !node.may_be == 0 && node.must_be & !ends == 0;
            if is_allowed && placed & ends == 0 && pieces <= 2 {
                next.take(node, far, pieces, |next, exits| emit(next, exits, ends));
            }
        }
    }

    /// Puts the junction on the path, where so many pieces meet. The second of two is an end of the path.
    #[inline]
    fn take(self, node: &Junction, far: u8, pieces: u32, mut emit: impl FnMut(Self, [u32; 2])) {
        let exits = || (0..).zip(node.exits.iter().copied());
        match pieces {
            0 if self.has_placed(JOINED) => {}
            0 => {
                for (first, slot) in exits() {
                    let Some((half, far)) = self.arriving_at(slot) else { continue };
                    for (second, other) in exits().take(first as usize).filter(|it| it.1 != slot) {
                        half.leading_to(other, far)
                            .into_iter()
                            .for_each(|next| emit(next, [first, second]));
                    }
                }
            }
            1 => {
                for (exit, slot) in exits() {
                    self.leading_to(slot, far)
                        .into_iter()
                        .for_each(|next| emit(next, [exit, NO_EXIT]));
                }
            }
            _ => self.with_piece(far, END).into_iter().for_each(|next| emit(next, [NO_EXIT; 2])),
        }
    }

    /// Leads a corridor to a junction, unless that is full. Also gives the end of the piece on that side.
    #[inline]
    fn arriving_at(mut self, slot: u8) -> Option<(Self, u8)> {
        match self.0.replace(slot, MATE + slot) {
            UNUSED => Some((self, MATE + slot)),
            full if full == MATE + slot => None,
            far => Some((self, far)),
        }
    }

    /// Leads the piece with this far end on to a junction, unless that would close a cycle.
    #[inline]
    fn leading_to(self, slot: u8, far: u8) -> Option<Self> {
        let (next, other) = self.arriving_at(slot).filter(|_| far != MATE + slot)?;
        next.with_piece(far, other)
    }

    /// Makes these the two ends of one piece.
    #[inline]
    fn with_piece(mut self, one: u8, other: u8) -> Option<Self> {
        if [one, other] == [END; 2] {
            // The path is finished, and any other piece could only become a cycle.
            self.0.replace(Self::ENDS, FIRST | LAST | JOINED);
            return self.arrivals(S::COUNT).all(|it| matches!(it, Arrival::Full)).then_some(self);
        }
        for (end, far) in [(one, other), (other, one)] {
            if let Some(slot) = end.checked_sub(MATE) {
                self.0.replace(slot, far);
            }
        }
        Some(self)
    }
}
