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

/// The lowest `width` digits of a number.
pub(super) fn of(number: &BigUint, width: usize) -> Vec<u64> {
    number.iter_u64_digits().chain(std::iter::repeat(0)).take(width).collect()
}

/// Takes `term` from `rest` unless it is greater, and says whether it did. `rest` has no fewer digits.
#[inline]
pub(super) fn subtract(rest: &mut [u64], term: &[u64]) -> bool {
    let padded = |index: usize| term.get(index).copied().unwrap_or(0);
    let fits = rest.iter().rev().copied().ge((0..rest.len()).rev().map(padded));
    let mut borrow = false;
    for (index, digit) in rest.iter_mut().enumerate().filter(|_| fits) {
        let wide = i128::from(*digit) - i128::from(padded(index)) - i128::from(borrow);
        (*digit, borrow) = (wide as u64, wide < 0);
    }
    fits
}

/// Adds two runs of numbers of `width` digits. Each sum wraps round.
#[inline]
pub(super) fn add_each(sums: &mut [u64], terms: &[u64], width: usize) {
    #[inline(always)]
    fn each(sums: &mut [u64], terms: &[u64], width: usize) {
        for (sum, term) in sums.chunks_exact_mut(width).zip(terms.chunks_exact(width)) {
            add(sum, term);
        }
    }
    // With constant widths the additions are unrolled.
    match width {
        1 => each(sums, terms, 1),
        2 => each(sums, terms, 2),
        _ => each(sums, terms, width),
    }
}

/// Adds the products of two runs of numbers to `sum`, which wraps round. The first run comes with its width,
/// and the second has that of the sum.
#[inline]
pub(super) fn add_products(sum: &mut [u64], (factors, width): (&[u64], usize), others: &[u64]) {
    for (factor, other) in factors.chunks_exact(width).zip(others.chunks_exact(sum.len())) {
        for (shift, &digit) in factor.iter().enumerate().take(sum.len()).filter(|it| *it.1 != 0) {
            sum[shift..].iter_mut().zip(other).fold(0, |carry, (sum, &other)| {
                let wide = u128::from(*sum) + u128::from(digit) * u128::from(other) + carry;
                *sum = wide as u64;
                wide >> 64
            });
        }
    }
}
