//! The library's errors as the exceptions of `kenken.errors`.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use kenken::ExplainError;
use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, PyResult, import_exception};

import_exception!(kenken.errors, ParseError);
import_exception!(kenken.errors, NoSolutionError);
import_exception!(kenken.errors, NotUniqueError);
import_exception!(kenken.errors, TimeLimitError);
import_exception!(kenken.errors, FormatError);
import_exception!(kenken.errors, GenerateError);
import_exception!(kenken.errors, InternalError);

pub fn unreadable(error: kenken::ParseError) -> PyErr {
    let (message, source) = (error.message().to_owned(), error.source_line().to_owned());
    ParseError::new_err((message, error.line(), error.column(), source))
}

/// No limit but that of time is ever set.
pub fn gave_up(reason: impl Display) -> PyErr {
    TimeLimitError::new_err(reason.to_string())
}

pub fn unexplained(error: ExplainError) -> PyErr {
    match error {
        ExplainError::NoSolution => NoSolutionError::new_err(error.to_string()),
        ExplainError::NotUnique => NotUniqueError::new_err(error.to_string()),
        _ => gave_up(error),
    }
}

pub fn ungenerated(error: kenken::GenerateError) -> PyErr {
    match error.is_timeout() {
        true => gave_up(error),
        false => GenerateError::new_err(error.to_string()),
    }
}

/// The one of `all` that has the `wanted` name.
pub fn named<T: Copy>(
    what: &str,
    all: &[T],
    name: fn(T) -> &'static str,
    wanted: &str,
) -> PyResult<T> {
    (all.iter().copied().find(|&item| name(item) == wanted)).ok_or_else(|| {
        let names = Vec::from_iter(all.iter().map(|&item| name(item))).join(", ");
        PyValueError::new_err(format!(
            "unknown {what} {wanted:?}; the choices are {names}"
        ))
    })
}

/// PyO3 would raise a panic as an exception that `except Exception` lets through.
pub fn contained<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied());
        Err(InternalError::new_err(
            cause.unwrap_or("a panic").to_owned(),
        ))
    })
}
