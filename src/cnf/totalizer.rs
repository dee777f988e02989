//! Counting true literals in unary, by a balanced tree (Bailleux and Boufkhad's totalizer).

use super::{Formula, Lit, Note};
use crate::budget::Stop;

/// A counter whose outputs are built as they are asked for.
///
/// Output k, from 1, is forced true when at least k inputs are. In an exact counter it is also
/// forced false when fewer are.
pub(crate) struct Totalizer {
    inputs: usize,
    outputs: Vec<Lit>,
    halves: Option<Box<[Totalizer; 2]>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Forcing {
    Upward,
    Exact,
}

impl Totalizer {
    /// A counter of at least one input. The tree's depth is logarithmic, so recursion is safe.
    pub fn new(inputs: &[Lit]) -> Totalizer {
        if let [input] = *inputs {
            return Totalizer { inputs: 1, outputs: vec![input], halves: None };
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        let halves = Some(Box::new([Totalizer::new(left), Totalizer::new(right)]));
        Totalizer { inputs: inputs.len(), outputs: Vec::new(), halves }
    }

    /// A literal that is true if at least `count` inputs are, unless there are not that many.
    pub fn at_least(&mut self, count: usize, formula: &mut Formula) -> Result<Option<Lit>, Stop> {
        self.extend(count, Forcing::Upward, formula)?;
        Ok(self.outputs.get(count - 1).copied())
    }

    pub fn inputs(&self) -> Vec<Lit> {
        let of_halves =
            |halves: &[Totalizer; 2]| halves.iter().flat_map(Totalizer::inputs).collect();
        self.halves.as_deref().map_or_else(|| self.outputs.clone(), of_halves)
    }

    /// Those that have been built.
    pub fn outputs(&self) -> &[Lit] {
        &self.outputs
    }

    fn extend(&mut self, most: usize, forcing: Forcing, formula: &mut Formula) -> Result<(), Stop> {
        let Some([left, right]) = self.halves.as_deref_mut() else { return Ok(()) };
        left.extend(most, forcing, formula)?;
        right.extend(most, forcing, formula)?;
        let inputs = || [left.inputs(), right.inputs()].concat();
        let (left, right) = (&left.outputs, &right.outputs);
        let splits = |sum: usize| {
            (sum.saturating_sub(right.len())..=sum.min(left.len())).map(move |i| (i, sum - i))
        };
        let reached = |outputs: &[Lit], count: usize| Some(outputs[count.checked_sub(1)?]);
        for count in self.outputs.len() + 1..=most.min(self.inputs) {
            let output = formula.fresh();
            formula.note(|| Note::AtLeast { output, count, inputs: inputs() });
            for (i, j) in splits(count) {
                let causes = reached(left, i).into_iter().chain(reached(right, j));
                formula.add(causes.map(|lit| !lit).chain([output]));
            }
            if forcing == Forcing::Exact {
                for (i, j) in splits(count - 1) {
                    let one_more = left.get(i).into_iter().chain(right.get(j));
                    formula.add(one_more.copied().chain([!output]));
                }
            }
            self.outputs.push(output);
            formula.checkpoint()?;
        }
        Ok(())
    }
}

impl Formula<'_> {
    /// At most `count` of the literals are true.
    pub fn at_most(&mut self, count: usize, lits: &[Lit]) -> Result<(), Stop> {
        match count {
            _ if count >= lits.len() => {}
            0 => lits.iter().for_each(|&lit| self.add([!lit])),
            1 => self.at_most_one(lits)?,
            _ => {
                let too_many = Totalizer::new(lits).at_least(count + 1, self)?;
                self.add(too_many.map(|lit| !lit));
            }
        }
        Ok(())
    }

    /// Exactly `count` of the literals are true.
    pub fn exactly(&mut self, count: usize, lits: &[Lit]) -> Result<(), Stop> {
        if count > lits.len() {
            self.contradict();
        } else if count == 0 {
            self.at_most(0, lits)?;
        } else if 2 * count > lits.len() {
            // The tree's size grows with the count, so count the false ones if they are fewer.
            let negated: Vec<Lit> = lits.iter().map(|&lit| !lit).collect();
            self.exactly(lits.len() - count, &negated)?;
        } else {
            let mut counter = Totalizer::new(lits);
            counter.extend(count + 1, Forcing::Exact, self)?;
            self.add([counter.outputs[count - 1]]);
            self.add([!counter.outputs[count]]);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_truth_table;

    #[test]
    fn counts_match_their_truth_tables() {
        for inputs in 0..=8 {
            for count in 0..=inputs + 1 {
                assert_truth_table(inputs, |f, lits| f.exactly(count, lits), |ones| ones == count);
                assert_truth_table(inputs, |f, lits| f.at_most(count, lits), |ones| ones <= count);
            }
        }
    }

    #[test]
    fn a_counter_grown_step_by_step_matches_its_truth_table() {
        for inputs in 1..=8 {
            for count in 1..=inputs {
                let fewer = |formula: &mut Formula, lits: &[Lit]| {
                    let mut counter = Totalizer::new(lits);
                    for smaller in 1..count {
                        counter.at_least(smaller, formula)?;
                    }
                    let output = counter.at_least(count, formula)?.unwrap();
                    formula.add([!output]);
                    Ok(())
                };
                assert_truth_table(inputs, fewer, |ones| ones < count);
            }
        }
    }
}
