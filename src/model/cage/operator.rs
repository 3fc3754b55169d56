use super::{Target, power};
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
    /// Either add or multiply, which is all that some publishers hide on a large cage.
    AddOrMultiply,
    /// The remainder, never negative, of one of two cells divided by the other.
    Modulo,
    /// `a ^ (b ^ …)` for some order of up to six cells. Every step must be a whole number.
    Power,
    /// Their bitwise OR.
    Or,
}

impl Operator {
    /// Each operator, with its sign in a file and in print.
    const SIGNS: [(Self, &str, &str); 10] = [
        (Self::Add, "+", "+"),
        (Self::Subtract, "-", "−"),
        (Self::Multiply, "*", "×"),
        (Self::Divide, "/", "÷"),
        (Self::Equals, "=", ""),
        (Self::Hidden, "?", "?"),
        (Self::AddOrMultiply, "?+*", "+/×"),
        (Self::Modulo, "%", "mod"),
        (Self::Power, "^", "^"),
        (Self::Or, "|", "|"),
    ];

    /// What a bare number means on this many cells.
    pub(crate) fn unstated(cell_count: usize) -> Self {
        if cell_count == 1 {
            Self::Equals
        } else {
            Self::Hidden
        }
    }

    /// The plain operators that this one may stand for in a cage of `cell_count` cells.
    #[inline]
    pub(crate) fn readings(self, cell_count: usize) -> &'static [Self] {
        match self {
            _ if cell_count == 1 => &[Self::Equals],
            Self::Add => &[Self::Add],
            Self::Subtract => &[Self::Subtract],
            Self::Multiply => &[Self::Multiply],
            Self::Divide => &[Self::Divide],
            Self::Equals => &[Self::Equals],
            Self::Hidden => &[Self::Add, Self::Subtract, Self::Multiply, Self::Divide],
            Self::AddOrMultiply => &[Self::Add, Self::Multiply],
            Self::Modulo => &[Self::Modulo],
            Self::Power => &[Self::Power],
            Self::Or => &[Self::Or],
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
            Self::Hidden | Self::AddOrMultiply => {
                (self.readings(values.len()).iter()).any(|reading| reading.makes(target, values))
            }
            Self::Modulo => remainders(values).any(|remainder| remainder == target),
            Self::Power => power::any_order(values, &mut |power| power == target),
            Self::Or => Target::from(values.iter().fold(0, |bits, value| bits | value)) == target,
        }
    }

    /// Every target that `values` make.
    pub(crate) fn results(self, values: &[Value]) -> Vec<Target> {
        let sum: i64 = values.iter().map(|&value| i64::from(value)).sum();
        let product = Target::from(1).times(values.iter().copied());
        let mut results = vec![sum.into()];
        results.extend(product);
        for (index, &first) in values.iter().enumerate() {
            results.push((2 * i64::from(first) - sum).into());
            let rest = values[..index].iter().chain(&values[index + 1..]).copied();
            let divisor = Target::from(1).times(rest).map(Target::clamped);
            results.extend(
                divisor
                    .and_then(|by| i64::from(first).checked_div(by))
                    .map(Target::from),
            );
        }
        results.push(values.iter().fold(0, |bits, value| bits | value).into());
        results.extend(remainders(values));
        if self == Self::Power {
            power::any_order(values, &mut |power| {
                results.push(power);
                false
            });
        }
        results.sort_by_key(|target| (target.is_negative(), target.magnitude()));
        results.dedup();
        results.retain(|&target| self.makes(target, values));
        results
    }

    /// The sign that files use.
    pub(crate) fn typed_sign(self) -> &'static str {
        Self::SIGNS[self as usize].1
    }

    #[inline]
    pub(crate) fn from_typed_sign(sign: &str) -> Option<Self> {
        Self::SIGNS
            .iter()
            .find(|(_, typed, _)| *typed == sign)
            .map(|(operator, ..)| *operator)
    }

    /// The sign that follows the target in a printed clue.
    pub(crate) fn printed_sign(self) -> &'static str {
        Self::SIGNS[self as usize].2
    }
}

fn remainders(values: &[Value]) -> impl Iterator<Item = Target> {
    let pairs = values
        .iter()
        .zip(values.iter().rev())
        .filter(|_| values.len() == 2);
    pairs.filter_map(|(&a, &b)| i64::from(a).checked_rem_euclid(b.into()).map(Target::from))
}
