//! How often each digit occurs. The cells fall into groups that all differ, so a digit occurs at
//! most once in each.
//!
//! A *ladder* has a vector for each count from zero, with the digits that reach that count.

use crate::grid::Mask;
use crate::model::Quota;
use crate::solve::lockstep::cells::{Grid, Indices};
use crate::solve::simd::Vector;

/// More sets of digits than this cost more to scan than they prune.
const MAX_SETS: usize = 64;

/// Lists of cells whose counts all lie between the same bounds.
#[derive(Clone, Debug)]
pub(in crate::solve::lockstep) struct Counts {
    /// The groups of each list.
    lists: Vec<Vec<Indices>>,
    length: usize,
    /// The quotas, for each count from zero. The last count is out of reach.
    rungs: Vec<Rung>,
    /// If every quota is an exact count, the sets of digits whose counts fill a list.
    sets: Option<Vec<u16>>,
}

/// The digits that must reach a count, those that must if they occur at all, and those that may.
#[derive(Clone, Copy, Debug)]
struct Rung {
    needed: u16,
    if_present: u16,
    allowed: u16,
}

impl Counts {
    /// The lists have one length, and each holds a digit as often as the others do.
    pub(in crate::solve::lockstep) fn new(lists: Vec<Vec<Indices>>, quotas: &[Quota]) -> Self {
        let length = lists[0].iter().map(Indices::len).sum();
        let count_of = |digit: usize| {
            let (Quota::AtLeast(count) | Quota::Exactly(count) | Quota::NoneOr(count)) =
                quotas[digit];
            count
        };
        let (all, most) = (
            u16::all(quotas.len()),
            lists.iter().map(Vec::len).max().unwrap_or(0),
        );
        let optional = all.filter(|digit| matches!(quotas[digit], Quota::NoneOr(_)));
        let uncapped = all.filter(|digit| matches!(quotas[digit], Quota::AtLeast(_)));
        let rungs = (0..most + 2).map(|count| {
            let reaching = all.filter(|digit| count_of(digit) >= count);
            Rung {
                needed: reaching & !optional,
                if_present: reaching & optional,
                allowed: reaching | uncapped,
            }
        });
        let fills = |&set: &u16| {
            set.digits()
                .all(|digit| (1..=most).contains(&count_of(digit)))
                && set.digits().map(count_of).sum::<usize>() == length
        };
        let sets =
            (uncapped == 0 && optional != 0).then(|| Vec::from_iter((0..=all).filter(fills)));
        Self {
            rungs: rungs.collect(),
            lists,
            length,
            sets: sets.filter(|sets| sets.len() <= MAX_SETS),
        }
    }

    pub(super) fn scratch_needed(&self) -> usize {
        2 * self.rungs.len() * (1 + self.lists.len())
    }

    #[inline(always)]
    pub(super) fn propagate<V: Vector>(&self, all: V, grid: &mut Grid<V>, scratch: &mut [V]) -> V {
        let (zero, height) = (V::splat(0), self.rungs.len());
        let (bounds, tallies) = scratch.split_at_mut(2 * height);
        let (needed, allowed) = bounds.split_at_mut(height);
        for (count, rung) in self.rungs.iter().enumerate() {
            (needed[count], allowed[count]) = (V::splat(rung.needed), V::splat(rung.allowed));
        }
        for (groups, ladders) in self.lists.iter().zip(tallies.chunks_mut(2 * height)) {
            let (placed, possible) = ladders.split_at_mut(height);
            tally(groups, all, placed, possible, grid);
            for count in 0..height {
                (needed[count], allowed[count]) = (
                    needed[count] | placed[count],
                    allowed[count] & possible[count],
                );
            }
        }

        let (mut present, mut may_occur) = (needed[1], allowed[1]);
        for (rung, &allowed) in self.rungs.iter().zip(&*allowed) {
            may_occur = may_occur.without(V::splat(rung.if_present).without(allowed));
        }
        if let Some(sets) = &self.sets {
            let (mut in_some, mut avoidable) = (zero, zero);
            for &set in sets {
                let set = V::splat(set);
                let fits = all.if_zero(set.without(may_occur) | present.without(set));
                (in_some, avoidable) = (in_some | fits & set, avoidable | fits.without(set));
            }
            (may_occur, present) = (in_some, all.without(avoidable));
        }
        let (mut flaws, mut spare) = (
            present.without(may_occur),
            zero - V::splat(self.length as u16),
        );
        for allowed in &mut allowed[1..] {
            *allowed = *allowed & may_occur;
            spare = spare + allowed.count_ones();
        }
        for count in 1..height {
            // Where the most of every digit only just fills a list, each needs its most.
            needed[count] = needed[count]
                | present & V::splat(self.rungs[count].if_present)
                | allowed[count].if_zero(spare);
            flaws = flaws | needed[count].without(allowed[count]);
        }

        for (groups, ladders) in self.lists.iter().zip(tallies.chunks(2 * height)) {
            let (placed, possible) = ladders.split_at(height);
            let ([mut full, mut lacking, mut tight], mut free) =
                ([zero; 3], V::splat(self.length as u16));
            for count in 1..height {
                full = full | placed[count - 1].without(allowed[count]);
                lacking = lacking | needed[count].without(placed[count]);
                tight = tight | needed[count - 1].without(possible[count]);
                free = free - needed[count].count_ones();
            }
            // The digits that are needed may take up every cell.
            let kept = (lacking | all.unless_zero(free)).without(full);
            flaws = flaws | free & V::splat(1 << 15);
            for group in groups {
                settle(group, kept, tight & needed[1], grid);
            }
        }
        flaws | spare & V::splat(1 << 15)
    }
}

/// Fills the ladders of the digits that are placed, and of those that are placed or open.
#[inline(always)]
fn tally<V: Vector>(
    groups: &[Indices],
    all: V,
    placed: &mut [V],
    possible: &mut [V],
    grid: &Grid<V>,
) {
    placed.fill(V::splat(0));
    possible.fill(V::splat(0));
    (placed[0], possible[0]) = (all, all);
    for (earlier, group) in groups.iter().enumerate() {
        let [mut filled, mut anywhere] = [V::splat(0); 2];
        for &cell in group {
            let open = grid[usize::from(cell)];
            (filled, anywhere) = (filled | open.if_single(), anywhere | open);
        }
        for count in (0..=earlier).rev() {
            placed[count + 1] = placed[count + 1] | placed[count] & filled;
            possible[count + 1] = possible[count + 1] | possible[count] & anywhere;
        }
    }
}

/// The open cells hold only `kept` digits, and a `tight` one takes its only place in the group.
#[inline(always)]
fn settle<V: Vector>(group: &[u8], kept: V, tight: V, grid: &mut Grid<V>) {
    let [mut once, mut twice] = [V::splat(0); 2];
    for &cell in group {
        twice = twice | once & grid[usize::from(cell)];
        once = once | grid[usize::from(cell)];
    }
    for &cell in group {
        let open = &mut grid[usize::from(cell)];
        *open = *open & (kept | open.if_single()) & (*open & tight.without(twice)).or_all();
    }
}

/// The `counter` holds the number of different digits in the groups, where the values are 1 to N.
#[inline(always)]
pub(super) fn keep_number_of_values<V: Vector, const N: usize>(
    counter: usize,
    groups: &[Indices],
    grid: &mut Grid<V>,
) -> V {
    let (zero, one) = (V::splat(0), V::splat(1));
    let [mut placed, mut anywhere] = [zero; 2];
    for &cell in groups.iter().flatten() {
        let open = grid[usize::from(cell)];
        (placed, anywhere) = (placed | open.if_single(), anywhere | open);
    }
    let most_wanted = grid[counter].below_highest::<N>().count_ones() + one;
    let (mut least, mut most) = (placed.count_ones(), placed.count_ones());
    let mut kept = placed | anywhere.unless_zero(most_wanted - least);
    for group in groups {
        let mut own = zero;
        for &cell in group {
            own = own | grid[usize::from(cell)];
            most = most + grid[usize::from(cell)].without(placed).min(one);
        }
        // A group has as many digits as cells, besides those that are placed out of its reach.
        let needed = V::splat(group.len() as u16) + placed.without(own).count_ones();
        least = least.max(needed);
        kept = kept & (own | placed | anywhere.unless_zero(most_wanted - needed));
    }
    let highest = (most.min(anywhere.count_ones()).max(one) - one).power_of_two();
    let too_few = (least.max(one) - one).min(V::splat(15)).power_of_two() - one;
    grid[counter] = grid[counter] & (highest + highest - one).without(too_few);

    // At the upper bound, each cell that can bring a new digit must.
    let repeats = placed.if_zero(grid[counter].below_lowest().count_ones() + one - most);
    for &cell in groups.iter().flatten() {
        let open = &mut grid[usize::from(cell)];
        *open = *open & kept.without(repeats.unless_zero(open.without(placed)));
    }
    one.if_zero(grid[counter])
}
