use smallvec::SmallVec;

use super::{Mask, Value};

/// The N values that fill each row and column, in increasing order.
///
/// Solvers work on *digits*, which are ranks in this list, so that any values fit a bit mask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ValueSet(SmallVec<[Value; 9]>);

impl ValueSet {
    pub(crate) fn one_to(size: usize) -> Self {
        Self((1..).take(size).collect())
    }

    /// Sorts `values`, or returns one that is repeated.
    pub(crate) fn new(values: impl IntoIterator<Item = Value>) -> Result<Self, Value> {
        let mut values: SmallVec<[Value; 9]> = values.into_iter().collect();
        values.sort_unstable();
        match values.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(pair[0]),
            None => Ok(Self(values)),
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[Value] {
        &self.0
    }

    #[inline]
    pub(crate) fn value(&self, digit: usize) -> Value {
        self.0[digit]
    }

    #[inline]
    pub(crate) fn digit(&self, value: Value) -> Option<usize> {
        // Nearly all values are consecutive.
        let guess = value.wrapping_sub(self.0[0]) as usize;
        match self.0.get(guess) == Some(&value) {
            true => Some(guess),
            false => self.0.binary_search(&value).ok(),
        }
    }

    /// The mask of `value` alone, which is empty if the value is not in the set.
    #[inline]
    pub(crate) fn mask(&self, value: Value) -> u64 {
        self.digit(value).map_or(0, u64::only)
    }

    /// The gap between each value and the next, if that is always the same.
    pub(crate) fn step(&self) -> Option<i64> {
        let mut gaps = (self.0.windows(2)).map(|pair| i64::from(pair[1]) - i64::from(pair[0]));
        let first = gaps.next().unwrap_or(1);
        gaps.all(|gap| gap == first).then_some(first)
    }

    #[inline]
    pub(crate) fn is_one_to_n(&self) -> bool {
        self.0[0] == 1 && self.0[self.len() - 1] as usize == self.len()
    }
}
