//! A puzzle that is entered or drawn one clue at a time.

mod displacement;
mod editor;
mod inputs;
mod sketch;
#[cfg(test)]
mod tests;
mod tool;

pub use editor::Editor;
pub use sketch::{DrawnClue, Sketch};
pub use tool::{Gesture, Input, InputKind, Tool};
