//! The request layer as the packages use it. `tests/packages` compares the three front ends.

use serde_json::{Value, json};
use tempter::Limits;
use tempter::request::{self, Error, Options};

fn ask(name: &str, input: &str, options: &Value) -> Result<String, Error> {
    request::answer(
        name,
        input.as_bytes(),
        Options::parse(&options.to_string())?,
        &Limits::default(),
    )
}

#[test]
fn an_unknown_option_is_named() {
    for name in ["solve", "count", "lengths", "hint", "repair", "cnf", "design", "generate"] {
        let error = ask(name, "S.D", &json!({"colour": 1})).unwrap_err();
        assert!(matches!(error, Error::UnknownOption(name) if name == "colour"), "{name}");
    }
}
