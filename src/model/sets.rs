//! Sets of different digits.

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
