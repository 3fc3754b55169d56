//! When a tree search restarts. The parts that threads have of it all restart as one.

use super::thresholds::Thresholds;

/// What a search has done since it started or restarted, in all its parts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    dead_ends: u64,
    /// The share of its tree.
    covered: f64,
    /// The chances to restart that it and the runs before it have had.
    chances: u32,
    /// Whether one of its parts has restarted, and so does the work of all the others again.
    pub(super) is_taken_back: bool,
}

impl Run {
    /// Adds to the record. If it has covered so little that it should restart, returns the next.
    pub(super) fn note(
        &mut self,
        dead_ends: u64,
        share: f64,
        thresholds: &Thresholds,
    ) -> Option<Self> {
        self.dead_ends += dead_ends;
        self.covered += share;
        let growth = thresholds.restart_growth.saturating_pow(self.chances);
        if self.dead_ends < thresholds.first_restart.saturating_mul(growth) {
            return None;
        }
        self.chances += 1;
        let trust = 1.0 + self.dead_ends as f64 / thresholds.restart_doubt;
        self.is_taken_back = self.covered * trust < thresholds.restart_below;
        self.is_taken_back.then(|| Self {
            chances: self.chances,
            ..Self::default()
        })
    }
}
