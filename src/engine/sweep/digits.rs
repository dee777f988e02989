//! Counts of any size as runs of 64-bit digits, lowest first. All counts of a layer have equally many.

use num_bigint::BigUint;

/// A state has fewer than 2⁸ predecessors, so this many free bits hold any sum of them.
const HEADROOM: u32 = 8;

/// Whether the next layer needs one more digit. `top_bits` is the union of this one's top digits.
pub(super) fn is_near_full(top_bits: u64) -> bool {
    top_bits.leading_zeros() < HEADROOM
}

/// `sum` has as many digits as `term` or one more, and does not overflow.
#[inline(always)]
pub(super) fn add(sum: &mut [u64], term: &[u64]) {
    let carry = sum.iter_mut().zip(term).fold(0, |carry, (sum, &term)| {
        let wide = u128::from(*sum) + u128::from(term) + u128::from(carry);
        *sum = wide as u64;
        (wide >> 64) as u64
    });
    if let Some(top) = sum.get_mut(term.len()) {
        *top += carry;
    }
}

pub(super) fn number(digits: &[u64]) -> BigUint {
    digits.iter().rev().fold(BigUint::ZERO, |high, &digit| (high << 64) + digit)
}
