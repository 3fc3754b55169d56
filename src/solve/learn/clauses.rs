//! Clauses, each watched through its first two literals.
//!
//! A clause can force nothing while two of its literals are not false, so it needs a look only when
//! a watched one becomes false, and going back needs none.

use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail};

/// The glue of a clause that is never dropped.
pub(super) const PERMANENT: u32 = 0;

/// Clauses that were used within this many conflicts count as about equally fresh.
const RECENT: u64 = 100;

/// Stands for the clause of a watch whose blocker is the only other literal.
const BINARY: u32 = u32::MAX;

/// A clause is its length, its number among the `infos`, and then its literals.
const HEADER: usize = 2;

#[derive(Clone, Copy, Debug)]
struct Watch {
    clause: u32,
    /// While this literal of the clause is true, the clause need not be read.
    blocker: Literal,
}

#[derive(Clone, Copy, Debug)]
struct Info {
    start: u32,
    /// The number of levels that the clause joined when it was learned. Few are better.
    glue: u32,
    /// The last conflict that it took part in.
    used: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clauses {
    words: Vec<Literal>,
    infos: Vec<Info>,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// The clauses that may be dropped, and their literals.
    pub(super) learned: (usize, usize),
}

impl Clauses {
    pub(super) fn add_variable(&mut self) {
        self.watches.resize(self.watches.len() + 2, Vec::new());
    }

    /// Adds a clause of two literals or more, and returns it as the reason for its first.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u32, now: u64) -> Reason {
        let clause = if literals.len() == 2 && glue == PERMANENT {
            BINARY
        } else {
            self.words.len() as u32
        };
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.index()].push(Watch { clause, blocker });
        }
        if clause == BINARY {
            return Reason::Binary(literals[1]);
        }
        if glue != PERMANENT {
            self.learned = (self.learned.0 + 1, self.learned.1 + literals.len());
        }
        self.words
            .extend([literals.len(), self.infos.len()].map(|number| Literal(number as u32)));
        self.words.extend(literals);
        self.infos.push(Info {
            start: clause,
            glue,
            used: now,
        });
        Reason::Clause(clause)
    }

    pub(super) fn literals(&self, clause: u32) -> &[Literal] {
        &self.words[clause as usize + HEADER..][..self.words[clause as usize].index()]
    }

    pub(super) fn mark_used(&mut self, clause: u32, now: u64) {
        self.infos[self.words[clause as usize + 1].index()].used = now;
    }

    pub(super) fn watch_count(&self, literal: Literal) -> usize {
        self.watches[literal.index()].len()
    }

    /// Draws the consequences of `lost`, which has become false.
    #[inline(always)]
    pub(super) fn propagate(&mut self, lost: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        if self.watches[lost.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[lost.index()]);
        let (mut next, mut result) = (0, Ok(()));
        while result.is_ok()
            && let Some(watch) = watches.get_mut(next)
        {
            next += 1;
            if trail.is_true(watch.blocker) {
                continue;
            }
            if watch.clause == BINARY {
                result = trail.assign(watch.blocker, Reason::Binary(lost));
                continue;
            }
            let length = self.words[watch.clause as usize].index();
            let literals = &mut self.words[watch.clause as usize + HEADER..][..length];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ lost.0);
            watch.blocker = other;
            if trail.is_true(other) {
                continue;
            }
            match literals[2..]
                .iter()
                .position(|&literal| !trail.is_false(literal))
            {
                Some(found) if trail.is_true(literals[found + 2]) => {
                    watch.blocker = literals[found + 2]
                }
                Some(found) => {
                    (literals[0], literals[1], literals[found + 2]) =
                        (other, literals[found + 2], lost);
                    next -= 1;
                    self.watches[literals[1].index()].push(watches.swap_remove(next));
                }
                None => result = trail.assign(other, Reason::Clause(watch.clause)),
            }
        }
        self.watches[lost.index()] = watches;
        result
    }

    /// Drops the less useful half of the learned clauses, and every clause that is true for good.
    /// Nothing may be decided, since reasons would move.
    pub(super) fn reduce(&mut self, trail: &Trail, now: u64) {
        let cost = |info: &Info| (now - info.used + RECENT) * u64::from(info.glue).pow(2);
        let mut costs: Vec<u64> = self
            .infos
            .iter()
            .filter(|info| info.glue != PERMANENT)
            .map(cost)
            .collect();
        let middle = costs.len() / 2;
        let median = if costs.is_empty() {
            1
        } else {
            *costs.select_nth_unstable(middle).1
        };

        let (words, infos) = (
            std::mem::take(&mut self.words),
            std::mem::take(&mut self.infos),
        );
        self.watches
            .iter_mut()
            .for_each(|watches| watches.retain(|watch| watch.clause == BINARY));
        self.learned = (0, 0);
        let mut kept = Vec::new();
        for info in infos.iter().filter(|info| cost(info) < median) {
            let literals =
                &words[info.start as usize + HEADER..][..words[info.start as usize].index()];
            if !literals.iter().any(|&literal| trail.is_true(literal)) {
                kept.clear();
                kept.extend(literals.iter().filter(|&&literal| trail.is_open(literal)));
                self.add(&kept, info.glue, info.used);
            }
        }
    }
}
