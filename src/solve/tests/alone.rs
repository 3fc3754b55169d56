//! Each search by itself, since the plan ends most small puzzles before it comes to them.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::MIXTURES;
use crate::constraint::{Given, Marks, REGISTRY, samples};
use crate::grid::Grid;
use crate::model::brute_force::Rng;
use crate::puzzle::Puzzle;
use crate::solve::classic::Single;
use crate::solve::derive::Derived;
use crate::solve::learn::Learner;
use crate::solve::leftovers::Leftovers;
use crate::solve::lockstep::{Lanes, Lockstep, Prober};
use crate::solve::search::{Progress, Search};
use crate::solve::simd::Path;
use crate::solve::{Algorithm, Budget, Solver};

fn in_order<'p>(mut search: impl Search<'p>) -> Vec<Grid> {
    let mut found = Vec::new();
    loop {
        match search.advance(&mut Budget::unlimited()).unwrap() {
            Progress::Solution => found.push(search.solution()),
            Progress::DeadEnds(_) => {}
            Progress::Exhausted | Progress::Unsuited => return found,
        }
    }
}

fn sorted(mut grids: Vec<Grid>) -> Vec<Grid> {
    grids.sort();
    grids
}

/// The solutions, which must come in one order on every instruction set.
fn on_every_path<'p, S: Search<'p>>(search: impl Fn(Path) -> S) -> Vec<Grid> {
    let mut orders = Path::available().map(|path| in_order(search(path)));
    let first = orders.next().unwrap();
    assert!(orders.all(|order| order == first));
    sorted(first)
}

fn check(puzzle: &Puzzle, solutions: &[Grid]) {
    let (model, expected) = (puzzle.model(), sorted(solutions.to_vec()));
    let Some(derived) = Derived::of(&model).filter(|_| !model.open.contains(&0)) else {
        return assert_eq!(expected, [], "{puzzle:?}");
    };
    let lanes = |path| Lanes::new(&model, &derived, usize::MAX, path).unwrap();
    let found = on_every_path(|path| Lockstep::new(lanes(path)));
    assert!(found == expected, "lockstep: {puzzle:?}");

    let mut prober = Prober::new(lanes(Path::chosen()), &model.open);
    prober.run(u64::MAX, &mut Budget::unlimited()).unwrap();
    for (cell, findings) in puzzle.cells().zip(prober.findings()) {
        let digits = expected
            .iter()
            .map(|grid| model.values.digit(grid[cell]).unwrap());
        let possible = digits.fold(0, |set, digit| set | 1 << digit);
        assert_eq!(findings, (possible, 0), "probes of {cell}: {puzzle:?}");
    }

    let learner = Learner::new(&model.clone().into(), false, &Budget::unlimited()).unwrap();
    assert!(
        sorted(in_order(learner)) == expected,
        "learning: {puzzle:?}"
    );

    let single = |path| Single::new(puzzle, Leftovers::new(model.values, usize::MAX), path);
    if single(Path::Portable).is_some() {
        let found = on_every_path(|path| single(path).unwrap());
        assert!(found == expected, "single: {puzzle:?}");
    }
}

/// Fills in a solution until the engine can list all that are left, and checks those. The cells of
/// the rules are the last to be filled. Returns whether there were several.
fn check_nearly_filled(mut puzzle: Puzzle, rng: &mut Rng) -> bool {
    let plain = Solver::new()
        .algorithm(Algorithm::Propagate)
        .step_limit(500);
    let Some(solution) = plain.solve(&puzzle).into_solution() else {
        return false;
    };
    let mut cells = Vec::from_iter(puzzle.cells());
    cells.shuffle(rng);
    let model = puzzle.model();
    cells.sort_by_cached_key(|cell| {
        !model
            .relations
            .iter()
            .any(|relation| relation.cells().contains(cell))
    });
    loop {
        if let Ok(solutions) = plain.solutions(&puzzle).collect::<Result<Vec<_>, _>>() {
            check(&puzzle, &solutions);
            return solutions.len() > 1;
        }
        for cell in cells.split_off(cells.len() * 4 / 5) {
            let other = *puzzle.values().choose(rng).unwrap();
            match rng.random_bool(0.7) {
                true => puzzle.add(Given::new(cell, solution[cell])).unwrap(),
                false => puzzle
                    .add(Marks::new(cell, [solution[cell], other]))
                    .unwrap(),
            }
        }
    }
}

#[test]
fn each_search_agrees_with_brute_force() {
    for (puzzle, solutions) in MIXTURES.iter().filter(|(_, all)| all.len() < 1000) {
        check(puzzle, solutions);
    }
}

#[test]
fn each_search_agrees_with_the_engine_on_every_rule() {
    let mut rng = Rng::seed_from_u64(4);
    for entry in REGISTRY {
        let puzzles = samples::puzzles(entry).into_iter().take(25);
        let several = puzzles.map(|puzzle| usize::from(check_nearly_filled(puzzle, &mut rng)));
        assert!(several.sum::<usize>() > 0, "{}", entry.keyword);
    }
}

#[test]
fn each_search_agrees_with_the_engine_on_mixtures_in_larger_grids() {
    let mut rng = Rng::seed_from_u64(5);
    for (size, count) in [(6, 100), (9, 100), (12, 20), (16, 20)] {
        let several =
            (0..count).filter(|_| check_nearly_filled(samples::mixture(size, &mut rng), &mut rng));
        assert!(several.count() > count / 3, "{size}");
    }
}
