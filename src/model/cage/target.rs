use std::fmt;

use crate::grid::Value;

/// The number in a cage's clue: any integer below 2¹²⁸ in size. Make one with `From`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    negative: bool,
    magnitude: u128,
}

impl Target {
    pub(crate) fn new(negative: bool, magnitude: u128) -> Self {
        Self {
            negative: negative && magnitude != 0,
            magnitude,
        }
    }

    /// Whether it is below zero.
    pub fn is_negative(self) -> bool {
        self.negative
    }

    /// Its size, without the sign.
    pub fn magnitude(self) -> u128 {
        self.magnitude
    }

    /// The nearest `i64` with room to spare. No sum of a grid's values comes near the clamp,
    /// so the result equals a sum only if the target does.
    pub(crate) fn clamped(self) -> i64 {
        let size = self.magnitude.min(1 << 60) as i64;
        if self.negative { -size } else { size }
    }

    /// This number times every factor, or `None` if that is too large for any target.
    pub(crate) fn times(self, factors: impl Iterator<Item = Value> + Clone) -> Option<Self> {
        if factors.clone().any(|factor| factor == 0) {
            return Some(Self::from(0));
        }
        factors.into_iter().try_fold(self, |product, factor| {
            let magnitude = product
                .magnitude
                .checked_mul(factor.unsigned_abs().into())?;
            Some(Self::new(product.negative != (factor < 0), magnitude))
        })
    }
}

macro_rules! impl_from {
    (unsigned: $($unsigned:ty),*; signed: $($signed:ty),*) => {
        $(impl From<$unsigned> for Target {
            fn from(number: $unsigned) -> Self {
                Self::new(false, number.into())
            }
        })*
        $(impl From<$signed> for Target {
            fn from(number: $signed) -> Self {
                Self::new(number < 0, number.unsigned_abs().into())
            }
        })*
    };
}

impl_from!(unsigned: u32, u64, u128; signed: i32, i64, i128);

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(!self.negative, "", &self.magnitude.to_string())
    }
}
