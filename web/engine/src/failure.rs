//! The library's errors, as the fields of a `KenKenError`.

use kenken::{ExplainError, GaveUp, GenerateError, ParseError, WriteError};
use serde::Serialize;
use wasm_bindgen::JsValue;

#[derive(Serialize)]
pub struct Failure {
    code: &'static str,
    message: String,
    line: Option<u64>,
    column: Option<usize>,
}

impl Failure {
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self {
            code,
            message: message.to_string(),
            line: None,
            column: None,
        }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        serde_json::to_string(&failure).unwrap_or_default().into()
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self {
            line: Some(error.line()),
            column: Some(error.column()),
            ..Self::new("parse", error)
        }
    }
}

/// No limit but that of time is ever set.
impl From<GaveUp> for Failure {
    fn from(reason: GaveUp) -> Self {
        Self::new("timeout", reason)
    }
}

impl From<ExplainError> for Failure {
    fn from(error: ExplainError) -> Self {
        match error {
            ExplainError::NoSolution => Self::new("no-solution", error),
            ExplainError::NotUnique => Self::new("not-unique", error),
            _ => Self::new("timeout", error),
        }
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        Self::new(
            if error.is_timeout() {
                "timeout"
            } else {
                "generate"
            },
            error,
        )
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        Self::new("format", error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        // Its place is in a request that the caller never saw.
        let message = error.to_string();
        Self::new(
            "argument",
            message.split(" at line ").next().unwrap_or_default(),
        )
    }
}
