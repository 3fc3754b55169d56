//! The literals that are true, in order, each with its level and its reason.

use super::literal::Literal;

/// Why a literal is true, or why the assignment fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decision,
    /// A clause of two literals, of which this is the false one.
    Binary(Literal),
    /// The other members of this group are false.
    Group(u32),
    Clause(u32),
    /// This propagator removed it, given what its cells had lost by then.
    Propagator(u32),
}

/// A reason all of whose literals are false, and the literal that it would have made true.
pub(super) type Conflict = (Reason, Literal);

#[derive(Clone, Copy, Debug)]
pub(super) struct Cause {
    pub(super) reason: Reason,
    pub(super) level: u32,
    /// The place in the trail.
    pub(super) time: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    pub(super) literals: Vec<Literal>,
    /// Where each decision level starts.
    pub(super) levels: Vec<usize>,
    /// For each variable.
    pub(super) causes: Vec<Cause>,
    /// For each literal: 1 if it is true, -1 if it is false.
    values: Vec<i8>,
}

impl Trail {
    pub(super) fn add_variable(&mut self) -> Literal {
        self.values.extend([0, 0]);
        self.causes.push(Cause {
            reason: Reason::Decision,
            level: 0,
            time: 0,
        });
        Literal::positive(self.causes.len() - 1)
    }

    #[inline(always)]
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline(always)]
    pub(super) fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    pub(super) fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.index()] == 0
    }

    pub(super) fn level_of(&self, literal: Literal) -> usize {
        self.causes[literal.variable()].level as usize
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        match self.values[literal.index()] {
            0 => {}
            1.. => return Ok(()),
            _ => return Err((reason, literal)),
        }
        (
            self.values[literal.index()],
            self.values[(!literal).index()],
        ) = (1, -1);
        self.causes[literal.variable()] = Cause {
            reason,
            level: self.levels.len() as u32,
            time: self.literals.len() as u32,
        };
        self.literals.push(literal);
        Ok(())
    }

    pub(super) fn unassign(&mut self, literal: Literal) {
        (
            self.values[literal.index()],
            self.values[(!literal).index()],
        ) = (0, 0);
    }
}
