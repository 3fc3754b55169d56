//! The size of a book's pages.

use std::str::FromStr;

use crate::render::scene::Point;

pub(super) const INCH: f32 = 72.0;
const MILLIMETRE: f32 = INCH / 25.4;

/// A common size of paper. [`TrimSize`] is any size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8½ by 11 inches.
    Letter,
}

/// The width and height of a finished page, each from 3½ to 40 inches.
///
/// ```
/// use kenken::{Paper, TrimSize};
///
/// assert_eq!("6x9in".parse(), TrimSize::inches(6.0, 9.0));
/// assert_eq!("152x229mm".parse(), TrimSize::millimetres(152.0, 229.0));
/// assert_eq!("A5".parse(), TrimSize::millimetres(148.0, 210.0));
/// assert_eq!("letter".parse(), Ok(TrimSize::from(Paper::Letter)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrimSize {
    pub(super) points: Point,
}

/// Why there is no such [`TrimSize`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrimSizeError {
    /// The text names no size.
    #[error("expected a4, a5, letter, or a width and a height such as 6x9in or 152x229mm")]
    Unreadable,
    /// A side is too short or too long.
    #[error("each side must be from 3.5 to 40 inches, or from 89 to 1016 mm")]
    OutOfRange,
}

impl TrimSize {
    /// A size in inches.
    pub fn inches(width: f32, height: f32) -> Result<Self, TrimSizeError> {
        Self::new([width, height], INCH)
    }

    /// A size in millimetres.
    pub fn millimetres(width: f32, height: f32) -> Result<Self, TrimSizeError> {
        Self::new([width, height], MILLIMETRE)
    }

    fn new(sides: [f32; 2], unit: f32) -> Result<Self, TrimSizeError> {
        let sides = sides.map(|side| (side * unit * 100.0).round() / 100.0);
        let is_printable = |side| (3.5 * INCH..=40.0 * INCH).contains(side);
        let points = sides.into();
        (sides.iter().all(is_printable).then_some(Self { points })).ok_or(TrimSizeError::OutOfRange)
    }
}

impl From<Paper> for TrimSize {
    fn from(paper: Paper) -> Self {
        let points = match paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        Self { points }
    }
}

impl Default for TrimSize {
    fn default() -> Self {
        Paper::default().into()
    }
}

impl FromStr for TrimSize {
    type Err = TrimSizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_lowercase();
        let (sides, unit) = match (text.strip_suffix("in"), text.strip_suffix("mm")) {
            (Some(sides), _) => (sides, INCH),
            (_, Some(sides)) => (sides, MILLIMETRE),
            _ if text == "a4" => return Ok(Paper::A4.into()),
            _ if text == "a5" => ("148x210", MILLIMETRE),
            _ if text == "letter" => return Ok(Paper::Letter.into()),
            _ => return Err(TrimSizeError::Unreadable),
        };
        let sides = Vec::from_iter(sides.split(['x', '×']).map(|side| side.trim().parse()));
        match sides[..] {
            [Ok(width), Ok(height)] => Self::new([width, height], unit),
            _ => Err(TrimSizeError::Unreadable),
        }
    }
}
