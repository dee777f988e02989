//! Equations, each of which VeriPB takes for two constraints.

use std::ops::Index;

use super::log::{Derived, Id};

#[derive(Clone, Copy)]
pub(super) enum Half {
    AtLeast,
    AtMost,
}

impl Half {
    pub fn other(self) -> Half {
        match self {
            Half::AtLeast => Half::AtMost,
            Half::AtMost => Half::AtLeast,
        }
    }
}

/// To add equations is to add like halves. To subtract one is to add its other half.
#[derive(Clone, Copy, Default)]
pub(super) struct Equation<Operand = Id> {
    pub at_least: Operand,
    pub at_most: Operand,
}

impl Equation {
    pub fn derive(mut half: impl FnMut(Half) -> Derived) -> Derived<Equation> {
        Ok(Equation { at_least: half(Half::AtLeast)?, at_most: half(Half::AtMost)? })
    }
}

impl<Operand> Index<Half> for Equation<Operand> {
    type Output = Operand;

    fn index(&self, half: Half) -> &Operand {
        match half {
            Half::AtLeast => &self.at_least,
            Half::AtMost => &self.at_most,
        }
    }
}
