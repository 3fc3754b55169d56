use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// A set of digits, one bit each. A digit is a value's rank in its [`ValueSet`](super::ValueSet).
pub(crate) trait Mask:
    bytemuck::Pod
    + Debug
    + Eq
    + Send
    + Sync
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const EMPTY: Self;

    /// Eight masks side by side, as whole words.
    type Eight: bytemuck::Pod + Debug + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;

    /// Drops the bits that do not fit.
    fn from_bits(bits: u64) -> Self;

    fn bits(self) -> u64;

    fn without_lowest(self) -> Self;

    /// The digits `0..count`, for a `count` from 1 to the width of the mask.
    fn all(count: usize) -> Self {
        Self::from_bits(u64::MAX >> (64 - count))
    }

    /// The digits from `low` to `high`, either of which may be out of range.
    fn between(low: i64, high: i64) -> Self {
        let below = |end: i64| match end {
            64.. => u64::MAX,
            _ => (1 << end.max(0)) - 1,
        };
        Self::from_bits(below(high + 1) & !below(low))
    }

    fn only(digit: usize) -> Self {
        Self::from_bits(1 << digit)
    }

    /// The set if `condition` holds, and otherwise nothing. It compiles without a branch.
    fn only_if(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::EMPTY)
    }

    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the set has two digits or more.
    fn has_choice(self) -> bool {
        !self.without_lowest().is_empty()
    }

    fn contains(self, digit: usize) -> bool {
        self.bits() >> digit & 1 == 1
    }

    fn len(self) -> usize {
        self.bits().count_ones() as usize
    }

    /// The smallest digit of a set that is not empty.
    fn lowest(self) -> usize {
        self.bits().trailing_zeros() as usize
    }

    /// The largest digit of a set that is not empty.
    fn highest(self) -> usize {
        63 - self.bits().leading_zeros() as usize
    }

    /// The digits, smallest first.
    fn digits(self) -> impl Iterator<Item = usize> + Clone {
        let mut rest = self.bits();
        std::iter::from_fn(move || {
            let digit = (rest != 0).then(|| rest.lowest())?;
            rest = rest.without_lowest();
            Some(digit)
        })
    }

    /// The digits that pass `keep`.
    fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        let kept = self.digits().map(|digit| u64::from(keep(digit)) << digit);
        Self::from_bits(kept.fold(0, BitOr::bitor))
    }
}

macro_rules! impl_mask {
    ($($word:ty),*) => {$(
        impl Mask for $word {
            const EMPTY: Self = 0;

            type Eight = [u64; size_of::<Self>()];

            fn from_bits(bits: u64) -> Self {
                bits as Self
            }

            fn bits(self) -> u64 {
                self.into()
            }

            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

impl_mask!(u16, u32, u64);
