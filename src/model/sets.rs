//! Sets of different digits.

use crate::grid::Mask;

/// Whether no value occurs twice.
pub(crate) fn all_different<T: PartialEq>(values: &[T]) -> bool {
    (1..values.len()).all(|i| !values[..i].contains(&values[i]))
}

/// Passes each set of `count` digits below `end` that add up to `total` to `visit`, for as long as
/// that returns true. Returns whether it always did.
pub(crate) fn for_each_set(
    end: usize,
    count: usize,
    total: i64,
    visit: &mut impl FnMut(u64) -> bool,
) -> bool {
    extend(0, end, count, total, visit)
}

fn extend(
    set: u64,
    end: usize,
    count: usize,
    total: i64,
    visit: &mut impl FnMut(u64) -> bool,
) -> bool {
    let (cells, top) = (count as i64, end as i64);
    let least = cells * (cells - 1) / 2;
    if total < least || total > cells * (top - 1) - least {
        return true;
    }
    if count == 0 {
        return visit(set);
    }
    (count - 1..end).all(|digit| {
        extend(
            set | 1 << digit,
            digit,
            count - 1,
            total - digit as i64,
            visit,
        )
    })
}

/// Keeps the digits of the `sets` that cells which all differ can still hold, and says whether
/// every cell has one left.
pub(crate) fn keep_sets<M: Mask>(sets: &[M], cells: &mut [M]) -> bool {
    let [mut once, mut twice, mut placed] = [M::EMPTY; 3];
    for &open in cells.iter() {
        let single = open.only_if(!open.has_choice());
        if !(placed & single).is_empty() {
            return false;
        }
        placed |= single;
        twice |= once & open;
        once |= open;
    }
    let (mut possible, mut needed) = (M::EMPTY, !M::EMPTY);
    for &set in sets {
        if (set & !once | placed & !set).is_empty()
            && cells.iter().all(|&open| !(open & set).is_empty())
        {
            possible |= set;
            needed &= set;
        }
    }
    for open in cells.iter_mut().filter(|open| open.has_choice()) {
        let hidden = *open & needed & !twice;
        *open &= match hidden.is_empty() {
            true => possible & !placed,
            false => hidden.only_if(!hidden.has_choice()),
        };
    }
    !possible.is_empty() && !cells.contains(&M::EMPTY)
}
