//! Timed runs of an algorithm, with each answer verified.

use std::time::{Duration, Instant};

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::puzzle::Puzzle;
use crate::solve::{Algorithm, GaveUp, Solver};

/// What one algorithm did over some runs. It serialises as `kenken compare --json` prints it.
///
/// ```
/// use kenken::{Algorithm, Measurement, Puzzle, Solver};
///
/// let mut dfs = Measurement::new(Algorithm::Dfs);
/// for size in 3..=5 {
///     dfs.run(&Solver::new(), &Puzzle::new(size)?);
/// }
/// assert_eq!((dfs.runs(), dfs.verified()), (3, 3));
/// assert!(Measurement::plot(&[dfs]).starts_with("<svg"));
/// # Ok::<(), kenken::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Measurement {
    algorithm: Algorithm,
    /// The time of every run, and of those whose answer was verified.
    times: Vec<Duration>,
    verified: Vec<Duration>,
    solved: usize,
    refused: usize,
    steps: u64,
}

impl Measurement {
    /// A measurement with no runs yet.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            times: Vec::new(),
            verified: Vec::new(),
            solved: 0,
            refused: 0,
            steps: 0,
        }
    }

    /// Solves `puzzle` once, with the limits and settings of `solver`. It reads the clock, which
    /// bare WebAssembly lacks.
    pub fn run(&mut self, solver: &Solver, puzzle: &Puzzle) {
        let solver = solver.clone().algorithm(self.algorithm);
        let started = Instant::now();
        let outcome = solver.solve(puzzle);
        let time = started.elapsed();
        self.times.push(time);
        self.steps += outcome.steps();
        self.refused += usize::from(matches!(outcome.gave_up(), Some(GaveUp::Refused(_))));
        if let Some(solution) = outcome.solution() {
            self.solved += 1;
            if puzzle.verify(solution).is_ok() {
                self.verified.push(time);
            }
        }
    }

    /// The algorithm that is measured.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The number of runs.
    pub fn runs(&self) -> usize {
        self.times.len()
    }

    /// The runs that gave an answer.
    pub fn solved(&self) -> usize {
        self.solved
    }

    /// The runs whose answer passed [`Puzzle::verify`].
    pub fn verified(&self) -> usize {
        self.verified.len()
    }

    /// The runs on a puzzle that the algorithm cannot take.
    pub fn refused(&self) -> usize {
        self.refused
    }

    /// The steps of all runs together.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The time of all runs together.
    pub fn total_time(&self) -> Duration {
        self.times.iter().sum()
    }

    /// The mean time of a run, or zero if there was none.
    pub fn mean_time(&self) -> Duration {
        self.total_time().div_f64(self.runs().max(1) as f64)
    }

    /// The median time of a run, or zero if there was none.
    pub fn median_time(&self) -> Duration {
        let times = sorted(&self.times);
        match times.len() {
            0 => Duration::ZERO,
            count => (times[(count - 1) / 2] + times[count / 2]) / 2,
        }
    }

    /// The times of the verified runs, shortest first.
    pub(crate) fn verified_times(&self) -> Vec<Duration> {
        sorted(&self.verified)
    }
}

fn sorted(times: &[Duration]) -> Vec<Duration> {
    let mut times = times.to_vec();
    times.sort_unstable();
    times
}

impl Serialize for Measurement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Measurement", 8)?;
        fields.serialize_field("algorithm", self.algorithm.name())?;
        fields.serialize_field("runs", &self.runs())?;
        fields.serialize_field("solved", &self.solved)?;
        fields.serialize_field("verified", &self.verified())?;
        fields.serialize_field("total_seconds", &self.total_time().as_secs_f64())?;
        fields.serialize_field("mean_seconds", &self.mean_time().as_secs_f64())?;
        fields.serialize_field("median_seconds", &self.median_time().as_secs_f64())?;
        fields.serialize_field("steps", &self.steps)?;
        fields.end()
    }
}
