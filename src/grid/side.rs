use super::MAX_SIZE;
use super::cell::Cell;

/// A side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    pub(crate) fn name(self) -> &'static str {
        ["top", "bottom", "left", "right"][self as usize]
    }

    /// The cells of row or column number `line`, from this side of a grid of `size`. A size that is
    /// too large gives one cell too many.
    pub(crate) fn line_of_sight(
        self,
        size: usize,
        line: usize,
    ) -> impl ExactSizeIterator<Item = Cell> {
        (0..size.min(MAX_SIZE + 1)).map(move |step| match self {
            Self::Top => Cell::new(step, line),
            Self::Bottom => Cell::new(size - 1 - step, line),
            Self::Left => Cell::new(line, step),
            Self::Right => Cell::new(line, size - 1 - step),
        })
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|side| side.name().eq_ignore_ascii_case(name))
    }
}
