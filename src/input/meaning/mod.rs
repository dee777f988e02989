//! The meaning of a table's fields: an [`Alphabet`] says what each sign is, and [`Cells`] makes a
//! puzzle of them.

mod alphabet;
mod cells;
mod legend;
mod overrides;

pub(super) use self::alphabet::{Alphabet, Signs, Symbol, whole_number};
pub(super) use self::cells::Cells;
pub use self::legend::{Legend, LegendError};
pub(super) use self::overrides::Overrides;
