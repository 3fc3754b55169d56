use super::Target;
use crate::grid::Value;

/// How a cage's values combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operator {
    /// Their sum.
    Add,
    /// One of them minus the sum of the rest.
    Subtract,
    /// Their product.
    Multiply,
    /// One of them divided by the product of the rest.
    Divide,
    /// The value of a single cell.
    Equals,
    /// Any of add, subtract, multiply and divide.
    Hidden,
}

impl Operator {
    /// What a bare number means on this many cells.
    pub(crate) fn unstated(cell_count: usize) -> Self {
        if cell_count == 1 { Self::Equals } else { Self::Hidden }
    }

    /// The plain operators that this one may stand for in a cage of `cell_count` cells.
    pub(crate) fn readings(self, cell_count: usize) -> &'static [Self] {
        match self {
            _ if cell_count == 1 => &[Self::Equals],
            Self::Add => &[Self::Add],
            Self::Subtract => &[Self::Subtract],
            Self::Multiply => &[Self::Multiply],
            Self::Divide => &[Self::Divide],
            Self::Equals => &[Self::Equals],
            Self::Hidden => &[Self::Add, Self::Subtract, Self::Multiply, Self::Divide],
        }
    }

    /// Whether `values` make `target`.
    pub(crate) fn makes(self, target: Target, values: &[Value]) -> bool {
        let sum = || values.iter().map(|&value| i64::from(value)).sum::<i64>();
        match self {
            Self::Add | Self::Equals => sum() == target.clamped(),
            Self::Subtract => {
                let twice_first = sum() + target.clamped();
                (values.iter()).any(|&first| 2 * i64::from(first) == twice_first)
            }
            Self::Multiply => Target::from(1).times(values.iter().copied()) == Some(target),
            Self::Divide => (0..values.len()).any(|first| {
                let rest = values[..first].iter().chain(&values[first + 1..]).copied();
                rest.clone().all(|divisor| divisor != 0)
                    && target.times(rest) == Some(values[first].into())
            }),
            Self::Hidden => {
                (self.readings(values.len()).iter()).any(|reading| reading.makes(target, values))
            }
        }
    }

    /// The sign that follows the target in a printed clue.
    pub(crate) fn printed_sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "−",
            Self::Multiply => "×",
            Self::Divide => "÷",
            Self::Equals => "",
            Self::Hidden => "?",
        }
    }
}
