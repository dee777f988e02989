//! A puzzle as a formula or as a picture, and a solver's output as an answer.

use tempter::dimacs::{self, Encoding, ExportError, Formulation};
use tempter::draw::Scene;
use tempter::veripb::{self, Naming};
use tempter::{Answer, AtMostOne, Engine, Limits, Path, Position};

use crate::questions::conflict;
use crate::source::{one_puzzle, task};
use crate::{Error, Options, bad, json};

pub(crate) fn formulation(
    engine: Engine,
    no_filter: bool,
    plain: bool,
    amo: Option<AtMostOne>,
) -> Result<Formulation, Error> {
    let encoding = match (engine, no_filter) {
        (Engine::Auto | Engine::Time, _) if plain => Encoding::Plain,
        (Engine::Auto | Engine::Time, false) => Encoding::Filtered,
        (Engine::Auto | Engine::Time, true) => Encoding::Unfiltered,
        _ if plain || amo.is_some() => {
            return Err(bad("`plain` and `amo` are for the engine `time`"));
        }
        (Engine::Edge, false) => Encoding::Edge,
        (Engine::Edge, true) => Encoding::EdgeUnfiltered,
        _ => return Err(bad("only the engines `time` and `edge` have a formula")),
    };
    Ok(amo.into_iter().fold(encoding.into(), Formulation::at_most_one))
}

fn unwritten(error: ExportError) -> Error {
    match error {
        ExportError::Stopped(cause) => Error::Stopped(cause),
        error => bad(error),
    }
}

pub fn cnf(input: &[u8], mut options: Options, limits: &Limits) -> Result<String, Error> {
    let (engine, amo) = (options.take("engine")?.unwrap_or_default(), options.take("amo")?);
    let formulation =
        formulation(engine, options.switch("no_filter")?, options.switch("plain")?, amo)?;
    let mut text = Vec::new();
    formulation.write(task(&one_puzzle(input, options)?)?, limits, &mut text).map_err(unwritten)?;
    String::from_utf8(text).map_err(bad)
}

pub fn opb(input: &[u8], mut options: Options, limits: &Limits) -> Result<String, Error> {
    let naming = if options.switch("numbered")? { Naming::Numbered } else { Naming::Meaningful };
    let mut text = Vec::new();
    match veripb::write(task(&one_puzzle(input, options)?)?, naming, limits, &mut text) {
        Ok(_) => String::from_utf8(text).map_err(bad),
        Err(veripb::Error::Export(error)) => Err(unwritten(error)),
        Err(error) => Err(bad(error)),
    }
}

/// The input is an exported formula, and `output` is what a solver printed for it.
pub fn decode(input: &[u8], mut options: Options, _: &Limits) -> Result<String, Error> {
    let output: String = options.take("output")?.unwrap_or_default();
    options.finish()?;
    json(dimacs::decode(input, output.as_bytes()).map_err(bad)?.outcome)
}

/// With `path` it shows that solution, under any `title`; with `solved` the answer; and otherwise the bare puzzle.
pub fn svg(input: &[u8], mut options: Options, limits: &Limits) -> Result<String, Error> {
    let (cells, is_solved) = (
        options.take_plain::<Vec<(usize, usize)>>("path", "a list of cells")?,
        options.switch("solved")?,
    );
    let (title, puzzle) = (options.take::<String>("title")?, one_puzzle(input, options)?);
    let scene = match cells {
        Some(cells) => {
            let cells =
                Vec::from_iter(cells.into_iter().map(|(row, column)| Position::new(row, column)));
            let task = puzzle.with_steps(cells.len().saturating_sub(1) as u64);
            let path = Path::along(task, &cells).map_err(|why| bad(format!("`path`: {why}")))?;
            match title {
                Some(title) => Scene::of_path(&puzzle, title, Some(path)),
                None => Scene::of_answer(task, &Answer::Yes(path)),
            }
        }
        None if is_solved => {
            let task = task(&puzzle)?;
            let answer = task.solve(tempter::Options::default(), limits).answer;
            conflict(task, &answer, limits)
                .iter()
                .fold(Scene::of_answer(task, &answer), Scene::with_conflict)
        }
        None => Scene::of_puzzle(&puzzle),
    };
    Ok(scene.svg().to_string())
}
