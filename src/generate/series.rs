//! The puzzles of one seed, made ahead on several threads and handed out in order.

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{GenerateError, Generator};
use crate::format::Format;
use crate::puzzle::Puzzle;

/// After this many puzzles in a row that were made before, there are taken to be no more.
const MAX_REPEATS: usize = 300;

impl Generator {
    /// Puzzles that all differ, without end unless an error ends them.
    pub fn puzzles(&self, seed: u64) -> Puzzles {
        Puzzles {
            generator: self.clone(),
            seed,
            next_index: 0,
            ready: self.check().err().map(Err).into_iter().collect(),
            seen: HashSet::new(),
            wanted: usize::MAX,
        }
    }
}

/// The puzzles of one seed, from [`Generator::puzzles`].
#[derive(Debug)]
pub struct Puzzles {
    generator: Generator,
    seed: u64,
    next_index: u64,
    ready: VecDeque<Result<Puzzle, GenerateError>>,
    /// A hash of each puzzle so far.
    seen: HashSet<u64>,
    /// How many more will be taken. Threads make no more than that ahead.
    wanted: usize,
}

impl Puzzles {
    /// Ends after `count` more puzzles. Unlike [`take`](Iterator::take), it also keeps the
    /// threads from making any beyond those.
    #[must_use]
    pub fn limit(mut self, count: usize) -> Self {
        self.wanted = self.wanted.min(count);
        self
    }

    fn make_more(&mut self) {
        let threads = self.generator.threads;
        let ahead = if threads == 1 {
            1
        } else {
            threads * self.seen.len().clamp(1, 16)
        };
        let (next, end) = (
            AtomicU64::new(self.next_index),
            self.next_index + ahead.min(self.wanted) as u64,
        );
        let made = Mutex::new(Vec::new());
        crate::threads::run(threads.min(self.wanted), || {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < end
            {
                let puzzle = self.generator.make(self.seed, index);
                if puzzle.is_err() {
                    next.fetch_max(end, Ordering::Relaxed);
                }
                made.lock()
                    .expect("no thread panics while it holds the lock")
                    .push((index, puzzle));
            }
        });
        let mut made = made
            .into_inner()
            .expect("no thread panics while it holds the lock");
        made.sort_by_cached_key(|(index, _)| (index - self.next_index) as usize);
        self.ready
            .extend(made.into_iter().map(|(_, puzzle)| puzzle));
        self.next_index = end;
    }

    fn next_new(&mut self) -> Result<Puzzle, GenerateError> {
        for _ in 0..MAX_REPEATS {
            if self.ready.is_empty() {
                self.make_more();
            }
            let puzzle = self
                .ready
                .pop_front()
                .expect("at least one was just made")?;
            let mut hasher = DefaultHasher::new();
            puzzle.to_text(Format::Dat).ok().hash(&mut hasher);
            if self.seen.insert(hasher.finish()) {
                return Ok(puzzle);
            }
        }
        let (count, what) = (self.seen.len(), self.generator.describe());
        Err(GenerateError::new(format!(
            "only {count} different puzzles of {what} turned up"
        )))
    }
}

impl Iterator for Puzzles {
    type Item = Result<Puzzle, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = (self.wanted > 0).then(|| self.next_new())?;
        self.wanted = if next.is_ok() { self.wanted - 1 } else { 0 };
        Some(next)
    }
}
