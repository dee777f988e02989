//! `--stats`: what each method did for one case.

use std::sync::Mutex;
use std::time::Duration;

use serde::Serialize;
use tempter::{Event, Tally};

/// A method's turns, added up.
#[derive(Clone, Serialize)]
pub struct Row {
    method: &'static str,
    #[serde(flatten)]
    tally: Tally,
    seconds: f64,
}

/// In the order of the methods' first turns.
#[derive(Default)]
pub struct Stats(Mutex<Vec<(&'static str, Tally, Duration)>>);

impl Stats {
    pub fn hear(&self, event: &Event) {
        let &Event::Tried { method, elapsed, tally, .. } = event else { return };
        let mut rows = self.0.lock().unwrap();
        match rows.iter_mut().find(|row| row.0 == method) {
            Some((_, total, time)) => {
                *total += tally;
                *time += elapsed;
            }
            None => rows.push((method, tally, elapsed)),
        }
    }

    /// Leaves none behind, so that they are given once: in the JSON, or else as remarks.
    pub fn take(&self) -> Vec<Row> {
        let row = |(method, tally, time): (_, _, Duration)| Row {
            method,
            tally,
            seconds: time.as_micros() as f64 / 1e6,
        };
        self.0.lock().unwrap().drain(..).map(row).collect()
    }
}

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Tally { variables, clauses, solves, cuts, cores, .. } = self.tally;
        write!(f, "{}: {:.6} s", self.method, self.seconds)?;
        if solves + cores > 0 {
            write!(
                f,
                ", variables {variables}, clauses {clauses}, solves {solves}, cuts {cuts}, cores {cores}"
            )?;
        }
        Ok(())
    }
}
