//! A result as text.

use super::Error;
use crate::budget::Limits;

pub(super) fn json(result: &impl serde::Serialize, _: &Limits) -> Result<String, Error> {
    Ok(serde_json::to_string(result).expect("every result is JSON"))
}
