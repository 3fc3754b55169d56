//! Many puzzles at once.

use std::sync::Mutex;

use super::{Algorithm, LineOutcome, Outcome, Solver, classic};
use crate::grid::SudokuLine;
use crate::puzzle::Puzzle;

impl Solver {
    /// Finds the first solution of each puzzle, in order.
    ///
    /// Classic 9×9 Sudokus go through the SIMD kernel, which is several times faster than
    /// solving them one by one. The threads share out the puzzles.
    ///
    /// ```
    /// use kenken::{Puzzle, Solver};
    ///
    /// let line = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    /// let puzzles: Vec<Puzzle> = vec![line.parse()?; 100];
    ///
    /// for outcome in Solver::new().threads(2).solve_batch(&puzzles) {
    ///     assert_eq!(outcome.solution().unwrap().values()[..3], [8, 1, 2]);
    /// }
    /// # Ok::<(), kenken::ParseError>(())
    /// ```
    pub fn solve_batch(&self, puzzles: &[Puzzle]) -> Vec<Outcome> {
        self.count_batch(puzzles, 1)
    }

    /// Counts the solutions of each puzzle up to `limit`, as [`solve_batch`](Self::solve_batch)
    /// solves them.
    pub fn count_batch(&self, puzzles: &[Puzzle], limit: u64) -> Vec<Outcome> {
        if self.threads == 1 || puzzles.len() < 2 {
            return self.count_share(puzzles, limit);
        }
        let wanted = self
            .threads
            .saturating_mul(self.thresholds.shares_per_thread);
        let share = (puzzles.len() / wanted).clamp(1, self.thresholds.batch_share);
        let mut outcomes = vec![Vec::new(); puzzles.len().div_ceil(share)];
        let workers = self.threads.min(outcomes.len());
        let shares = Mutex::new(puzzles.chunks(share).zip(&mut outcomes));
        let take_share = || shares.lock().ok()?.next();
        let solver = self.clone().threads(1);
        crate::threads::run(workers, || {
            while let Some((puzzles, outcomes)) = take_share() {
                *outcomes = solver.count_share(puzzles, limit);
            }
        });
        outcomes.into_iter().flatten().collect()
    }

    /// Counts the solutions of each Sudoku up to `limit`, and keeps the first. A limit of 1 only
    /// solves, and 2 also tests uniqueness.
    ///
    /// This is the fastest way through many Sudokus, as it builds no [`Puzzle`] and allocates
    /// nothing for each line. The lines go through the SIMD kernel on the calling thread, so give
    /// each thread of your own a few thousand at a time.
    ///
    /// ```
    /// use kenken::{Solver, SudokuLine, Verdict};
    ///
    /// let cells = b"8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    /// let lines = vec![SudokuLine::new(*cells); 100];
    ///
    /// for outcome in Solver::new().solve_lines(&lines, 2) {
    ///     assert_eq!(outcome.verdict(), Verdict::Unique);
    ///     assert!(outcome.solution().unwrap().as_bytes().starts_with(b"812"));
    /// }
    /// ```
    pub fn solve_lines(
        &self,
        lines: &[SudokuLine],
        limit: u64,
    ) -> impl Iterator<Item = LineOutcome> {
        self.search_lines(lines, limit, true)
    }

    /// As [`solve_lines`](Self::solve_lines), but it saves the time of keeping any solution.
    pub fn count_lines(
        &self,
        lines: &[SudokuLine],
        limit: u64,
    ) -> impl Iterator<Item = LineOutcome> {
        self.search_lines(lines, limit, false)
    }

    fn count_share(&self, puzzles: &[Puzzle], limit: u64) -> Vec<Outcome> {
        let as_line =
            |puzzle| classic::to_line(puzzle).filter(|_| self.algorithm == Algorithm::Auto);
        let lines: Vec<Option<SudokuLine>> = puzzles.iter().map(as_line).collect();
        let classic: Vec<SudokuLine> = lines.iter().flatten().copied().collect();
        let mut answers = self.solve_lines(&classic, limit);
        (puzzles.iter().zip(lines))
            .map(|(puzzle, line)| match line.and_then(|_| answers.next()) {
                Some(answer) => answer.into_outcome(puzzle.value_set()),
                None => self.count(puzzle, limit),
            })
            .collect()
    }
}
