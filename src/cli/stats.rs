//! `--stats`: what each method did for one case.

use std::fmt;
use std::sync::Mutex;
use std::time::Duration;

use serde::{Serialize, Serializer};
use tempter::{Event, Tally};

/// A method's turns, added up.
#[derive(Clone, Serialize)]
pub struct Row {
    method: &'static str,
    #[serde(flatten)]
    tally: Tally,
    #[serde(rename = "seconds", serialize_with = "to_the_microsecond")]
    elapsed: Duration,
}

/// In the order of the methods' first turns.
#[derive(Default)]
pub struct Stats(Mutex<Vec<Row>>);

impl Stats {
    pub fn hear(&self, event: &Event) {
        if let &Event::Tried { method, elapsed, tally, .. } = event {
            self.add(method, tally, elapsed);
        }
    }

    pub fn add(&self, method: &'static str, tally: Tally, elapsed: Duration) {
        let mut rows = self.0.lock().unwrap();
        match rows.iter_mut().find(|row| row.method == method) {
            Some(row) => {
                row.tally += tally;
                row.elapsed += elapsed;
            }
            None => rows.push(Row { method, tally, elapsed }),
        }
    }

    pub fn rows(&self) -> Vec<Row> {
        self.0.lock().unwrap().clone()
    }
}

fn to_the_microsecond<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_micros() as f64 / 1e6)
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { variables, clauses, solves, cuts, cores, .. } = self.tally;
        write!(f, "{}: {:.6} s", self.method, self.elapsed.as_secs_f64())?;
        if variables > 0 {
            write!(f, ", variables {variables}, clauses {clauses}")?;
        }
        if solves + cores > 0 {
            write!(f, ", solves {solves}, cuts {cuts}, cores {cores}")?;
        }
        Ok(())
    }
}
