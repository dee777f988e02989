//! A few small numbers, packed. A narrow frontier fits in a register, which is twice as fast.

use std::hash::Hash;

/// `COUNT` slots, each of which holds a number up to `COUNT + 1`, and after them one for three bits.
pub(super) trait Slots: Copy + Eq + Hash + 'static {
    const NAME: &'static str;
    const COUNT: usize;
    const ZERO: Self;

    fn get(&self, slot: u8) -> u8;

    /// Sets a slot, and returns what it held.
    fn replace(&mut self, slot: u8, value: u8) -> u8;
}

macro_rules! packed {
    ($word:ty, $count:literal slots of $bits:literal bits) => {
        impl Slots for $word {
            const NAME: &'static str = concat!("states of ", $count, " slots");
            const COUNT: usize = $count;
            const ZERO: Self = 0;

            #[inline]
            fn get(&self, slot: u8) -> u8 {
                (*self >> ($bits * slot)) as u8 % (1 << $bits)
            }

            #[inline]
            fn replace(&mut self, slot: u8, value: u8) -> u8 {
                let old = self.get(slot);
                *self ^= <$word>::from(old ^ value) << ($bits * slot);
                old
            }
        }
    };
}

packed!(u64, 14 slots of 4 bits);
packed!(u128, 25 slots of 5 bits);

/// The most junctions on a frontier.
pub(super) const WIDEST: usize = 63;

/// Evaluates an expression with a type's name standing for the smallest one that has so many slots.
macro_rules! with_slots {
    ($count:expr, $name:ident => $value:expr) => {
        if $count <= <u64 as Slots>::COUNT {
            type $name = u64;
            $value
        } else if $count <= <u128 as Slots>::COUNT {
            type $name = u128;
            $value
        } else {
            type $name = [u8; $crate::engine::sweep::slots::WIDEST + 1];
            $value
        }
    };
}
pub(super) use with_slots;

impl Slots for [u8; WIDEST + 1] {
    const NAME: &'static str = "states of 63 slots";
    const COUNT: usize = WIDEST;
    const ZERO: Self = [0; WIDEST + 1];

    fn get(&self, slot: u8) -> u8 {
        self[usize::from(slot)]
    }

    fn replace(&mut self, slot: u8, value: u8) -> u8 {
        std::mem::replace(&mut self[usize::from(slot)], value)
    }
}
