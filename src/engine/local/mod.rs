//! Local search. It only ever finds routes, and so can only say YES.

mod annealing;
mod fitting;
mod growth;
mod holes;
mod lengthening;
mod negotiating;
mod rerouting;
mod rotating;
mod routing;
mod splicing;
mod steering;
mod stirring;
mod stretch;
mod varying;

pub(super) use annealing::Annealing;
pub(super) use fitting::{Aim, Fitting};
pub(super) use lengthening::{Lengthening, lengthen};
pub(super) use rotating::Rotating;
pub(super) use splicing::splice;
pub(super) use steering::{Growing, Shortening};
pub(crate) use stirring::stir;
pub(super) use varying::Varying;
