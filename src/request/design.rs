//! New levels, and what a repair asks of a level.

use serde_json::{Value, json};

use super::{Error, Options, bad, reply};
use crate::budget::Limits;
use crate::design::{self, DesignError, Pack, Shape, Style};
use crate::input::{Crop, Notation, Reader};
use crate::maze::{Game, Puzzle};
use crate::values::{Amount, Size};

/// The request for a pack of levels.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    /// The game
    #[cfg_attr(feature = "cli", arg(long, value_enum, value_name = "GAME"))]
    pub rules: Option<Game>,

    /// Rows and columns of every level
    #[cfg_attr(feature = "cli", arg(long, value_name = "RxC"))]
    pub size: Option<Size>,

    /// How many levels. The default is 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub count: Option<Amount>,

    /// Leave out a spreadsheet's labels or empty fields on these sides, in a shape or a level
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIDES"))]
    pub crop: Option<Crop>,

    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    #[allow(missing_docs, reason = "clap would show it")]
    pub style: Style,
}

impl Design {
    /// How many levels are wanted.
    pub fn levels(&self) -> usize {
        self.count.map_or(1, |Amount(count)| count)
    }

    /// How the levels that it is given are read.
    pub fn notation(&self) -> Notation {
        Notation { rules: self.rules, crop: self.crop, ..Notation::default() }
    }

    /// The game.
    ///
    /// # Errors
    /// Unless the options name it, and there is either a size or a shape.
    pub fn check(&self, has_shape: bool) -> Result<Game, Error> {
        let game = self.rules.ok_or_else(|| bad("--rules must name the game"))?;
        super::ensure(self.size.is_some() != has_shape, "give one of --size and --shape")?;
        Ok(game)
    }

    /// The levels that could be made within the limits, with none that `except` has.
    ///
    /// # Errors
    /// Those of [`Design::check`], or if no level can have the shape.
    pub fn pack(
        &self,
        shape: Option<&Shape>,
        except: &[Puzzle],
        limits: &Limits,
    ) -> Result<Pack, Error> {
        let (game, count, style) =
            (self.check(shape.is_some())?, self.levels(), self.style.seeded());
        let rectangle = self.size.map(|Size(rows, columns)| Shape::rectangle(rows, columns));
        let rectangle = rectangle.transpose().map_err(bad)?;
        let shape = shape.or(rectangle.as_ref()).expect("it has been checked");
        design::pack_except(game, shape, count, style, except, limits).map_err(bad)
    }

    /// Why a pack is not complete, if it is not.
    pub fn shortfall(&self, pack: &Pack) -> Option<String> {
        let made = format!("{} of {} levels were made", pack.levels().len(), self.levels());
        let form = if self.size.is_some() { "--size" } else { "--shape" };
        pack.shortfall.map(|error| match error {
            DesignError::Stopped(cause) => format!("{made}: {cause}"),
            DesignError::NotFound(..) | DesignError::Pattern { .. } => {
                format!("{made}: {error}. Try another {form} or --difficulty")
            }
            DesignError::Score { .. } => format!("{made}: {error}. Try another {form} or --score"),
            _ => error.to_string(),
        })
    }
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Except {
    /// Each is a puzzle, or the text of any number of them.
    except: Vec<Value>,
}

pub(super) fn json(shape: &[u8], mut options: Options, limits: &Limits) -> Result<String, Error> {
    let (Except { except }, design) = (options.take()?, options.finish::<Design>()?);
    design.check(!shape.is_empty())?;
    let shape = (!shape.is_empty()).then(|| Shape::read(shape, design.crop)).transpose();
    let mut known = Vec::new();
    for levels in except.iter().filter(|it| *it != "") {
        let text = levels.as_str().map_or_else(|| levels.to_string(), String::from);
        for level in Reader::new(text.as_bytes()).notation(design.notation()) {
            known.push(level.map_err(|error| bad(format!("--except: {error}")))?);
        }
    }
    let pack = design.pack(shape.map_err(bad)?.as_ref(), &known, limits)?;
    let made = json!({
        "levels": Vec::from_iter(pack.levels().map(|level| level.to_json())),
        "shortfall": design.shortfall(&pack),
        "stopped": matches!(pack.shortfall, Some(DesignError::Stopped(_))),
    });
    reply::json(&made, limits)
}

/// For a repair. JSON, or a line `rules:`, says what a puzzle is whatever `--rules` says.
///
/// # Errors
/// If the puzzle is no level of the game that was `asked` for, or without that of any game.
pub fn check_game(puzzle: &Puzzle, asked: Option<Game>) -> Result<(), Error> {
    puzzle.unplayable_extension().map_or(Ok(()), |it| Err(DesignError::Extension(it)))?;
    let (is, asked) = match (puzzle.game(), asked) {
        (None, None) => {
            return Err(bad(format!("{}: name its game with --rules", DesignError::NoGame)));
        }
        (None, Some(asked)) => (format!("no level of {asked}"), asked),
        (Some(game), Some(asked)) if game != asked => {
            (format!("a level of {game}, not of {asked}"), asked)
        }
        (Some(_), _) => return Ok(()),
    };
    let needs = match asked {
        Game::Zip => "and an `order` from S to D, its first and last numbers",
        Game::Numbrix => "no S or D, and its numbers under `at`",
        Game::Hidato => "a king's moves, no S or D, and its numbers under `at`",
        Game::Stroke => "an S, and no numbers",
    };
    Err(bad(format!("this is {is}, which needs `fill`, {needs}")))
}
