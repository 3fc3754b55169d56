//! Sets text and pictures on pages, and writes them as a PDF. Lengths are in points.

mod document;
mod file;
mod font;
mod paint;
mod paragraph;
mod shaping;
mod sheet;
mod single;
mod subset;
#[cfg(test)]
mod tests;

pub(super) use document::{Bookmark, Document};
pub use file::{BookWarning, PdfFile};
pub use font::{Font, FontError};
pub(super) use shaping::{Style, Typesetter};
pub(super) use sheet::{Item, Lettering, Sheet};
