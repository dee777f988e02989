//! What the integration tests share.

pub mod exhaustive;
pub mod mazes;
pub mod oracle;
pub mod puzzles;
pub mod reading;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempter::generate::Test;
use tempter::{
    Adjacency, Clue, Limits, Move, NodeName, Options, Outcome, Position, Puzzle, Reader, Task, Tile,
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_tempter");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Output {
    pub stdout: String,
    pub stderr: String,
    pub code: Option<i32>,
}

impl Output {
    /// The standard output of a run that must have ended with this code.
    #[track_caller]
    pub fn expect(self, code: i32) -> String {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The standard output of a run that must have failed with this in its message.
    #[track_caller]
    pub fn expect_error(self, message: &str) -> String {
        assert!(self.stderr.contains(message), "no {message:?} in {:?}", self.stderr);
        self.expect(2)
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // A program may stop reading early, and that is for the test to judge by its output.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    Output { stdout: text(output.stdout), stderr: text(output.stderr), code: output.status.code() }
}

/// The command with these arguments, split as a shell would, to run in `folder`.
pub fn command_in(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(arguments).unwrap()).current_dir(folder);
    command
}

/// Runs the command in the project's root.
pub fn tempter(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    run(&mut command_in(ROOT, arguments), input)
}

/// An empty folder to run commands in.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn tempter(&self, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        run(&mut command_in(self.0.path(), arguments), input)
    }

    /// Runs a line of `sh`, with `tempter` on the path.
    pub fn shell(&self, line: &str) -> Output {
        let ours = Path::new(BINARY).parent().unwrap().to_owned();
        let inherited = std::env::var_os("PATH").unwrap();
        let path =
            std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&inherited)));
        let mut shell = Command::new("sh");
        run(shell.args(["-c", line]).current_dir(&self.0).env("PATH", path.unwrap()), "")
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let name = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().into_owned();
        files_in(self.path(folder)).iter().map(name).collect()
    }
}

pub fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// A file of the project, by its path from the root.
pub fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

pub fn data(name: &str) -> String {
    read(&format!("tests/data/{name}"))
}

pub fn parse(input: &str) -> Vec<Puzzle> {
    Reader::new(input.as_bytes()).map(Result::unwrap).collect()
}

/// A puzzle with the T that it was given.
pub fn task(puzzle: &Puzzle) -> Task<'_> {
    puzzle.task().unwrap()
}

/// With the default options and no limits.
pub fn solve(task: Task) -> Outcome {
    task.solve(Options::default(), &Limits::default())
}

/// Every length that has a path.
pub fn feasible(maze: &Puzzle) -> Vec<u64> {
    maze.lengths(&Limits::default()).feasible.iter().map(|steps| steps as u64).collect()
}

/// Judge input with its answers.
pub fn tests_of(input: &str, answers: &str) -> Vec<Test> {
    let cases = parse(input);
    assert_eq!(cases.len(), answers.lines().count());
    let test = |(maze, answer)| Test { steps: task(&maze).steps, maze, is_yes: answer == "YES" };
    cases.into_iter().zip(answers.lines()).map(test).collect()
}

/// A set in `tests/data`.
pub fn set(name: &str) -> Vec<Test> {
    tests_of(&data(&format!("{name}.in")), &data(&format!("{name}.ans")))
}

pub fn input_of(tests: &[Test]) -> String {
    tests.iter().map(|test| test.task().to_string()).collect::<String>() + "0 0 0\n"
}

pub fn moves(letters: &str) -> Vec<Move> {
    let all = [Move::Up, Move::Down, Move::Left, Move::Right];
    letters.chars().map(|letter| all["UDLR".find(letter).unwrap()]).collect()
}

/// Checks lines of `NO` and `YES <moves>`.
#[track_caller]
pub fn assert_answers(tests: &[Test], output: &str) {
    assert_eq!(output.lines().count(), tests.len());
    for (test, line) in tests.iter().zip(output.lines()) {
        match line.strip_prefix("YES ").filter(|_| test.is_yes) {
            Some(letters) => {
                let start = test.maze.start().unwrap();
                tempter::Path::through(test.task(), start, moves(letters)).unwrap();
            }
            None => assert!(!test.is_yes && line == "NO", "{line}\n{}", test.task()),
        }
    }
}

pub fn json_lines(output: &str) -> Vec<serde_json::Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A square without walls, from corner to corner.
pub fn open_grid(side: usize) -> Puzzle {
    Puzzle::maze(side, side, [Position::new(1, 1), Position::new(side, side)], |_| true).unwrap()
}

/// The same with a T, as judge input.
pub fn open_case(side: usize, steps: u64) -> String {
    open_grid(side).with_steps(steps).to_string()
}

/// Waits until the process has gone. A killed process may linger a moment, or stay as a zombie.
#[cfg(unix)]
pub fn assert_gone(pid: &str) {
    let is_alive = || {
        let is_zombie = fs::read_to_string(format!("/proc/{}/stat", pid.trim()))
            .is_ok_and(|stat| stat.contains(") Z "));
        let pid = rustix::process::Pid::from_raw(pid.trim().parse().unwrap()).unwrap();
        !is_zombie && rustix::process::test_kill_process(pid).is_ok()
    };
    wait_until(|| !is_alive());
}

/// Polls for a condition, and fails if it has not come in a minute.
#[cfg(unix)]
#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(10));
    assert!((0..6000).any(|_| condition() || (pause(), false).1), "it never happened");
}
