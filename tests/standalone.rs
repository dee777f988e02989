//! The library by itself. `.ci/run` also runs this as WebAssembly under node, which has no clock,
//! no threads and a 32-bit `usize`. There a failed assertion is a trap.

use tempter::draw::Scene;
use tempter::generate::{Generator, Plan};
use tempter::{Answer, Cause, Engine, Limits, Method, Options, Position, Puzzle, Reader};

fn open_grid(side: usize) -> Puzzle {
    Puzzle::maze(side, side, [Position::new(1, 1), Position::new(side, side)], |_| true).unwrap()
}

fn solves(input: &str, answers: &str) {
    let limits = Limits::default().memory(1 << 30).work(1 << 40);
    let answer = |puzzle: Puzzle| {
        format!("{}\n", puzzle.task().unwrap().solve(Options::default(), &limits).answer)
    };
    let given: String = Reader::new(input.as_bytes()).map(Result::unwrap).map(answer).collect();
    assert_eq!(given, answers);
}

fn answers_the_other_questions() {
    let (none, options, grid) = (Limits::default(), Options::default(), open_grid(7));
    let filled = grid.with_steps(48);
    assert_eq!(filled.solve(options, &none).decided_by, Some(Method::Time));
    assert_eq!(filled.count(&none).unwrap().to_u128(), Some(111_712));
    assert_eq!(filled.paths(3, &none).found.len(), 3);
    assert_eq!(grid.lengths(&none).feasible.iter().count(), 19);
    assert_eq!(open_grid(20).longest(&none).path.unwrap().steps(), 398);
    let test = Generator::new(Plan::default(), 0, 0).next_test(&none).unwrap();
    assert_eq!(test.task().to_string(), "6 6 3\nX.....\n...XDX\n...X.X\nX..XXS\n...X..\n......\n");
    let scene = Scene::of_answer(test.task(), &test.task().solve(options, &none).answer);
    assert!(scene.svg().to_string().contains(test.answer()));
}

/// Each of these needs more than 2³² bytes, or has a T above 2³².
fn nothing_wraps_round_at_32_bits() {
    let limits = Limits::default().memory(1 << 30);
    let answer = |side, steps, engine, filter| {
        let options = Options::default().engine(engine).filter(filter);
        open_grid(side).with_steps(steps).solve(options, &limits).answer
    };
    for (side, steps) in [(100, 2800), (100, 9000), (160, 9000), (400, 150_000)] {
        let answer = answer(side, steps, Engine::Time, true);
        assert_eq!(answer, Answer::Unknown(Cause::Memory));
    }
    for engine in [Engine::Auto, Engine::Time, Engine::Edge, Engine::Dfs] {
        assert!(matches!(answer(9, (1 << 32) + 16, engine, false), Answer::No(_)));
    }
}

fn main() {
    solves(include_str!("data/judge-tight.in"), include_str!("data/judge-tight.ans"));
    solves(include_str!("data/mid.in"), include_str!("data/mid.ans"));
    answers_the_other_questions();
    nothing_wraps_round_at_32_bits();
}
