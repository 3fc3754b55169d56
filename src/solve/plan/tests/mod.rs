//! Every search, hand-over and split, forced to happen early and often, against the engine alone.

mod puzzles;

use std::collections::{BTreeSet, VecDeque};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::Stage::*;
use super::race::Allowance;
use super::*;
use crate::solve::engine::{Limit, Limits};
use crate::solve::tiling::Tries;
use crate::{Algorithm, Cell, Given, Solver};

/// Clause learning starts at once, and has enough time to win often.
const EAGER: Allowance = Allowance {
    of_spent: 300.0,
    of_expected: 300.0,
    to_start: 0.0,
};

/// Every search stalls at once, and a restart can come in the middle of a count.
const RESTLESS: Thresholds = Thresholds {
    remembered_solutions: 40,
    sudoku_patience: 2,
    tiling_patience: 2,
    tiling_patience_with_sums: 1,
    lean_patience: 1,
    patience_before_lanes: 1,
    patience_with_houses: 2,
    patience_with_cages: 3,
    review_after: 1,
    first_restart: 2,
    restart_growth: 2,
    restart_below: 0.9,
    rival: EAGER,
    rival_with_sums: EAGER,
    rival_of_sudoku: EAGER,
    lane_steps: 2,
    batch_share: 3,
    steps_alone: 3,
    steps_between_splits: 5,
    ..TUNED
};

/// The turn passes back and forth.
const FAIR: Thresholds = {
    let fair = Allowance {
        of_spent: 1.0,
        ..EAGER
    };
    Thresholds {
        rival: fair,
        rival_with_sums: fair,
        rival_of_sudoku: fair,
        ..RESTLESS
    }
};

/// Nothing restarts after the second solution, and tables are listed at other times.
const FORGETFUL: Thresholds = Thresholds {
    remembered_solutions: 1,
    patience_with_houses: 1,
    patience_with_cages: 1,
    rival: Allowance {
        of_spent: 0.0,
        ..EAGER
    },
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

/// The searches that came first, the hand-overs and turns before any solution and after one, and
/// the searches that were split, restarted or came to the end.
#[derive(Debug, Default)]
struct History {
    firsts: BTreeSet<Stage>,
    early: BTreeSet<HandOver>,
    in_mid_count: BTreeSet<HandOver>,
    splits: BTreeSet<Stage>,
    restarts: BTreeSet<Stage>,
    lasts: BTreeSet<Stage>,
    /// Whether one part restarted while another was unfinished.
    has_taken_back: bool,
}

/// Every solution in order, with a split after every few steps until there are no `splits` left.
/// As on threads, the first side whose parts have all ended ends the count.
fn drain(plan: Plan<'_>, mut splits: usize, history: &mut History) -> Vec<Grid> {
    history.firsts.insert(plan.turn.stage);
    let (mut plans, mut found, is_split) = (VecDeque::from([plan]), Vec::new(), splits > 0);
    while let Some(mut plan) = plans.pop_front() {
        let stage = plan.turn.stage;
        let event =
            plan.advance_to_change(&mut Budget::new(None, if is_split { 7 } else { u64::MAX }));
        if is_split {
            plans.extend(plan.take_waiting());
        }
        match event {
            Ok(Event::End)
                if plan.has_lost() || plans.iter().any(|other| other.side == plan.side) =>
            {
                continue;
            }
            Ok(Event::End) => {
                history.lasts.insert(stage);
                found.sort();
                return found;
            }
            Ok(Event::Solution) => found.push(plan.solution()),
            Ok(Event::Restart) => {
                history.restarts.insert(stage);
                history.has_taken_back |= plans.iter().any(|other| other.turn.stage == stage);
            }
            Ok(Event::HandOver | Event::NextTurn) => {
                let hand_overs = match plan.first_solution() {
                    Some(_) => &mut history.in_mid_count,
                    None => &mut history.early,
                };
                hand_overs.insert((stage, plan.turn.stage));
            }
            Err(_) if splits > 0 => {
                if let Some(other) = plan.split() {
                    history.splits.insert(stage);
                    plans.push_back(other);
                    splits -= 1;
                }
            }
            Err(_) => {}
        }
        plans.push_back(plan);
    }
    panic!("both sides have lost")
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
        for thresholds in [&TUNED, &RESTLESS, &FAIR, &FORGETFUL] {
            let plan = Plan::new(&puzzle, thresholds, false);
            let found = drain(plan, seed as usize % 2 * 40, &mut history);
            assert_eq!(found, expected, "seed {seed}, {thresholds:?}");
        }
        let threads = Solver {
            thresholds: &RESTLESS,
            ..Solver::new().threads(3)
        };
        let outcome = threads.count(&puzzle, u64::MAX);
        let counted = (outcome.count(), outcome.solution().is_some());
        assert_eq!(
            counted,
            (expected.len() as u64, !expected.is_empty()),
            "seed {seed}"
        );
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
fn classic_sudokus_take_turns_with_learning() {
    let history = check(150, puzzles::classic_sudoku);
    assert_eq!(history.firsts, [Sudoku].into());
    history.assert_has(&[(Sudoku, Learning)], &[Sudoku]);
    assert!(history.in_mid_count.contains(&(Learning, Sudoku)));
    assert_eq!(history.lasts, [Sudoku, Learning].into());
}

#[test]
fn large_sudokus_and_killers_go_to_lockstep_which_restarts_and_takes_turns() {
    let histories = [check(60, puzzles::large_sudoku), check(80, puzzles::killer)];
    assert!(histories.iter().any(|history| history.has_taken_back));
    for history in histories {
        history.assert_has(&[(Lean, Lockstep)], &[Lockstep, Learning]);
        assert!(history.early.contains(&(Lockstep, Learning)));
        assert!(history.in_mid_count.contains(&(Learning, Lockstep)));
        assert_eq!(history.restarts, [Lockstep].into());
        assert!(history.lasts.is_superset(&[Lockstep, Learning].into()));
    }
}

#[test]
fn kenkens_pass_from_tiling_to_the_engine_and_to_learning() {
    let path = [(Tiling, Lean), (Lean, Strong), (Strong, Learning)];
    check(160, puzzles::kenken).assert_has(&path, &[Tiling, Strong, Learning]);
}

#[test]
fn the_engine_hands_on_what_it_has_searched_in_the_middle_of_a_count() {
    let history = check(120, puzzles::any_kind);
    history.assert_has(&[(Lean, Lockstep)], &[Lean, Learning]);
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

    check(160, with_extras(puzzles::kenken)).assert_has(&[(Tiling, Lean)], &[]);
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
