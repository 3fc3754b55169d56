//! A search that Python iterates over.

use std::sync::{Arc, Mutex, PoisonError};

use kenken::{Puzzle, Solver};
use pyo3::prelude::*;

use crate::errors::gave_up;
use crate::puzzle::{Rows, rows};
use crate::watch::detached;

type Borrowing<'p> = kenken::Solutions<'p>;

self_cell::self_cell!(
    /// The library's iterator borrows its puzzle, and a Python object cannot.
    struct Search {
        owner: Arc<Puzzle>,
        #[not_covariant]
        dependent: Borrowing,
    }
);

#[pyclass(frozen, module = "kenken._engine")]
pub struct Solutions(Mutex<Search>);

impl Solutions {
    pub fn new(puzzle: Arc<Puzzle>, solver: &Solver) -> Self {
        Self(Mutex::new(Search::new(puzzle, |puzzle| {
            solver.solutions(puzzle)
        })))
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Rows>> {
        // `list` would go on for ever without a look at the signals, where each solution is quick.
        py.check_signals()?;
        detached(py, || {
            let mut search = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let next = search.with_dependent_mut(|_, solutions| solutions.next());
            Ok(next.transpose().map_err(gave_up)?.as_ref().map(rows))
        })
    }
}
