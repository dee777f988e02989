//! The ways in which a row parts into fields.

use crate::input::meaning::Alphabet;
use crate::input::words::{is_delimiter, is_separator, plain};

#[derive(Clone, PartialEq)]
pub(super) enum Split {
    /// At this character, outside quotes. Fields may be empty.
    Delimiter(char),
    /// At runs of blanks.
    Blanks,
    /// Each character is a field.
    Characters,
    /// At these columns of the text, from 0, on which walls may be drawn.
    Posts(Vec<usize>),
}

/// What may pad a word, and can never mark an empty field.
pub(super) fn is_blank(character: char) -> bool {
    is_separator(character)
        && (character == '\t' || !is_delimiter(character))
        && plain(character) != '"'
}

impl Split {
    /// Each without the blanks and quotes around it. A fence `|` stays with the field before it.
    pub fn fields<'t>(&self, text: &'t str, alphabet: &Alphabet) -> impl Iterator<Item = &'t str> {
        let (has_fences, has_spaces) = (alphabet.has_fences(), alphabet.has(' '));
        let joins_dots = !alphabet.has('…');
        let (mut rest, mut index, mut dots) = (Some(text), 0, 0);
        let with_fence = move |text: &str, end: usize| {
            let after = text[end..].trim_start_matches(is_blank).strip_prefix('|');
            after.filter(|_| has_fences).map_or(end, |after| text.len() - after.len())
        };
        std::iter::from_fn(move || {
            if dots > 0 {
                dots -= 1;
                return Some(".");
            }
            let mut text = rest?;
            let (end, next) = match self {
                Split::Delimiter(delimiter) => match find_unquoted(text, *delimiter) {
                    Some((at, found)) => (at, Some(at + found.len_utf8())),
                    None => (text.len(), None),
                },
                Split::Blanks => {
                    text = Some(text.trim_start_matches(is_blank)).filter(|it| !it.is_empty())?;
                    let word = text.find(|it| is_blank(it) || (has_fences && it == '|'));
                    let end = with_fence(text, word.unwrap_or(text.len()));
                    (end, Some(end))
                }
                Split::Characters => {
                    text = text.trim_start_matches(|it| is_blank(it) && !(has_spaces && it == ' '));
                    let first = text.chars().next()?;
                    let end = with_fence(text, first.len_utf8());
                    rest = Some(&text[end..]);
                    dots = if first == '…' && joins_dots { 2 } else { 0 };
                    return Some(if dots > 0 { "." } else { &text[..end] });
                }
                Split::Posts(posts) => {
                    let skip = |text: &str, characters| {
                        text.char_indices().nth(characters).map_or(text.len(), |(at, _)| at)
                    };
                    let (left, right) = (posts[index], *posts.get(index + 1)?);
                    text = &text[skip(text, if index == 0 { left + 1 } else { 1 })..];
                    index += 1;
                    let end = skip(text, right - left - 1);
                    (end, Some(end))
                }
            };
            rest = next.map(|next| &text[next..]);
            Some(text[..end].trim_matches(is_separator))
        })
    }
}

fn find_unquoted(text: &str, delimiter: char) -> Option<(usize, char)> {
    let mut is_quoted = false;
    text.char_indices().find(|&(_, character)| {
        is_quoted ^= character == '"';
        !is_quoted && plain(character) == delimiter
    })
}
