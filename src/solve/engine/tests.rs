//! Hand-overs and splits, forced to happen early and often, against the engine left alone.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::constraint::Constraint;
use crate::grid::{Cell, Value};
use crate::model::{Cage, Operator};
use crate::solve::search::drain;
use crate::{Algorithm, Generator, Kind, Puzzle, Solver};

/// A user's rule with no pruning of its own, and too many cells to list.
#[derive(Debug)]
struct SumIsEven(Vec<Cell>);

impl Constraint for SumIsEven {
    fn cells(&self) -> &[Cell] {
        &self.0
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values.iter().sum::<Value>() % 2 == 0
    }
}

#[test]
fn no_solution_is_lost_or_repeated() {
    let (mut rng, mut hand_overs, mut compared) = (Xoshiro256PlusPlus::seed_from_u64(1), 0, 0);
    for (seed, &kind) in (0..120).zip(Kind::ALL.iter().cycle()) {
        let whole: Puzzle = Generator::new(kind, 6)
            .puzzles(seed)
            .next()
            .unwrap()
            .unwrap();
        let is_kept: Vec<bool> = whole
            .constraints()
            .map(|rule| rule.is::<crate::Region>() || rng.random_ratio(3, 4))
            .collect();
        let mut puzzle = whole.keeping(|index| is_kept[index]);
        let scattered = || (0..9).map(|i| Cell::from_index(4 * i, 6));
        match seed / 6 % 3 {
            0 => puzzle.add(SumIsEven(scattered().collect())).unwrap(),
            1 => puzzle
                .add(Cage::new(Operator::Add, 31, scattered()))
                .unwrap(),
            _ => {}
        }
        let plain = Solver::new()
            .algorithm(Algorithm::Propagate)
            .step_limit(3000);
        let Ok(mut expected) = plain.solutions(&puzzle).collect::<Result<Vec<Grid>, _>>() else {
            continue;
        };
        expected.sort();
        compared += 1;

        for splits in [false, true] {
            let model = puzzle.model();
            let learner =
                Learner::new(&model, &[], &Reported::default(), &Budget::unlimited()).unwrap();
            assert_eq!(
                drain(Box::new(learner), splits, &mut hand_overs),
                expected,
                "seed {seed}"
            );
            let impatient = Engine {
                patience: 1 + seed % 3,
                ..Engine::<u16>::new(model, Reported::default(), true)
            };
            assert_eq!(
                drain(Box::new(impatient), splits, &mut hand_overs),
                expected,
                "seed {seed}"
            );
        }
    }
    assert!(
        compared > 60 && hand_overs > 60,
        "{compared} puzzles, {hand_overs} hand-overs"
    );
}
