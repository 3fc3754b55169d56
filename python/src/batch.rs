//! Many puzzles at once, shared among threads, with classic Sudokus on the vector path.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use kenken::{Outcome, Reader, Solver, SudokuLine, Verdict};
use numpy::{Element, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::puzzle::{Puzzle, Rows, rows};
use crate::watch::{Watch, thread_count};

const CELLS: usize = 81;

/// A thread takes this many puzzles at a time at most: enough to fill the vector's lanes.
const LARGEST_SHARE: usize = 2048;
/// So many shares for each thread even out puzzles that differ in hardness.
const SHARES_PER_THREAD: usize = 8;
/// Fewer lines than this are solved sooner than a thread is started.
const SMALLEST_SHARE_OF_LINES: usize = 128;

/// The numbers of `kenken.Status`.
#[derive(Clone, Copy)]
enum Status {
    Solved,
    NoSolution,
    NotUnique,
    Timeout,
    Error,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unique | Verdict::Solvable => Self::Solved,
            Verdict::NoSolution => Self::NoSolution,
            Verdict::Several => Self::NotUnique,
            _ => Self::Timeout,
        }
    }
}

/// Whether to test uniqueness, the threads, and the seconds for each puzzle.
#[derive(FromPyObject)]
pub struct Options(bool, Option<NonZero<usize>>, Option<f64>);

struct Run {
    watch: Watch,
    solver: Solver,
    limit: u64,
    threads: usize,
    /// The puzzles that a thread takes at a time.
    share: usize,
}

impl Run {
    fn new(
        Options(is_unique, threads, timeout): Options,
        count: usize,
        smallest_share: usize,
    ) -> PyResult<Self> {
        let (watch, threads) = (Watch::default(), thread_count(threads));
        let share = (count / threads / SHARES_PER_THREAD).clamp(smallest_share, LARGEST_SHARE);
        Ok(Self {
            solver: watch.solver(timeout)?,
            watch,
            limit: if is_unique { 2 } else { 1 },
            threads: threads.min(count.div_ceil(share)).max(1),
            share,
        })
    }

    /// Does the `work` of each share, unless Ctrl-C comes first.
    fn work_off<S>(
        &self,
        py: Python<'_>,
        shares: impl Iterator<Item = S> + Send,
        work: impl Fn(S) + Sync,
    ) -> PyResult<()> {
        let shares = Mutex::new(shares);
        let take = || {
            shares
                .lock()
                .ok()
                .filter(|_| !self.watch.must_stop())?
                .next()
        };
        let keep_working = || std::iter::from_fn(take).for_each(&work);
        self.watch.detached_on(py, self.threads, || {
            thread::scope(|scope| {
                // Where the system refuses a thread, the others do its share.
                for _ in 1..self.threads {
                    drop(thread::Builder::new().spawn_scoped(scope, keep_working));
                }
                keep_working();
            });
            Ok(())
        })
    }

    /// The answers to `inputs`, which `solve` gives a share at a time.
    fn answers<I: Sync, A: Clone + Send>(
        &self,
        py: Python<'_>,
        inputs: &[I],
        solve: impl Fn(&[I], &mut [Answer<A>]) + Sync,
    ) -> PyResult<Answers<A>> {
        let mut answers = vec![(None, Status::Error); inputs.len()];
        let shares = inputs
            .chunks(self.share)
            .zip(answers.chunks_mut(self.share));
        self.work_off(py, shares, |(inputs, answers)| solve(inputs, answers))?;
        Ok((answers
            .into_iter()
            .map(|(solution, status)| (solution, status as u8)))
        .unzip())
    }
}

type Answer<A> = (Option<A>, Status);
type Answers<A> = (Vec<Option<A>>, Vec<u8>);

#[pyfunction]
pub fn solve_puzzles(
    py: Python<'_>,
    puzzles: Vec<Py<Puzzle>>,
    options: Options,
) -> PyResult<Answers<Rows>> {
    let run = Run::new(options, puzzles.len(), 1)?;
    run.answers(py, &puzzles, |puzzles, answers| {
        let puzzles = Vec::from_iter(puzzles.iter().map(|puzzle| (*puzzle.get().0).clone()));
        for (answer, outcome) in answers
            .iter_mut()
            .zip(run.solver.count_batch(&puzzles, run.limit))
        {
            *answer = (outcome.solution().map(rows), outcome.verdict().into());
        }
    })
}

#[pyfunction]
pub fn solve_texts(
    py: Python<'_>,
    texts: Vec<PyBackedStr>,
    options: Options,
) -> PyResult<Answers<String>> {
    let run = Run::new(options, texts.len(), 1)?;
    run.answers(py, &texts, |texts, answers| {
        let (mut lines, mut places) = (Vec::new(), Vec::new());
        for (place, text) in texts.iter().enumerate() {
            if let Some(line) = SudokuLine::parse(text) {
                lines.push(line);
                places.push(place);
            } else if let Ok(puzzle) = Reader::new(text.as_bytes()).only() {
                answers[place] = as_text(&puzzle, &run.solver.count(&puzzle, run.limit));
            }
        }
        for (place, outcome) in places
            .into_iter()
            .zip(run.solver.solve_lines(&lines, run.limit))
        {
            let text = |line: &SudokuLine| String::from_utf8_lossy(line.as_bytes()).into_owned();
            answers[place] = (outcome.solution().map(text), outcome.verdict().into());
        }
    })
}

fn as_text(puzzle: &kenken::Puzzle, outcome: &Outcome) -> Answer<String> {
    let text = |grid| puzzle.format_answer(grid).trim_end().to_owned();
    (outcome.solution().map(text), outcome.verdict().into())
}

/// The cells of all the puzzles in a row, and an array of zeros for those of the solutions.
#[derive(FromPyObject)]
pub enum Arrays<'py> {
    Bytes(PyReadonlyArray1<'py, u8>, PyReadwriteArray1<'py, u8>),
    Integers(PyReadonlyArray1<'py, i64>, PyReadwriteArray1<'py, i64>),
}

#[pyfunction]
pub fn solve_array(
    py: Python<'_>,
    arrays: Arrays<'_>,
    mut statuses: PyReadwriteArray1<'_, u8>,
    options: Options,
) -> PyResult<()> {
    let statuses = statuses.as_slice_mut()?;
    let run = Run::new(options, statuses.len(), SMALLEST_SHARE_OF_LINES)?;
    match arrays {
        Arrays::Bytes(from, mut to) => {
            solve_cells(py, &run, from.as_slice()?, to.as_slice_mut()?, statuses)
        }
        Arrays::Integers(from, mut to) => {
            solve_cells(py, &run, from.as_slice()?, to.as_slice_mut()?, statuses)
        }
    }
}

fn solve_cells<T: Element + Copy + Sync + From<u8> + Into<i64>>(
    py: Python<'_>,
    run: &Run,
    puzzles: &[T],
    solutions: &mut [T],
    statuses: &mut [u8],
) -> PyResult<()> {
    let (puzzles, solutions) = (
        puzzles.as_chunks::<CELLS>().0,
        solutions.as_chunks_mut::<CELLS>().0,
    );
    let shares = (puzzles.chunks(run.share))
        .zip(solutions.chunks_mut(run.share))
        .zip(statuses.chunks_mut(run.share));
    run.work_off(py, shares, |((puzzles, solutions), statuses)| {
        let (mut lines, mut places) = (
            Vec::with_capacity(puzzles.len()),
            Vec::with_capacity(puzzles.len()),
        );
        statuses.fill(Status::Error as u8);
        for (place, cells) in puzzles.iter().enumerate() {
            // The loops have no branch, so that they become vector code.
            if cells
                .iter()
                .fold(true, |all, &cell| all & (0..=9).contains(&cell.into()))
            {
                lines.push(SudokuLine::new(cells.map(|cell| b'0' + cell.into() as u8)));
                places.push(place);
            }
        }
        for (place, outcome) in places
            .into_iter()
            .zip(run.solver.solve_lines(&lines, run.limit))
        {
            statuses[place] = Status::from(outcome.verdict()) as u8;
            if let Some(line) = outcome.solution() {
                solutions[place] = line.as_bytes().map(|digit| T::from(digit - b'0'));
            }
        }
    })
}
