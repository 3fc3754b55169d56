//! A range of one seed's series of puzzles.

use std::num::NonZero;

use kenken::{Generator, Kind, Level, Puzzles, Variant};
use pyo3::prelude::*;

use crate::errors::{named, ungenerated};
use crate::puzzle::{Puzzle, json};
use crate::watch::{Watch, thread_count, time_limit};

#[pyclass(frozen, module = "kenken._engine")]
pub struct Series {
    generator: Generator,
    seed: u64,
    threads: usize,
}

#[pymethods]
impl Series {
    #[new]
    fn new(
        kind: &str,
        size: Option<usize>,
        level: &str,
        rules: Vec<String>,
        seed: u64,
        threads: Option<NonZero<usize>>,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let kind = named("kind", Kind::ALL, Kind::name, kind)?;
        let rules = (rules.iter()).map(|rule| named("rule", Variant::ALL, Variant::name, rule));
        let threads = thread_count(threads);
        let mut generator = Generator::new(kind, size.unwrap_or(kind.usual_size()))
            .level(named("difficulty", Level::ALL, Level::name, level)?)
            .rules(&rules.collect::<PyResult<Vec<_>>>()?)
            .threads(threads);
        if let Some(limit) = time_limit(timeout)? {
            generator = generator.timeout(limit);
        }
        Ok(Self {
            generator,
            seed,
            threads,
        })
    }

    fn puzzles(&self, py: Python<'_>, start: u64, count: usize) -> PyResult<Vec<Puzzle>> {
        self.make(py, start, count, |puzzles| {
            (puzzles.map(|puzzle| puzzle.map(Puzzle::from).map_err(ungenerated))).collect()
        })
    }

    /// As JSON.
    fn records(&self, py: Python<'_>, start: u64, count: usize) -> PyResult<Vec<String>> {
        self.make(py, start, count, |puzzles| {
            (puzzles
                .records()
                .map(|record| json(&record.map_err(ungenerated)?)))
            .collect()
        })
    }
}

impl Series {
    fn make<T: Send>(
        &self,
        py: Python<'_>,
        start: u64,
        count: usize,
        collect: impl FnOnce(Puzzles) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let (watch, threads) = (Watch::default(), self.threads.min(count.max(1)));
        let shared = watch.clone();
        let generator = self.generator.clone().stop_when(move || shared.must_stop());
        let puzzles = generator.puzzles(self.seed).start(start).limit(count);
        watch.detached_on(py, threads, || collect(puzzles))
    }
}
