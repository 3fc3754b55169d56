//! The built-in rules: how they are made, what they tell, and what satisfies them.

use kenken::{
    Adjacency, Cage, Cell, Constraint, Given, Inequality, Marks, Operator, Puzzle, Region, Side,
    Target, Towers, Value,
};

use crate::{cell, cells};

const _: fn(Operator, u128, Vec<Cell>) -> Cage = Cage::new;
const _: fn(Operator, Target, [Cell; 2]) -> Cage = Cage::new;
const _: fn(Cage) -> Cage = Cage::distinct;
const _: fn(&Cage) -> Operator = Cage::operator;
const _: fn(&Cage) -> Target = Cage::target;
const _: fn(&Cage) -> bool = Cage::is_distinct;
const _: fn(Target) -> bool = Target::is_negative;
const _: fn(Target) -> u128 = Target::magnitude;
const _: fn(Cell, Value) -> Given = Given::new;
const _: fn(&Given) -> Cell = Given::cell;
const _: fn(&Given) -> Value = Given::value;
const _: fn(Cell, Vec<Value>) -> Marks = Marks::new;
const _: fn(&Marks) -> &[Value] = Marks::values;
const _: fn(Cell, Cell) -> Inequality = Inequality::new;
const _: [fn(Cell, Cell) -> Adjacency; 2] = [Adjacency::adjacent, Adjacency::apart];
const _: fn(&Adjacency) -> bool = Adjacency::is_adjacent;
const _: fn(Vec<Cell>) -> Region = Region::new;
const _: fn(usize, Side, usize, usize) -> Towers = Towers::new;
const _: fn(&Towers) -> Side = Towers::side;
const _: [fn(&Towers) -> usize; 2] = [Towers::line, Towers::visible];
const _: fn(&dyn Constraint) -> Option<&Cage> = <dyn Constraint>::downcast_ref::<Cage>;

#[test]
fn a_target_is_any_integer() {
    let parts = |target: Target| (target.is_negative(), target.magnitude(), target.to_string());
    assert_eq!(parts((-7).into()), (true, 7, "-7".to_owned()));
    assert_eq!(
        parts(u128::MAX.into()),
        (false, u128::MAX, u128::MAX.to_string())
    );
    assert_eq!(
        parts(i128::MIN.into()),
        (true, 1 << 127, i128::MIN.to_string())
    );
    assert_eq!(Target::from(5_u64), Target::from(5_i64));
}

#[test]
fn a_rule_tells_what_it_was_made_of() {
    let (a, b) = (cell("r2c1"), cell("r1c3"));
    let cage = Cage::new(Operator::Divide, 3, [a, b]);
    assert_eq!(
        (cage.operator(), cage.target(), cage.cells()),
        (Operator::Divide, 3.into(), &[a, b][..])
    );
    assert!(!cage.is_distinct() && cage.distinct().is_distinct());
    let given = Given::new(a, 4);
    assert_eq!(
        (given.cell(), given.value(), given.cells()),
        (a, 4, &[a][..])
    );
    let marks = Marks::new(a, [3, 1, 3]);
    assert_eq!((marks.values(), marks.cells()), (&[1, 3][..], &[a][..]));
    assert_eq!(Inequality::new(a, b).cells(), [a, b]);
    assert_eq!(Region::new([a, b]).cells(), [a, b]);
    assert_eq!(Adjacency::apart(a, b).cells(), [a, b]);
    assert!(Adjacency::adjacent(a, b).is_adjacent() && !Adjacency::apart(a, b).is_adjacent());
    for (side, nearest_first) in [
        (Side::Top, "r1c1 r2c1 r3c1"),
        (Side::Bottom, "r3c1 r2c1 r1c1"),
        (Side::Left, "r1c1 r1c2 r1c3"),
        (Side::Right, "r1c3 r1c2 r1c1"),
    ] {
        let towers = Towers::new(3, side, 0, 2);
        assert_eq!(
            (towers.side(), towers.line(), towers.visible()),
            (side, 0, 2)
        );
        assert_eq!(towers.cells(), cells(nearest_first));
    }
}

#[test]
fn each_operator_makes_its_target() {
    let cases: [(Operator, i32, &[Value], &[Value]); 13] = [
        (Operator::Add, 7, &[2, 3, 2], &[2, 3, 3]),
        (Operator::Subtract, 1, &[2, 6, 3], &[2, 6, 4]),
        (Operator::Multiply, -12, &[2, -3, 2], &[2, 3, 2]),
        (Operator::Divide, 2, &[1, 6, 3], &[1, 7, 3]),
        (Operator::Divide, 0, &[0, 3], &[0, 0]),
        (Operator::Equals, 4, &[4], &[3]),
        (Operator::Hidden, 2, &[3, 6], &[3, 4]),
        (Operator::Hidden, 2, &[3, 5], &[2, 5]),
        (Operator::AddOrMultiply, 6, &[1, 5], &[1, 7]),
        (Operator::AddOrMultiply, 6, &[2, 3], &[2, 12]),
        (Operator::Modulo, 2, &[3, -1], &[3, 4]),
        (Operator::Power, 512, &[2, 2, 3], &[2, 2, 4]),
        (Operator::Or, 7, &[5, 3], &[5, 4]),
    ];
    for (operator, target, right, wrong) in cases {
        let cage = Cage::new(operator, target, (0..right.len()).map(|i| Cell::new(i, i)));
        assert!(
            cage.is_satisfied(right) && !cage.is_satisfied(wrong),
            "{cage:?}"
        );
    }
}

#[test]
fn each_other_rule_holds_or_fails() {
    let (a, b) = (cell("r1c1"), cell("r2c2"));
    let cases: [(&dyn Constraint, &[Value], &[Value]); 8] = [
        (
            &Cage::new(Operator::Add, 4, [a, b]).distinct(),
            &[1, 3],
            &[2, 2],
        ),
        (&Given::new(a, 2), &[2], &[1]),
        (&Marks::new(a, [1, 3]), &[3], &[2]),
        (&Inequality::new(a, b), &[2, 1], &[2, 2]),
        (&Adjacency::adjacent(a, b), &[2, 3], &[1, 3]),
        (&Adjacency::apart(a, b), &[2, 2], &[3, 2]),
        (&Region::new([a, b]), &[1, 2], &[2, 2]),
        (&Towers::new(3, Side::Left, 0, 2), &[2, 1, 3], &[3, 1, 2]),
    ];
    for (rule, right, wrong) in cases {
        assert!(
            rule.is_satisfied(right) && !rule.is_satisfied(wrong),
            "{rule:?}"
        );
        assert_eq!(rule.validate(&[1, 2, 3]), Ok(()));
        assert!(!rule.describe().is_empty());
    }
}

#[test]
fn an_added_rule_comes_back_as_itself_and_as_nothing_else() {
    fn check<T: Constraint + Clone + PartialEq>(rule: T) {
        let mut puzzle = Puzzle::new(3).unwrap();
        puzzle.add(rule.clone()).unwrap();
        assert_eq!(puzzle.constraints().len(), 1);
        let added = puzzle.constraints().next().unwrap();
        assert_eq!(added.downcast_ref::<T>(), Some(&rule));
        let types = [
            added.downcast_ref::<Adjacency>().is_some(),
            added.downcast_ref::<Cage>().is_some(),
            added.downcast_ref::<Given>().is_some(),
            added.downcast_ref::<Inequality>().is_some(),
            added.downcast_ref::<Marks>().is_some(),
            added.downcast_ref::<Region>().is_some(),
            added.downcast_ref::<Towers>().is_some(),
        ];
        assert_eq!(types.iter().filter(|&&is| is).count(), 1, "{rule:?}");
    }
    let (a, b) = (cell("r2c2"), cell("r1c1"));
    check(Cage::new(Operator::Add, 4, [a, b]));
    check(Cage::new(Operator::Equals, 2, [a]).distinct());
    check(Given::new(a, 2));
    check(Marks::new(a, [2]));
    check(Inequality::new(a, b));
    check(Adjacency::adjacent(a, b));
    check(Adjacency::apart(a, b));
    check(Region::new([a, b]));
    check(Towers::new(3, Side::Right, 1, 2));
}
