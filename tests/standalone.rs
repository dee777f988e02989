//! The library by itself. `.ci/run` also runs this as WebAssembly under node, which has no clock,
//! no threads and a 32-bit `usize`. There a failed assertion is a trap.

use tempter::draw::Scene;
use tempter::generate::{Generator, Plan};
use tempter::{Answer, Case, Cause, Engine, Limits, Maze, Method, Options, Position, Reader};

fn open_grid(side: usize, steps: u64) -> Case {
    let maze = Maze::new(side, side, Position::new(1, 1), Position::new(side, side), |_| true);
    Case { maze: maze.unwrap(), steps }
}

fn solves(input: &str, answers: &str) {
    let limits = Limits::default().memory(1 << 30).work(1 << 40);
    let answer = |puzzle: tempter::Puzzle| {
        format!("{}\n", puzzle.task().unwrap().solve(Options::default(), &limits).answer)
    };
    let given: String = Reader::new(input.as_bytes()).map(Result::unwrap).map(answer).collect();
    assert_eq!(given, answers);
}

fn answers_the_other_questions() {
    let (none, filled) = (Limits::default(), open_grid(7, 48));
    assert_eq!(tempter::solve(&filled).decided_by, Some(Method::Time));
    assert_eq!(tempter::count(&filled, &none).unwrap().to_u128(), Some(111_712));
    assert_eq!(tempter::paths(&filled, 3, &none).found.len(), 3);
    assert_eq!(tempter::lengths(&filled.maze, &none).feasible.len(), 19);
    assert_eq!(tempter::longest(&open_grid(20, 0).maze, &none).path.unwrap().steps(), 398);
    let test = Generator::new(Plan::default(), 0).next_test(&none).unwrap();
    assert_eq!(test.case.to_string(), "6 6 3\nX.....\n...XDX\n...X.X\nX..XXS\n...X..\n......\n");
    let scene = Scene::of_answer(&test.case, &tempter::solve(&test.case).answer);
    assert!(scene.svg().to_string().contains(test.answer()));
}

/// Each of these needs more than 2³² bytes, or has a T above 2³².
fn nothing_wraps_round_at_32_bits() {
    let limits = Limits::default().memory(1 << 30);
    let answer = |case: Case, engine, filter| {
        tempter::solve_with(&case, Options::default().engine(engine).filter(filter), &limits).answer
    };
    for (side, steps) in [(100, 2800), (100, 9000), (160, 9000), (400, 150_000)] {
        let answer = answer(open_grid(side, steps), Engine::Time, true);
        assert_eq!(answer, Answer::Unknown(Cause::Memory));
    }
    for engine in [Engine::Auto, Engine::Time, Engine::Edge, Engine::Dfs] {
        assert!(matches!(answer(open_grid(9, (1 << 32) + 16), engine, false), Answer::No(_)));
    }
}

fn main() {
    solves(include_str!("data/judge-tight.in"), include_str!("data/judge-tight.ans"));
    solves(include_str!("data/mid.in"), include_str!("data/mid.ans"));
    answers_the_other_questions();
    nothing_wraps_round_at_32_bits();
}
