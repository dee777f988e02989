//! The JSON parser's messages, in an author's words.

/// The JSON parser's terms, each with what a puzzle's author would say.
const PLAIN_WORDS: [(&str, &str); 17] = [
    (
        r"control character (\u0000-\u001F) found while parsing a string",
        "a closing `\"` is missing",
    ),
    ("EOF while parsing", "the text is cut short in"),
    ("key must be a string", "a key needs double quotes"),
    ("invalid type:", "found"),
    ("invalid value:", "found"),
    ("invalid length", "found a list of"),
    ("floating point", "the number"),
    ("integer", "the number"),
    ("a tuple of size", "a list of"),
    ("an array of length", "a list of"),
    ("sequence", "list"),
    ("a boolean", "`true` or `false`"),
    ("variant", "name"),
    ("usize", "a row or a column, from 1"),
    ("u32", "a row or a column, from 1"),
    ("u64", "a whole number from 0"),
    ("field", "key"),
];

/// The user's own text stays as it is. The parser quotes it, before it says what it expected.
pub(crate) fn in_plain_words(message: &str) -> String {
    let (found, expected) = message.split_at(message.rfind(", expected ").unwrap_or(message.len()));
    let (before, quoted) = found.split_at(found.find(['`', '"']).unwrap_or(found.len()));
    let reworded = |text: &str| {
        PLAIN_WORDS.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
    };
    reworded(before) + quoted + &reworded(expected)
}
