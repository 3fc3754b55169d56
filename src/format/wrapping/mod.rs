//! What people put around a puzzle. Each module takes one wrapping off, and leaves the text
//! inside to the readers of the formats.

pub(super) mod array;
pub(super) mod link;
mod literal;
mod named;
pub(super) mod object;
mod page_link;
pub(super) mod table;
