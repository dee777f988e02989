//! `tempter dzn`.

use anyhow::Result;
use tempter::{Case, Position};

use crate::source::SourceArgs;
use crate::{Status, terminal};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  tempter dzn models/sample.txt --case 2 > maze.dzn")]
pub struct Args {
    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(Args { source }: Args) -> Result<Status> {
    let Case { maze, steps } = source.open()?.single("choose one with --case K")?.into_case()?;
    let pair = |at: Position| format!("[{}, {}]", at.row, at.column);
    let row = |row| {
        let wall = |column| if maze.is_free(Position::new(row, column)) { "0" } else { "1" };
        (1..=maze.columns()).map(wall).collect::<Vec<_>>().join(", ")
    };
    terminal::print(format!(
        "rows = {};\ncolumns = {};\nT = {steps};\nstart = {};\ndoor = {};\nwall = [| {} |];\n",
        maze.rows(),
        maze.columns(),
        pair(maze.start()),
        pair(maze.door()),
        (1..=maze.rows()).map(row).collect::<Vec<_>>().join("\n        | "),
    ))?;
    Ok(Status::Done)
}
