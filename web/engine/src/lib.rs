//! The engine as WebAssembly. Requests and answers cross over as JSON, so that JavaScript holds no
//! memory of ours that it would have to free. `package/kenken.js` gives them their types.

mod failure;
mod questions;
mod request;
mod solutions;

use wasm_bindgen::prelude::wasm_bindgen;

/// Answers one request of the package, or throws a failure.
#[wasm_bindgen]
pub fn ask(request: &str) -> Result<String, failure::Failure> {
    questions::answer(&serde_json::from_str(request)?)
}

/// What only our page asks. It is not part of the package's API.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session(kenken::web::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers one JSON request with JSON, or throws a message for the user.
    pub fn handle(&mut self, request: &str) -> Result<String, String> {
        self.0.handle(request)
    }
}
