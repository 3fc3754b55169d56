//! Tries the techniques in order, the easiest first.

use super::board::Board;
use super::finding::Finding;
use super::techniques;
use crate::solve::{Budget, GaveUp};
use crate::technique::{Level, Technique};

/// The techniques that fill a cell.
const PLACING: [Technique; 3] = [
    Technique::HiddenSingle,
    Technique::NakedSingle,
    Technique::RuleOf45,
];

/// The level of a puzzle that cannot do without `technique`. An innie is an easy short cut, but a
/// beginner does not think of looking for one.
pub(crate) fn level_needing(technique: Technique) -> Level {
    match technique {
        Technique::RuleOf45 => Level::Medium,
        _ => technique.level(),
    }
}

/// The last technique that a puzzle of this `level` may need.
pub(crate) fn top_rung(level: Level) -> Technique {
    let mut rungs = Technique::ALL.iter().copied();
    (rungs.rfind(|&technique| level_needing(technique) <= level)).unwrap_or(Technique::HiddenSingle)
}

impl Board<'_> {
    /// The first deduction of the first technique up to `ceiling` that has one.
    pub(super) fn next_finding(
        &mut self,
        ceiling: Technique,
        budget: &Budget,
    ) -> Result<Option<Finding>, GaveUp> {
        budget.check_clock()?;
        for &technique in &Technique::ALL[..=ceiling as usize] {
            if self.unfilled > 0
                && let Some(finding) = techniques::find(technique, self, budget)?
            {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// An elimination of the lowest level that has one, up to `level`. Where the order of that
    /// level's techniques says little about their cost, it is the one with the lowest rating.
    pub(super) fn cheapest_elimination(
        &mut self,
        level: Level,
        budget: &Budget,
    ) -> Result<Option<Finding>, GaveUp> {
        budget.check_clock()?;
        let mut best: Option<Finding> = None;
        for &technique in Technique::ALL.iter().filter(|t| !PLACING.contains(t)) {
            let is_compared = |best: &Finding| {
                best.technique.level() == technique.level()
                    && matches!(technique.level(), Level::Medium | Level::Hard)
            };
            if technique.level() > level || !best.as_ref().is_none_or(is_compared) {
                break;
            }
            let found = techniques::find(technique, self, budget)?;
            best = best
                .into_iter()
                .chain(found)
                .min_by_key(|finding| finding.rating);
        }
        Ok(best)
    }
}
