//! Sets of lengths.

use std::fmt;

/// Some values of T, in a bit each. Prints as `4..18 step 2, 22..25, 28`, or as `none`.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct LengthSet(
    /// The last word is never 0.
    Vec<u64>,
);

impl LengthSet {
    /// Whether it has no length.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has this length.
    pub fn contains(&self, length: usize) -> bool {
        self.0.get(length / 64).is_some_and(|word| word >> (length % 64) & 1 == 1)
    }

    /// The greatest length.
    pub fn greatest(&self) -> Option<usize> {
        self.0.last().map(|word| 64 * (self.0.len() - 1) + word.ilog2() as usize)
    }

    /// The lengths, in rising order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        let words = self.0.iter().enumerate().filter(|&(_, &word)| word != 0);
        words.flat_map(|(index, &word)| {
            (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| 64 * index + bit)
        })
    }

    pub(crate) fn insert(&mut self, length: usize) {
        self.0.resize(self.0.len().max(length / 64 + 1), 0);
        self.0[length / 64] |= 1 << (length % 64);
    }

    pub(crate) fn remove(&mut self, length: usize) {
        if let Some(word) = self.0.get_mut(length / 64) {
            *word &= !(1 << (length % 64));
        }
        self.trim();
    }

    pub(crate) fn remove_above(&mut self, most: usize) {
        self.0.truncate(most / 64 + 1);
        if let Some(word) = self.0.get_mut(most / 64) {
            *word &= u64::MAX >> (63 - most % 64);
        }
        self.trim();
    }

    /// Each sum of one of these lengths and one of the other's.
    pub(crate) fn plus(&self, other: &LengthSet) -> LengthSet {
        let (long, short) =
            if self.0.len() < other.0.len() { (other, self) } else { (self, other) };
        let mut sum = LengthSet(vec![0; long.0.len() + short.0.len()]);
        for length in short.iter() {
            for (index, &word) in (length / 64..).zip(&long.0) {
                let moved = u128::from(word) << (length % 64);
                sum.0[index] |= moved as u64;
                sum.0[index + 1] |= (moved >> 64) as u64;
            }
        }
        sum.trim();
        sum
    }

    fn trim(&mut self) {
        while self.0.pop_if(|word| *word == 0).is_some() {}
    }
}

impl fmt::Display for LengthSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut lengths, mut separator) = (self.iter().peekable(), "");
        while let Some(first) = lengths.next() {
            let step = if self.contains(first + 1) { 1 } else { 2 };
            // A run in steps of 2 ends before one in steps of 1 begins.
            let goes_on = |last: usize| step == 1 || !self.contains(last + 3);
            let mut last = first;
            while let Some(next) = lengths.next_if(|&next| next == last + step && goes_on(last)) {
                last = next;
            }
            f.write_str(std::mem::replace(&mut separator, ", "))?;
            match (last - first) / step {
                0 => write!(f, "{first}")?,
                1 => write!(f, "{first}, {last}")?,
                _ if step == 1 => write!(f, "{first}..{last}")?,
                _ => write!(f, "{first}..{last} step 2")?,
            }
        }
        f.write_str(if self.is_empty() { "none" } else { "" })
    }
}

impl fmt::Debug for LengthSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{self}}}")
    }
}

impl FromIterator<usize> for LengthSet {
    fn from_iter<I: IntoIterator<Item = usize>>(lengths: I) -> Self {
        let mut set = LengthSet::default();
        lengths.into_iter().for_each(|length| set.insert(length));
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_three_or_more_print_as_ranges() {
        let printed = |lengths: &[usize]| LengthSet::from_iter(lengths.iter().copied()).to_string();
        assert_eq!(printed(&[]), "none");
        assert_eq!(printed(&[2, 4, 8]), "2, 4, 8");
        assert_eq!(printed(&[4, 6, 8, 12, 16, 18, 20]), "4..8 step 2, 12, 16..20 step 2");
        assert_eq!(printed(&[0, 2, 4, 6, 7, 8, 11, 12]), "0..4 step 2, 6..8, 11, 12");
    }

    #[test]
    fn lengths_at_the_edges_of_words_come_and_go() {
        let all = [0, 1, 63, 64, 65, 127, 128, 300];
        for most in 0..310 {
            let mut set = LengthSet::from_iter(all);
            set.remove_above(most);
            set.remove(64);
            let left: Vec<usize> = all.into_iter().filter(|&t| t <= most && t != 64).collect();
            assert_eq!(set.iter().collect::<Vec<_>>(), left);
            assert_eq!(set.greatest(), left.last().copied());
            assert_eq!(set.contains(most), left.contains(&most));
        }
    }
}
