//! Towers of powers, which outgrow any number type.

use smallvec::SmallVec;

use super::Target;
use crate::grid::Value;

/// Every order of the cells is tried, so their number needs a limit.
pub(super) const MAX_CELLS: usize = 6;

#[derive(Clone, Copy)]
struct Power {
    is_negative: bool,
    is_odd: bool,
    /// `None` from 2¹²⁸ on.
    magnitude: Option<u128>,
}

impl Power {
    const ONE: Self = Self {
        is_negative: false,
        is_odd: true,
        magnitude: Some(1),
    };

    /// `base` to this power, unless that is no whole number. Anything to the power 0 is 1.
    fn raise(self, base: Value) -> Option<Self> {
        let size = u128::from(base.unsigned_abs());
        if self.magnitude == Some(0) {
            return Some(Self::ONE);
        }
        let magnitude = match size {
            1 => Some(1),
            _ if self.is_negative => return None,
            0 => Some(0),
            _ => (self.magnitude).and_then(|exponent| size.checked_pow(exponent.try_into().ok()?)),
        };
        Some(Self {
            is_negative: base < 0 && self.is_odd,
            is_odd: base % 2 != 0,
            magnitude,
        })
    }
}

/// Passes the result of `a ^ (b ^ …)` for each order of `values` to `accept`, until it does.
pub(super) fn any_order(values: &[Value], accept: &mut impl FnMut(Target) -> bool) -> bool {
    fn extend(top: Power, left: &[Value], accept: &mut impl FnMut(Target) -> bool) -> bool {
        if left.is_empty() {
            return (top.magnitude).is_some_and(|size| accept(Target::new(top.is_negative, size)));
        }
        (0..left.len()).any(|next| {
            let mut rest: SmallVec<[Value; MAX_CELLS]> = left.into();
            let base = rest.swap_remove(next);
            (top.raise(base)).is_some_and(|top| extend(top, &rest, accept))
        })
    }
    extend(Power::ONE, values, accept)
}

/// Whether some power of `base` has the size of `target`.
pub(super) fn may_be_base(base: Value, target: Target) -> bool {
    let (base, target) = (u128::from(base.unsigned_abs()), target.magnitude());
    match (base, target) {
        (_, 1) => true,
        (0 | 1, _) | (_, 0) => base == target,
        _ => base.pow(target.ilog(base)) == target,
    }
}
