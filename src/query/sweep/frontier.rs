//! The state of a sweep: how the pieces of path behind the frontier meet it.
//!
//! Each edge across the frontier has two bits, from left to right. The pieces lie in a plane and
//! cannot cross, so those with both ends on the frontier nest like brackets.

/// The edge is not on the path.
const NONE: u128 = 0;
/// The left and the right end of a piece.
const OPEN: u128 = 1;
const CLOSE: u128 = 2;
/// The loose end of the piece that holds the start, or of the one that holds the door.
const END: u128 = 3;

/// The most edges that may cross the frontier.
pub(super) const WIDEST: usize = 63;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Frontier(u128);

/// How one cell meets the frontier as the sweep passes it.
#[derive(Clone, Copy)]
pub(super) struct Junction {
    /// The frontier's edges to the left of the cell's own.
    pub offset: usize,
    /// The cell's edges to cells that have been passed, and to those that have not.
    pub incoming: usize,
    pub outgoing: usize,
    /// Whether it is the start or the door.
    pub is_end: bool,
    /// Whether both of those have been passed, so that an empty frontier means a finished path.
    pub ends_passed: bool,
}

impl Frontier {
    /// Calls `emit` with each state that can follow, and whether it puts the cell on the path.
    #[inline]
    pub fn advance(self, cell: Junction, mut emit: impl FnMut(Frontier, bool)) {
        let shift = 2 * cell.offset;
        let (left, right) = (self.0 & ((1 << shift) - 1), self.0 >> shift);
        let arriving = right & ((1 << (2 * cell.incoming)) - 1);
        let rest = left | (right >> (2 * cell.incoming)) << (2 * cell.outgoing) << shift;
        let mut go_on = |plug: u128| {
            (0..cell.outgoing)
                .for_each(|way| emit(Frontier(rest | plug << (shift + 2 * way)), true))
        };
        // Where two loose ends meet, the far end of one takes over the other's role.
        let recast = |bracket: u128, role: u128| Frontier(rest).recast(cell.offset, bracket, role);
        let joined = match (arriving & 3, arriving >> 2, cell.is_end) {
            (NONE, NONE, true) => return go_on(END),
            (NONE, NONE, false) => {
                if cell.outgoing == 2 && !(cell.ends_passed && rest == 0) {
                    emit(Frontier(rest | (OPEN | CLOSE << 2) << shift), true);
                }
                return emit(Frontier(rest), false);
            }
            (plug, NONE, false) | (NONE, plug, false) => return go_on(plug),
            (END, NONE, true) | (NONE, END, true) | (END, END, false) => {
                (rest == 0).then(Frontier::default)
            }
            (bracket, NONE, true) | (NONE, bracket, true) => Some(recast(bracket, END)),
            (_, _, true) | (OPEN, CLOSE, _) => None,
            (CLOSE, OPEN, _) => Some(Frontier(rest)),
            (END, bracket, _) | (bracket, END, _) => Some(recast(bracket, END)),
            (bracket, _, _) => Some(recast(bracket, bracket)),
        };
        if let Some(next) = joined {
            emit(next, true);
        }
    }

    /// Gives `role` to the partner of a `bracket` that has been taken out at `offset`.
    fn recast(self, offset: usize, bracket: u128, role: u128) -> Frontier {
        let (mut at, step) = if bracket == OPEN { (offset, 1) } else { (offset - 1, -1) };
        let mut depth = 1;
        loop {
            match self.0 >> (2 * at) & 3 {
                NONE | END => {}
                plug if plug == bracket => depth += 1,
                plug if depth == 1 => return Frontier(self.0 ^ (plug ^ role) << (2 * at)),
                _ => depth -= 1,
            }
            at = at.wrapping_add_signed(step);
        }
    }
}
