//! Random cases with known answers.

use super::{Error, bad, ensure, reply};
use crate::budget::Limits;
use crate::generate::{Family, GenerateError, Generator, JUDGE_SIZE, Kind, Plan};
use crate::maze::Length;
use crate::values::{Amount, Largest, Share, Size, Sizes, Whole, fresh_seed};

/// The cases in a file, unless the user says otherwise.
pub const USUAL_CASES: usize = 120;
/// The same for heavy cases. So many are sure to slow down every order of moves.
pub const HEAVY_CASES: usize = 5;

/// The request for test cases.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Generate {
    /// How many cases, for each size and file. The default is 120, or 5 heavy ones
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub cases: Option<Whole>,

    /// Rows and columns: 6x6, a list 4x6,6x4 or a range 5x5..9x9. The default is any from 2x2 to 6x6
    #[cfg_attr(feature = "cli", arg(long, value_name = "RxC"))]
    pub size: Option<Sizes>,

    /// Draw any size from 2x2 up to this one, in place of --size
    #[cfg_attr(feature = "cli", arg(long, value_name = "RxC"))]
    pub max_size: Option<Largest>,

    /// Keep T at or below this
    #[cfg_attr(feature = "cli", arg(long, value_name = "T"))]
    pub max_steps: Option<Amount>,

    /// What the mazes look like
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub family: Family,

    /// The share of walls in scattered mazes, such as 0.2. The default is from 0 to 0.35
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE"))]
    pub density: Option<Share>,

    /// How T is chosen
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub kind: Kind,

    /// The same seed gives the same cases. The default is a new one
    #[cfg_attr(feature = "cli", arg(long))]
    pub seed: Option<Whole>,
}

/// So many cases by one plan. Each part of a run takes the next stream of the seed.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// What the cases are like.
    pub plan: Plan,
    /// How many there are.
    pub cases: usize,
}

impl Part {
    /// This part at each size, or as it is if there are none.
    pub fn at_each(self, sizes: &[Size]) -> Vec<Part> {
        let at = |&size: &Size| Part { plan: Plan { size: Some(size), ..self.plan }, ..self };
        if sizes.is_empty() { vec![self] } else { sizes.iter().map(at).collect() }
    }
}

impl Generate {
    /// The sizes that were asked for.
    pub fn sizes(&self) -> &[Size] {
        self.size.as_ref().map_or(&[], |Sizes(sizes)| sizes)
    }

    /// The cases to make at each size.
    ///
    /// # Errors
    /// If two options cannot go together.
    pub fn part(&self) -> Result<Part, Error> {
        let has_density = self.family == Family::Scattered;
        ensure(has_density || self.density.is_none(), "--density is for --family scattered")?;
        ensure(self.size.is_none() || self.max_size.is_none(), "--size cannot go with --max-size")?;
        let plan = Plan {
            kind: self.kind,
            size: None,
            largest: self.max_size.map_or(JUDGE_SIZE, |Largest(size)| size),
            most_steps: self.max_steps.map(|Amount(steps)| steps as u64),
            family: self.family,
            density: self.density.map(|Share(share)| share),
        };
        let usual = if self.kind == Kind::Heavy { HEAVY_CASES } else { USUAL_CASES };
        let cases = self.cases.map_or(usual, |Whole(cases)| cases.try_into().unwrap_or(usize::MAX));
        let part = Part { plan, cases };
        part.at_each(self.sizes()).iter().try_for_each(|it| it.plan.check_size()).map_err(bad)?;
        Ok(part)
    }

    pub(super) fn json(&self, limits: &Limits) -> Result<String, Error> {
        let (seed, mut made) = (self.seed.map_or_else(fresh_seed, |Whole(seed)| seed), Vec::new());
        let mut cost = 0_usize;
        for (stream, Part { plan, cases }) in (0..).zip(self.part()?.at_each(self.sizes())) {
            let mut generator = Generator::new(plan, seed, stream);
            for _ in 0..cases {
                let mut test = generator.next_test(limits)?;
                test.maze.set_length(Some(Length::Steps(test.steps)));
                let json = test.maze.to_json();
                cost = cost.saturating_add(reply::cost(json.as_bytes(), true));
                limits.check_result(cost)?;
                made.push((json, test.answer()));
            }
        }
        reply::json(&made, limits)
    }
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Error {
        match error {
            GenerateError::Stopped(cause) => Error::Stopped(cause),
            _ => bad(format!("{error}: try another --kind, --size, --family or --density")),
        }
    }
}
