//! A search that JavaScript iterates over.

use kenken::Puzzle;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;
use crate::request::Request;

type Borrowing<'p> = kenken::Solutions<'p>;

self_cell::self_cell!(
    /// The library's iterator borrows its puzzle, and a JavaScript object cannot.
    struct Owning {
        owner: Puzzle,
        #[not_covariant]
        dependent: Borrowing,
    }
);

#[wasm_bindgen]
pub struct Search(Owning);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<Self, Failure> {
        let request: Request = serde_json::from_str(request)?;
        let solver = request.solver();
        Ok(Self(Owning::new(request.puzzle()?, |puzzle| {
            solver.solutions(puzzle)
        })))
    }

    /// The next solution as JSON, which is `null` after the last.
    pub fn advance(&mut self) -> Result<String, Failure> {
        let next = self.0.with_dependent_mut(|_, solutions| solutions.next());
        Ok(serde_json::to_string(&next.transpose()?)?)
    }
}
