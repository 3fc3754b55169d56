//! Some rules depend on the others: a negative constraint spares the dots, wherever they are
//! stated. This gives each its meaning in the puzzle as it now stands.

use super::{Puzzle, PuzzleError};
use crate::constraint::Surroundings;

impl Puzzle {
    /// Fails with the index of a rule that has no meaning here, and then changes nothing.
    #[inline]
    pub(crate) fn fit(&mut self) -> Result<(), (usize, PuzzleError)> {
        match self.needs_fitting {
            true => self.fit_all(),
            false => Ok(()),
        }
    }

    fn fit_all(&mut self) -> Result<(), (usize, PuzzleError)> {
        let surroundings = self.surroundings();
        let mut changes = Vec::new();
        for (index, rule) in self.constraints().enumerate() {
            if let Some(rule) = rule.built_in().0.filter(|rule| rule.needs_fitting()) {
                let fitted = rule.fitted(&surroundings);
                let fitted = fitted.map_err(|reason| (index, PuzzleError::Malformed(reason)))?;
                changes.extend(fitted.map(|rule| (index, rule)));
            }
        }
        for (index, rule) in changes {
            self.constraints[index] = rule;
        }
        Ok(())
    }

    pub(crate) fn surroundings(&self) -> Surroundings<'_> {
        let mut surroundings = Surroundings::new(self.values());
        let rules = self.constraints().flat_map(|rule| rule.gathered());
        (rules.filter_map(|rule| rule.built_in().0))
            .for_each(|rule| rule.surround(&mut surroundings));
        surroundings
    }
}
