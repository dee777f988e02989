//! Formulas in conjunctive normal form, and the cardinality encodings that the models use.

mod at_most_one;
mod note;
mod totalizer;

pub use at_most_one::AtMostOne;
pub(crate) use note::Note;
pub(crate) use totalizer::Totalizer;

use crate::budget::{Context, Lease, Stop, estimate};

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit(u32);

impl Lit {
    /// The variable with this index, from 0.
    pub fn positive(variable: usize) -> Lit {
        Lit::from_code(2 * variable)
    }

    /// Twice the variable's index, plus one if it is negated.
    pub fn code(self) -> usize {
        self.0 as usize
    }

    pub fn from_code(code: usize) -> Lit {
        Lit(code as u32)
    }

    pub fn variable(self) -> usize {
        self.code() / 2
    }

    pub fn moved_by(self, variables: usize) -> Lit {
        Lit::from_code(self.code() + 2 * variables)
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn from_dimacs(number: i64) -> Lit {
        Lit::from_code(2 * (number.unsigned_abs() as usize - 1) + usize::from(number < 0))
    }

    pub fn dimacs(self) -> i64 {
        let number = self.variable() as i64 + 1;
        if self.is_positive() { number } else { -number }
    }
}

impl std::ops::Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

/// A value for each variable.
pub(crate) struct Assignment(pub Vec<bool>);

impl Assignment {
    pub fn holds(&self, lit: Lit) -> bool {
        self.0[lit.variable()] == lit.is_positive()
    }
}

/// varisat checks its own limit on variables in debug builds only. This one is below it.
const MOST_VARIABLES: usize = 1 << 27;

/// The literals between two looks at the limits. A small formula never needs one.
const CHECK_EVERY: usize = 1 << 16;

/// Stands after each clause, where DIMACS has a 0.
const END: Lit = Lit(u32::MAX);

/// Clauses in one flat array, whose memory is booked as they grow.
pub(crate) struct Formula<'b> {
    literals: Vec<Lit>,
    variables: usize,
    clauses: usize,
    pub context: Context<'b>,
    lease: Lease<'b>,
    /// The bytes of the encoder's own tables, which are booked with the clauses.
    tables: usize,
    /// The size at the last checkpoint.
    checked: usize,
    /// Each with the number of clauses before it.
    notes: Vec<(usize, Note)>,
    /// Likewise, what the clauses from there on say.
    families: Vec<(usize, &'static str)>,
}

/// A formula apart from its budget, which ties it to one thread.
pub(crate) struct Parked {
    literals: Vec<Lit>,
    variables: usize,
    clauses: usize,
}

impl Parked {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.literals)
    }

    /// The caller has booked its memory so far.
    pub fn resume<'b>(self, context: Context<'b>) -> Formula<'b> {
        let Parked { literals, variables, clauses } = self;
        Formula { checked: literals.len(), literals, variables, clauses, ..Formula::new(context) }
    }
}

impl<'b> Formula<'b> {
    pub fn new(context: Context<'b>) -> Self {
        let (literals, variables, clauses, tables, checked, notes, families) = Default::default();
        let lease = context.budget.empty_lease();
        Formula { literals, variables, clauses, context, lease, tables, checked, notes, families }
    }

    pub fn park(self) -> Parked {
        Parked { literals: self.literals, variables: self.variables, clauses: self.clauses }
    }

    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn clause_count(&self) -> usize {
        self.clauses
    }

    /// The literals plus the clauses: the place of the next clause for [`Formula::clauses_from`].
    pub fn size(&self) -> usize {
        self.literals.len()
    }

    pub fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables - 1)
    }

    /// Makes `count` variables, and returns the index of the first.
    pub fn fresh_many(&mut self, count: usize) -> Result<usize, Stop> {
        let first = self.variables;
        self.variables = first.saturating_add(count);
        if self.variables > MOST_VARIABLES {
            return Err(Stop::MEMORY);
        }
        Ok(first)
    }

    /// Makes room for this many more literals, or fails at once if they cannot fit.
    pub fn reserve(&mut self, literals: usize) -> Result<(), Stop> {
        let size = literals.saturating_add(self.size());
        self.lease.grow_to(estimate([(size, size_of::<Lit>()), (self.tables, 1)]))?;
        if size > self.literals.capacity() {
            // While the array moves, it is held twice.
            self.context.budget.check_room(self.literals.capacity() * size_of::<Lit>())?;
        }
        self.literals.try_reserve(literals).map_err(|_| Stop::MEMORY)
    }

    /// Books a table that the encoder keeps beside the clauses, such as the numbers of its variables.
    pub fn book_table(&mut self, entries: usize, bytes_each: usize) -> Result<(), Stop> {
        self.tables = estimate([(self.tables, 1), (entries, bytes_each)]);
        self.reserve(0)
    }

    #[inline]
    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        clause.into_iter().for_each(|lit| self.literals.push(lit));
        self.literals.push(END);
        self.clauses += 1;
    }

    /// Says why the next clauses hold, if a proof is being made.
    pub fn note(&mut self, note: impl FnOnce() -> Note) {
        if self.context.keeps_notes {
            self.notes.push((self.clauses, note()));
        }
    }

    pub fn notes(&self) -> &[(usize, Note)] {
        &self.notes
    }

    /// Says in words what the next clauses say, if notes are kept.
    pub fn family(&mut self, meaning: &'static str) {
        if self.context.keeps_notes {
            self.families.push((self.clauses, meaning));
        }
    }

    pub fn families(&self) -> &[(usize, &'static str)] {
        &self.families
    }

    /// Like [`Formula::add`] for a clause that may be empty.
    pub fn add_some(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let mut clause = clause.into_iter().peekable();
        if clause.peek().is_some() { self.add(clause) } else { self.contradict() }
    }

    /// Adds the clauses of another formula over new variables, to hold if `condition` does. Returns
    /// the index that its first variable gets.
    pub fn add_if(&mut self, condition: Lit, other: &Formula) -> Result<usize, Stop> {
        let first = self.fresh_many(other.variables)?;
        self.families.extend(other.families.iter().map(|&(at, it)| (self.clauses + at, it)));
        for clause in other.clauses_from(0) {
            self.add(clause.iter().map(|lit| lit.moved_by(first)).chain([!condition]));
            self.checkpoint()?;
        }
        Ok(first)
    }

    /// Makes the formula false without an empty clause, which not every solver reads.
    pub fn contradict(&mut self) {
        let lit = self.fresh();
        self.add([lit]);
        self.add([!lit]);
    }

    /// The clauses added since the formula had this size.
    pub fn clauses_from(&self, size: usize) -> impl Iterator<Item = &[Lit]> {
        let clauses = self.literals[size..].split_inclusive(|&lit| lit == END);
        clauses.map(|clause| &clause[..clause.len() - 1])
    }

    /// Looks at the limits if the formula has grown much. Encoders call it from their loops.
    #[inline]
    pub fn checkpoint(&mut self) -> Result<(), Stop> {
        if self.size() - self.checked < CHECK_EVERY {
            return Ok(());
        }
        self.checked = self.size();
        self.fresh_many(0)?;
        self.reserve(2 * CHECK_EVERY)?;
        self.context.budget.check()
    }
}
