//! A line that may be a row of a grid, and its fields.

use super::error::Place;
use super::words::{is_separator, plain, words};

#[derive(Clone)]
pub(super) struct Row {
    /// Of its first character.
    pub place: Place,
    pub text: String,
}

pub(super) fn is_comma(character: char) -> bool {
    matches!(plain(character), ',' | ';')
}

/// The parts between commas and semicolons or, if there are none, between tabs.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> {
    let has_commas = text.contains(is_comma);
    text.split_inclusive(move |c| if has_commas { is_comma(c) } else { c == '\t' })
        .chain(text.ends_with(|c| if has_commas { is_comma(c) } else { c == '\t' }).then_some(""))
}

impl Row {
    pub fn is_empty(&self) -> bool {
        self.text.chars().all(is_separator)
    }

    pub fn words(&self) -> usize {
        words(&self.text, 0).count()
    }

    pub fn fields(&self) -> usize {
        fields(&self.text).count()
    }

    /// Whether a field before the last word is empty.
    pub fn has_empty_field(&self) -> bool {
        fields(self.text.trim_end_matches(is_separator)).any(|it| it.chars().all(is_separator))
    }

    /// Whether a field between two words is empty.
    pub fn has_inner_gap(&self) -> bool {
        fields(self.text.trim_matches(is_separator)).any(|it| it.chars().all(is_separator))
    }

    pub fn ends_in_empty_field(&self) -> bool {
        fields(&self.text).last().is_some_and(|it| it.chars().all(is_separator))
    }

    pub fn indent(&self) -> &str {
        &self.text[..self.text.len() - self.text.trim_start_matches(is_separator).len()]
    }

    /// The numbers of a line such as `9`, `6 7`, `6x7` or `6 7 20`.
    pub fn as_size(&self) -> Option<Vec<u64>> {
        let line: String = self.text.chars().take(80).map(plain).collect();
        let parts = line.split(|c| is_separator(c) || c == 'x' || c == 'X');
        let numbers = parts.filter(|it| !it.is_empty()).map(|part| part.parse().ok());
        let numbers: Vec<u64> = numbers.collect::<Option<_>>()?;
        let is_bare = line.trim_matches(is_separator).starts_with(|c: char| c.is_ascii_digit());
        (is_bare && (1..=3).contains(&numbers.len())).then_some(numbers)
    }
}
