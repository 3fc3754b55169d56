//! One harness holds every entry of the registry against brute force. A rule's strength is that of
//! its primitives, which the model's tests check.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::grid::{Mask, Side};
use crate::model::Primitive;
use crate::model::brute_force::{
    Rng, fillings, is_latin, masks_around, random_filling, supported, values_of,
};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// A rule of a puzzle, and some digits for its cells.
#[derive(Debug)]
struct Case<'p> {
    puzzle: &'p Puzzle,
    index: usize,
    /// The rule's cells, each once. The masks and the fillings are of these.
    cells: Vec<Cell>,
    /// For each of the rule's cells, its place in `cells`.
    places: Vec<usize>,
    masks: Vec<u64>,
}

impl<'p> Case<'p> {
    /// Its masks hold a filling that satisfies the rule, if one is easily found.
    fn new(puzzle: &'p Puzzle, index: usize, rng: &mut Rng) -> Self {
        let (cells, places) = Cell::deduplicated(puzzle.rule(index).cells());
        let mut case = Self {
            puzzle,
            index,
            cells,
            places,
            masks: Vec::new(),
        };
        let mut filling = Vec::new();
        for _ in 0..40 {
            filling = random_filling(rng, &case.cells, puzzle.size());
            if case.is_satisfied(&filling) {
                break;
            }
        }
        // A rule of many cells seldom holds by chance.
        if !case.is_satisfied(&filling) && rng.random_bool(0.5) {
            let alone = puzzle.keeping(|other| other == index);
            if let Some(grid) = Solver::new().step_limit(200).solve(&alone).solution() {
                let digit = |&cell: &Cell| puzzle.value_set().digit(grid[cell]).unwrap() as u8;
                filling = case.cells.iter().map(digit).collect();
            }
        }
        case.masks = masks_around(rng, &filling, puzzle.size());
        case
    }

    fn rule(&self) -> &'p dyn BuiltIn {
        let rule = self.puzzle.rule(self.index).built_in().0;
        rule.expect("a built-in rule overrides `built_in`")
    }

    /// The items of `cells` that the filling or the masks have for them.
    fn at<T: Copy>(&self, cells: &[Cell], items: &[T]) -> Vec<T> {
        let place = |cell| self.cells.iter().position(|other| other == cell);
        (cells
            .iter()
            .map(|cell| items[place(cell).expect("it is a cell of the rule")]))
        .collect()
    }

    fn values_at(&self, cells: &[Cell], filling: &[u8]) -> Vec<Value> {
        values_of(&self.at(cells, filling), self.puzzle.value_set())
    }

    fn is_satisfied(&self, filling: &[u8]) -> bool {
        (self.rule()).is_satisfied(&self.values_at(self.rule().cells(), filling))
    }

    fn latin_fillings(&self) -> Vec<Vec<u8>> {
        let mut all = fillings(&self.masks);
        all.retain(|filling| is_latin(&self.cells, filling));
        all
    }
}

/// Runs `check` on the samples of every entry, enough of which must go each way.
fn for_each_case(mut check: impl FnMut(&Case<'_>)) {
    for entry in REGISTRY {
        let mut rng = Rng::seed_from_u64(2);
        let (mut satisfiable, mut breakable) = (0, 0);
        for (number, puzzle) in samples::puzzles(entry).iter().enumerate() {
            let index = match samples::depends_on_others(puzzle) {
                true => 0,
                false => number % puzzle.constraints().len(),
            };
            let case = Case::new(puzzle, index, &mut rng);
            check(&case);
            let all = case.latin_fillings();
            satisfiable += usize::from(all.iter().any(|filling| case.is_satisfied(filling)));
            breakable += usize::from(!all.iter().all(|filling| case.is_satisfied(filling)));
        }
        assert!(
            satisfiable.min(breakable) >= samples::COUNT / 10,
            "of the cases of `{}`, {satisfiable} can hold and {breakable} can fail",
            entry.keyword
        );
    }
}

#[test]
fn the_primitives_hold_exactly_where_the_rule_does() {
    for_each_case(|case| {
        let mut primitives = Vec::new();
        (case.puzzle).lower_rule(case.index, &mut |primitive| {
            primitives.push(primitive.clone())
        });
        for primitive in &primitives {
            assert_eq!(Cell::first_repeat(primitive.cells()), None, "{case:?}");
            let is_domain = matches!(primitive, Primitive::Domain(..));
            assert_eq!(primitive.cells().len() == 1, is_domain, "{case:?}");
        }
        for filling in case.latin_fillings() {
            let holds = primitives.iter().all(|primitive| {
                primitive.holds(
                    &case.at(primitive.cells(), &filling),
                    case.puzzle.value_set(),
                )
            });
            assert_eq!(
                holds,
                case.is_satisfied(&filling),
                "{filling:?} in {case:?}"
            );
        }
    });
}

#[test]
fn pruning_keeps_every_value_of_a_satisfying_choice() {
    for_each_case(|case| {
        let mut satisfying = fillings(&case.masks);
        satisfying.retain(|filling| case.is_satisfied(filling));
        let needed = supported(&satisfying, case.cells.len());

        let mut open = case.at(case.rule().cells(), &case.masks);
        let result = (case.rule()).prune(&mut Candidates::new(case.puzzle.value_set(), &mut open));
        assert!(result.is_ok() || satisfying.is_empty(), "{case:?}");
        for (open, &place) in open.iter().zip(&case.places) {
            assert_eq!(needed[place] & !open, 0, "{case:?}");
        }
    });
}

#[test]
fn a_statement_builds_its_rule_again() {
    for_each_case(|case| {
        let statement = case.rule().statement();
        let is_written = |entry: &&Entry| statement.is(entry) && entry.formats != Formats::Dat;
        assert!(REGISTRY.iter().any(is_written), "{statement:?}");

        let (mut puzzle, count) = (case.puzzle.clone(), case.puzzle.constraints().len());
        puzzle.add_statement(&statement).unwrap();
        puzzle.fit().unwrap();
        assert_eq!(puzzle.constraints().len(), count + 1, "{statement:?}");
        let copy = puzzle.rule(count).built_in().0.unwrap();
        assert_eq!(copy.statement(), statement);
        assert_eq!(copy.cells(), case.rule().cells());
        for filling in case.latin_fillings() {
            let holds = copy.is_satisfied(&case.values_at(copy.cells(), &filling));
            assert_eq!(
                holds,
                case.is_satisfied(&filling),
                "{filling:?} in {case:?}"
            );
        }
    });
}

#[test]
fn a_near_miss_holds_where_its_rule_is_broken() {
    let mut count = 0;
    for_each_case(|case| {
        let (rule, values) = (case.rule(), case.puzzle.values());
        let all = case.latin_fillings();
        for filling in (all.iter().filter(|filling| !case.is_satisfied(filling))).take(10) {
            let filled = case.values_at(rule.cells(), filling);
            for miss in rule.near_misses(&filled, values, &|value| value.to_string()) {
                let filled = case.values_at(miss.rule.cells(), filling);
                assert!(miss.rule.is_satisfied(&filled), "{filled:?} in {case:?}");
                assert_eq!(miss.rule.validate(values), Ok(()), "{case:?}");
                count += 1;
            }
        }
    });
    assert!(count > 1000, "there were only {count}");
}

#[test]
fn the_towers_automaton_counts_the_towers_of_every_order() {
    for size in 2..=6 {
        let mut puzzle = Puzzle::new(size).unwrap();
        for visible in 1..=size {
            (puzzle.add(Towers::new(size, Side::Left, 0, visible))).unwrap();
        }
        let mut orders = fillings(&vec![u64::all(size); size]);
        orders.retain(|order| is_latin(puzzle.rule(0).cells(), order));
        let mut counts = Vec::new();
        puzzle.lower(|rule, primitive| {
            let values = puzzle.value_set();
            let mut accepted = orders.clone();
            accepted.retain(|order| primitive.holds(order, values));
            for order in &accepted {
                assert_eq!(Towers::count_visible(&values_of(order, values)), rule + 1);
            }
            // With every height open, the clue alone settles how tall the nearest tower can be.
            let mut open = vec![u64::all(size); size];
            primitive.propagate(&mut open, values).unwrap();
            assert_eq!(open[0], supported(&accepted, size)[0], "{size} {rule}");
            counts.push(accepted.len());
            true
        });
        assert_eq!(counts.iter().sum::<usize>(), orders.len());
    }
}
