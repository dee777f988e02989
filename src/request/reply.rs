//! A result as text, within the limits of its request.
//!
//! A text can be far larger than what it is made from, and the caller's language then makes objects of
//! it. So the limits are checked as it is written, against an estimate of what the caller will hold.

use std::io::{self, Write};

use super::{Error, bad};
use crate::answer::Cause;
use crate::budget::Limits;

/// The bytes between two checks. A shorter text, such as an UNKNOWN, is given at any limit.
const CHECK_EVERY: usize = 1 << 16;
/// A text is held here, perhaps twice while it grows, and as a string of the caller's.
const COPIES: usize = 3;
/// What Python takes for one value of JSON. A cell, which is two values, takes 140 bytes.
const BYTES_PER_VALUE: usize = 70;

/// A growing text, which refuses more once a limit is reached.
pub(super) struct Reply {
    text: Vec<u8>,
    limits: Limits,
    is_json: bool,
    /// The length of the text at the last check, and what that much will cost.
    checked: usize,
    cost: usize,
    stopped: Option<Cause>,
}

impl Write for Reply {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.extend_from_slice(bytes);
        if self.text.len() - self.checked >= CHECK_EVERY {
            let new = &self.text[std::mem::replace(&mut self.checked, self.text.len())..];
            self.cost = self.cost.saturating_add(cost(new, self.is_json));
            self.stopped = self.stopped.or(self.limits.check_result(self.cost).err());
        }
        self.stopped.map_or(Ok(bytes.len()), |cause| Err(io::Error::other(cause)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The bytes that the caller will need for a piece of text.
pub(super) fn cost(text: &[u8], is_json: bool) -> usize {
    let values = if is_json { text.iter().filter(|&&byte| byte == b',').count() } else { 0 };
    text.len().saturating_mul(COPIES).saturating_add(values.saturating_mul(BYTES_PER_VALUE))
}

/// The text of a file. `write` gets limits whose time-out covers both its work and the text.
pub(super) fn text(
    limits: &Limits,
    write: impl FnOnce(&mut Reply, &Limits) -> Result<(), Error>,
) -> Result<String, Error> {
    let limits = limits.with_shared_clock();
    let (text, own) = (Vec::new(), limits.clone());
    let mut reply = Reply { text, limits: own, is_json: false, checked: 0, cost: 0, stopped: None };
    let written = write(&mut reply, &limits);
    reply.stopped.map_or(written, |cause| Err(cause.into()))?;
    String::from_utf8(reply.text).map_err(bad)
}

/// The time-out begins anew, so that what a question had found when its time ran out is not lost.
pub(super) fn json(result: &impl serde::Serialize, limits: &Limits) -> Result<String, Error> {
    text(limits, |reply, _| {
        reply.is_json = true;
        serde_json::to_writer(reply, result).map_err(bad)
    })
}
