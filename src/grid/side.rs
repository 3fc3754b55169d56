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

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|side| side.name().eq_ignore_ascii_case(name))
    }
}
