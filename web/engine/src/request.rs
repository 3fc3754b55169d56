//! A request, and its fields as the library takes them.

use kenken::{Attempt, Format, Generator, Kind, Level, Puzzle, Reader, Solver, Variant};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;

#[wasm_bindgen]
extern "C" {
    /// Rust has no clock of its own here.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Each question reads the fields that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    pub question: String,
    text: String,
    pub texts: Vec<String>,
    pub format: Option<String>,
    symbols: Option<String>,
    attempt: Option<String>,
    pub limit: Option<u64>,
    /// In milliseconds, for the whole call.
    timeout: Option<f64>,

    kind: String,
    size: Option<usize>,
    difficulty: Option<String>,
    rules: Vec<String>,
    pub seed: String,
    pub start: u64,
    pub count: usize,
}

impl Request {
    pub fn reader(&self) -> Result<Reader<'_>, Failure> {
        let mut reader = Reader::new(self.text.as_bytes());
        if let Some(format) = &self.format {
            reader = reader.format(named("format", Format::ALL, Format::name, format)?);
        }
        if let Some(symbols) = &self.symbols {
            reader = reader.symbols(symbols);
        }
        Ok(reader)
    }

    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        Ok(self.text.parse()?)
    }

    pub fn attempt(&self, puzzle: &Puzzle) -> Result<Attempt, Failure> {
        match &self.attempt {
            Some(text) => Ok(puzzle.read_attempt(text.as_bytes())?),
            None => Ok(Attempt::new(puzzle.size())),
        }
    }

    pub fn solver(&self) -> Solver {
        match self.is_late() {
            Some(is_late) => Solver::new().stop_when(is_late),
            None => Solver::new(),
        }
    }

    pub fn generator(&self) -> Result<Generator, Failure> {
        let kind = named("kind", Kind::ALL, Kind::name, &self.kind)?;
        let level = self.difficulty.as_deref().unwrap_or("easy");
        let rules =
            (self.rules.iter()).map(|rule| named("rule", Variant::ALL, Variant::name, rule));
        let generator = Generator::new(kind, self.size.unwrap_or(kind.usual_size()))
            .level(named("difficulty", Level::ALL, Level::name, level)?)
            .rules(&rules.collect::<Result<Vec<_>, _>>()?);
        Ok(match self.is_late() {
            Some(is_late) => generator.stop_when(is_late),
            None => generator,
        })
    }

    fn is_late(&self) -> Option<impl Fn() -> bool + use<>> {
        let deadline = self.timeout? + now();
        Some(move || now() >= deadline)
    }
}

/// The one of `all` that has the `wanted` name.
pub fn named<T: Copy>(
    what: &str,
    all: &[T],
    name: fn(T) -> &'static str,
    wanted: &str,
) -> Result<T, Failure> {
    (all.iter().copied().find(|&item| name(item) == wanted)).ok_or_else(|| {
        let names = Vec::from_iter(all.iter().map(|&item| name(item))).join(", ");
        Failure::new(
            "argument",
            format!("unknown {what} {wanted:?}; the choices are {names}"),
        )
    })
}
