//! Random numbers for inner loops. A seed fixes them on every platform.

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(ChaCha8Rng::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.bits()) * bound as u64) >> 32) as usize
    }

    /// Like [`Random::below`], but by rejection, so that each number has exactly the same probability.
    pub fn exactly_below(&mut self, bound: &BigUint) -> BigUint {
        let (words, spare) = (bound.bits().div_ceil(32), bound.bits().wrapping_neg() % 32);
        loop {
            let number = BigUint::new((0..words).map(|_| self.bits()).collect()) >> spare;
            if number < *bound {
                return number;
            }
        }
    }

    /// Metropolis acceptance of a change that makes the cost worse by `loss`.
    #[inline]
    pub fn accepts(&mut self, loss: usize, heat: f64) -> bool {
        loss == 0 || f64::from(self.bits()) < (-(loss as f64) / heat).exp() * f64::from(u32::MAX)
    }
}
