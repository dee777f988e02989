//! The request layer as the packages use it. `tests/packages` compares the three front ends.

use serde_json::{Value, json};
use tempter::Limits;
use tempter::request::{self, Error, Options};

use crate::common::{json_lines, tempter};

fn ask(name: &str, input: &str, options: &Value) -> Result<String, Error> {
    request::answer(
        name,
        input.as_bytes(),
        Options::parse(&options.to_string())?,
        &Limits::default(),
    )
}

#[test]
fn a_request_has_the_result_or_the_message_of_the_command() {
    let (maze, clash) = ("S.D\n.X.\n...\n", "2 . . .\n. 7 . .\n. . . 5\n");
    let table = [
        ("solve", maze, json!({"steps": 6, "amo": "binary", "start": null})),
        ("solve", clash, json!({"rules": "numbrix", "engine": "dfs", "no_filter": true})),
        ("solve", clash, json!({"rules": "numbrix", "no_conflict": true})),
        ("count", maze, json!({"all": true, "door": "3,3"})),
        ("count", maze, json!({"limit": 2, "steps": 2})),
        ("solve", maze, json!({})),
        ("solve", maze, json!({"steps": 1, "fill": true})),
        ("solve", maze, json!({"engine": "edge", "plain": true})),
        ("solve", maze, json!({"engine": "minefield"})),
        ("solve", maze, json!({"case": 0})),
        ("lengths", maze, json!({"case": 2})),
        ("count", maze, json!({"all": true, "at_most": true})),
        ("design", "", json!({"rules": "zip", "difficulty": "hard"})),
    ];
    let mut answered = 0;
    for (name, input, options) in table {
        let flags = options.as_object().unwrap().iter().filter(|(_, value)| !value.is_null());
        let flags = flags.map(|(key, value)| match value {
            Value::Bool(_) => format!(" --{}", key.replace('_', "-")),
            _ => format!(" --{key} {value}"),
        });
        let output = tempter(&format!("{name} --json{}", flags.collect::<String>()), input);
        match ask(name, input, &options) {
            Ok(json) => {
                let mut printed = json_lines(&output.expect(0)).remove(0);
                printed.as_object_mut().unwrap().retain(|key, _| key != "case" && key != "seconds");
                assert_eq!(json_lines(&json), [printed]);
                answered += 1;
            }
            Err(error) => _ = output.expect_error(&format!(": {error}\n")),
        }
    }
    assert_eq!(answered, 5);
}

#[test]
fn an_unknown_option_is_named() {
    for name in ["solve", "count", "lengths", "hint", "repair", "cnf", "design", "generate"] {
        let error = ask(name, "S.D", &json!({"colour": 1})).unwrap_err();
        assert!(matches!(error, Error::UnknownOption(name) if name == "colour"), "{name}");
    }
}
