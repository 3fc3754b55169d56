//! Known answers for each rule. The check of their pruning is in `src/constraint/tests.rs`.

use kenken::{
    Algorithm, Cage, Candidates, Cell, Constraint, Contradiction, Format, Operator, Puzzle, Side,
    Solver, Towers, Value,
};

use crate::random;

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

/// Every exact algorithm must count what the verifier accepts. Returns that count.
#[track_caller]
fn count_exactly(puzzle: &Puzzle) -> u64 {
    let expected = random::brute_force(puzzle).len() as u64;
    for &algorithm in Algorithm::ALL
        .iter()
        .filter(|algorithm| algorithm.is_exact())
    {
        let count = Solver::new()
            .algorithm(algorithm)
            .count(puzzle, u64::MAX)
            .count();
        assert_eq!(count, expected, "{algorithm:?} on {puzzle:?}");
    }
    expected
}

#[test]
fn a_cell_listed_twice_in_a_cage_counts_twice_and_does_not_clash_with_itself() {
    // Of the 576 squares, 48 have a certain pair of values in two cells of a row. Across rows and
    // columns, 48 have a certain value twice, and 32 a certain pair that differs.
    for (lines, expected) in [
        ("cage + 4 r1c1 r1c1", 144),
        ("cage distinct + 4 r1c1 r1c1", 144),
        ("cage + 5 r1c1 r1c1", 0),
        ("cage + 4 r1c1 r1c2 r1c1", 48),
        ("cage + 6 r1c1 r2c2 r1c1", 80),
        ("cage distinct + 6 r1c1 r2c2 r1c1", 32),
        ("cage * 4 r1c1 r2c2 r1c1", 64),
        ("cage distinct * 8 r1c1 r2c2 r1c1", 0),
        ("cage - 0 r1c1 r1c2 r1c1", 96),
        ("cage / 1 r1c1 r1c1", 576),
        ("cage ? 9 r1c1 r1c2 r1c1", 96),
        ("cage + 0 r1c1 r1c2 r1c1\nvalues -1 to 2", 48),
    ] {
        let puzzle = format!("4\n....\n....\n....\n....\n{lines}")
            .parse()
            .unwrap();
        assert_eq!(count_exactly(&puzzle), expected, "{lines}");
    }
    let with_boxes = "4\n....\n....\n....\n....\n. B 2\nkiller\ncage + 6 r1c1 r2c2 r1c1";
    assert_eq!(count_exactly(&with_boxes.parse().unwrap()), 24);
}

/// Each step along the cells is of 2 or more.
#[derive(Debug)]
struct Leaps(Vec<Cell>);

impl Constraint for Leaps {
    fn cells(&self) -> &[Cell] {
        &self.0
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        (values.windows(2)).all(|step| step[0].abs_diff(step[1]) >= 2)
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        for position in 1..self.0.len() {
            if let Some(last) = candidates.fixed(position - 1) {
                candidates.retain(position, |value| value.abs_diff(last) >= 2)?;
            }
        }
        Ok(())
    }

    fn describe(&self) -> String {
        "the line of leaps".to_owned()
    }
}

#[test]
fn a_rule_of_your_own_may_come_back_to_a_cell() {
    for (line, is_possible) in [
        ("r1c1 r1c2 r2c2 r2c1 r1c1", true),
        ("r1c1 r2c2 r1c1 r3c3 r2c4 r3c3 r4c4 r3c3 r1c1 r4c2", true),
        ("r1c1 r1c2 r2c2 r1c1", false),
        ("r1c1 r1c1", false),
    ] {
        let mut puzzle = Puzzle::new(4).unwrap();
        let cells = line.split(' ').map(|cell| Cell::parse(cell).unwrap());
        puzzle.add(Leaps(cells.collect())).unwrap();
        assert_eq!(count_exactly(&puzzle) > 0, is_possible, "{line}");
        for &format in Format::WRITABLE {
            assert_eq!(
                puzzle.to_text(format).unwrap_err().obstacle(),
                "the line of leaps"
            );
        }
    }
}
