//! A minimal perfect hash of the states of a straight frontier, after Iwashita et al., "Efficient
//! Computation of the Number of Paths in a Grid Graph with Minimal Perfect Hash Functions" (2013).
//!
//! Pieces of path do not cross, so along a straight frontier their ends pair up like brackets. A state
//! is then a Motzkin word, with one more sign for a piece that comes from the start or the door. Its rank
//! among all such words is the sum of two table entries, one for each half of the word.

/// Two bits for each edge across the frontier, the first edge lowest.
pub(super) type Word = u64;

pub(super) const UNUSED: Word = 0;
pub(super) const OPEN: Word = 1;
pub(super) const CLOSE: Word = 2;
pub(super) const END: Word = 3;

/// The most signs of a word. Each table then has 4¹² entries, and the states would take terabytes.
pub(super) const MOST_SIGNS: usize = 24;

/// Which words there are.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Language {
    pub signs: usize,
    /// How many of the signs are [`END`].
    pub ends: usize,
    /// Whether those can stand between two brackets. A piece from the outer border cannot.
    pub ends_nest: bool,
}

impl Language {
    pub fn words(self) -> f64 {
        // By the depth of the brackets, and the ends so far.
        let mut prefixes = vec![[0.0; 3]; self.signs + 2];
        prefixes[0][0] = 1.0;
        for _ in 0..self.signs {
            let old = prefixes.clone();
            for (depth, ends) in
                (0..=self.signs).flat_map(|depth| (0..3).map(move |it| (depth, it)))
            {
                let opened = depth.checked_sub(1).map_or(0.0, |lower| old[lower][ends]);
                let may_end = ends > 0 && (depth == 0 || self.ends_nest);
                let ended = if may_end { old[depth][ends - 1] } else { 0.0 };
                prefixes[depth][ends] += opened + old[depth + 1][ends] + ended;
            }
        }
        prefixes[0][self.ends]
    }

    /// The depth and the ends after these signs, which are read from the word's rim to its middle.
    fn class_of(self, mut signs: impl Iterator<Item = Word>, opener: Word) -> Option<[usize; 2]> {
        signs.try_fold([0, 0], |[depth, ends]: [usize; 2], sign| match sign {
            UNUSED => Some([depth, ends]),
            END => {
                (ends < self.ends && (depth == 0 || self.ends_nest)).then_some([depth, ends + 1])
            }
            _ if sign == opener => Some([depth + 1, ends]),
            _ => Some([depth.checked_sub(1)?, ends]),
        })
    }
}

pub(super) struct Ranking {
    pub language: Language,
    pub len: usize,
    /// The bits of a word's low half. Its high half varies slowest.
    low_bits: usize,
    /// For each high half, the rank of its first word. For each low half, its rank in its class.
    first_ranks: Vec<usize>,
    low_ranks: Vec<u32>,
    /// Each high half, with the class of the low halves that fit it.
    highs: Vec<(Word, usize)>,
    classes: Vec<Vec<Word>>,
}

impl Ranking {
    pub fn new(language: Language) -> Ranking {
        let (low, high) = (language.signs / 2, language.signs.div_ceil(2));
        let signs = |half: Word, count: usize| (0..count).map(move |place| half >> (2 * place) & 3);
        let (mut classes, mut low_ranks) =
            (vec![Vec::new(); 3 * (high + 1)], vec![0; 1 << (2 * low)]);
        for (half, rank) in (0..).zip(&mut low_ranks) {
            if let Some([depth, ends]) = language.class_of(signs(half, low), OPEN) {
                *rank = classes[3 * depth + ends].len() as u32;
                classes[3 * depth + ends].push(half);
            }
        }
        let (mut highs, mut first_ranks, mut len) = (Vec::new(), vec![0; 1 << (2 * high)], 0);
        for (half, first_rank) in (0..).zip(&mut first_ranks) {
            if let Some([depth, ends]) = language.class_of(signs(half, high).rev(), CLOSE) {
                let class = 3 * depth + language.ends - ends;
                highs.push((half << (2 * low), class));
                *first_rank = len;
                len += classes[class].len();
            }
        }
        Ranking { language, len, low_bits: 2 * low, first_ranks, low_ranks, highs, classes }
    }

    #[inline]
    pub fn rank(&self, word: Word) -> usize {
        let low = word as usize & (self.low_ranks.len() - 1);
        self.first_ranks[(word >> self.low_bits) as usize] + self.low_ranks[low] as usize
    }

    /// All words in the order of their ranks, as each high half with its low halves.
    pub fn blocks(&self) -> impl Iterator<Item = (Word, &[Word])> {
        self.highs.iter().map(|&(high, class)| (high, &self.classes[class][..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ranks_are_minimal_and_perfect() {
        for (signs, ends, ends_nest) in
            (1..=9).flat_map(|n| (0..6).map(move |k| (n, k / 2, k % 2 == 1)))
        {
            let ranking = Ranking::new(Language { signs, ends, ends_nest });
            let words =
                ranking.blocks().flat_map(|(high, lows)| lows.iter().map(move |low| high | low));
            assert!(words.map(|word| ranking.rank(word)).eq(0..ranking.len));
            assert_eq!(ranking.len as f64, ranking.language.words());
        }
        // The Motzkin number for 14.
        assert_eq!(Language { signs: 14, ends: 0, ends_nest: false }.words(), 113_634.0);
    }
}
