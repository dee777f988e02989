//! "At most one of these literals is true", in the encodings that papers compare.

use std::fmt;

use super::{Formula, Lit};
use crate::budget::Stop;

/// An encoding of the time-indexed formula's at-most-one constraints. Prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum AtMostOne {
    /// Pairwise within groups of five, with a sequential counter between the groups.
    Grouped,
    /// A clause for each pair.
    Pairwise,
    /// The sequential counter (Sinz, CP 2005).
    Sequential,
    /// Each literal sets the bits of its index (Frisch et al., 2005).
    Binary,
    /// Groups of three under commander variables (Klieber and Kwon, 2007).
    Commander,
    /// Each literal sets its row and its column in a square (Chen, 2010).
    Product,
}

impl AtMostOne {
    /// Every encoding.
    pub const ALL: &[AtMostOne] = {
        use AtMostOne::*;
        &[Grouped, Pairwise, Sequential, Binary, Commander, Product]
    };

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["grouped", "pairwise", "sequential", "binary", "commander", "product"][self as usize]
    }
}

impl fmt::Display for AtMostOne {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Groups of three would give the fewest clauses, but varisat pays more for a variable than for a
/// clause. These sizes are part of the named encodings, and so are no tuning.
const GROUP: usize = 5;
const COMMANDED: usize = 3;
/// The recursive encodings are pairwise up to this length, where that has the fewest clauses.
const SHORT: usize = 4;

impl Formula<'_> {
    pub fn at_most_one_by(&mut self, encoding: AtMostOne, lits: &[Lit]) -> Result<(), Stop> {
        match encoding {
            AtMostOne::Grouped => self.at_most_one(lits),
            AtMostOne::Sequential if lits.len() > 1 => self.sequential(lits),
            AtMostOne::Binary if lits.len() > 1 => self.binary(lits),
            AtMostOne::Commander if lits.len() > SHORT => self.commander(lits),
            AtMostOne::Product if lits.len() > SHORT => self.product(lits),
            _ => self.pairwise(lits),
        }
    }

    /// `xᵢ → sᵢ`, `sᵢ₋₁ → sᵢ` and `sᵢ₋₁ → ¬xᵢ`, where `sᵢ` says that one of the first i is true.
    fn sequential(&mut self, lits: &[Lit]) -> Result<(), Stop> {
        let mut before: Option<Lit> = None;
        for (index, &lit) in lits.iter().enumerate() {
            before.into_iter().for_each(|before| self.add([!before, !lit]));
            if index + 1 < lits.len() {
                let so_far = self.fresh();
                before.into_iter().chain([lit]).for_each(|it| self.add([!it, so_far]));
                before = Some(so_far);
            }
        }
        self.checkpoint()
    }

    /// `xᵢ → bⱼ` if bit j of i is set, and else `xᵢ → ¬bⱼ`.
    fn binary(&mut self, lits: &[Lit]) -> Result<(), Stop> {
        for bit in 0..=(lits.len() - 1).ilog2() {
            let set = self.fresh();
            for (index, &lit) in lits.iter().enumerate() {
                self.add([!lit, if index >> bit & 1 == 1 { set } else { !set }]);
            }
        }
        self.checkpoint()
    }

    /// Pairwise within each group, whose commander is true exactly if one of its literals is. Then
    /// the same for the commanders.
    fn commander(&mut self, lits: &[Lit]) -> Result<(), Stop> {
        let mut commanders = Vec::new();
        for group in lits.chunks(COMMANDED) {
            let commander = self.fresh();
            self.pairwise(group)?;
            group.iter().for_each(|&lit| self.add([!lit, commander]));
            self.add(group.iter().copied().chain([!commander]));
            commanders.push(commander);
        }
        self.at_most_one_by(AtMostOne::Commander, &commanders)
    }

    /// `xᵢ → row(i)` and `xᵢ → column(i)`. Then the same for the rows, and for the columns.
    fn product(&mut self, lits: &[Lit]) -> Result<(), Stop> {
        let width = (lits.len() - 1).isqrt() + 1;
        let [rows, columns] = [lits.len().div_ceil(width), width]
            .map(|count| Vec::from_iter((0..count).map(|_| self.fresh())));
        for (index, &lit) in lits.iter().enumerate() {
            self.add([!lit, rows[index / width]]);
            self.add([!lit, columns[index % width]]);
        }
        self.at_most_one_by(AtMostOne::Product, &rows)?;
        self.at_most_one_by(AtMostOne::Product, &columns)
    }

    /// A clause for each pair: no new variable, but quadratic.
    fn pairwise(&mut self, lits: &[Lit]) -> Result<(), Stop> {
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
            self.pairwise(group)?;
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
    use super::*;
    use crate::Limits;
    use crate::solver::Incremental;
    use crate::testing::assert_truth_table;

    #[test]
    fn every_encoding_allows_exactly_the_rows_with_at_most_one_true() {
        for &encoding in AtMostOne::ALL {
            for inputs in 0..=11 {
                let encode = |to: &mut Formula, lits: &[Lit]| to.at_most_one_by(encoding, lits);
                assert_truth_table(inputs, encode, |ones| ones <= 1);
            }
        }
    }

    /// The recursive encodings go a level deeper at 13 and at 17 literals, past any truth table.
    #[test]
    fn on_long_lists_every_encoding_allows_each_literal_and_no_pair() {
        for (&encoding, length) in AtMostOne::ALL.iter().flat_map(|it| [(it, 17), (it, 41)]) {
            Limits::default().run(|context| {
                let mut solver = Incremental::new(Formula::new(context));
                let lits = Vec::from_iter((0..length).map(|_| solver.formula.fresh()));
                solver.formula.at_most_one_by(encoding, &lits).unwrap();
                for (one, other) in lits.iter().flat_map(|&a| lits.iter().map(move |&b| (a, b))) {
                    assert_eq!(solver.model(&[one, other]).unwrap().is_some(), one == other);
                }
            });
        }
    }
}
