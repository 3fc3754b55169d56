//! One puzzle. A result with many fields crosses over as the JSON that the program prints.

use std::num::NonZero;
use std::sync::Arc;

use kenken::{Attempt, Cell, Drawing, Format, Grid, Outcome, Reader, Value};
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::{
    FormatError, InternalError, contained, gave_up, named, unexplained, unreadable,
};
use crate::solutions::Solutions;
use crate::watch::{Watch, detached, searching, thread_count};

pub type Rows = Vec<Vec<Value>>;

pub fn rows(grid: &Grid) -> Rows {
    grid.rows().map(<[Value]>::to_vec).collect()
}

pub fn json(result: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(result).map_err(|error| InternalError::new_err(error.to_string()))
}

/// The one puzzle in `data`, or with `is_many` all of them.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    data: &[u8],
    format: Option<&str>,
    symbols: Option<&str>,
    is_many: bool,
) -> PyResult<Vec<Puzzle>> {
    detached(py, || {
        let mut reader = Reader::new(data);
        if let Some(format) = format {
            reader = reader.format(named("format", Format::ALL, Format::name, format)?);
        }
        if let Some(symbols) = symbols {
            reader = reader.symbols(symbols);
        }
        let wrap = |read: Result<_, _>| read.map(Puzzle::from).map_err(unreadable);
        if !is_many {
            return Ok(vec![wrap(reader.only())?]);
        }
        let watch = Watch::default();
        reader
            .take_while(|_| !watch.must_stop())
            .map(wrap)
            .collect()
    })
}

#[pyclass(frozen, module = "kenken._engine")]
pub struct Puzzle(pub Arc<kenken::Puzzle>);

impl From<kenken::Puzzle> for Puzzle {
    fn from(puzzle: kenken::Puzzle) -> Self {
        Self(Arc::new(puzzle))
    }
}

#[pymethods]
impl Puzzle {
    fn values(&self) -> Vec<Value> {
        self.0.values().to_vec()
    }

    fn symbols(&self) -> Vec<String> {
        (self.0.values().iter().map(|&value| self.0.symbol(value))).collect()
    }

    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    fn warnings(&self) -> Vec<&str> {
        self.0.warnings().collect()
    }

    fn instructions(&self) -> PyResult<Vec<String>> {
        contained(|| Ok(self.0.instructions()))
    }

    fn id(&self, py: Python<'_>) -> PyResult<Option<String>> {
        detached(py, || Ok(self.0.id().map(|id| id.to_string())))
    }

    fn givens(&self) -> Vec<Vec<Option<Value>>> {
        let mut givens = Attempt::new(self.0.size());
        (self.0.givens()).for_each(|(cell, value)| givens.set(cell, Some(value)));
        self.by_row(|cell| givens.get(cell))
    }

    fn to_text(&self, format: &str) -> PyResult<String> {
        let format = named("format", Format::WRITABLE, Format::name, format)?;
        contained(|| {
            (self.0.to_text(format)).map_err(|error| FormatError::new_err(error.to_string()))
        })
    }

    fn solve(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<Option<Rows>> {
        searching(py, timeout, |solver| {
            Ok(finished(solver.solve(&self.0))?.solution().map(rows))
        })
    }

    fn count(
        &self,
        py: Python<'_>,
        limit: Option<u64>,
        threads: Option<NonZero<usize>>,
        timeout: Option<f64>,
    ) -> PyResult<u64> {
        let (watch, threads) = (Watch::default(), thread_count(threads));
        let solver = watch.solver(timeout)?.threads(threads);
        let count = || Ok(finished(solver.count(&self.0, limit.unwrap_or(u64::MAX)))?.count());
        watch.detached_on(py, threads, count)
    }

    fn solutions(&self, timeout: Option<f64>) -> PyResult<Solutions> {
        let solver = Watch::default().solver(timeout)?;
        contained(|| Ok(Solutions::new(self.0.clone(), &solver)))
    }

    fn candidates(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<Vec<Vec<Vec<Value>>>> {
        searching(py, timeout, |solver| {
            let survey = solver.candidates(&self.0, 1);
            match survey.gave_up() {
                Some(reason) => Err(gave_up(reason)),
                None => Ok(self.by_row(|cell| survey.values(cell).collect())),
            }
        })
    }

    fn review(&self, py: Python<'_>, attempt: &str, timeout: Option<f64>) -> PyResult<String> {
        searching(py, timeout, |solver| {
            json(
                &solver
                    .review(&self.0, &self.attempt(attempt)?)
                    .map_err(unexplained)?,
            )
        })
    }

    fn grade(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<String> {
        searching(py, timeout, |solver| {
            json(&solver.grade(&self.0).map_err(unexplained)?)
        })
    }

    fn explain(
        &self,
        py: Python<'_>,
        attempt: Option<&str>,
        timeout: Option<f64>,
    ) -> PyResult<String> {
        searching(py, timeout, |solver| {
            let steps = solver.deductions(&self.0, &self.attempt_or_empty(attempt)?);
            let steps: Result<Vec<_>, _> = steps.map_err(unexplained)?.collect();
            json(&steps.map_err(gave_up)?)
        })
    }

    fn hint(
        &self,
        py: Python<'_>,
        attempt: Option<&str>,
        timeout: Option<f64>,
    ) -> PyResult<String> {
        searching(py, timeout, |solver| {
            json(
                &solver
                    .hint(&self.0, &self.attempt_or_empty(attempt)?)
                    .map_err(unexplained)?,
            )
        })
    }

    fn draw(&self, attempt: Option<&str>) -> PyResult<String> {
        contained(|| Ok(self.drawing(attempt)?.to_text()))
    }

    fn to_svg(&self, attempt: Option<&str>) -> PyResult<String> {
        contained(|| Ok(self.drawing(attempt)?.to_svg()))
    }

    fn to_pdf(&self, py: Python<'_>, attempt: Option<&str>) -> PyResult<Vec<u8>> {
        detached(py, || Ok(self.drawing(attempt)?.to_pdf().bytes().to_vec()))
    }
}

impl Puzzle {
    fn by_row<T>(&self, of_cell: impl Fn(Cell) -> T) -> Vec<Vec<T>> {
        let lines = 0..self.0.size();
        let row = |row| {
            lines
                .clone()
                .map(|column| of_cell(Cell::new(row, column)))
                .collect()
        };
        lines.clone().map(row).collect()
    }

    fn attempt(&self, text: &str) -> PyResult<Attempt> {
        self.0.read_attempt(text.as_bytes()).map_err(unreadable)
    }

    fn attempt_or_empty(&self, text: Option<&str>) -> PyResult<Attempt> {
        text.map_or(Ok(Attempt::new(self.0.size())), |text| self.attempt(text))
    }

    fn drawing(&self, attempt: Option<&str>) -> PyResult<Drawing> {
        Ok(Drawing::new(&self.0).attempt(&self.attempt_or_empty(attempt)?))
    }
}

fn finished(outcome: Outcome) -> PyResult<Outcome> {
    match outcome.gave_up() {
        Some(reason) => Err(gave_up(reason)),
        None => Ok(outcome),
    }
}
