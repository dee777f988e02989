//! Runs the `console` blocks of the README and `docs/`, and compares what they print.
//!
//! Each page runs in an empty folder with a copy of `models/`. `[..]` stands for any text within a
//! line. Blocks marked `console outside` need other programs.

#![cfg(unix)]

use std::fs;

use crate::common::{Scratch, files_in, read};

fn matches(pattern: &str, line: &str) -> bool {
    match pattern.split_once("[..]") {
        None => pattern == line,
        Some((head, tail)) => line.strip_prefix(head).is_some_and(|rest| {
            (0..=rest.len())
                .filter_map(|skipped| rest.get(skipped..))
                .any(|rest| matches(tail, rest))
        }),
    }
}

fn scratch_with_models() -> Scratch {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("models")).unwrap();
    for model in files_in("models") {
        fs::copy(&model, scratch.path("models").join(model.file_name().unwrap())).unwrap();
    }
    scratch
}

/// Runs the blocks that open with `fence`, and returns the number of commands.
fn run_blocks(fence: &str) -> usize {
    let pages = files_in("docs")
        .into_iter()
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    let mut commands = 0;
    for page in pages.map(|path| fs::read_to_string(path).unwrap()).chain([read("README.md")]) {
        let scratch = scratch_with_models();
        for block in page.split(fence).skip(1) {
            let block = format!("\n{}", &block[..block.find("```").unwrap()]);
            for example in block.split("\n$ ").skip(1) {
                let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
                let printed = scratch.shell(&format!("exec 2>&1; {command}")).stdout;
                let (expected, lines) = (expected.trim_end().lines(), printed.trim_end().lines());
                let is_same = expected.clone().count() == lines.clone().count()
                    && expected.zip(lines).all(|(pattern, line)| matches(pattern, line));
                assert!(is_same, "$ {command}\n{printed}");
                commands += 1;
            }
        }
    }
    commands
}

#[test]
fn the_examples_print_what_the_docs_say() {
    assert!(run_blocks("```console\n") >= 20);
}

#[test]
#[ignore = "needs cadical, minisat, clasp, rate, veripb, minizinc with Gecode, GNU parallel, Graphviz and python3"]
fn the_examples_with_other_programs_print_what_the_docs_say() {
    assert!(run_blocks("```console outside\n") >= 5);
}

#[test]
fn the_picture_in_the_guide_is_current() {
    let scratch = scratch_with_models();
    scratch.tempter("longest models/level.txt --svg level.svg", "").expect(0);
    assert_eq!(scratch.read("level.svg"), read("docs/level.svg"));
}
