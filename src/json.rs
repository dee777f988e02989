//! The one JSON form of each result. The command prints it, and the bindings pass it on.
//!
//! Each result is an object. Counts are strings, as they can pass what a JSON number holds. Arrays and
//! strings are written as they are made, since a path can have millions of steps.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::answer::{Answer, Cause, Outcome};
use crate::grade::{Advice, Grading};
use crate::maze::{Board, Clue, Named, Path, Position};
use crate::query::{Conflict, Count, Counts, CountsByCell, Longest, Paths, Spectrum};

/// A [`Count`], [`Counts`], [`CountsByCell`], a list of samples, a [`Grading`] or [`Advice`], or the limit that
/// prevented it. It serialises as the object that the command prints for it, with `complete` and `reason`.
#[derive(Clone, Debug)]
pub struct Completion<T>(pub Result<T, Cause>);

impl<T> Completion<T> {
    /// The limit, if there is no result.
    pub fn stopped(&self) -> Option<Cause> {
        self.0.as_ref().err().copied()
    }
}

struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// A path among several: its moves, or on a board with other moves its cells.
struct Listed<'p>(&'p Path);

impl Serialize for Listed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.has_four_moves() {
            true => serializer.collect_str(self.0),
            false => serializer.collect_seq(self.0.named_positions()),
        }
    }
}

fn add_path<M: SerializeMap>(map: &mut M, path: Option<&Path>) -> Result<(), M::Error> {
    map.serialize_entry("moves", &path.filter(|path| path.has_four_moves()).map(Text))?;
    map.serialize_entry("path", &path.map(|path| List(move || path.named_positions())))
}

fn add_ending<M: SerializeMap>(map: &mut M, stopped: Option<Cause>) -> Result<(), M::Error> {
    map.serialize_entry("complete", &stopped.is_none())?;
    map.serialize_entry("reason", &stopped.map(Text))
}

/// Implements `Serialize` as an object, whose entries the block adds to `map`.
macro_rules! object {
    ($type:ty, |$value:pat_param, $map:ident| $entries:block) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut object = serializer.serialize_map(None)?;
                let ($value, $map) = (self, &mut object);
                $entries
                object.end()
            }
        }
    };
}

object!(Outcome, |Outcome { answer, decided_by }, map| {
    let reason: Option<&dyn Display> = match answer {
        Answer::Yes(_) => None,
        Answer::No(reason) => Some(reason),
        Answer::Unknown(cause) => Some(cause),
    };
    map.serialize_entry("answer", &Text(answer))?;
    map.serialize_entry("decided_by", &decided_by.map(Text))?;
    map.serialize_entry("reason", &reason.map(Text))?;
    add_path(map, answer.path())?;
    if let Answer::No(reason) = answer {
        map.serialize_entry("rule", reason.rule())?;
    }
});

// A clue stands under the key that has it in a puzzle's JSON.
object!(Named<Clue>, |Named { value: clue, board }, map| {
    let [at, other] = clue.cells().map(|at| board.named(at));
    match *clue {
        Clue::Visit(_) | Clue::Waypoint(_) => map.serialize_entry(clue.key(), &at)?,
        Clue::At(second, at) => map.serialize_entry(clue.key(), &board.named((second, at)))?,
        Clue::Fence(..) | Clue::Link(..) => map.serialize_entry(clue.key(), &[at, other])?,
    }
});

impl Serialize for Clue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Board::default().named(*self).serialize(serializer)
    }
}

object!(Conflict, |Conflict { clues, is_minimal, board }, map| {
    map.serialize_entry("conflict", &List(|| clues.iter().map(|&clue| board.named(clue))))?;
    map.serialize_entry("minimal", is_minimal)?;
});

object!(Spectrum, |Spectrum { feasible, undecided, stopped }, map| {
    map.serialize_entry("lengths", &List(|| feasible.iter()))?;
    map.serialize_entry("undecided", &List(|| undecided.iter()))?;
    add_ending(map, *stopped)?;
});

object!(Longest, |Longest { path, at_most, stopped }, map| {
    let found = path.as_ref().map(Path::steps);
    map.serialize_entry("longest", &found.filter(|_| stopped.is_none()))?;
    map.serialize_entry("at_least", &found)?;
    map.serialize_entry("at_most", &(found.is_some() || stopped.is_some()).then_some(at_most))?;
    add_ending(map, *stopped)?;
    add_path(map, path.as_ref())?;
});

object!(Paths, |Paths { found, exhausted, stopped, has_free_start }, map| {
    map.serialize_entry("count", &Text(found.len()))?;
    map.serialize_entry("complete", exhausted)?;
    map.serialize_entry("reason", &stopped.map(Text))?;
    map.serialize_entry("paths", &List(|| found.iter().map(Listed)))?;
    if *has_free_start {
        map.serialize_entry(
            "starts",
            &List(|| found.iter().filter_map(|it| it.named_positions().next())),
        )?;
    }
});

object!(Completion<Count>, |count, map| {
    map.serialize_entry("count", &count.0.as_ref().ok().map(Text))?;
    add_ending(map, count.stopped())?;
});

object!(Completion<Counts>, |completion, map| {
    let counts = completion.0.as_ref().ok();
    let by_length = counts.map(|counts| {
        BTreeMap::from_iter(counts.by_length.iter().map(|(steps, count)| (steps, Text(count))))
    });
    map.serialize_entry("count", &counts.map(|counts| Text(&counts.total)))?;
    map.serialize_entry("by_length", &by_length)?;
    add_ending(map, completion.stopped())?;
});

/// Rows of counts, or for a graph each node with its count.
struct ByCell<'c>(&'c CountsByCell);

impl Serialize for ByCell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let CountsByCell { by_cell, board, columns, .. } = self.0;
        if board.adjacency().is_some() {
            let rows = by_cell.chunks(*columns).map(|row| List(|| row.iter().map(Text)));
            return serializer.collect_seq(rows);
        }
        let nodes = (1..).map(|column| board.name(Position::new(1, column)));
        serializer.collect_seq(by_cell.iter().zip(nodes).map(|(count, node)| (node, Text(count))))
    }
}

object!(Completion<CountsByCell>, |completion, map| {
    let counts = completion.0.as_ref().ok();
    map.serialize_entry("count", &counts.map(|counts| Text(&counts.total)))?;
    map.serialize_entry("by_cell", &counts.map(ByCell))?;
    add_ending(map, completion.stopped())?;
});

object!(Completion<Vec<Path>>, |samples, map| {
    let paths = samples.0.as_ref().ok();
    let cells = |path| List(move || Path::named_positions(path));
    map.serialize_entry("paths", &paths.map(|paths| List(move || paths.iter().map(cells))))?;
    add_ending(map, samples.stopped())?;
});

object!(Completion<Grading>, |grading, map| {
    let (solutions, graded) = match &grading.0 {
        Ok(Grading::NoSolution) => (Some("none"), None),
        Ok(Grading::Several) => (Some("several"), None),
        Ok(Grading::One(graded)) => (Some("one"), Some(graded)),
        Err(_) => (None, None),
    };
    map.serialize_entry("solutions", &solutions)?;
    map.serialize_entry("grade", &graded.map(|it| it.grade))?;
    map.serialize_entry("score", &graded.map(|it| it.score))?;
    add_path(map, graded.map(|it| &it.solution))?;
    map.serialize_entry("deductions", &graded.map(|it| &it.deductions))?;
    add_ending(map, grading.stopped())?;
});

object!(Completion<Advice>, |advice, map| {
    let check = advice.0.as_ref().ok().map(|it| &it.check);
    map.serialize_entry("status", &check.map(|it| it.status))?;
    map.serialize_entry("mistakes", &check.map(|it| &it.mistakes))?;
    map.serialize_entry("breaches", &check.map(|it| &it.breaches))?;
    map.serialize_entry("hint", &advice.0.as_ref().ok().map(|it| &it.hint))?;
    add_ending(map, advice.stopped())?;
});
