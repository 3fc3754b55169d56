//! Text to [`Puzzle`](crate::Puzzle) and back.

mod dat;
mod decode;
mod error;
mod line;
mod lines;
mod number;
mod reader;
pub(crate) mod split;

pub use error::ParseError;
pub use reader::Reader;
