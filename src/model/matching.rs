//! Bipartite matching of cells to digits, by augmenting paths.
//!
//! A cell takes a free digit, or one whose holder can move on to another in the same way. If no
//! such path starts at a cell, the cells on the paths have fewer digits between them than they
//! number, so no matching covers them all (Hall's theorem).

use smallvec::SmallVec;

use crate::grid::{MAX_SIZE, Mask};

/// For each digit, the cell that holds it.
type Holders = [Option<u8>; MAX_SIZE];

/// Gives each cell a different one of its `open` digits, if that can be done. `arrange` puts the
/// digits that a cell is about to try in order, and is told which digits are free.
pub(crate) fn match_cells(
    open: &[u64],
    arrange: &mut dyn FnMut(&mut [usize], u64),
) -> Option<Holders> {
    let mut matching = Matching {
        open,
        arrange,
        holders: [None; MAX_SIZE],
        free: u64::MAX,
    };
    let is_perfect = (0..open.len() as u8).all(|cell| matching.augment(cell, &mut 0));
    is_perfect.then_some(matching.holders)
}

/// The order that keeps the paths short.
pub(super) fn free_digit_first(digits: &mut [usize], free: u64) {
    if let Some(place) = digits.iter().position(|&digit| free.contains(digit)) {
        digits.swap(0, place);
    }
}

struct Matching<'a> {
    open: &'a [u64],
    arrange: &'a mut dyn FnMut(&mut [usize], u64),
    holders: Holders,
    free: u64,
}

impl Matching<'_> {
    /// Follows an augmenting path from `cell` through digits that are not `visited`, if it can.
    fn augment(&mut self, cell: u8, visited: &mut u64) -> bool {
        let unvisited = self.open[usize::from(cell)] & !*visited;
        let mut digits: SmallVec<[usize; 16]> = unvisited.digits().collect();
        (self.arrange)(&mut digits, self.free);
        for digit in digits {
            if visited.contains(digit) {
                continue;
            }
            *visited |= u64::only(digit);
            if self.holders[digit].is_none_or(|holder| self.augment(holder, visited)) {
                self.holders[digit] = Some(cell);
                self.free &= !u64::only(digit);
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn a_matching_is_found_exactly_where_halls_condition_holds() {
        let (mut rng, mut found) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
        for _ in 0..300 {
            let open = [(); 6].map(|()| rng.random::<u64>() & rng.random_range(0..64) | 1);
            let digits_of = |cells: u64| cells.digits().fold(0, |all, cell| all | open[cell]);
            let is_possible = (0..64).all(|cells| digits_of(cells).len() >= cells.len());
            let holders = match_cells(&open, &mut free_digit_first);
            assert_eq!(holders.is_some(), is_possible, "{open:?}");
            for (digit, cell) in holders.iter().flat_map(|holders| &holders[..6]).enumerate() {
                assert!(open[usize::from(cell.unwrap())].contains(digit));
                found += 1;
            }
        }
        assert!(found > 100);
    }
}
