//! Every search, hand-over and split, forced to happen early and often, against the engine alone.

mod puzzles;

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::Stage::*;
use super::*;
use crate::solve::engine::{Limit, Limits};
use crate::solve::search::Search;
use crate::solve::tiling::Tries;
use crate::{Algorithm, Cell, Given, Solver};

/// Every search stalls at once, and a restart can come in the middle of a count.
const RESTLESS: Thresholds = Thresholds {
    remembered_solutions: 40,
    sudoku_patience: 1,
    sudoku_patience_with_leftovers: 2,
    tiling_patience: 2,
    tiling_patience_with_sums: 1,
    lean_patience: 1,
    patience_with_houses: 2,
    patience_with_cages: 3,
    least_size_to_learn_cages: 0,
    lockstep_patience: 2,
    lane_steps: 2,
    batch_share: 3,
    steps_alone: 3,
    steps_alone_for_first: 3,
    steps_between_splits: 5,
    ..TUNED
};

/// Nothing restarts after the second solution, and tables are listed at other times.
const FORGETFUL: Thresholds = Thresholds {
    remembered_solutions: 1,
    patience_with_houses: 1,
    patience_with_cages: 1,
    tiling_tries: Tries {
        at_once: 4,
        at_most: 30,
    },
    lean_listing: Limits {
        at_root: Limit { narrow: 8, wide: 0 },
        below_a_guess: Limit {
            narrow: 4,
            wide: 600,
        },
        ..TUNED.lean_listing
    },
    ..RESTLESS
};

type HandOver = (Stage, Stage);

/// The searches that came first, and the hand-overs before any solution and after one.
#[derive(Debug, Default)]
struct History {
    firsts: BTreeSet<Stage>,
    early: BTreeSet<HandOver>,
    in_mid_count: BTreeSet<HandOver>,
    splits: BTreeSet<Stage>,
}

/// Every solution in order, with a split after every few steps until there are no `splits` left.
fn drain(plan: Plan<'_>, mut splits: usize, history: &mut History) -> Vec<Grid> {
    history.firsts.insert(plan.turn.stage);
    let (mut plans, mut found) = (vec![plan], Vec::new());
    while let Some(mut plan) = plans.pop() {
        let stage = plan.turn.stage;
        match plan.advance_to_hand_over(&mut Budget::new(None, 7)) {
            Ok(Some(false)) => continue,
            Ok(Some(true)) => found.push(plan.solution()),
            Ok(None) => {
                let hand_overs = match plan.first_solution() {
                    Some(_) => &mut history.in_mid_count,
                    None => &mut history.early,
                };
                hand_overs.insert((stage, plan.turn.stage));
            }
            Err(_) if splits > 0 => {
                if let Some(other) = plan.split() {
                    history.splits.insert(stage);
                    plans.push(other);
                    splits -= 1;
                }
            }
            Err(_) => {}
        }
        plans.push(plan);
    }
    found.sort();
    found
}

/// Every solution in order, unless the engine alone takes long to find them.
fn expected(puzzle: &Puzzle) -> Option<Vec<Grid>> {
    let plain = Solver::new().algorithm(Algorithm::Propagate);
    let solutions = plain.step_limit(2000).solutions(puzzle);
    let mut solutions = solutions.collect::<Result<Vec<Grid>, _>>().ok()?;
    solutions.sort();
    Some(solutions)
}

/// Checks that no solution is lost or repeated, and returns what the plans did.
fn check(cases: u64, make: impl Fn(&mut Rng) -> Puzzle) -> History {
    let (mut history, mut verdicts) = (History::default(), [0; 3]);
    for seed in 0..cases {
        let puzzle = make(&mut Rng::seed_from_u64(seed));
        let Some(expected) = expected(&puzzle) else {
            continue;
        };
        verdicts[expected.len().min(2)] += 1;
        for thresholds in [&TUNED, &RESTLESS, &FORGETFUL] {
            let plan = Plan::new(&puzzle, thresholds, false);
            let found = drain(plan, seed as usize % 2 * 40, &mut history);
            assert_eq!(found, expected, "seed {seed}, {thresholds:?}");
        }
        let threads = Solver {
            thresholds: &RESTLESS,
            ..Solver::new().threads(3)
        };
        let count = threads.count(&puzzle, u64::MAX).count();
        assert_eq!(count, expected.len() as u64, "seed {seed}");
    }
    assert!(verdicts[0] > 0 && verdicts[2] > cases / 5, "{verdicts:?}");
    history
}

impl History {
    /// Each of the `hand_overs` came both before the first solution and after it, and each of the
    /// `splits` was split.
    #[track_caller]
    fn assert_has(&self, hand_overs: &[HandOver], splits: &[Stage]) {
        for hand_over in hand_overs {
            let has_both = self.early.contains(hand_over) && self.in_mid_count.contains(hand_over);
            assert!(has_both, "{hand_over:?} is missing from {self:?}");
        }
        for stage in splits {
            assert!(self.splits.contains(stage), "{stage:?} in {self:?}");
        }
    }
}

#[test]
fn classic_sudokus_pass_through_every_search() {
    let history = check(150, puzzles::classic_sudoku);
    assert_eq!(history.firsts, [Sudoku].into());
    let path = [(Sudoku, Lean), (Lean, Lockstep), (Lockstep, Learning)];
    history.assert_has(&path, &[Sudoku]);
}

#[test]
fn large_sudokus_pass_through_lockstep_to_learning() {
    let history = check(60, puzzles::large_sudoku);
    assert_eq!(history.firsts, [Lean].into());
    history.assert_has(&[(Lean, Lockstep), (Lockstep, Learning)], &[Lean, Learning]);
}

#[test]
fn killers_end_in_lockstep() {
    let history = check(80, puzzles::killer);
    history.assert_has(&[(Lean, Lockstep)], &[Lockstep]);
    assert!(!history.early.contains(&(Lockstep, Learning)));
}

#[test]
fn kenkens_pass_from_tiling_to_the_engine_and_to_learning() {
    let path = [(Tiling, Lean), (Lean, Strong), (Strong, Learning)];
    check(160, puzzles::kenken).assert_has(&path, &[Tiling, Strong, Learning]);
}

#[test]
fn the_engine_hands_on_what_it_has_searched_in_the_middle_of_a_count() {
    let history = check(120, puzzles::any_kind);
    history.assert_has(&[(Lean, Strong), (Strong, Learning)], &[Lean, Learning]);
    assert!(history.in_mid_count.contains(&(Lean, Learning)));
}

#[test]
fn a_few_extra_clues_leave_a_puzzle_to_its_kernels() {
    let with_extras =
        |make: fn(&mut Rng) -> Puzzle| move |rng: &mut Rng| puzzles::with_extras(make(rng), rng);

    let history = check(200, with_extras(puzzles::classic_sudoku));
    assert_eq!(history.firsts, [Sudoku].into());
    let path = [(Sudoku, Lean), (Lean, Lockstep), (Lockstep, Learning)];
    history.assert_has(&path, &[Sudoku]);

    let history = check(100, with_extras(puzzles::killer));
    history.assert_has(&[(Lean, Lockstep)], &[Lockstep]);
    assert!(!history.early.contains(&(Lean, Strong)));

    let history = check(80, with_extras(puzzles::large_sudoku));
    history.assert_has(&[(Lean, Lockstep)], &[]);
    assert!(!history.early.contains(&(Lean, Strong)));

    check(160, with_extras(puzzles::kenken)).assert_has(&[(Tiling, Lean)], &[Tiling]);
}

#[test]
fn the_first_search_goes_by_most_of_the_clues() {
    let first = |text: &str| Plan::new(&text.parse().unwrap(), &TUNED, false).turn.stage;
    let kenken = include_str!("../../../../puzzles/puzzle.dat");
    let sudoku = include_str!("../../../../puzzles/sudoku.dat");
    for (puzzle, kernel) in [(kenken, Tiling), (sudoku, Sudoku)] {
        assert_eq!(first(puzzle), kernel);
        for extra in [
            "greater r1c1 r5c2",
            "diagonals",
            "cage + 9 r1c1 r2c3",
            "given r1c1 2",
        ] {
            assert_eq!(first(&format!("{puzzle}\n{extra}")), kernel, "{extra}");
        }
        let cell = |index: usize| Cell::from_index(index, 7);
        let sign = |index: usize| format!("\ngreater {} {}", cell(index), cell(index + 1));
        let chain: String = (0..15).map(sign).collect();
        assert_eq!(first(&format!("{puzzle}{chain}")), kernel);
        let apart: String = (0..30).step_by(2).map(sign).collect();
        assert_eq!(first(&format!("{puzzle}{apart}")), Lean);
    }
}

#[test]
fn a_long_count_stays_exact_through_clause_learning() {
    let hard: Puzzle = include_str!("../../../../puzzles/sudoku16.dat")
        .parse()
        .unwrap();
    let mut puzzle = Puzzle::new(16).unwrap();
    puzzle.add_boxes(4, 4).unwrap();
    for (cell, value) in hard.givens().skip(1) {
        puzzle.add(Given::new(cell, value)).unwrap();
    }
    let mut plan = Plan::new(&puzzle, &RESTLESS, false);
    let mut found = BTreeSet::new();
    while found.len() < 1500 && plan.advance(&mut Budget::unlimited()).unwrap() {
        assert!(found.insert(plan.solution()));
    }
    assert_eq!(plan.turn.stage, Learning);
    assert!(found.len() > 100 && found.iter().all(|grid| puzzle.verify(grid).is_ok()));
    let plain = Solver::new().algorithm(Algorithm::Propagate);
    assert_eq!(plain.count(&puzzle, 1500).count(), found.len() as u64);
}

#[test]
fn the_engine_alone_uses_no_other_search() {
    let mut history = History::default();
    for seed in 0..60 {
        let puzzle = puzzles::classic_sudoku(&mut Rng::seed_from_u64(seed));
        if let Some(expected) = expected(&puzzle) {
            let plan = Plan::new(&puzzle, &RESTLESS, true);
            assert_eq!(drain(plan, 0, &mut history), expected);
        }
    }
    assert_eq!(history.firsts, [Lean].into());
    assert_eq!(
        &history.early | &history.in_mid_count,
        [(Lean, Strong)].into()
    );
}

#[test]
fn a_sudoku_that_outstays_its_lane_is_counted_alone() {
    let make = |seed| puzzles::classic_sudoku(&mut Rng::seed_from_u64(seed));
    let puzzles: Vec<Puzzle> = (0..40).map(make).collect();
    let solver = Solver {
        thresholds: &RESTLESS,
        ..Solver::new().threads(2)
    };
    let mut left_their_lanes = 0;
    for (puzzle, outcome) in puzzles.iter().zip(solver.count_batch(&puzzles, 9)) {
        let plain = Solver::new().algorithm(Algorithm::Propagate);
        assert_eq!(outcome.count(), plain.count(puzzle, 9).count());
        left_their_lanes += usize::from(outcome.steps() > RESTLESS.lane_steps.into());
    }
    assert!(left_their_lanes > 10);
}

#[test]
fn lockstep_finds_solutions_in_one_order_on_every_instruction_set() {
    let in_order = |model: &Model<'_>, derived: &Derived, path| {
        let leftovers = Leftovers::new(model.values, 0);
        let mut search =
            crate::solve::lockstep::Lockstep::new(model, &derived.sums, leftovers, path).unwrap();
        let (mut found, mut budget) = (Vec::new(), Budget::new(None, 1000));
        loop {
            match search.advance(&mut budget) {
                Ok(Progress::Solution) => found.push(search.solution()),
                Ok(Progress::DeadEnds(_)) => {}
                _ => return found,
            }
        }
    };
    let mut ordered = 0;
    for (seed, make) in (0..30).zip([puzzles::killer, puzzles::large_sudoku].iter().cycle()) {
        let puzzle = make(&mut Rng::seed_from_u64(seed));
        let model = puzzle.model();
        if let Some(derived) = Derived::of(&model).filter(|_| !model.open.contains(&0)) {
            let mut orders = Path::available().map(|path| in_order(&model, &derived, path));
            let first = orders.next().unwrap();
            assert!(orders.all(|order| order == first), "seed {seed}");
            ordered += usize::from(first.len() > 1);
        }
    }
    assert!(ordered > 10);
}
