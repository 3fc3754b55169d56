//! Pictures of puzzles. A [`Drawing`] says what goes where, and each back end only paints it.

mod arrows;
mod art;
#[cfg(feature = "pdf")]
mod book;
mod compose;
mod drawing;
mod figures;
mod grey;
mod instructions;
mod interior;
mod legend;
#[cfg(feature = "pdf")]
mod pdf;
mod plot;
mod route;
mod rules;
mod scene;
mod svg;
#[cfg(test)]
mod tests;
mod text;

#[cfg(feature = "pdf")]
pub use book::{Book, Form, Paper, ReplaceError, TrimSize, TrimSizeError};
pub use drawing::Drawing;
use drawing::{Edge, Sign};
#[cfg(feature = "pdf")]
pub use pdf::{BookWarning, Font, FontError, PdfFile};
