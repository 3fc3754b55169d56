//! Counting in threes.

/// Repeats a block for 0, 1 and 2. A loop or closure might not be unrolled and inlined, and
/// outside the entry function the vector instructions would become calls.
macro_rules! thrice {
    (|$index:ident| $body:expr) => {
        [
            {
                let $index = 0;
                $body
            },
            {
                let $index = 1;
                $body
            },
            {
                let $index = 2;
                $body
            },
        ]
    };
}

pub(super) use thrice;

pub(super) const fn next(index: usize) -> usize {
    (index + 1) % 3
}

pub(super) const fn last(index: usize) -> usize {
    (index + 2) % 3
}
