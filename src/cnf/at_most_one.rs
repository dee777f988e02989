//! "At most one of these literals is true."

use super::{Formula, Lit};
use crate::budget::Stop;

/// Three would give the fewest clauses, but varisat pays more for a variable than for a clause.
const GROUP: usize = 5;

impl Formula<'_> {
    /// A clause for each pair: no new variable, but quadratic.
    pub fn at_most_one_pairwise(&mut self, lits: &[Lit]) -> Result<(), Stop> {
        for (index, &later) in lits.iter().enumerate() {
            for &earlier in &lits[..index] {
                self.add([!earlier, !later]);
            }
            self.checkpoint()?;
        }
        Ok(())
    }

    /// Pairwise within short groups. A new variable, true if any literal so far is, stands for
    /// each group in the next one. Linear, and just pairwise for a short list.
    pub fn at_most_one(&mut self, lits: &[Lit]) -> Result<(), Stop> {
        let mut so_far: Option<Lit> = None;
        let mut rest = lits;
        loop {
            let is_last = rest.len() <= GROUP + 2;
            let (group, after) = rest.split_at(if is_last { rest.len() } else { GROUP });
            self.at_most_one_pairwise(group)?;
            if let Some(so_far) = so_far {
                group.iter().for_each(|&lit| self.add([!lit, !so_far]));
            }
            if is_last {
                return Ok(());
            }
            let any = self.fresh();
            group.iter().chain(&so_far).for_each(|&lit| self.add([!lit, any]));
            (so_far, rest) = (Some(any), after);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::assert_truth_table;

    #[test]
    fn both_encodings_allow_exactly_the_rows_with_at_most_one_true() {
        for inputs in 0..=11 {
            assert_truth_table(inputs, |f, lits| f.at_most_one_pairwise(lits), |ones| ones <= 1);
            assert_truth_table(inputs, |f, lits| f.at_most_one(lits), |ones| ones <= 1);
        }
    }
}
