//! Tries the techniques in order, the easiest first.

use super::board::Board;
use super::finding::Finding;
use super::techniques;
use crate::solve::{Budget, GaveUp};
use crate::technique::{Level, Technique};

impl Board<'_> {
    /// The easiest deduction up to `level`.
    pub(super) fn next_finding(
        &mut self,
        level: Level,
        budget: &Budget,
    ) -> Result<Option<Finding>, GaveUp> {
        budget.check_clock()?;
        for &technique in Technique::ALL
            .iter()
            .take_while(|technique| technique.level() <= level)
        {
            if self.unfilled > 0
                && let Some(finding) = techniques::find(technique, self, budget)?
            {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Fills what techniques up to `level` can, and returns the hardest level that it used.
    pub(crate) fn climb(&mut self, level: Level, budget: &Budget) -> Result<Level, GaveUp> {
        let mut hardest = Level::Easy;
        while let Some(finding) = self.next_finding(level, budget)? {
            hardest = hardest.max(finding.technique.level());
            finding.apply(self);
        }
        Ok(hardest)
    }
}
