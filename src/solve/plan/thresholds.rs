//! Every number by which the plan chooses a search or changes it, each with its reason.
//!
//! None of them affects an answer. Tests shrink them, so that small puzzles take every path.

use crate::solve::engine::{Limit, Limits};
use crate::solve::tiling;

/// A *patience* is a number of dead ends in a row, with no solution between them.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve) struct Thresholds {
    pub(in crate::solve) remembered_solutions: usize,
    pub(in crate::solve) extra_clue_percent: usize,

    pub(in crate::solve) sudoku_patience: u64,
    pub(in crate::solve) sudoku_patience_with_leftovers: u64,
    pub(in crate::solve) tiling_patience: u64,
    pub(in crate::solve) tiling_patience_with_sums: u64,
    pub(in crate::solve) tiling_thirds_in_sums: usize,
    pub(in crate::solve) lean_patience: u64,
    pub(in crate::solve) patience_with_houses: u64,
    pub(in crate::solve) patience_with_cages: u64,
    pub(in crate::solve) least_size_to_learn_cages: usize,
    pub(in crate::solve) lockstep_patience: u64,

    pub(in crate::solve) tiling_tries: tiling::Tries,
    pub(in crate::solve) lean_listing: Limits,
    pub(in crate::solve) strong_listing: Limits,
    pub(in crate::solve) derived_per_line: usize,
    pub(in crate::solve) derived_in_lockstep: usize,

    pub(in crate::solve) lane_steps: u16,
    pub(in crate::solve) batch_share: usize,
    pub(in crate::solve) shares_per_thread: usize,
    pub(in crate::solve) steps_alone: u64,
    pub(in crate::solve) steps_alone_for_first: u64,
    pub(in crate::solve) steps_between_splits: u64,
}

/// Below a guess a table is lost when the search backs up, so it must be cheap to list.
const LISTING_BELOW_A_GUESS: Limit = Limit {
    narrow: 400,
    wide: 8,
};

/// Derived sums and products are many and overlap, so they are listed only when nearly decided.
const LISTING_OF_DERIVED: u64 = 30;

pub(in crate::solve) const TUNED: Thresholds = Thresholds {
    // A search that starts again must skip the solutions already reported, so it can do so only
    // while they are all remembered. One is enough to test uniqueness.
    remembered_solutions: 1,
    // A puzzle is searched as its pure kind while its other clues cover no more of the grid than
    // this. Beyond it they do most of the pruning, and need the engine's tables and weights.
    extra_clue_percent: 34,

    // The hardest known Sudokus have far fewer dead ends. Past this, the later searches do better.
    sudoku_patience: 2500,
    // That kernel keeps no weights, so it does not notice when the leftovers are the hard part.
    sudoku_patience_with_leftovers: 300,
    // A step with tiles is so much cheaper than the engine's that they nearly always win.
    tiling_patience: 5000,
    // The derived sums are worth the slower steps…
    tiling_patience_with_sums: 100,
    // …where more than this many thirds of the cells are in sums.
    tiling_thirds_in_sums: 2,
    // Most puzzles end within a few dead ends, sooner than anything could be derived.
    lean_patience: 16,
    // With little but houses, clauses are short and prune far more than the engine can.
    patience_with_houses: 50,
    // Cages take long to encode as clauses, which pays only in a long search…
    patience_with_cages: 20_000,
    // …and on a smaller grid with no other clues, their tables outrun clauses however long it takes.
    least_size_to_learn_cages: 10,
    // Few 16×16 Sudokus have a fifth as many dead ends. Those that do need clauses.
    lockstep_patience: 15_000,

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
    derived_in_lockstep: 24,

    // Hardly a Sudoku takes more steps. One that does would keep a whole vector to itself.
    lane_steps: 3000,
    // Enough puzzles for a thread to keep every lane busy.
    batch_share: 1024,
    // A small batch is cut this fine, so that one hard share does not leave the others idle.
    shares_per_thread: 8,
    // Most searches end before other threads could start.
    steps_alone: 500,
    // A search for the first solution goes alone for longer, since with help it may have to repeat.
    steps_alone_for_first: 20_000,
    // Often enough that no thread idles for long, and seldom enough that the lock costs nothing.
    steps_between_splits: 256,
};
