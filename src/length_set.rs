//! Sets of lengths.

/// A bit for each length. Invariant: the last word is not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LengthSet(Vec<u64>);

impl LengthSet {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, length: usize) -> bool {
        self.0.get(length / 64).is_some_and(|word| word >> (length % 64) & 1 == 1)
    }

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

    pub fn insert(&mut self, length: usize) {
        self.0.resize(self.0.len().max(length / 64 + 1), 0);
        self.0[length / 64] |= 1 << (length % 64);
    }

    pub fn remove(&mut self, length: usize) {
        if let Some(word) = self.0.get_mut(length / 64) {
            *word &= !(1 << (length % 64));
        }
        self.trim();
    }

    pub fn remove_above(&mut self, most: usize) {
        self.0.truncate(most / 64 + 1);
        if let Some(word) = self.0.get_mut(most / 64) {
            *word &= u64::MAX >> (63 - most % 64);
        }
        self.trim();
    }

    fn trim(&mut self) {
        while self.0.pop_if(|word| *word == 0).is_some() {}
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
