//! Every public item of release `e81e68f`, with its signature, fields, variants and traits. It stands
//! for our users' code, so it must never be changed to suit the library. It passes if it compiles.

#![allow(
    clippy::type_complexity,
    clippy::unneeded_struct_pattern,
    clippy::unneeded_wildcard_pattern
)]

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Serialize;
use tempter::*;

#[test]
fn functions_keep_their_signatures() {
    let _: fn(&'static design::Level) -> String = design::Level::to_json;
    let _: fn(design::Style, grade::Grade) -> design::Style = design::Style::grade;
    let _: fn(design::Style, bool) -> design::Style = design::Style::symmetric;
    let _: fn(design::Style, bool) -> design::Style = design::Style::fences;
    let _: fn(design::Style, u64) -> design::Style = design::Style::seed;
    let _: fn(Game, (usize, usize), usize, design::Style, &'static Limits) -> design::Pack =
        design::pack;
    let _: fn(
        &'static Puzzle,
        design::Style,
        &'static Limits,
    ) -> Result<design::Level, design::DesignError> = design::repair;
    let _: fn(&'static [u8], &'static [u8]) -> Result<Outcome, dimacs::DecodeError> =
        dimacs::decode;
    let _: fn(&'static [u8], &'static [u8]) -> Result<(Puzzle, Outcome), dimacs::DecodeError> =
        dimacs::decode_puzzle;
    let _: fn(
        &'static Case,
        dimacs::Encoding,
        &'static Limits,
        fn() -> io::Result<Vec<u8>>,
    ) -> io::Result<dimacs::Proof<Vec<u8>>> = dimacs::prove;
    let _: fn(
        Task<'static>,
        dimacs::Encoding,
        &'static Limits,
        fn() -> io::Result<Vec<u8>>,
    ) -> io::Result<dimacs::Proof<Vec<u8>>> = dimacs::prove_task;
    let _: fn(
        &'static Case,
        dimacs::Encoding,
        &'static Limits,
        Vec<u8>,
    ) -> Result<dimacs::Content, dimacs::ExportError> = dimacs::write;
    let _: fn(
        Task<'static>,
        dimacs::Encoding,
        &'static Limits,
        Vec<u8>,
    ) -> Result<dimacs::Content, dimacs::ExportError> = dimacs::write_task;
    let _: fn(&'static draw::Scene<'static>) -> String = draw::Scene::to_json;
    let _: fn(&'static Puzzle) -> draw::Scene<'static> = draw::Scene::of_puzzle;
    let _: fn(&'static Puzzle, String, Option<Path>) -> draw::Scene<'static> = draw::Scene::of_path;
    let _: fn(Task<'static>, &'static Answer) -> draw::Scene<'static> = draw::Scene::of_answer;
    let _: fn(draw::Scene<'static>, &'static Conflict) -> draw::Scene<'static> =
        draw::Scene::with_conflict;
    let _: fn(draw::Scene<'static>, &'static Path, &'static str) -> draw::Scene<'static> =
        draw::Scene::parting_from;
    let _: fn(&'static draw::Scene<'static>) -> _ = draw::Scene::svg;
    let _: fn(&'static draw::Scene<'static>) -> _ = draw::Scene::text;
    let _: fn(&'static draw::Scene<'static>) -> _ = draw::Scene::coloured_text;
    let _: fn(generate::Plan, u64) -> generate::Generator = generate::Generator::new;
    let _: fn(generate::Plan, u64, u64) -> generate::Generator = generate::Generator::with_stream;
    let _: fn(
        &'static mut generate::Generator,
        &'static Limits,
    ) -> Result<generate::Test, generate::GenerateError> = generate::Generator::next_test;
    let _: fn(generate::Plan, generate::Kind) -> generate::Plan = generate::Plan::kind;
    let _: fn(generate::Plan, usize, usize) -> generate::Plan = generate::Plan::size;
    let _: fn(generate::Plan, usize) -> generate::Plan = generate::Plan::longest_side;
    let _: fn(generate::Plan, generate::Family) -> generate::Plan = generate::Plan::family;
    let _: fn(generate::Plan, f64) -> generate::Plan = generate::Plan::density;
    let _: RangeInclusive<usize> = generate::JUDGE_SIDES;
    let _: RangeInclusive<u64> = generate::JUDGE_STEPS;
    let _: fn(&'static generate::Test) -> &'static str = generate::Test::answer;
    let _: fn(Task<'static>, &'static Limits, Vec<u8>) -> Result<(), veripb::Error> = veripb::write;
    let _: fn(
        Task<'static>,
        &'static Limits,
        fn() -> io::Result<Vec<u8>>,
    ) -> Result<veripb::Proof<Vec<u8>>, veripb::Error> = veripb::prove;
    let _: fn(&'static Answer) -> Option<&'static Path> = Answer::path;
    let _: fn(Limits, Duration) -> Limits = Limits::timeout;
    let _: fn(Limits, fn() -> Duration) -> Limits = Limits::clock;
    let _: fn(Limits, u64) -> Limits = Limits::work;
    let _: fn(Limits, usize) -> Limits = Limits::memory;
    let _: fn(Limits, usize) -> Limits = Limits::threads;
    let _: fn(Limits, Arc<AtomicBool>) -> Limits = Limits::cancel_on;
    let _: fn(Limits, fn(Event) -> ()) -> Limits = Limits::observe;
    let _: fn(Options, Engine) -> Options = Options::engine;
    let _: fn(Options, bool) -> Options = Options::filter;
    let _: fn(&'static Case) -> Outcome = solve;
    let _: fn(&'static Case, Options, &'static Limits) -> Outcome = solve_with;
    let _: fn(&'static Case) -> Option<Reason> = prefilter;
    let _: fn(&'static Case) -> Vec<Position> = usable_cells;
    let _: fn(&'static InputError) -> usize = InputError::case;
    let _: fn(&'static InputError) -> Option<(usize, usize)> = InputError::line_and_column;
    let _: fn(&'static [u8]) -> Reader<&'static [u8]> = Reader::new;
    let _: fn(Reader<&'static [u8]>) -> Reader<&'static [u8]> = Reader::live;
    let _: fn(Reader<&'static [u8]>) -> Reader<&'static [u8]> = Reader::typed;
    let _: fn(&'static mut Reader<&'static [u8]>) -> Vec<Note> = Reader::take_notes;
    let _: fn(&'static LengthSet) -> bool = LengthSet::is_empty;
    let _: fn(&'static LengthSet, usize) -> bool = LengthSet::contains;
    let _: fn(&'static LengthSet) -> Option<usize> = LengthSet::greatest;
    let _: fn(&'static LengthSet) -> _ = LengthSet::iter;
    let _: usize = MAX_CELLS;
    let _: fn(usize, usize, Position, Position, fn(Position) -> bool) -> Result<Maze, MazeError> =
        Maze::new;
    let _: fn(&'static Maze) -> usize = Maze::rows;
    let _: fn(&'static Maze) -> usize = Maze::columns;
    let _: fn(&'static Maze) -> usize = Maze::cells;
    let _: fn(&'static Maze) -> Position = Maze::start;
    let _: fn(&'static Maze) -> Position = Maze::door;
    let _: fn(&'static Maze, Position) -> bool = Maze::is_free;
    let _: fn(&'static Maze) -> usize = Maze::free_cells;
    let _: fn(&'static Maze) -> _ = Maze::positions;
    let _: fn(Move) -> char = Move::letter;
    let _: fn(&'static Maze, u64, Vec<Move>) -> Result<Path, PathError> = Path::new;
    let _: fn(Task<'static>, Position, Vec<Move>) -> Result<Path, PathError> = Path::through;
    let _: fn(&'static Path) -> Position = Path::start;
    let _: fn(&'static Path) -> u64 = Path::steps;
    let _: fn(&'static Path) -> &'static [Move] = Path::moves;
    let _: fn(&'static Path) -> _ = Path::positions;
    let _: fn(usize, usize) -> Position = Position::new;
    let _: fn(Position, Position) -> usize = Position::distance;
    let _: fn(Position) -> [Position; 4] = Position::neighbours;
    let _: fn(&'static Puzzle) -> Option<Maze> = Puzzle::to_maze;
    let _: fn(&'static Puzzle) -> Option<Game> = Puzzle::game;
    let _: fn(&'static Puzzle) -> String = Puzzle::to_json;
    let _: fn(usize, usize) -> Result<Puzzle, PuzzleError> = Puzzle::new;
    let _: fn(&'static Puzzle) -> usize = Puzzle::rows;
    let _: fn(&'static Puzzle) -> usize = Puzzle::columns;
    let _: fn(&'static Puzzle) -> usize = Puzzle::cells;
    let _: fn(&'static Puzzle) -> _ = Puzzle::positions;
    let _: fn(&'static Puzzle, Position) -> Tile = Puzzle::tile;
    let _: fn(&'static Puzzle) -> Option<Position> = Puzzle::start;
    let _: fn(&'static Puzzle) -> _ = Puzzle::doors;
    let _: fn(&'static Puzzle) -> Option<Length> = Puzzle::length;
    let _: fn(&'static Puzzle) -> Option<Task<'static>> = Puzzle::task;
    let _: fn(&'static Puzzle, u64) -> Task<'static> = Puzzle::with_steps;
    let _: fn(&'static Puzzle) -> _ = Puzzle::clues;
    let _: fn(&'static Puzzle) -> Option<&'static str> = Puzzle::name;
    let _: fn(&'static Puzzle) -> Option<&'static str> = Puzzle::notes;
    let _: fn(&'static mut Puzzle, Position, Tile) -> Result<(), PuzzleError> = Puzzle::set_tile;
    let _: fn(&'static mut Puzzle, Option<Length>) = Puzzle::set_length;
    let _: fn(&'static mut Puzzle, Clue) -> Result<(), PuzzleError> = Puzzle::add;
    let _: fn(&'static mut Puzzle, Clue) -> bool = Puzzle::remove;
    let _: fn(&'static mut Puzzle, Option<String>) = Puzzle::set_name;
    let _: fn(&'static mut Puzzle, Option<&'static str>) -> Result<(), PuzzleError> =
        Puzzle::set_notes;
    let _: fn(&'static Puzzle, &'static Limits) -> Result<Counts, Cause> = Puzzle::count_all;
    let _: fn(&'static Puzzle, &'static Limits) -> Spectrum = Puzzle::lengths;
    let _: fn(&'static Puzzle, &'static Limits) -> Longest = Puzzle::longest;
    let _: fn(Task<'static>, Options, &'static Limits) -> Outcome = Task::solve;
    let _: fn(Task<'static>) -> Option<Reason> = Task::prefilter;
    let _: fn(Task<'static>, &'static Limits) -> Result<grade::Grading, grade::GradeError> =
        Task::grade;
    let _: fn(Task<'static>, &'static Limits) -> Result<Option<Conflict>, Cause> = Task::conflict;
    let _: fn(Task<'static>, &'static Limits) -> Result<Count, Cause> = Task::count;
    let _: fn(Task<'static>, usize, &'static Limits) -> Paths = Task::paths;
    let _: fn(Tile) -> char = Tile::letter;
    let _: fn(&'static Count) -> Option<u128> = Count::to_u128;
    let _: fn(&'static Case, &'static Limits) -> Result<Count, Cause> = count;
    let _: fn(&'static Maze, &'static Limits) -> Lengths = lengths;
    let _: fn(&'static Maze, &'static Limits) -> Longest = longest;
    let _: fn(&'static Case, usize, &'static Limits) -> Paths = paths;
    let _: fn(&'static Reason) -> &'static str = Reason::rule;
}

#[test]
fn types_keep_their_fields_and_variants() {
    let _ = |it: design::DesignError| {
        matches!(
            it,
            design::DesignError::Size
                | design::DesignError::Count
                | design::DesignError::Symmetry
                | design::DesignError::NotFound(_, _)
                | design::DesignError::NoGame
                | design::DesignError::NoSolution
                | design::DesignError::NoRepair(_)
                | design::DesignError::Stopped(_)
        )
    };
    let _ = |it: design::Level| -> Puzzle { it.puzzle };
    let _ = |it: design::Level| -> grade::Graded { it.graded };
    let _ = |it: design::Pack| -> Vec<design::Level> { it.levels };
    let _ = |it: design::Pack| -> Option<design::DesignError> { it.shortfall };
    let _ = |it: dimacs::Content| {
        matches!(
            it,
            dimacs::Content::Encoded | dimacs::Content::Filtered(_) | dimacs::Content::Pruned
        )
    };
    let _ = |it: dimacs::ExportError| {
        matches!(it, dimacs::ExportError::Io(_) | dimacs::ExportError::Stopped(_))
    };
    let _ = |it: dimacs::Proof<Vec<u8>>| -> Outcome { it.outcome };
    let _ = |it: dimacs::Proof<Vec<u8>>| -> Option<(Vec<u8>, dimacs::Content)> { it.refutation };
    let _ = |it: dimacs::Encoding| {
        matches!(
            it,
            dimacs::Encoding::Filtered
                | dimacs::Encoding::Unfiltered
                | dimacs::Encoding::Plain
                | dimacs::Encoding::Edge
                | dimacs::Encoding::EdgeUnfiltered
        )
    };
    let _ = |it: generate::Family| {
        matches!(
            it,
            generate::Family::Scattered
                | generate::Family::Rooms
                | generate::Family::Corridors
                | generate::Family::Cave
        )
    };
    let _ = |it: generate::GenerateError| {
        matches!(
            it,
            generate::GenerateError::Size
                | generate::GenerateError::NotFound
                | generate::GenerateError::Stopped(_)
        )
    };
    let _ = |it: generate::Kind| {
        matches!(
            it,
            generate::Kind::Feasible
                | generate::Kind::Longest
                | generate::Kind::Over
                | generate::Kind::Gap
                | generate::Kind::Parity
                | generate::Kind::Hard
                | generate::Kind::SlowWithoutParity
                | generate::Kind::SlowWithoutCounting
                | generate::Kind::Mixed
        )
    };
    let _ = |it: generate::Test| -> Case { it.case };
    let _ = |it: generate::Test| -> bool { it.is_yes };
    let _ = |it: grade::Deduction| -> grade::Grade { it.grade };
    let _ = |it: grade::Deduction| -> &str { it.rule };
    let _ = |it: grade::Deduction| -> Vec<grade::Fact> { it.facts };
    let _ = |it: grade::Deduction| -> Vec<grade::Deduction> { it.steps };
    let _ = |it: grade::Fact| {
        matches!(
            it,
            grade::Fact::Link(_, _)
                | grade::Fact::NoLink(_, _)
                | grade::Fact::Number(_, _)
                | grade::Fact::NoNumber(_, _)
                | grade::Fact::Start(_)
                | grade::Fact::NoStart(_)
                | grade::Fact::End(_)
                | grade::Fact::NoEnd(_)
        )
    };
    let _ = |(grade::Grade::Easy | grade::Grade::Medium | grade::Grade::Hard): grade::Grade| ();
    let _ = |(grade::Grading::NoSolution | grade::Grading::Several | grade::Grading::One(_)): grade::Grading| ();
    let _ = |it: grade::Graded| -> grade::Grade { it.grade };
    let _ = |it: grade::Graded| -> u32 { it.score };
    let _ = |it: grade::Graded| -> Path { it.solution };
    let _ = |it: grade::Graded| -> Vec<grade::Deduction> { it.deductions };
    let _ = |it: grade::GradeError| {
        matches!(it, grade::GradeError::TooLarge | grade::GradeError::Stopped(_))
    };
    let _ = |it: veripb::Error| matches!(it, veripb::Error::Rules | veripb::Error::Export(_));
    let _ = |it: veripb::Proof<Vec<u8>>| -> Outcome { it.outcome };
    let _ = |it: veripb::Proof<Vec<u8>>| -> Option<Vec<u8>> { it.refutation };
    let _ = |it: veripb::Proof<Vec<u8>>| -> Option<Cause> { it.unproved };
    let _ = |(Answer::Yes(_) | Answer::No(_) | Answer::Unknown(_)): Answer| ();
    let _ = |it: Cause| {
        matches!(
            it,
            Cause::Timeout
                | Cause::Memory
                | Cause::Work
                | Cause::Cancelled
                | Cause::TooWide
                | Cause::GaveUp
        )
    };
    let _ = |it: Method| {
        matches!(
            it,
            Method::Filter
                | Method::Time
                | Method::Dfs
                | Method::Edge
                | Method::Growth
                | Method::External
                | Method::Sweep
        )
    };
    let _ = |it: Outcome| -> Answer { it.answer };
    let _ = |it: Outcome| -> Option<Method> { it.decided_by };
    let _ = |it: Event| {
        matches!(
            it,
            Event::Tried { method: _, elapsed: _, tally: _, .. }
                | Event::Bounds { at_least: _, at_most: _, .. }
                | Event::Designed { levels: _, of: _, .. }
        )
    };
    let _ = |it: Tally| -> u64 { it.variables };
    let _ = |it: Tally| -> u64 { it.clauses };
    let _ = |it: Tally| -> u64 { it.solves };
    let _ = |it: Tally| -> u64 { it.cuts };
    let _ = |it: Tally| -> u64 { it.cores };
    let _ = |it: Engine| matches!(it, Engine::Auto | Engine::Time | Engine::Edge | Engine::Dfs);
    let _ = |it: Case| -> Maze { it.maze };
    let _ = |it: Case| -> u64 { it.steps };
    let _ = |it: Clue| {
        matches!(it, Clue::Visit(_) | Clue::Waypoint(_) | Clue::At(_, _) | Clue::Fence(_, _))
    };
    let _ = |it: Game| matches!(it, Game::Zip | Game::Numbrix | Game::Stroke);
    let _ = |(Length::Steps(_) | Length::Fill): Length| ();
    let _ = |it: MazeError| {
        matches!(
            it,
            MazeError::TooLarge
                | MazeError::Outside(_)
                | MazeError::OnWall(_)
                | MazeError::SameCell(_)
        )
    };
    let _ = |(Move::Up | Move::Down | Move::Left | Move::Right): Move| ();
    let _ = |it: PathError| {
        matches!(
            it,
            PathError::Blocked(_)
                | PathError::Revisit(_)
                | PathError::MissesDoor(_)
                | PathError::WrongLength(_)
                | PathError::WrongStart(_)
                | PathError::CrossesDoor(_)
                | PathError::Disobeys(_)
        )
    };
    let _ = |it: Position| -> usize { it.row };
    let _ = |it: Position| -> usize { it.column };
    let _ = |it: PuzzleError| {
        matches!(
            it,
            PuzzleError::Size
                | PuzzleError::Outside(_)
                | PuzzleError::OnWall(_)
                | PuzzleError::RepeatedWaypoint(_)
                | PuzzleError::NotNeighbours(_, _)
                | PuzzleError::Notes
        )
    };
    let _ = |(Tile::Free | Tile::Wall | Tile::Start | Tile::Door): Tile| ();
    let _ = |it: Conflict| -> Vec<Clue> { it.clues };
    let _ = |it: Conflict| -> bool { it.is_minimal };
    let _ = |it: Counts| -> BTreeMap<u64, Count> { it.by_length };
    let _ = |it: Counts| -> Count { it.total };
    let _ = |it: Lengths| -> Vec<u64> { it.feasible };
    let _ = |it: Lengths| -> Vec<u64> { it.undecided };
    let _ = |it: Lengths| -> Option<Cause> { it.stopped };
    let _ = |it: Longest| -> Option<Path> { it.path };
    let _ = |it: Longest| -> u64 { it.at_most };
    let _ = |it: Longest| -> Option<Cause> { it.stopped };
    let _ = |it: Paths| -> Vec<Path> { it.found };
    let _ = |it: Paths| -> bool { it.exhausted };
    let _ = |it: Paths| -> Option<Cause> { it.stopped };
    let _ = |it: Spectrum| -> LengthSet { it.feasible };
    let _ = |it: Spectrum| -> LengthSet { it.undecided };
    let _ = |it: Spectrum| -> Option<Cause> { it.stopped };
    let _ = |it: Reason| {
        matches!(
            it,
            Reason::Parity { steps: _, .. }
                | Reason::FreeCells { steps: _, free: _, .. }
                | Reason::Unreachable
                | Reason::Distance { steps: _, shortest: _, .. }
                | Reason::UsableCells { steps: _, usable: _, .. }
                | Reason::Colours { steps: _, by_colour: _, blocks: _, at_most: _, .. }
                | Reason::Modulo4 { steps: _, remainder: _, .. }
                | Reason::Matching { steps: _, at_most: _, .. }
                | Reason::Bound { steps: _, at_most: _, .. }
                | Reason::Unsatisfiable { steps: _, .. }
                | Reason::Exhausted { steps: _, .. }
                | Reason::NoDoorInReach { steps: _, .. }
                | Reason::ClueTooLate { steps: _, second: _, at: _, .. }
                | Reason::CluesApart { earlier: _, later: _, distance: _, .. }
                | Reason::WaypointsApart { steps: _, shortest: _, .. }
                | Reason::ClueOutOfReach { steps: _, at: _, .. }
                | Reason::DeadEnds { cells: _, free_ends: _, .. }
                | Reason::EitherColour { reasons: _, .. }
        )
    };
    let _ = |puzzle, steps| Task { puzzle, steps };
}

macro_rules! have {
    ($trait:path: $($type:ty),*) => {{
        fn has<T: $trait>() {}
        $(has::<$type>();)*
    }};
}

#[test]
fn types_keep_their_traits() {
    have!(Clone: design::DesignError, design::Level, design::Pack, design::Style,
        dimacs::Content, dimacs::DecodeError, dimacs::Encoding, draw::Scene, generate::Family,
        generate::GenerateError, generate::Kind, generate::Plan, generate::Test, grade::Deduction,
        grade::Fact, grade::Grade, grade::Grading, grade::Graded, grade::GradeError, Answer, Cause,
        Method, Outcome, Event, Limits, Tally, Engine, Options, Legend, LegendError, Notation,
        Note, LengthSet, Case, Clue, Game, Length, Maze, MazeError, Move, Path, PathError, Position,
        Puzzle, PuzzleError, Task, Tile, Conflict, Count, Counts, Lengths, Longest, Paths, Spectrum,
        Reason);
    have!(Copy: design::DesignError, design::Style, dimacs::Encoding, generate::Family,
        generate::GenerateError, generate::Kind, generate::Plan, grade::Fact, grade::Grade,
        grade::GradeError, Cause, Method, Tally, Engine, Options, Clue, Game, Length, Move, Position,
        Task, Tile);
    have!(Debug: design::DesignError, design::Level, design::Pack, design::Style,
        dimacs::Content, dimacs::ExportError, dimacs::Proof<Vec<u8>>, dimacs::DecodeError,
        dimacs::Encoding, draw::Scene, generate::Family, generate::GenerateError,
        generate::Generator, generate::Kind, generate::Plan, generate::Test, grade::Deduction,
        grade::Fact, grade::Grade, grade::Grading, grade::Graded, grade::GradeError, veripb::Error,
        veripb::Proof<Vec<u8>>, Answer, Cause, Method, Outcome, Event, Limits, Tally, Engine,
        Options, InputError, Legend, LegendError, Notation, Note,
        Reader<&'static [u8]>, LengthSet, Case, Clue, Game, Length, Maze, MazeError, Move, Path,
        PathError, Position, Puzzle, PuzzleError, Task, Tile, Conflict, Count, Counts, Lengths,
        Longest, Paths, Spectrum, Reason);
    have!(Default: design::Style, dimacs::Encoding, generate::Family, generate::Kind,
        generate::Plan, Limits, Tally, Engine, Options, Notation, LengthSet, Spectrum);
    have!(Display: design::DesignError, dimacs::ExportError, dimacs::DecodeError,
        generate::GenerateError, grade::Deduction, grade::Grade, grade::GradeError, veripb::Error,
        Answer, Cause, Method, Event, InputError, LegendError, Note, LengthSet, Case, Clue, Game,
        Maze, MazeError, Path, PathError, Position, Puzzle, PuzzleError, Count,
        Reason);
    have!(Eq: design::DesignError, design::Level, design::Pack, design::Style,
        dimacs::Content, dimacs::DecodeError, dimacs::Encoding, generate::Family,
        generate::GenerateError, generate::Kind, generate::Test, grade::Deduction, grade::Fact,
        grade::Grade, grade::Grading, grade::Graded, grade::GradeError, Answer, Cause, Method,
        Outcome, Event, Tally, Engine, Options, Legend, LegendError, Notation, Note,
        LengthSet, Case, Clue, Game, Length, Maze, MazeError, Move, Path, PathError, Position,
        Puzzle, PuzzleError, Task, Tile, Conflict, Count, Counts, Lengths, Longest, Paths, Spectrum,
        Reason);
    have!(Error: design::DesignError, dimacs::ExportError, dimacs::DecodeError,
        generate::GenerateError, grade::GradeError, veripb::Error, Cause, InputError, LegendError,
        MazeError, PathError, PuzzleError);
    have!(FromStr: Legend, Maze, Puzzle);
    have!(Hash: grade::Grade, Case, Clue, Game, Length, Maze, Move, Path, Position, Puzzle,
        Tile, Count);
    have!(Iterator: Reader<&'static [u8]>);
    have!(Ord: grade::Grade, Clue, Move, Position, Count);
    have!(Send: design::DesignError, design::Level, design::Pack, design::Style,
        dimacs::Content, dimacs::ExportError, dimacs::Proof<Vec<u8>>, dimacs::DecodeError,
        dimacs::Encoding, draw::Scene, generate::Family, generate::GenerateError,
        generate::Generator, generate::Kind, generate::Plan, generate::Test, grade::Deduction,
        grade::Fact, grade::Grade, grade::Grading, grade::Graded, grade::GradeError, veripb::Error,
        veripb::Proof<Vec<u8>>, Answer, Cause, Method, Outcome, Event, Limits, Tally, Engine,
        Options, InputError, Legend, LegendError, Notation, Note,
        Reader<&'static [u8]>, LengthSet, Case, Clue, Game, Length, Maze, MazeError, Move, Path,
        PathError, Position, Puzzle, PuzzleError, Task, Tile, Conflict, Count, Counts, Lengths,
        Longest, Paths, Spectrum, Reason);
    have!(Serialize: grade::Deduction, grade::Fact, grade::Grade, Tally,
        Game);
    have!(Sync: design::DesignError, design::Level, design::Pack, design::Style,
        dimacs::Content, dimacs::ExportError, dimacs::Proof<Vec<u8>>, dimacs::DecodeError,
        dimacs::Encoding, draw::Scene, generate::Family, generate::GenerateError,
        generate::Generator, generate::Kind, generate::Plan, generate::Test, grade::Deduction,
        grade::Fact, grade::Grade, grade::Grading, grade::Graded, grade::GradeError, veripb::Error,
        veripb::Proof<Vec<u8>>, Answer, Cause, Method, Outcome, Event, Limits, Tally, Engine,
        Options, InputError, Legend, LegendError, Notation, Note,
        Reader<&'static [u8]>, LengthSet, Case, Clue, Game, Length, Maze, MazeError, Move, Path,
        PathError, Position, Puzzle, PuzzleError, Task, Tile, Conflict, Count, Counts, Lengths,
        Longest, Paths, Spectrum, Reason);
}
