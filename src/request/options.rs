//! The options of a request as JSON, from which its structs are filled.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Error, bad};
use crate::input::in_plain_words;

/// A JSON object. A null stands for an option that is not given.
#[derive(Clone, Debug, Default)]
pub struct Options(Map<String, Value>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NoOptions {}

#[derive(Deserialize)]
struct WithRest<T> {
    #[serde(flatten)]
    taken: T,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl Options {
    /// # Errors
    /// If the text is no JSON object.
    pub fn parse(json: &str) -> Result<Options, Error> {
        let mut options: Map<String, Value> =
            serde_json::from_str(json).map_err(|error| bad(format!("the options: {error}")))?;
        options.retain(|_, value| !value.is_null());
        Ok(Options(options))
    }

    /// Fills a struct, and leaves the options that are not its own. The struct must flatten no other.
    ///
    /// # Errors
    /// If a value is bad.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T, Error> {
        let WithRest { taken, rest } = self.finish()?;
        self.0 = rest;
        Ok(taken)
    }

    /// Fills the last struct, which must deny unknown fields so that no option is left over.
    pub(super) fn finish<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(&self.0).map_err(|error| {
            // The parser does not say which option is at fault. Each has a default, so each can be
            // tried alone.
            let fault_of = |(name, value): (&String, &Value)| {
                let why = T::deserialize(&Map::from_iter([(name.clone(), value.clone())])).err()?;
                Some(match why.to_string() {
                    why if why.starts_with(&format!("unknown field `{name}`")) => {
                        Error::UnknownOption(name.clone())
                    }
                    why => bad(format!("--{}: {}", name.replace('_', "-"), in_plain_words(&why))),
                })
            };
            self.0.iter().find_map(fault_of).unwrap_or_else(|| bad(error))
        })
    }
}
