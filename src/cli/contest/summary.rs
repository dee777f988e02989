//! What a run of `stress` came to, in words or as JSON.

use serde::Serialize;
use tempter::generate::Test;

use super::trial::Failure;
use crate::terminal;

/// Its fields are the keys of `--json`.
#[derive(Default, Serialize)]
pub struct Summary {
    /// The program and its arguments, quoted for a shell.
    pub program: String,
    pub finding: Option<String>,
    pub detail: Option<String>,
    /// The text that the program fails on.
    pub input: Option<String>,
    pub expected: Vec<&'static str>,
    pub printed: Vec<String>,
    pub hint: Option<String>,
    pub warnings: Vec<String>,
    /// The command that makes the same run.
    pub repeat: String,
}

impl Summary {
    #[must_use]
    pub fn with_finding(self, failure: &Failure, input: &str, hints: &[&str]) -> Summary {
        Summary {
            finding: Some(failure.fault.to_string()),
            detail: Some(failure.detail.clone()),
            input: Some(input.into()),
            expected: failure.tests.iter().map(Test::answer).collect(),
            printed: failure.printed.clone(),
            hint: (!hints.is_empty()).then(|| hints.join("\n")),
            ..self
        }
    }

    /// `body` is the picture of a finding, or else the line that says what was tried.
    pub fn in_words(&self, body: &str) -> String {
        let Summary { finding, detail, input, expected, printed, hint, warnings, repeat, .. } =
            self;
        let mut text = String::new();
        if let (Some(finding), Some(detail), Some(input)) = (finding, detail, input) {
            let input: String =
                input.split_terminator('\n').map(|line| terminal::tame(line) + "\n").collect();
            let printed = if printed.is_empty() { "(nothing)".into() } else { printed.join("\n") };
            text = format!(
                "Found: {finding}: {detail}\n\nInput:\n{input}\nExpected:\n{}\n\n\
                 The program printed:\n{printed}\n\n",
                expected.join("\n"),
            );
        }
        text += body;
        text.extend(hint.iter().flat_map(|it| it.lines()).flat_map(|it| ["Hint: ", it, "\n"]));
        text.extend(warnings.iter().flat_map(|it| ["Warning: ", it, "\n"]));
        text + "Repeat: " + repeat + "\n"
    }
}
