//! The puzzles of one seed, made ahead on several threads and handed out in order.

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::{GenerateError, Generator, Record};
use crate::format::Format;
use crate::puzzle::Puzzle;
use crate::threads;

/// After this many drafts of one puzzle that were all made before, there are taken to be no more.
const MAX_DRAFTS: u64 = 300;

/// Batches grow while they are quicker than this, so that little is lost if a run is stopped.
const BATCH_TIME: Duration = Duration::from_millis(250);
const MAX_BATCH: usize = 1024;

impl Generator {
    /// Puzzles that all differ, without end unless an error ends them.
    pub fn puzzles(&self, seed: u64) -> Puzzles {
        Puzzles(Series::new(self, seed, |_, _, _, puzzle| Ok(puzzle)))
    }
}

/// The puzzles of one seed, from [`Generator::puzzles`].
#[derive(Debug)]
pub struct Puzzles(Series<Puzzle>);

impl Puzzles {
    /// Ends after `count` more puzzles. Unlike [`take`](Iterator::take), it also keeps the
    /// threads from making any beyond those.
    #[must_use]
    pub fn limit(mut self, count: usize) -> Self {
        self.0.wanted = self.0.wanted.min(count);
        self
    }

    /// Goes on at the puzzle with this `index`, from 0, without making the ones before it.
    ///
    /// It cannot know those, so on a grid with few puzzles it may repeat one, where a run from 0
    /// would have put a new puzzle in that place. All its other puzzles are the same.
    ///
    /// ```
    /// use kenken::{Format, Generator, Kind};
    ///
    /// let generator = Generator::new(Kind::Sudoku, 9);
    /// let third = generator.puzzles(1).nth(2).unwrap()?;
    /// let first_of_shard = generator.puzzles(1).start(2).next().unwrap()?;
    /// assert_eq!(third.to_text(Format::Line)?, first_of_shard.to_text(Format::Line)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn start(mut self, index: u64) -> Self {
        self.0.next_index = index;
        self.0.ready.clear();
        self
    }

    /// The rest of the puzzles, each with its id, grade and solution.
    pub fn records(self) -> Records {
        let series = self.0;
        Records(Series {
            next_index: series.next_index,
            seen: series.seen,
            wanted: series.wanted,
            ..Series::new(&series.generator, series.seed, Record::new)
        })
    }
}

impl Iterator for Puzzles {
    type Item = Result<Puzzle, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// The records of one seed, from [`Puzzles::records`].
#[derive(Debug)]
pub struct Records(Series<Record>);

impl Iterator for Records {
    type Item = Result<Record, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

/// Makes an item from the puzzle that has this seed and index.
type Wrap<T> = fn(&Generator, u64, u64, Puzzle) -> Result<T, GenerateError>;

/// An item, with a hash of its puzzle.
type Made<T> = Result<(u64, T), GenerateError>;

#[derive(Debug)]
struct Series<T> {
    generator: Generator,
    seed: u64,
    wrap: Wrap<T>,
    /// The index of the next item to hand out.
    next_index: u64,
    /// The first drafts from there on.
    ready: VecDeque<Made<T>>,
    /// The hash of each puzzle so far.
    seen: HashSet<u64>,
    /// How many more will be taken. Threads make no more than that ahead.
    wanted: usize,
    batch: usize,
}

impl<T: Send + Sync> Series<T> {
    fn new(generator: &Generator, seed: u64, wrap: Wrap<T>) -> Self {
        Self {
            generator: generator.clone(),
            seed,
            wrap,
            next_index: 0,
            ready: VecDeque::new(),
            seen: HashSet::new(),
            wanted: usize::MAX,
            batch: generator.threads,
        }
    }

    fn make(&self, index: u64, draft: u64) -> Made<T> {
        let puzzle = self.generator.make([self.seed, index, draft])?;
        let hash = xxh3_64(puzzle.to_text(Format::Dat).unwrap_or_default().as_bytes());
        Ok((
            hash,
            (self.wrap)(&self.generator, self.seed, index, puzzle)?,
        ))
    }

    fn make_more(&mut self) {
        // WebAssembly has no clock, and one thread needs no batches.
        let started = (self.generator.threads > 1).then(Instant::now);
        let first_error = AtomicUsize::new(usize::MAX);
        let made = threads::map(
            self.generator.threads,
            self.batch.min(self.wanted),
            |offset| {
                (offset < first_error.load(Ordering::Relaxed)).then(|| {
                    self.make(self.next_index.wrapping_add(offset as u64), 0)
                        .inspect_err(|_| _ = first_error.fetch_min(offset, Ordering::Relaxed))
                })
            },
        );
        self.ready.extend(made.into_iter().flatten());
        if started.is_some_and(|started| started.elapsed() < BATCH_TIME) {
            self.batch = (2 * self.batch).min(MAX_BATCH);
        }
    }

    /// A repeat is made anew in its own place, so that the later puzzles keep their indices.
    fn next_new(&mut self) -> Result<T, GenerateError> {
        if self.seen.is_empty() {
            self.generator.check()?;
        }
        if self.ready.is_empty() {
            self.make_more();
        }
        for draft in 0..MAX_DRAFTS {
            let first = (draft == 0).then(|| self.ready.pop_front()).flatten();
            let (hash, item) = first.unwrap_or_else(|| self.make(self.next_index, draft))?;
            if self.seen.insert(hash) {
                self.next_index = self.next_index.wrapping_add(1);
                return Ok(item);
            }
        }
        let (count, what) = (self.seen.len(), self.generator.describe());
        Err(GenerateError::new(format!(
            "only {count} different puzzles of {what} turned up"
        )))
    }

    fn next(&mut self) -> Option<Result<T, GenerateError>> {
        let next = (self.wanted > 0).then(|| self.next_new())?;
        self.wanted = if next.is_ok() { self.wanted - 1 } else { 0 };
        Some(next)
    }
}
