//! The engine as WebAssembly, for the browser page.

use wasm_bindgen::prelude::wasm_bindgen;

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
