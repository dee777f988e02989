//! Local search. It only ever finds routes, and so can only say YES.

mod growth;
mod holes;
mod lengthening;
mod steering;
mod threading;

pub(crate) use growth::Growth;
pub(super) use lengthening::{Lengthening, lengthen};
pub(super) use steering::{Growing, Shortening};
pub(super) use threading::Threading;
