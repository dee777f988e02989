//! `tempter dzn`.

use anyhow::{Result, bail, ensure};
use tempter::{Clue, Position, Puzzle, Task, Tile};

use crate::source::SourceArgs;
use crate::{Status, terminal};

/// MiniZinc indexes an array with 32 bits, and the models have one with a row for each second.
const MOST_STEPS: u64 = i32::MAX as u64 - 1;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter dzn models/sample.txt --case 2 > maze.dzn")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(Args { source }: Args) -> Result<Status> {
    let job = source.open(&Default::default())?.single("choose one with --case K")?;
    let puzzle = &job.puzzle;
    if let Some(extension) = puzzle.extension() {
        bail!("the MiniZinc models cannot state {extension}: `cnf` takes every puzzle");
    }
    let task @ Task { steps, .. } = job.task()?;
    ensure!(steps <= MOST_STEPS, "T = {steps} is too large for MiniZinc: the most is {MOST_STEPS}");
    let rest = match puzzle.judge_ends() {
        Some(ends) => for_a_maze(puzzle, ends),
        None => for_a_puzzle(task),
    };
    let (rows, columns) = (puzzle.rows(), puzzle.columns());
    terminal::print(format!("rows = {rows};\ncolumns = {columns};\nT = {steps};\n{rest}"))?;
    Ok(Status::Done)
}

fn list(items: impl Iterator<Item: ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn for_a_maze(maze: &Puzzle, ends: [Position; 2]) -> String {
    let [start, door] = ends.map(|at| format!("[{}, {}]", at.row, at.column));
    let wall = |row, column| u8::from(!maze.is_free(Position::new(row, column)));
    let row = |row| list((1..=maze.columns()).map(|column| wall(row, column)));
    let walls = (1..=maze.rows()).map(row).collect::<Vec<_>>().join("\n        | ");
    format!("start = {start};\ndoor = {door};\nwall = [| {walls} |];\n")
}

fn for_a_puzzle(Task { puzzle, steps }: Task) -> String {
    let number = |at: Position| ((at.row - 1) * puzzle.columns() + at.column) as u64;
    let all = |tile| list(puzzle.positions().filter(|&at| puzzle.tile(at) == tile).map(number));
    let [mut visit, mut order, mut seconds, mut timed, mut right, mut below] =
        [const { Vec::new() }; 6];
    for clue in puzzle.clues() {
        match clue {
            Clue::Visit(at) => visit.push(number(at)),
            Clue::Waypoint(at) => order.push(number(at)),
            Clue::At(second, at) => {
                // MiniZinc's numbers are smaller than ours.
                seconds.push(second.min(steps + 1));
                timed.push(number(at));
            }
            Clue::Fence(first, second) if first.row == second.row => right.push(number(first)),
            Clue::Fence(first, _) => below.push(number(first)),
            other => unreachable!("the model has every rule, but not {other}"),
        }
    }
    let [visit, order, seconds, timed, right, below] =
        [visit, order, seconds, timed, right, below].map(|numbers| list(numbers.into_iter()));
    let starts = all(if puzzle.start().is_some() { Tile::Start } else { Tile::Free });
    format!(
        "% For models/puzzle.mzn.\nwalls = {{{}}};\nstarts = {{{starts}}};\ndoors = {{{}}};\n\
         visit = {{{visit}}};\norder = [{order}];\nat_second = [{seconds}];\nat_cell = [{timed}];\n\
         fence_right = {{{right}}};\nfence_below = {{{below}}};\n",
        all(Tile::Wall),
        all(Tile::Door),
    )
}
