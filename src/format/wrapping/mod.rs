//! What people put around a puzzle. Each module takes one wrapping off, and leaves the text
//! inside to the readers of the formats.

pub(super) mod link;
pub(super) mod named;
pub(super) mod table;
