//! What a puzzle's rules mean: their primitives, and which of them are givens.

use super::Puzzle;
use crate::constraint::Role;
use crate::grid::{Cell, Mask, Value};
use crate::model::{Lowering, Model, Primitive};

impl Puzzle {
    /// Passes each primitive of rule number `rule` to `take`.
    #[inline]
    pub(crate) fn lower_rule<'p>(&'p self, rule: usize, take: &mut dyn FnMut(&Primitive<'p>)) {
        let rule = &self.constraints[rule];
        rule.state_primitives(&mut Lowering::new(&self.values, rule, take));
    }

    /// Passes each primitive to `take` with the index of its rule, for as long as that returns
    /// true. Returns whether it always did.
    pub(crate) fn lower<'p>(&'p self, mut take: impl FnMut(usize, &Primitive<'p>) -> bool) -> bool {
        (0..self.constraints.len()).all(|rule| {
            let mut is_taken = true;
            self.lower_rule(rule, &mut |primitive| {
                is_taken = is_taken && take(rule, primitive)
            });
            is_taken
        })
    }

    pub(crate) fn model(&self) -> Model<'_> {
        let mut model = Model::new(&self.values, self.constraints.len());
        self.lower(|rule, primitive| {
            model.add(rule, primitive);
            true
        });
        model
    }

    /// Whether all that rule number `rule` says is that its cells differ.
    pub(crate) fn is_region(&self, rule: usize) -> bool {
        let (cells, mut is_region) = (self.constraints[rule].cells(), None);
        self.lower_rule(rule, &mut |primitive| {
            *is_region.get_or_insert(true) &=
                matches!(primitive, Primitive::AllDifferent(all) if **all == *cells);
        });
        is_region == Some(true)
    }

    /// The cell of rule number `rule` and the digits that it allows, if it has only that cell.
    fn domain_of(&self, rule: usize) -> Option<(Cell, u64)> {
        let [cell] = *self.constraints[rule].cells() else {
            return None;
        };
        let mut allowed = u64::all(self.size());
        self.lower_rule(rule, &mut |primitive| {
            if let Primitive::Domain(_, digits) = primitive {
                allowed &= digits;
            }
        });
        Some((cell, allowed))
    }

    /// The cell and the value, if all that rule number `rule` says is that the one holds the other.
    pub(crate) fn fixed_by(&self, rule: usize) -> Option<(Cell, Value)> {
        let (cell, digits) = self.domain_of(rule)?;
        (digits.len() == 1).then(|| (cell, self.values.value(digits.lowest())))
    }

    /// The indices of the rules that are filled in before a player starts: those about one cell.
    /// Among larger cages, though, a cage of one cell is a step for the player to take.
    pub(crate) fn printed_rules(&self) -> impl Iterator<Item = usize> {
        let has_cages =
            (self.constraints()).any(|rule| rule.role() == Role::Cage && rule.cells().len() > 1);
        (self.constraints().enumerate())
            .filter(move |(_, rule)| {
                rule.cells().len() == 1 && !(has_cages && rule.role() == Role::Cage)
            })
            .map(|(index, _)| index)
    }

    /// The cells whose values are printed in the puzzle, in the order of its rules.
    ///
    /// A given is a rule about one cell that leaves it one value, however that is written. The
    /// exception is a cage of one cell among larger cages, which the player fills in.
    ///
    /// ```
    /// use kenken::{Cell, Puzzle};
    ///
    /// let puzzle: Puzzle = "2\nA.\n..\nA = 2".parse()?;
    /// assert!(puzzle.givens().eq([(Cell::new(0, 0), 2)]));
    /// # Ok::<(), kenken::ParseError>(())
    /// ```
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Value)> {
        self.printed_rules().filter_map(|rule| self.fixed_by(rule))
    }
}
