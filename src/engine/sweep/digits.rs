//! Counts of any size as runs of 64-bit digits, lowest first. All counts of a layer have equally many.

use num_bigint::BigUint;

/// Whether a sum of so many `terms` may need one more digit. `top_bits` is the union of their top digits.
pub(super) fn is_near_full(top_bits: u64, terms: usize) -> bool {
    top_bits.leading_zeros() < terms.next_power_of_two().ilog2()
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
