//! `cnf --explain` has the very clauses of `cnf`, under the right names.

use std::collections::{BTreeSet, HashMap};

use tempter::Limits;
use tempter::dimacs::{Content, Encoding, Formulation};

use crate::common::puzzles::random_boards;
use crate::common::{open_case, tempter};

/// The clauses of a DIMACS file, with the names that its comments give.
fn with_names(dimacs: &str) -> Vec<String> {
    let names = dimacs.lines().filter_map(|it| it.strip_prefix("c varname ")?.split_once(' '));
    let names: HashMap<_, _> = names.collect();
    let literal = |number: &str| {
        let (sign, variable) = number.strip_prefix('-').map_or(("", number), |it| ("¬", it));
        names.get(variable).map_or(format!("{sign}a[{variable}]"), |name| format!("{sign}{name}"))
    };
    let clauses = dimacs.lines().filter(|line| !line.starts_with(['c', 'p']));
    let words = clauses.map(|line| line.split(' ').filter(|&word| word != "0"));
    words.map(|words| Vec::from_iter(words.map(literal)).join(" ∨ ")).collect()
}

#[test]
fn every_clause_is_there_and_under_a_family() {
    let (mut families, limits) = (BTreeSet::new(), Limits::default());
    for (puzzle, steps) in random_boards(35, 200, 9).zip((2..6).cycle()) {
        for formula in [Encoding::Plain, Encoding::Unfiltered].map(Formulation::from) {
            let (task, mut dimacs, mut text) = (puzzle.with_steps(steps), Vec::new(), Vec::new());
            let written = formula.write(task, &limits, &mut dimacs).unwrap();
            assert_eq!(formula.explain(task, &limits, &mut text).unwrap(), written);
            let [dimacs, text] = [dimacs, text].map(|it| String::from_utf8(it).unwrap());
            let text = text.split_once("\nVariables: ").unwrap().1;
            let clauses = text.lines().filter_map(|line| line.strip_prefix("  "));
            assert_eq!(Vec::from_iter(clauses), with_names(&dimacs));
            let mut parts = text.split("\n\n");
            assert_eq!(parts.next().unwrap().contains("\n  "), written.content != Content::Encoded);
            families.extend(parts.map(|part| part.split_once(':').unwrap().0.to_owned()));
        }
    }
    for family in ["Ends", "One cell", "Visits", "Timed cells", "Links", "Order", "Loop", "Choice"]
    {
        assert!(families.contains(family), "{family} is not among {families:?}");
    }
}

#[test]
fn the_command_explains_only_a_time_indexed_formula() {
    assert!(tempter("cnf --explain", open_case(5, 24)).expect(0).contains("\nDegrees: "));
    assert!(tempter("cnf --explain", "1 2 2\nSD").expect(0).contains("The pre-filter says NO"));
    tempter("cnf --explain --engine edge", "").expect_error("--explain is for the time-indexed");
}
