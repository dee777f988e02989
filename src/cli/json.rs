//! A result as one line of JSON: the library's object, between the case's number and its time.

use std::time::Duration;

use serde::Serialize;
use serde_json::value::RawValue;

use crate::report::Report;
use crate::stats::Row;

#[derive(Serialize)]
struct Line<T> {
    case: usize,
    #[serde(flatten)]
    result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Vec<Row>>,
    /// Always with six decimals, where a float would get an exponent.
    seconds: Box<RawValue>,
}

pub fn print(result: impl Serialize, elapsed: Duration, report: &mut Report) {
    let seconds = format!("{:.6}", elapsed.as_secs_f64());
    let seconds = RawValue::from_string(seconds).expect("it is a number");
    let stats = report.stats.take().map(|stats| stats.rows());
    let line = Line { case: report.number, result, stats, seconds };
    serde_json::to_writer(&mut *report, &line).expect("a report takes all that it is given");
    report.print('\n');
}
