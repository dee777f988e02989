//! A program written against every public item of release 0.1. It stands for our users' code, so
//! it must never be changed to suit the library.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tempter::dimacs::{self, Content, DecodeError, Encoding, ExportError, Proof};
use tempter::{
    Answer, Case, Cause, Count, Engine, Event, InputError, Lengths, Limits, Longest, MAX_CELLS,
    Maze, MazeError, Method, Move, Note, Options, Outcome, Path, PathError, Paths, Position,
    Reader, Reason,
};

fn ring(steps: u64) -> Case {
    Case { maze: "S.D\n.X.\n...".parse().unwrap(), steps }
}

#[test]
fn the_types_keep_their_traits() {
    fn data<T: Clone + Debug + Eq + Send + Sync + Unpin + 'static>(_: Option<T>) {}
    fn key<T: Clone + Debug + Eq + Hash + Display + Send + Sync>(_: Option<T>) {}
    fn small<T: Copy + Debug + Eq + Send + Sync>(_: Option<T>) {}
    fn error<T: Error + Send + Sync + 'static>(_: Option<T>) {}
    data::<(Answer, Outcome, Reason, Note, Event, Lengths, Longest, Paths, Content)>(None);
    data::<(MazeError, PathError, DecodeError)>(None);
    small::<(Cause, Method, Engine, Options, Encoding, Move, Position)>(None);
    key::<Maze>(None);
    key::<Case>(None);
    key::<Path>(None);
    key::<Count>(None);
    key::<Position>(None);
    error::<Cause>(None);
    error::<MazeError>(None);
    error::<PathError>(None);
    error::<InputError>(None);
    error::<DecodeError>(None);
    error::<ExportError>(None);
    let shared: Arc<dyn Debug + Send + Sync> = Arc::new((Limits::default(), Reader::new(&b""[..])));
    assert!(format!("{shared:?}").contains("Limits"));
    assert!(Move::Up < Move::Right && Position::new(1, 9) < Position::new(2, 1));
    assert_eq!((Engine::default(), Encoding::default()), (Engine::Auto, Encoding::Filtered));
}

#[test]
fn mazes_and_paths() {
    let (start, door) = (Position { row: 1, column: 1 }, Position::new(1, 3));
    let maze = Maze::new(3, 3, start, door, |at| at != Position::new(2, 2)).unwrap();
    assert_eq!(Case { maze: maze.clone(), steps: 2 }.to_string(), "3 3 2\nS.D\n.X.\n...\n");
    assert_eq!((maze.rows(), maze.columns(), maze.cells(), maze.free_cells()), (3, 3, 9, 8));
    assert_eq!((maze.start(), maze.door(), start.distance(door)), (start, door, 2));
    assert_eq!(maze.positions().filter(|&at| maze.is_free(at)).count(), 8);
    assert_eq!(door.neighbours()[1].to_string(), "row 2, column 3");

    assert_eq!(Maze::new(MAX_CELLS, 2, start, door, |_| true), Err(MazeError::TooLarge));
    assert_eq!(Maze::new(1, 2, start, door, |_| true), Err(MazeError::Outside(door)));
    assert_eq!(Maze::new(1, 3, start, door, |_| false), Err(MazeError::OnWall(start)));
    assert_eq!(Maze::new(1, 3, door, door, |_| true), Err(MazeError::SameCell(door)));

    let letter = |way| match way {
        Move::Up | Move::Down | Move::Left | Move::Right => way.letter(),
    };
    let path = Path::new(&maze, 2, vec![Move::Right; 2]).unwrap();
    assert_eq!((path.steps(), letter(path.moves()[0])), (2, 'R'));
    assert_eq!(path.positions().last(), Some(door));
    assert_eq!(Path::new(&maze, 1, vec![Move::Up]), Err(PathError::Blocked(1)));
    assert_eq!(Path::new(&maze, 2, vec![Move::Down, Move::Up]), Err(PathError::Revisit(2)));
    assert_eq!(Path::new(&maze, 0, vec![]), Err(PathError::MissesDoor(start)));
    assert_eq!(Path::new(&maze, 4, vec![Move::Right; 2]), Err(PathError::WrongLength(2)));
}

#[test]
fn reading() {
    let error: InputError = "S?D".parse::<Maze>().unwrap_err();
    assert_eq!((error.case(), error.line_and_column()), (1, Some((1, 2))));
}

#[test]
fn solving() {
    let engines = [
        (Engine::Auto, Method::Time),
        (Engine::Time, Method::Time),
        (Engine::Edge, Method::Edge),
        (Engine::Dfs, Method::Dfs),
    ];
    for (engine, method) in engines {
        let options = Options::default().engine(engine).filter(false);
        let Outcome { answer, decided_by, .. } =
            tempter::solve_with(&ring(6), options, &Limits::default());
        assert_eq!(
            (answer.path().unwrap().to_string(), decided_by),
            ("DDRRUU".into(), Some(method))
        );
    }
    // The argument's type may be inferred from the signature.
    let solve: fn(&Case) -> Outcome = tempter::solve;
    let reason = match solve(&ring(5)).answer {
        Answer::No(reason) => reason,
        Answer::Yes(_) | Answer::Unknown(_) => panic!("five steps cannot work"),
    };
    assert_eq!(tempter::prefilter(&ring(5)).as_ref(), Some(&reason));
    assert_eq!(Outcome::from(reason).decided_by, Some(Method::Filter));
    assert_eq!(Outcome::from(Cause::GaveUp).answer.to_string(), "UNKNOWN");
    assert_eq!([Method::Growth, Method::External].map(|m| m.to_string()), ["growth", "external"]);
    assert_eq!(tempter::usable_cells(&ring(4)).len(), 3);
}

#[test]
fn reasons_keep_their_fields() {
    let numbers = |steps| -> (u64, usize) {
        match tempter::prefilter(&ring(steps)).unwrap() {
            Reason::Parity { steps, .. }
            | Reason::Unsatisfiable { steps, .. }
            | Reason::Exhausted { steps, .. } => (steps, 0),
            Reason::FreeCells { steps, free: number, .. }
            | Reason::Distance { steps, shortest: number, .. }
            | Reason::UsableCells { steps, usable: number, .. }
            | Reason::Modulo4 { steps, remainder: number, .. }
            | Reason::Matching { steps, at_most: number, .. }
            | Reason::Bound { steps, at_most: number, .. } => (steps, number),
            Reason::Colours { steps, by_colour: [same, other], blocks, at_most, .. } => {
                (steps, same + other + blocks + at_most)
            }
            Reason::Unreachable => (0, 0),
            _ => (0, 1),
        }
    };
    assert_eq!([5, 8, 0, 4].map(numbers), [(5, 0), (8, 8), (0, 2), (4, 3)]);
}

#[test]
fn limits_and_events() {
    let heard = Arc::new(AtomicUsize::new(0));
    let counter = heard.clone();
    let limits = Limits::default()
        .timeout(Duration::from_secs(600))
        .work(1 << 40)
        .memory(1 << 30)
        .cancel_on(Arc::new(AtomicBool::new(false)))
        .observe(move |event| match event {
            Event::Tried { method, elapsed, .. } => assert!(!method.is_empty(), "{elapsed:?}"),
            Event::Bounds { at_least, at_most, .. } => {
                counter.fetch_add(usize::from(at_least <= at_most), Relaxed);
            }
            _ => {}
        });
    let Longest { path, at_most, stopped, .. } = tempter::longest(&ring(0).maze, &limits);
    assert_eq!((path.unwrap().steps(), at_most, stopped), (6, 6, None));
    assert!(heard.load(Relaxed) > 0);
    let causes = [Cause::Timeout, Cause::Memory, Cause::Work, Cause::Cancelled, Cause::TooWide];
    assert_eq!(HashSet::from(causes.map(|cause| cause.to_string())).len(), 5);
}

#[test]
fn the_other_questions() {
    let none = Limits::default();
    let Lengths { feasible, undecided, stopped, .. } =
        tempter::lengths(&"S.D\n.X.\n...".parse().unwrap(), &none);
    assert_eq!((feasible, undecided, stopped), (vec![2_u64, 6], vec![], None));
    let count: Result<Count, Cause> = tempter::count(&ring(6), &none);
    assert!(count.clone().unwrap() > tempter::count(&ring(4), &none).unwrap());
    assert_eq!(count.unwrap().to_u128(), Some(1));
    let Paths { found, exhausted, stopped, .. } = tempter::paths(&ring(6), 2_usize, &none);
    assert_eq!((found.len(), exhausted, stopped), (1, true, None));
}

#[test]
fn formulas_and_proofs() {
    let none = Limits::default();
    let content = |steps, encoding| dimacs::write(&ring(steps), encoding, &none, Vec::new());
    assert!(matches!(content(5, Encoding::Filtered), Ok(Content::Filtered(_))));
    assert!(matches!(content(5, Encoding::Unfiltered), Ok(Content::Pruned)));
    assert!(matches!(content(5, Encoding::Plain), Ok(Content::Encoded)));
    assert!(matches!(content(u64::MAX, Encoding::Plain), Err(ExportError::Stopped(Cause::Memory))));
    let full = dimacs::write(&ring(2), Encoding::Plain, &none, &mut [0_u8; 0][..]);
    assert!(matches!(full, Err(ExportError::Io(_))));

    let Proof { outcome, refutation, .. } =
        dimacs::prove(&ring(4), Encoding::Plain, &none, || Ok(Vec::<u8>::new())).unwrap();
    assert!(matches!(outcome.answer, Answer::No(_)));
    assert!(matches!(refutation, Some((drat, Content::Encoded)) if !drat.is_empty()));

    let (cnf, out) = (include_bytes!("data/format-1.cnf"), include_bytes!("data/format-1.out"));
    assert_eq!(dimacs::decode(&cnf[..], &out[..]).unwrap().answer.to_string(), "YES");
}
