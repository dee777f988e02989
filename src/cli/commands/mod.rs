//! The subcommands, one to a file. `cnf` and `opb` differ only in their formula, and share `destination`.

mod check;
mod count;
mod decode;
mod design;
mod dzn;
mod generate;
mod grade;
mod lengths;
mod longest;
mod marks;
mod prove;
mod sample;
mod show;
mod solve;
mod stress;

use std::error::Error;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use tempter::request::Opb;

use crate::export::{Cnf, Export};
use crate::{Status, destination, terminal};

/// Can a dog walk from S to D in exactly T steps, without entering a cell twice?
///
/// Input is cases of a line `N M T` and N rows of M cells: `.` free, `X` wall, `S` start, `D` door.
/// Without a command, tempter solves. Exit codes: 0 all answered, 2 an error, 3 some case UNKNOWN.
#[derive(Parser)]
#[command(name = "tempter", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Print YES or NO for each case (the default)
    Solve(solve::Args),
    /// List every T for which a maze is YES
    Lengths(lengths::Args),
    /// Find the greatest T for which a maze is YES
    Longest(longest::Args),
    /// Count the paths of exactly T steps
    Count(count::Args),
    /// Draw paths at random, each with the same probability
    Sample(sample::Args),
    /// Print each puzzle unsolved, as text, JSON or a picture
    Show(show::Args),
    /// Say how hard each puzzle is for a person, and give hints
    Grade(grade::Args),
    /// Make levels with exactly one solution, or repair your own
    Design(design::Args),
    /// Write the time-indexed formula, or the edge formula, as DIMACS
    #[command(after_help = "Example:\n  tempter cnf models/sample.txt --case 2 -o maze.cnf")]
    Cnf(destination::Args<Cnf>),
    /// Turn a SAT or pseudo-Boolean solver's output back into an answer
    Decode(decode::Args),
    /// Write a case as pseudo-Boolean constraints
    #[command(after_help = "Example:\n  tempter opb models/gap.txt -o gap.opb")]
    Opb(destination::Args<Opb>),
    /// Solve, and write a formula and a proof for every NO
    Prove(prove::Args),
    /// Write a case as data for the MiniZinc model
    Dzn(dzn::Args),
    /// Generate judge input with known answers
    Gen(generate::Args),
    /// Judge answers that come with their paths
    Check(check::Args),
    /// Find the smallest input on which a program is wrong
    Stress(stress::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  tempter completions bash > tempter.bash")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

impl Cli {
    /// Exits for `--help`, and for a mistake that clap explains well.
    pub fn read() -> Result<Cli> {
        match Cli::try_parse() {
            Ok(cli) => refuse_command_as_file(cli.solve.source.file.as_ref()).map(|()| cli),
            Err(error) => {
                if error.use_stderr()
                    && let Ok(so_far) = Cli::command().ignore_errors(true).try_get_matches()
                {
                    refuse_command_as_file(so_far.get_one("file"))?;
                }
                bad_value(&error).map_or_else(|| error.exit(), |why| bail!(why))
            }
        }
    }

    pub fn run(self) -> Result<Status> {
        match self.command.unwrap_or(Command::Solve(self.solve)) {
            Command::Solve(args) => solve::run(args),
            Command::Lengths(args) => lengths::run(args),
            Command::Longest(args) => longest::run(args),
            Command::Count(args) => count::run(args),
            Command::Sample(args) => sample::run(args),
            Command::Show(args) => show::run(args),
            Command::Grade(args) => grade::run(args),
            Command::Design(args) => design::run(args),
            Command::Cnf(args) => destination::run(args, Cnf::chosen),
            Command::Decode(args) => decode::run(args),
            Command::Opb(args) => destination::run(args, |it| Ok(Export::Opb(it.naming()))),
            Command::Prove(args) => prove::run(args),
            Command::Dzn(args) => dzn::run(args),
            Command::Gen(args) => generate::run(args),
            Command::Check(args) => check::run(args),
            Command::Stress(args) => stress::run(args),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "tempter", &mut script);
                terminal::print(script).map(|()| Status::Done)
            }
        }
    }
}

/// A flag's bad value, in the words that the packages have for it.
fn bad_value(error: &clap::Error) -> Option<String> {
    let flag = error.get(ContextKind::InvalidArg)?.to_string();
    let flag = flag.split(' ').next().filter(|flag| flag.starts_with("--"))?;
    let why = match (error.kind(), error.get(ContextKind::ValidValue)) {
        (ErrorKind::ValueValidation, _) => error.source()?.to_string(),
        (ErrorKind::InvalidValue, Some(ContextValue::Strings(names))) if !names.is_empty() => {
            let typed = error.get(ContextKind::InvalidValue)?;
            format!("unknown name `{typed}`, expected one of `{}`", names.join("`, `"))
        }
        _ => return None,
    };
    Some(format!("{flag}: {why}"))
}

/// How alike, from 0 to 1, a missing file's name must be to a command to be taken for a slip.
const LEAST_LIKENESS: f64 = 0.85;

/// clap takes a mistyped or unknown command for the file to solve, and after a flag a true one too.
fn refuse_command_as_file(file: Option<&PathBuf>) -> Result<()> {
    let Some(typed) = file.filter(|path| !path.exists()).and_then(|path| path.to_str()) else {
        return Ok(());
    };
    let cli = Cli::command();
    let names = Vec::from_iter(cli.get_subcommands().map(clap::Command::get_name));
    let nearest = names
        .iter()
        .map(|&name| (strsim::jaro(name, typed), name))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((_, name)) if name == typed => bail!("`{name}` must come first, before any flags"),
        _ if typed == "-" || typed.contains('.') || typed.contains(std::path::is_separator) => {
            Ok(())
        }
        Some((likeness, name)) if likeness >= LEAST_LIKENESS => {
            bail!("there is no file or subcommand {typed:?}: did you mean `tempter {name}`?")
        }
        _ => bail!(
            "cannot open {typed}: there is no such command, and no such file. The commands are {}",
            names.join(", ")
        ),
    }
}
