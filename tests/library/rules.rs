//! Known answers for each rule. The check of their pruning is in `src/constraint/tests.rs`.

use kenken::{Cage, Cell, Constraint, Operator, Side, Towers};

#[test]
fn operators_mean_what_publishers_mean() {
    use Operator::*;
    let cases: &[(Operator, i64, &[i32], bool)] = &[
        (Subtract, 0, &[2, 5, 3], true),
        (Subtract, -4, &[1, 2, 3], true),
        (Subtract, 5, &[-2, 3], true),
        (Divide, 0, &[1, 0], true),
        (Divide, 0, &[0, 0], false),
        (Divide, 1, &[2, 6, 3], true),
        (Divide, 2, &[5, 2], false),
        (Divide, -2, &[-1, 2], true),
        (Hidden, 1, &[2, 6, 3], true),
        (AddOrMultiply, 1, &[2, 6, 3], false),
        (AddOrMultiply, 36, &[2, 6, 3], true),
        (Modulo, 2, &[5, 7], true),
        (Modulo, 5, &[5, 7], true),
        (Modulo, 0, &[0, 0], false),
        (Modulo, 1, &[-2, 3], true),
        (Power, 64, &[3, 2, 2], false),
        (Power, 81, &[3, 2, 2], true),
        (Power, 256, &[3, 2, 2], true),
        (Power, 1, &[64, 63, 1, 62], true),
        (Power, -8, &[3, -2], true),
        (Power, 0, &[2, -1], false),
        (Or, 7, &[5, 3], true),
        (Or, 8, &[5, 3], false),
    ];
    for &(operator, target, values, holds) in cases {
        let cage = Cage::new(operator, target, (0..values.len()).map(|i| Cell::new(i, i)));
        assert_eq!(
            cage.is_satisfied(values),
            holds,
            "{operator:?} {target} {values:?}"
        );
    }
}

#[test]
fn towers_look_in_from_their_side() {
    let clue = Towers::new(4, Side::Right, 1, 3);
    assert_eq!(clue.cells()[0], Cell::new(1, 3));
    assert!(clue.is_satisfied(&[2, 1, 3, 4]) && !clue.is_satisfied(&[3, 1, 2, 4]));
}
