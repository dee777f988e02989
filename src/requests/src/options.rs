//! The options of one request. Each is taken out as it is used, so any that is left over is unknown.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tempter::Position;

use crate::{Error, bad, values};

/// A JSON object. A null stands for an option that is not given.
#[derive(Clone)]
pub struct Options(Map<String, Value>);

impl Options {
    pub fn parse(json: &str) -> Result<Options, Error> {
        serde_json::from_str(json)
            .map(Options)
            .map_err(|error| bad(format!("the options: {error}")))
    }

    /// A value that is one of some names, or has parts. The parser says what is wrong with it.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>, Error> {
        let value = self.0.remove(name).unwrap_or_default();
        serde_json::from_value(value)
            .map_err(|error| bad(format!("`{name}`: {error}").replace("variant", "name")))
    }

    /// A value whose fault is best told by what was expected.
    pub(crate) fn take_plain<T: DeserializeOwned>(
        &mut self,
        name: &str,
        expected: &str,
    ) -> Result<Option<T>, Error> {
        self.take(name).map_err(|_| bad(format!("`{name}`: expected {expected}")))
    }

    /// A value as the flag takes it, or else as a number or a pair, whose parts `separator` joins.
    fn take_as_flag<T, E: std::fmt::Display>(
        &mut self,
        name: &str,
        separator: &str,
        parse: fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        let text = self.take(name)?.map(|value| match value {
            Value::String(text) => text,
            Value::Array(parts) => {
                Vec::from_iter(parts.iter().map(Value::to_string)).join(separator)
            }
            other => other.to_string(),
        });
        text.map(|text| parse(&text).map_err(|why| bad(format!("`{name}`: {why}")))).transpose()
    }

    pub fn switch(&mut self, name: &str) -> Result<bool, Error> {
        self.take_plain(name, "true or false").map(Option::unwrap_or_default)
    }

    pub fn number(&mut self, name: &str) -> Result<Option<u64>, Error> {
        self.take_plain(name, "a whole number from 0")
    }

    pub fn amount(&mut self, name: &str) -> Result<Option<usize>, Error> {
        Ok(self.take_plain(name, "a whole number from 1")?.map(NonZeroUsize::get))
    }

    pub fn seconds(&mut self, name: &str) -> Result<Option<Duration>, Error> {
        self.take_as_flag(name, " ", values::seconds)
    }

    pub fn bytes(&mut self, name: &str) -> Result<Option<usize>, Error> {
        self.take_as_flag(name, " ", values::bytes)
    }

    pub(crate) fn share(&mut self, name: &str) -> Result<Option<f64>, Error> {
        self.take_as_flag(name, " ", values::share)
    }

    pub(crate) fn position(&mut self, name: &str) -> Result<Option<Position>, Error> {
        let pair = self.take_plain(name, "a row and a column from 1, such as [3, 14]")?;
        Ok(pair.map(|(row, column)| Position::new(row, column)))
    }

    pub(crate) fn size(&mut self, name: &str) -> Result<Option<(usize, usize)>, Error> {
        self.take_as_flag(name, "x", values::size)
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        self.0.into_iter().next().map_or(Ok(()), |(name, _)| Err(Error::UnknownOption(name)))
    }
}
