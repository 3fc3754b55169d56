//! Every number by which the plan chooses a search or changes it, each with its reason.
//!
//! None of them affects an answer. Tests shrink them, so that small puzzles take every path.

use super::race::Allowance;
use crate::solve::engine::{Limit, Limits};
use crate::solve::tiling;

/// A *patience* is a number of dead ends in a row, with no solution between them.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Thresholds {
    pub(in crate::solve) remembered_solutions: usize,
    pub(in crate::solve) extra_clue_percent: usize,

    pub(in crate::solve) sudoku_patience: u64,
    pub(in crate::solve) tiling_patience: u64,
    pub(in crate::solve) tiling_patience_with_sums: u64,
    pub(in crate::solve) tiling_thirds_in_sums: usize,
    pub(in crate::solve) lean_patience: u64,
    pub(in crate::solve) patience_before_lanes: u64,
    pub(in crate::solve) patience_with_houses: u64,
    pub(in crate::solve) patience_with_cages: u64,

    pub(in crate::solve) review_after: u64,
    pub(in crate::solve) first_restart: u64,
    pub(in crate::solve) restart_growth: u64,
    pub(in crate::solve) restart_below: f64,
    pub(in crate::solve) restart_doubt: f64,
    pub(in crate::solve) rival: Allowance,
    pub(in crate::solve) rival_with_sums: Allowance,
    pub(in crate::solve) rival_of_sudoku: Allowance,

    pub(in crate::solve) tiling_tries: tiling::Tries,
    pub(in crate::solve) lean_listing: Limits,
    pub(in crate::solve) strong_listing: Limits,
    pub(in crate::solve) derived_per_line: usize,
    pub(in crate::solve) derived_in_lockstep: usize,

    pub(in crate::solve) probe_patience: u64,

    pub(in crate::solve) lane_steps: u16,
    pub(in crate::solve) batch_share: usize,
    pub(in crate::solve) shares_per_thread: usize,
    pub(in crate::solve) steps_alone: u64,
    pub(in crate::solve) steps_between_splits: u64,
}

/// Below a guess a table is lost when the search backs up, so it must be cheap to list.
const LISTING_BELOW_A_GUESS: Limit = Limit {
    narrow: 400,
    wide: 8,
};

/// Derived sums and products are many and overlap, so they are listed only when nearly decided.
const LISTING_OF_DERIVED: u64 = 30;

const RIVAL: Allowance = Allowance {
    of_spent: 1.0,
    // The estimate of a tree's size is often many times too high.
    of_expected: 0.05,
    // About what it takes to write a puzzle as clauses.
    to_start: 5e6,
};

pub(in crate::solve) const TUNED: Thresholds = Thresholds {
    // A search that starts again must skip the solutions already reported, so it can do so only
    // while they are all remembered. A longer count seldom stalls.
    remembered_solutions: 64,
    // A puzzle is searched as its pure kind while its other clues cover no more of the grid than
    // this. Beyond it they do most of the pruning, and need the engine's tables and weights.
    extra_clue_percent: 34,

    // That kernel keeps no weights, so it does not notice when leftovers are the hard part.
    sudoku_patience: 100,
    // A step with tiles is so much cheaper than the engine's that they nearly always win.
    tiling_patience: 5000,
    // The derived sums are worth the slower steps…
    tiling_patience_with_sums: 100,
    // …where more than this many thirds of the cells are in sums.
    tiling_thirds_in_sums: 2,
    // Most puzzles end within a few dead ends, sooner than anything could be derived.
    lean_patience: 16,
    // The lanes are quicker to set up than longer tables, and then far quicker to run.
    patience_before_lanes: 5,
    // In a long count the engine cannot start again, but clause learning can go on from its place.
    // With little but houses, clauses are short and prune far more than the engine can.
    patience_with_houses: 50,
    // Cages take long to encode as clauses, which pays only in a long search.
    patience_with_cages: 20_000,

    // The dead ends between looks at the race, each of which takes a lock.
    review_after: 50,
    // The first guesses were made with no record of failures, and are worth making again…
    first_restart: 50,
    // …but all the runs that are thrown away come to a third of the last.
    restart_growth: 4,
    // A run that has covered this share of its tree goes on. The share falls as the run's dead ends
    // pass the second number, since a long run has good weights and much to lose.
    restart_below: 0.1,
    restart_doubt: 2000.0,
    rival: RIVAL,
    // Clauses about sums are long, and seldom win.
    rival_with_sums: Allowance {
        of_spent: 0.1,
        ..RIVAL
    },
    // They win only on pencil marks that were made to trap a tree search, and then at once.
    rival_of_sudoku: Allowance {
        of_spent: 0.05,
        ..RIVAL
    },

    tiling_tries: tiling::Tries {
        // A larger cage waits for the small ones to narrow its cells.
        at_once: 100,
        // Past this the engine's bounds are cheaper than so many tiles.
        at_most: 8192,
    },
    // Longer tables would cost an easy puzzle more to list than it takes to solve.
    lean_listing: Limits {
        at_root: Limit {
            narrow: 1024,
            wide: 64,
        },
        below_a_guess: LISTING_BELOW_A_GUESS,
        of_derived: LISTING_OF_DERIVED,
    },
    // A puzzle that has come this far will use them often enough.
    strong_listing: Limits {
        at_root: Limit {
            narrow: 4096,
            wide: 20_000,
        },
        below_a_guess: LISTING_BELOW_A_GUESS,
        of_derived: LISTING_OF_DERIVED,
    },
    // Only the shortest derived sums and products prune enough to pay for their runs.
    derived_per_line: 2,
    // Lanes run each of them in every round.
    derived_in_lockstep: 24,

    // A candidate that resists the lanes' probes for so long needs threads and clause learning.
    probe_patience: 50_000,

    // Hardly a Sudoku takes more steps. One that does would keep a whole vector to itself.
    lane_steps: 3000,
    // Enough puzzles for a thread to keep every lane busy.
    batch_share: 1024,
    // A small batch is cut this fine, so that one hard share does not leave the others idle.
    shares_per_thread: 8,
    // Most searches end before other threads could start.
    steps_alone: 500,
    // Often enough that no thread idles for long, and seldom enough that the lock costs nothing.
    steps_between_splits: 256,
};
