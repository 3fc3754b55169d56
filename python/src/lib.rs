//! The compiled part of the Python package, over the public library alone. `kenken/_engine.pyi`
//! gives its types, and the modules beside that give it Python's manners.

mod batch;
mod errors;
mod generate;
mod puzzle;
mod solutions;
mod watch;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `kenken` program.
#[pyfunction]
fn run_program(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| kenken::cli::run(words))
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{
        batch::{solve_array, solve_puzzles, solve_texts},
        generate::Series,
        puzzle::{Puzzle, read},
        run_program,
        solutions::Solutions,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
