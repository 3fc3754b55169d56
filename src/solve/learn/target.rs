//! The longest trail that met no conflict, for decisions to follow (*target phases*).
//!
//! A loose puzzle then keeps what it has filled in through every restart, and repairs the rest.

use super::literal::Literal;
use super::trail::Trail;

/// A shorter trail may replace it after this many conflicts, and then after ever more.
const RENEWAL_STEP: u64 = 500;

#[derive(Clone, Debug)]
pub(super) struct Target {
    /// For each variable, the literal that was last in a target.
    literals: Vec<Literal>,
    length: usize,
    renewals: u64,
    conflicts: u64,
}

impl Target {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            literals: (0..variables)
                .map(|index| !Literal::positive(index))
                .collect(),
            length: 0,
            renewals: 0,
            conflicts: 0,
        }
    }

    /// The `literal` or its opposite.
    pub(super) fn side_of(&self, literal: Literal) -> Literal {
        self.literals[literal.variable()]
    }

    pub(super) fn note_conflict(&mut self, trail: &Trail) {
        self.conflicts += 1;
        if self.conflicts > RENEWAL_STEP * (self.renewals + 2) {
            (self.length, self.conflicts) = (0, 0);
            self.renewals += 1;
        }
        self.offer(&trail.literals[..trail.levels.last().copied().unwrap_or(0)]);
    }

    /// A solution is the longest of all, and the next is likely to be near it.
    pub(super) fn offer(&mut self, literals: &[Literal]) {
        if literals.len() >= self.length {
            self.length = literals.len();
            for &literal in literals {
                self.literals[literal.variable()] = literal;
            }
        }
    }
}
