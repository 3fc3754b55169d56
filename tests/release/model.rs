//! Cells, grids, attempts, and building and verifying a puzzle.

use kenken::{
    Adjacency, Attempt, Cage, Cell, Given, Grid, Inequality, MAX_SIZE, Marks, Operator, Puzzle,
    PuzzleError, Region, Side, Solver, Towers, Value, Violation,
};

use crate::{cell, cells, grid, kenken, kenken_solution};

type Added = Result<(), PuzzleError>;

const _: fn(Value) -> i32 = |value| value;
const _: [(); 64] = [(); MAX_SIZE];
const _: fn(usize, usize) -> Cell = Cell::new;
const _: [fn(Cell) -> usize; 2] = [Cell::row, Cell::column];
const _: fn(Vec<Value>) -> Option<Grid> = Grid::from_values;
const _: fn(&Grid) -> usize = Grid::size;
const _: fn(&Grid) -> &[Value] = Grid::values;
const _: fn(&Grid, Cell) -> Option<Value> = Grid::get;
const _: fn(usize) -> Attempt = Attempt::new;
const _: fn(&Attempt, Cell) -> Option<Value> = Attempt::get;
const _: fn(&mut Attempt, Cell, Option<Value>) = Attempt::set;
const _: fn(usize) -> Result<Puzzle, PuzzleError> = Puzzle::new;
const _: fn(Vec<Value>) -> Result<Puzzle, PuzzleError> = Puzzle::with_values;
const _: fn(&mut Puzzle, Given) -> Added = Puzzle::add;
const _: fn(&mut Puzzle, usize, usize) -> Added = Puzzle::add_boxes;
const _: fn(&mut Puzzle) = Puzzle::add_diagonals;
const _: fn(&mut Puzzle, &[f32]) -> Added = Puzzle::add_jigsaw::<f32>;
const _: fn(&Puzzle) -> usize = Puzzle::size;
const _: fn(&Puzzle) -> &[Value] = Puzzle::values;
const _: fn(&Puzzle) -> Option<&str> = Puzzle::title;
const _: fn(&mut Puzzle, &str) = Puzzle::set_title;
const _: fn(&mut Puzzle, &str) -> Added = Puzzle::set_symbols;
const _: fn(&Puzzle, Value) -> String = Puzzle::symbol;
const _: fn(&Puzzle, &Grid) -> String = Puzzle::format_grid;
const _: fn(&Puzzle, &Grid) -> Result<(), Violation> = Puzzle::verify;
const _: fn(&Violation) -> &[Cell] = Violation::cells;

#[test]
fn a_cell_counts_from_zero_and_prints_from_one() {
    let cell = Cell::new(2, 11);
    assert_eq!((cell.row(), cell.column()), (2, 11));
    assert_eq!(format!("{cell} {cell:?}"), "r3c12 r3c12");
    assert!(Cell::new(2, 10) < cell && cell < Cell::new(3, 0));
}

#[test]
fn a_grid_is_a_square_in_reading_order() {
    let grid = grid(&[1, 20, -3, 4]);
    assert_eq!((grid.size(), grid.values()), (2, &[1, 20, -3, 4][..]));
    assert_eq!(grid.rows().collect::<Vec<&[Value]>>(), [[1, 20], [-3, 4]]);
    assert_eq!(grid[cell("r2c1")], -3);
    assert_eq!(
        (grid.get(cell("r1c2")), grid.get(cell("r1c3"))),
        (Some(20), None)
    );
    assert_eq!(grid.to_string(), "1 20\n-3 4\n");
    assert!(grid < crate::grid(&[2, 0, 0, 0]));
    assert_eq!([vec![], vec![1, 2]].map(Grid::from_values), [None, None]);
}

#[test]
fn an_attempt_is_written_and_erased() {
    let mut attempt = Attempt::new(2);
    for (name, entry) in [
        ("r2c2", Some(1)),
        ("r1c1", Some(9)),
        ("r1c2", Some(2)),
        ("r1c1", None),
        ("r3c1", Some(1)),
    ] {
        attempt.set(cell(name), entry);
    }
    let entries = attempt.entries();
    assert_eq!(
        entries.clone().collect::<Vec<(Cell, Value)>>(),
        [(cell("r1c2"), 2), (cell("r2c2"), 1)]
    );
    assert_eq!(entries.count(), 2);
    assert_eq!(
        ["r1c1", "r1c2", "r3c1"].map(|name| attempt.get(cell(name))),
        [None, Some(2), None]
    );
    assert_eq!(
        Attempt::from(&grid(&[1, 2, 3, 4])).get(cell("r2c1")),
        Some(3)
    );
}

#[test]
fn a_puzzle_has_a_size_and_values() {
    assert_eq!(Puzzle::new(3).unwrap().values(), [1, 2, 3]);
    assert_eq!(Puzzle::new(64).unwrap().size(), 64);
    assert_eq!(
        Puzzle::with_values([4, -1, 0]).unwrap().values(),
        [-1, 0, 4]
    );
    assert_eq!(Puzzle::new(0).unwrap_err(), PuzzleError::Size(0));
    assert_eq!(Puzzle::new(65).unwrap_err(), PuzzleError::Size(65));
    assert!(matches!(
        Puzzle::with_values(0..),
        Err(PuzzleError::Size(_))
    ));
    assert_eq!(
        Puzzle::with_values([1, 2, 1]).unwrap_err(),
        PuzzleError::RepeatedValue(1)
    );
}

#[test]
fn a_bad_rule_is_refused_and_leaves_no_trace() {
    let mut puzzle = Puzzle::new(4).unwrap();
    let (a, outside) = (cell("r1c1"), cell("r5c1"));
    assert_eq!(puzzle.add(Region::new([])), Err(PuzzleError::NoCells));
    assert_eq!(
        puzzle.add(Given::new(outside, 1)),
        Err(PuzzleError::OutsideGrid(outside))
    );
    for added in [
        puzzle.add(Inequality::new(a, a)),
        puzzle.add(Adjacency::adjacent(a, a)),
        puzzle.add(Adjacency::apart(a, a)),
        puzzle.add(Region::new([a, cell("r2c2"), a])),
    ] {
        assert_eq!(added, Err(PuzzleError::RepeatedCell(a)));
    }
    assert!(matches!(
        puzzle.add_boxes(2, 3),
        Err(PuzzleError::BoxesDoNotTile {
            rows: 2_usize,
            columns: 3_usize,
            size: 4_usize,
            ..
        })
    ));
    let malformed = [
        puzzle.add(Given::new(a, 5)),
        puzzle.add(Marks::new(a, [1, 5])),
        puzzle.add(Cage::new(Operator::Equals, 3, cells("r1c1 r1c2"))),
        puzzle.add(Cage::new(Operator::Modulo, 1, cells("r1c1 r1c2 r1c3"))),
        puzzle.add(Towers::new(3, Side::Top, 0, 1)),
        puzzle.add(Towers::new(4, Side::Top, 0, 5)),
        puzzle.add_jigsaw(b"AAAA"),
        puzzle.add_jigsaw(b"AAAABBBBCCCCCDDD"),
        puzzle.set_symbols("ABC"),
        puzzle.set_symbols("ABCA"),
        puzzle.set_symbols("ABC."),
    ];
    for (index, added) in malformed.into_iter().enumerate() {
        assert!(matches!(added, Err(PuzzleError::Malformed(_))), "{index}");
    }
    assert_eq!(puzzle.constraints().len(), 0);
}

#[test]
fn boxes_diagonals_and_pieces_are_regions_in_the_order_of_adding() {
    let mut puzzle = Puzzle::new(4).unwrap();
    puzzle.add_boxes(2, 2).unwrap();
    let boxed = puzzle.clone();
    puzzle.add_diagonals();
    puzzle.add_jigsaw(b"ZZZBAZBBAACBACCC").unwrap();
    let rules = puzzle.constraints();
    assert!(
        rules
            .clone()
            .all(|rule| rule.downcast_ref::<Region>().is_some())
    );
    let expected = [
        "r1c1 r1c2 r2c1 r2c2",
        "r1c3 r1c4 r2c3 r2c4",
        "r3c1 r3c2 r4c1 r4c2",
        "r3c3 r3c4 r4c3 r4c4",
        "r1c1 r2c2 r3c3 r4c4",
        "r1c4 r2c3 r3c2 r4c1",
        "r1c1 r1c2 r1c3 r2c2",
        "r1c4 r2c3 r2c4 r3c4",
        "r2c1 r3c1 r3c2 r4c1",
        "r3c3 r4c2 r4c3 r4c4",
    ];
    assert_eq!(
        rules.map(|rule| rule.cells()).collect::<Vec<_>>(),
        expected.map(cells)
    );
    assert_eq!(Solver::new().count(&boxed, u64::MAX).count(), 288);
}

#[test]
fn titles_and_symbols() {
    let mut puzzle = Puzzle::with_values(0..2).unwrap();
    let solution = grid(&[0, 1, 1, 0]);
    assert_eq!((puzzle.title(), &*puzzle.symbol(1)), (None, "1"));
    assert_eq!(puzzle.format_grid(&solution), "0 1\n1 0\n");
    puzzle.set_title(" Two\n lines ");
    puzzle.set_symbols("Aé").unwrap();
    assert_eq!(
        (puzzle.title(), &*puzzle.symbol(1)),
        (Some("Two lines"), "é")
    );
    assert_eq!(puzzle.format_grid(&solution), "A é\né A\n");
    puzzle.set_title("");
    assert_eq!(puzzle.title(), None);
}

#[test]
fn a_violation_has_the_cells_of_the_first_broken_rule() {
    assert_eq!(kenken().verify(&kenken_solution()), Ok(()));
    let puzzle: Puzzle = "2\n..\n..\ngreater r2c2 r2c1".parse().unwrap();
    for (values, broken) in [
        (&[1][..], ""),
        (&[1, 2, 3, 1], "r2c1"),
        (&[1, 1, 2, 2], "r1c1 r1c2"),
        (&[1, 2, 1, 2], "r1c1 r2c1"),
        (&[1, 2, 2, 1], "r2c2 r2c1"),
    ] {
        assert_eq!(
            puzzle.verify(&grid(values)).unwrap_err().cells(),
            cells(broken)
        );
    }
}
