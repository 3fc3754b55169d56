//! Holds each primitive to the strength that its doc comment states, and the listings of fillings
//! to brute force.

mod case;

use std::collections::BTreeSet;
use std::sync::Arc;

use case::{CASES, Case, cases};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::brute_force::{fillings, is_latin, masks_around, random_filling, values_of};
use super::census::Census;
use super::choice::Choice;
use super::combination::Combination;
use super::count::Count;
use super::opaque::Opaque;
use super::pair::Pair;
use super::*;

/// Runs `check`, which must have asked for some pruning in a tenth of the cases.
#[track_caller]
fn check_strength(lengths: &[usize], check: impl FnMut(Case) -> u64) {
    let bites: u64 = cases(lengths).map(check).sum();
    assert!(bites >= CASES / 10, "only {bites} cases asked for pruning");
}

/// `may_stay` takes the case, the cage's target, a position and a value.
#[track_caller]
fn check_cages(operator: Operator, may_stay: impl Fn(&Case, i32, usize, Value) -> bool) {
    check_strength(&[2, 3, 4], |mut case| {
        let cage = case.cage(operator);
        let target = cage.target().clamped() as i32;
        case.keeps_only(&Primitive::Cage(&cage), |i, value| {
            may_stay(&case, target, i, value)
        })
    });
}

#[test]
fn domains_pairs_and_automata_are_domain_consistent() {
    check_strength(&[1], |mut case| {
        let domain = Primitive::Domain(case.cells[0], case.rng.random());
        case.keeps_only_supported(&domain)
    });
    check_strength(&[2], |mut case| {
        let table: [u16; 16] = case.rng.random();
        let allows = |a: Value, b: Value| table[(a + 3) as usize] >> (b + 3) & 1 == 1;
        let pair = Pair::new([case.cells[0], case.cells[1]], &case.values, allows);
        let pair = Primitive::Pair(pair.into());
        for filling in fillings(&case.before) {
            let values = values_of(&filling, &case.values);
            assert_eq!(
                pair.holds(&filling, &case.values),
                allows(values[0], values[1])
            );
        }
        case.keeps_only_supported(&pair)
    });
    check_strength(&[2, 3, 4, 6], |mut case| {
        let automaton = case.automaton();
        case.keeps_only_supported(&automaton)
    });
}

#[test]
fn all_different_removes_placed_digits_and_counts_the_rest() {
    check_strength(&[2, 3, 4, 5], |mut case| {
        let cage = case.cage(Operator::Hidden).distinct();
        case.keeps_only(&Primitive::Cage(&cage), |i, value| {
            case.may_differ(i, value)
        });
        let region = Primitive::AllDifferent(case.cells[..].into());
        case.keeps_only(&region, |i, value| case.may_differ(i, value))
    });
}

#[test]
fn all_different_on_n_cells_places_hidden_singles() {
    check_strength(&[1], |mut case| {
        let size = case.values.len();
        case.cells = (0..size).map(|column| Cell::new(0, column)).collect();
        let row = random_filling(&mut case.rng, &case.cells, size);
        case.before = masks_around(&mut case.rng, &row, size);
        case.keeps_only(
            &Primitive::AllDifferent(case.cells[..].into()),
            |i, value| {
                (case.open(i)).all(|needed| case.has_room_for(i, value, |other| other == needed))
            },
        )
    });
}

#[test]
fn sums_are_bounds_consistent() {
    check_strength(&[2, 3, 4, 5], |mut case| {
        let (linear, weights, total) = case.linear();
        let filling: Vec<u8> = (case.filled.iter())
            .map(|&value| case.values.digit(value).unwrap() as u8)
            .collect();
        assert!(
            linear.holds(&filling, &case.values),
            "{linear:?} in {case:?}"
        );
        case.keeps_only(&linear, |i, value| {
            let (least, most) = case.sum_bounds(&weights, i, value);
            (least..=most).contains(&total)
        })
    });
    check_cages(Operator::Add, |case, target, i, value| {
        let (least, most) = case.sum_bounds(&[1; 4], i, value);
        (least..=most).contains(&target)
    });
    check_cages(Operator::Subtract, |case, target, i, value| {
        let (least, most) = case.sum_bounds(&[1; 4], i, value);
        let totals =
            (0..case.cells.len()).flat_map(|i| case.open(i).map(|first| 2 * first - target));
        totals.clone().any(|total| total >= least) && totals.clone().any(|total| total <= most)
    });
}

#[test]
fn products_and_quotients_keep_values_that_fit_the_target() {
    let sizes = |case: &Case, i: usize| -> Vec<i32> {
        case.open(i)
            .map(i32::abs)
            .filter(|&size| size != 0)
            .collect()
    };
    let least_product = |case: &Case, i: usize, value: Value| {
        let others = case
            .others(i)
            .filter_map(|i| sizes(case, i).into_iter().min());
        value.abs() * others.product::<i32>()
    };
    check_cages(Operator::Multiply, |case, target, i, value| {
        let placed: i32 = case.others(i).filter_map(|i| case.placed(i)).product();
        let largest = (0..case.cells.len()).filter_map(|i| sizes(case, i).into_iter().max());
        match target {
            0 => case.has_room_for(i, value, |value| value == 0),
            _ => {
                target.checked_rem(placed * value) == Some(0)
                    && least_product(case, i, value) <= target.abs()
                    && largest.product::<i32>() >= target.abs()
            }
        }
    });
    check_cages(Operator::Divide, |case, target, i, value| {
        let largest = (0..case.cells.len())
            .flat_map(|i| sizes(case, i))
            .max()
            .unwrap_or(0);
        match target {
            0 => case.has_room_for(i, value, |value| value == 0),
            _ => value != 0 && least_product(case, i, value) * target.abs() <= largest * largest,
        }
    });
}

#[test]
fn remainders_powers_and_bits_keep_values_that_can_make_the_target() {
    for operator in [Operator::Modulo, Operator::Power] {
        check_strength(&[2], |mut case| {
            let cage = case.cage(operator);
            case.keeps_only_supported(&Primitive::Cage(&cage))
        });
    }
    check_cages(Operator::Power, |case, target, i, value| {
        let is_base =
            |base: Value| (0..31).any(|power| base.abs().checked_pow(power) == Some(target.abs()));
        case.has_room_for(i, value, is_base)
    });
    check_cages(Operator::Or, |case, target, i, value| {
        let has_room = |bit: u32| case.has_room_for(i, value, |value| value >> bit & 1 == 1);
        value & !target == 0 && (0..32).filter(|bit| target >> bit & 1 == 1).all(has_room)
    });
}

#[test]
fn a_hidden_operator_keeps_only_what_a_reading_keeps() {
    for operator in [Operator::Hidden, Operator::AddOrMultiply] {
        check_strength(&[2, 3, 4], |mut case| {
            let cage = case.cage(operator);
            let kept: Vec<Vec<u64>> = (operator.readings(case.cells.len()).iter())
                .map(|&reading| {
                    // Without the check of filled cells, which only the whole cage makes.
                    let mut open = case.before.clone();
                    let reading = cage.with_clue(reading, cage.target());
                    match reading.propagate(&mut Candidates::new(&case.values, &mut open)) {
                        Ok(()) => open,
                        Err(Contradiction) => vec![0; open.len()],
                    }
                })
                .collect();
            case.keeps_only(&Primitive::Cage(&cage), |i, value| {
                (kept.iter()).any(|open| open[i] & case.values.mask(value) != 0)
            })
        });
    }
}

#[test]
fn a_count_removes_a_digit_that_has_its_quota_and_places_one_that_needs_its_cells() {
    check_strength(&[2, 3, 4, 5, 6], |mut case| {
        let quotas = case.quotas();
        let count = Count::new(case.cells.clone(), quotas.clone());
        case.keeps_only(&Primitive::Count(count.into()), |i, value| {
            (case.values.as_slice().iter().zip(&quotas)).all(|(&counted, &quota)| {
                let own = usize::from(value == counted);
                let placed =
                    own + (case.others(i).filter(|&i| case.placed(i) == Some(counted))).count();
                let open = |&i: &usize| case.open(i).any(|value| value == counted);
                let possible = own + case.others(i).filter(open).count();
                match quota {
                    Quota::AtLeast(count) => count <= possible,
                    Quota::NoneOr(_) if placed == 0 => true,
                    Quota::Exactly(count) | Quota::NoneOr(count) => {
                        (placed..=possible).contains(&count)
                    }
                }
            })
        })
    });
}

#[test]
fn a_combination_keeps_only_the_digits_of_sets_that_fit() {
    check_strength(&[2, 3, 4], |mut case| {
        let digits = Vec::from_iter(0..case.values.len());
        let mut random_set = || {
            let chosen = digits.sample(&mut case.rng, case.cells.len());
            chosen.map(|digit| 1 << digit).sum::<u64>()
        };
        let mut sets = Vec::from_iter(BTreeSet::from([(); 4].map(|()| random_set())));
        sets.retain(|set| set.len() == case.cells.len());
        let combination = Combination::new(case.cells.clone(), sets.clone());
        let anywhere = case.before.iter().fold(0, |all, open| all | open);
        sets.retain(|set| set & !anywhere == 0 && case.before.iter().all(|open| open & set != 0));
        case.keeps_only(&Primitive::Combination(combination.into()), |i, value| {
            case.may_differ(i, value) && sets.iter().any(|set| set & case.values.mask(value) != 0)
        })
    });
}

#[test]
fn a_census_keeps_each_count_within_what_is_placed_and_what_is_open() {
    check_strength(&[4, 6], |case| {
        let length = case.cells.len() / 2;
        let census = Census::new(Claim::SameCounts(length), &case.cells);
        case.keeps_only(&Primitive::Census(census.into()), |i, value| {
            let (own, other): (Vec<usize>, _) =
                case.others(i).partition(|j| j / length == i / length);
            let placed = own.iter().filter(|&&j| case.placed(j) == Some(value));
            let possible = other
                .iter()
                .filter(|&&j| case.open(j).any(|open| open == value));
            placed.count() < possible.count()
        })
    });
    check_strength(&[3, 4, 5], |case| {
        let census = Census::new(Claim::NumberOfValues, &case.cells);
        let placed = BTreeSet::from_iter(case.others(0).filter_map(|i| case.placed(i))).len();
        let open = case.others(0).filter(|&i| case.placed(i).is_none()).count();
        case.keeps_only(&Primitive::Census(census.into()), |i, value| {
            i > 0 || (placed as Value..=(placed + open) as Value).contains(&value)
        })
    });
}

#[test]
fn a_choice_keeps_only_what_a_branch_keeps() {
    check_strength(&[2, 3, 4], |mut case| {
        let branches = vec![vec![case.automaton()], vec![case.automaton()]];
        case.keeps_only_supported(&Primitive::Choice(Choice::new(branches).into()))
    });
}

/// A user's rule that comes back to its first cell. That is odd at one visit, and small at the other.
#[derive(Debug)]
struct Loop([Cell; 3]);

impl BlackBox for Loop {
    fn cells(&self) -> &[Cell] {
        &self.0
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        values[0] % 2 != 0 && values[1] > values[2] && values[2] < 3
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        candidates.retain(0, |value| value % 2 != 0)?;
        candidates.retain(2, |value| value < 3)
    }
}

#[test]
fn an_opaque_rule_prunes_a_cell_at_every_visit() {
    check_strength(&[2], |case| {
        let rule = Loop([case.cells[0], case.cells[1], case.cells[0]]);
        let opaque = Primitive::Opaque(Arc::new(Opaque::new(&rule)));
        assert_eq!(opaque.cells(), case.cells);
        for filling in fillings(&case.before) {
            let values = values_of(&filling, &case.values);
            let is_satisfied = rule.is_satisfied(&[values[0], values[1], values[0]]);
            assert_eq!(opaque.holds(&filling, &case.values), is_satisfied);
        }
        case.keeps_only(&opaque, |i, value| i == 1 || value % 2 != 0 && value < 3)
    });
}

#[test]
fn scopes_and_listings_give_exactly_the_fillings_that_hold() {
    use Operator::*;
    let (mut narrow, mut wide) = (0, 0);
    for mut case in cases(&[2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]) {
        let operators = [Add, Subtract, Multiply, Divide, Hidden, AddOrMultiply, Or];
        let operator = *operators.choose(&mut case.rng).unwrap();
        let cage = case.cage(operator);
        let distinct = cage.clone().distinct();
        let primitives = [
            case.linear().0,
            case.automaton(),
            Primitive::AllDifferent(case.cells.clone().into()),
            Primitive::Cage(&cage),
            Primitive::Cage(&distinct),
        ];
        let (model, length) = (Model::new(&case.values, 0), case.cells.len());
        for primitive in primitives {
            let mut expected = case.holding(&primitive);
            expected.retain(|filling| is_latin(primitive.cells(), filling));
            let listing = Listing::new(&model, &primitive, case.before[..].into());
            let listed: Vec<Vec<u8>> = listing.flatten().map(|digits| digits.to_vec()).collect();
            assert_eq!(listed, expected, "{primitive:?} in {case:?}");
            if length > SCOPE_CELLS {
                wide += expected.len();
                continue;
            }
            let mut scope = model.scope(primitive.cells(), primitive.is_distinct());
            scope.open[..length].copy_from_slice(&case.before);
            let relation = Relation::new(0, primitive, &case.values);
            let listed = relation.distinct_fillings(&scope, &case.values);
            let listed: Vec<&[u8]> = listed.iter().map(|filling| &filling[..length]).collect();
            assert_eq!(listed, expected, "{relation:?} in {case:?}");
            narrow += expected.len();
        }
    }
    assert!(narrow > 1000 && wide > 1000, "{narrow} and {wide} fillings");
}
