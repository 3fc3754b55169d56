use std::collections::{BTreeMap, BTreeSet};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::arrangement::least;
use super::board::{Board, relabel};
use super::turn::Turn;
use super::{PuzzleId, form};
use crate::constraint::{Argument, Constraint, Given, Or, QUAD, REGISTRY, Statement, samples};
use crate::format::Format;
use crate::grid::{Cell, Grid, Side, SudokuLine, Value};
use crate::model::brute_force::Rng;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

type Shape = (usize, usize);

/// A full Sudoku with many symmetries.
fn pattern((rows, columns): Shape) -> Vec<u8> {
    let size = rows * columns;
    let label =
        |cell: Cell| (cell.row() % rows * columns + cell.row() / rows + cell.column()) % size;
    Cell::all(size).map(|cell| label(cell) as u8 + 1).collect()
}

fn sudoku((rows, columns): Shape, cells: &[u8]) -> Puzzle {
    let mut puzzle = Puzzle::new(rows * columns).unwrap();
    puzzle.add_boxes(rows, columns).unwrap();
    for (cell, &label) in puzzle.cells().zip(cells).filter(|(_, label)| **label > 0) {
        puzzle.add(Given::new(cell, label.into())).unwrap();
    }
    puzzle
}

/// A full Sudoku that most likely has no symmetry.
fn random_solution(shape: Shape, rng: &mut Rng) -> Vec<u8> {
    let size = shape.0 * shape.1;
    loop {
        let mut cells = vec![0; size * size];
        for label in 1..=size {
            cells[rng.random_range(0..size * size)] = label as u8;
        }
        let solver = Solver::new().step_limit(5000);
        if let Some(grid) = solver.solve(&sudoku(shape, &cells)).solution() {
            return grid.values().iter().map(|&value| value as u8).collect();
        }
    }
}

/// Some of the `full` grid, or now and then labels that clash.
fn thinned(full: &[u8], rng: &mut Rng) -> Vec<u8> {
    let share = *[0.02, 0.1, 0.2, 0.4, 0.7, 0.98, 1.0].choose(rng).unwrap();
    let (clashes, top) = (rng.random_bool(0.2), rng.random_range(1..=3));
    let cell = |&label: &u8| match rng.random_bool(share) {
        true if clashes => rng.random_range(1..=top),
        true => label,
        false => 0,
    };
    full.iter().map(cell).collect()
}

fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.shuffle(rng);
    order
}

fn disguised(shape: Shape, cells: &[u8], rng: &mut Rng) -> (Shape, Vec<u8>) {
    let size = shape.0 * shape.1;
    let [rows, columns] = [shape.0, shape.1].map(|width| {
        let chutes = shuffled(size / width, rng).into_iter();
        let lines =
            |chute| (shuffled(width, rng).into_iter()).map(move |line| chute * width + line);
        Vec::from_iter(chutes.flat_map(lines))
    });
    let (names, transposes) = (shuffled(size, rng), rng.random_bool(0.5));
    let label = |cell: Cell| {
        let (row, column) = match transposes {
            true => (cell.column(), cell.row()),
            false => (cell.row(), cell.column()),
        };
        let label = usize::from(cells[rows[row] * size + columns[column]]);
        label
            .checked_sub(1)
            .map_or(0, |digit| names[digit] as u8 + 1)
    };
    let shape = if transposes {
        (shape.1, shape.0)
    } else {
        shape
    };
    (shape, Cell::all(size).map(label).collect())
}

/// Every order of the lines that keeps each chute of this `width` together.
fn line_orders(size: usize, width: usize) -> Vec<Vec<usize>> {
    let extend = |order: Vec<usize>| {
        let chute = order.last().filter(|_| !order.len().is_multiple_of(width));
        let fits = |line: &usize| {
            !order.contains(line) && chute.is_none_or(|last| last / width == line / width)
        };
        Vec::from_iter(
            (0..size)
                .filter(fits)
                .map(|line| [&order[..], &[line]].concat()),
        )
    };
    (0..size).fold(vec![Vec::new()], |orders, _| {
        orders.into_iter().flat_map(extend).collect()
    })
}

/// The least grid under the whole group.
fn brute_force(size: usize, [height, width]: [usize; 2], cells: &[u8]) -> Vec<u8> {
    let (mut least, column_orders) = (vec![u8::MAX], line_orders(size, width));
    for rows in line_orders(size, height) {
        for columns in &column_orders {
            for [down, across] in [[size, 1], [1, size]]
                .iter()
                .take(1 + usize::from(height == width))
            {
                let label =
                    |cell: Cell| cells[rows[cell.row()] * down + columns[cell.column()] * across];
                let mut grid = Vec::from_iter(Cell::all(size).map(label));
                relabel(&mut grid);
                least = least.min(grid);
            }
        }
    }
    least
}

#[test]
fn boards_share_a_form_exactly_where_brute_force_joins_them() {
    let rng = &mut Rng::seed_from_u64(1);
    for (shape, has_boxes, count) in [
        ((2, 2), true, 600),
        ((2, 2), false, 100),
        ((2, 3), true, 40),
    ] {
        let (size, mut forms) = (shape.0 * shape.1, BTreeMap::new());
        for _ in 0..count {
            let cells = thinned(&random_solution(shape, rng), rng);
            let board = Board::new(size, has_boxes.then_some(shape), cells.clone());
            let (form, widths) = (least(&board, usize::MAX), board.chute_widths());
            let class = brute_force(size, widths, &cells);
            assert_eq!(brute_force(size, widths, &form), class, "{cells:?}");
            assert_eq!(
                *forms.entry(class).or_insert(form.clone()),
                form,
                "{cells:?}"
            );
        }
        assert!((20..count).contains(&forms.len()));
    }
}

#[test]
fn the_288_full_grids_of_size_four_are_two() {
    let (empty, solver) = (sudoku((2, 2), &[]), Solver::new());
    let id = |grid: Grid| {
        let cells = Vec::from_iter(grid.values().iter().map(|&value| value as u8));
        sudoku((2, 2), &cells).id()
    };
    let ids = Vec::from_iter(solver.solutions(&empty).map(|grid| id(grid.unwrap())));
    assert_eq!((ids.len(), BTreeSet::from_iter(ids).len()), (288, 2));
}

#[test]
fn a_sudoku_of_any_size_keeps_its_id_in_disguise() {
    let rng = &mut Rng::seed_from_u64(2);
    for (shape, count) in [
        ((2, 3), 200),
        ((3, 3), 600),
        ((3, 4), 40),
        ((4, 4), 30),
        ((5, 5), 6),
    ] {
        let size = shape.0 * shape.1;
        let diagonal = |label: &dyn Fn(usize) -> usize| {
            let label = |cell: Cell| usize::from(cell.row() == cell.column()) * label(cell.row());
            Vec::from_iter(Cell::all(size).map(|cell| label(cell) as u8))
        };
        let mut boards = vec![
            vec![0; size * size],
            vec![1; size * size],
            pattern(shape),
            diagonal(&|row| row + 1),
            diagonal(&|row| row / 2 + 1),
            diagonal(&|_| 1),
        ];
        boards.extend((0..count).map(|index| match index % 2 == 0 && size < 25 {
            true => thinned(&random_solution(shape, rng), rng),
            false => thinned(&pattern(shape), rng),
        }));
        for cells in boards {
            let (other_shape, other) = disguised(shape, &cells, rng);
            let id = sudoku(shape, &cells).id();
            assert_eq!(sudoku(other_shape, &other).id(), id, "{cells:?}");
            if let Ok(labels) = <[u8; 81]>::try_from(other) {
                assert_eq!(
                    Some(SudokuLine::new(labels.map(|label| b'0' + label)).id()),
                    id
                );
            }
        }
    }
}

#[test]
fn a_search_that_is_cut_short_still_gives_a_disguise() {
    let rng = &mut Rng::seed_from_u64(3);
    for _ in 0..100 {
        let cells = thinned(&pattern((2, 2)), rng);
        let form = least(&Board::new(4, Some((2, 2)), cells.clone()), 0);
        assert_eq!(
            brute_force(4, [2, 2], &form),
            brute_force(4, [2, 2], &cells)
        );
    }
}

/// The statement with its places turned, whether or not that keeps its meaning.
fn turned_statement(statement: &Statement, turn: Turn, size: usize) -> Statement {
    let mut turned = statement.clone();
    let turn_all = |cells: &mut Vec<Cell>| cells.iter_mut().for_each(|cell| *cell = turn.of(*cell));
    match &mut turned.arguments[..] {
        [Argument::Side(side), Argument::Line(line), _] => {
            let sight = Vec::from_iter(side.line_of_sight(size, *line).map(|cell| turn.of(cell)));
            let mut all = Side::ALL
                .into_iter()
                .flat_map(|side| (0..size).map(move |line| (side, line)));
            (*side, *line) = all
                .find(|&(side, line)| side.line_of_sight(size, line).eq(sight.clone()))
                .unwrap();
        }
        [Argument::Cell(corner), _] if statement.is(&QUAD) => {
            let [a, b] = [*corner, corner.moved([1, 1])].map(|cell| turn.of(cell));
            *corner = Cell::new(a.row().min(b.row()), a.column().min(b.column()));
        }
        arguments => arguments.iter_mut().for_each(|argument| match argument {
            Argument::Cell(cell) => *cell = turn.of(*cell),
            Argument::Cells(cells) => turn_all(cells),
            Argument::Parts(parts) => parts.iter_mut().for_each(turn_all),
            Argument::Rules(rules) => {
                (rules.iter_mut()).for_each(|rule| *rule = turned_statement(rule, turn, size))
            }
            _ => {}
        }),
    }
    turned
}

fn statements(puzzle: &Puzzle) -> Vec<Statement> {
    let (rules, mut all) = (Vec::from_iter(puzzle.constraints()), Vec::new());
    let mut rest = &rules[..];
    while let Some(rule) = rest.first().and_then(|rule| rule.built_in().0) {
        let boxes = rule
            .group_statement(rest, puzzle.size())
            .filter(|(group, _)| group.entry.keyword == "boxes");
        let (statement, count) = boxes.unwrap_or_else(|| (rule.statement(), 1));
        all.push(statement);
        rest = &rest[count..];
    }
    all
}

fn rebuilt(puzzle: &Puzzle, statements: impl IntoIterator<Item = Statement>) -> Option<Puzzle> {
    let mut rebuilt = puzzle.keeping(|_| false);
    (statements.into_iter())
        .try_for_each(|statement| rebuilt.add_statement(&statement))
        .ok()?;
    rebuilt.fit().ok().map(|()| rebuilt)
}

fn turned(puzzle: &Puzzle, turn: Turn) -> Option<Puzzle> {
    let transposes = turn.of(Cell::new(0, 0)).row() != turn.of(Cell::new(0, 1)).row();
    let statements = statements(puzzle).into_iter().rev().map(|mut statement| {
        if statement.entry.keyword == "boxes" && transposes {
            statement.arguments.reverse();
        }
        turned_statement(&statement, turn, puzzle.size())
    });
    rebuilt(puzzle, statements)
}

/// The puzzle with the cells of its first rule in another order.
fn reordered(puzzle: &Puzzle, rng: &mut Rng) -> Option<Puzzle> {
    let mut statements = statements(puzzle);
    let mut reorder = |cells: &mut Vec<Cell>| match rng.random_bool(0.5) {
        true => cells.reverse(),
        false => cells.shuffle(rng),
    };
    for argument in &mut statements[0].arguments {
        match argument {
            Argument::Cells(cells) => reorder(cells),
            Argument::Parts(parts) => parts.iter_mut().for_each(&mut reorder),
            _ => {}
        }
    }
    rebuilt(puzzle, statements)
}

/// Which of the Latin `squares` of digits solve the puzzle, once they are turned.
fn solved_by(puzzle: &Puzzle, squares: &[Grid], turn: Turn) -> Vec<bool> {
    let holds = |square: &Grid, rule: &dyn Constraint| {
        let value = |&cell: &Cell| puzzle.values()[square[turn.of(cell)] as usize - 1];
        rule.is_satisfied(&Vec::from_iter(rule.cells().iter().map(value)))
    };
    let solves = |square| puzzle.constraints().all(|rule| holds(square, rule));
    squares.iter().map(solves).collect()
}

#[test]
fn puzzles_with_one_id_have_the_same_solutions_but_for_a_turn() {
    let (rng, solver) = (&mut Rng::seed_from_u64(4), Solver::new());
    let squares = [2, 3, 4].map(|size| {
        Vec::from_iter(
            solver
                .solutions(&Puzzle::new(size).unwrap())
                .map(Result::unwrap),
        )
    });
    let mut seen = BTreeMap::<PuzzleId, Puzzle>::new();
    for entry in REGISTRY {
        let small = samples::puzzles(entry)
            .into_iter()
            .filter(|puzzle| puzzle.size() <= 4);
        for puzzle in small.take(40) {
            let (size, turns) = (puzzle.size(), Vec::from_iter(Turn::all(puzzle.size())));
            let turn = *turns.choose(rng).unwrap();
            let others = [turned(&puzzle, turn), reordered(&puzzle, rng)];
            for puzzle in others.into_iter().flatten().chain([puzzle]) {
                let first = seen.entry(puzzle.id().unwrap()).or_insert(puzzle.clone());
                let solutions = |puzzle, turn| solved_by(puzzle, &squares[size - 2], turn);
                let own = solutions(&puzzle, turns[0]);
                let count = |solved: &[bool]| solved.iter().filter(|&&solves| solves).count();
                // The other forms allow more than turns.
                let is_alike = match form(&puzzle).unwrap().starts_with(b"values") {
                    true => turns.iter().any(|&turn| solutions(first, turn) == own),
                    false => count(&solutions(first, turns[0])) == count(&own),
                };
                assert!(is_alike, "{first:?} and {puzzle:?}");
            }
        }
    }
}

#[test]
fn every_rule_that_may_be_turned_keeps_its_id() {
    // These go by the order of reading, or may hold rules that do.
    let upright = ["index", "pill", "or", "and", "replicate"];
    for entry in REGISTRY
        .iter()
        .filter(|entry| !upright.contains(&entry.keyword))
    {
        for puzzle in samples::puzzles(entry).iter().take(25) {
            for turn in Turn::all(puzzle.size()) {
                assert_eq!(
                    turned(puzzle, turn).unwrap().id(),
                    puzzle.id(),
                    "{puzzle:?}"
                );
            }
        }
    }
}

fn with_rules(rules: &str) -> Puzzle {
    let text = format!("4\n....\n....\n....\n....\n{}", rules.replace("; ", "\n"));
    text.parse().expect(rules)
}

#[test]
fn only_what_keeps_the_meaning_keeps_the_id() {
    let same = [
        ["cage + 7 r1c1 r1c2 r2c2", "sum 7 r2c2 r1c1 r1c2"],
        ["whisper r1c1 r1c2 r2c3", "whisper 2 r2c3 r1c2 r1c1"],
        [
            "white r1c1 r1c2; odd r1c1",
            "marks r1c1 1 3; white r1c2 r1c1",
        ],
        ["greater r1c1 r1c2", "less r3c4 r4c4"],
        [
            "sandwich left 5 . . .; odd r1c1",
            "sandwich right 5 . . .; odd r1c1",
        ],
        ["index row r1c2", "index column r2c1"],
        ["index column r1c2", "index column r4c2"],
        ["pill r1c1 r1c2 / r2c2", "pill r4c1 r4c2 / r3c2"],
        ["diagonal+; given r1c2 1", "diagonal-; given r1c3 4"],
        ["antiking; given r1c2 1", "antiking; given r2c1 3"],
        [
            "replicate r1c1 r2c1; x r1c1 r1c2; end",
            "x r2c1 r2c2; x r1c1 r1c2",
        ],
        [
            "or; odd r1c1; v r1c2 r1c3; end",
            "or; v r2c1 r3c1; odd r1c1; end",
        ],
        [
            "jigsaw; AABB; AABB; CCDD; CCDD; given r1c1 1",
            ". B 2; given r2c3 4",
        ],
    ];
    for [a, b] in same {
        assert_eq!(with_rules(a).id(), with_rules(b).id(), "{a}");
    }
    let different = [
        ["thermo r1c1 r1c2 r2c3", "thermo r2c3 r1c2 r1c1"],
        [
            "cage + 7 r1c1 r1c2 r2c2",
            "cage distinct + 7 r1c1 r1c2 r2c2",
        ],
        ["cage + 3 r1c1 r1c2", "cage * 2 r1c1 r1c2"],
        ["index column r1c2", "index column r1c3"],
        ["pill r1c1 r1c2 / r2c2", "pill r1c3 r1c4 / r2c3"],
        [
            "towers top 2 . . .; given r1c2 1",
            "towers top 2 . . .; given r1c2 2",
        ],
        ["v r1c1 r1c2", "values 0 to 3; v r1c1 r1c2"],
        ["given r1c1 1", ". B 2; given r1c1 1"],
        ["", ". B 4"],
    ];
    for [a, b] in different {
        assert_ne!(with_rules(a).id(), with_rules(b).id(), "{a}");
    }
}

#[test]
fn a_rule_of_ones_own_has_no_id() {
    #[derive(Debug)]
    struct Own([Cell; 1]);

    impl Constraint for Own {
        fn cells(&self) -> &[Cell] {
            &self.0
        }

        fn is_satisfied(&self, values: &[Value]) -> bool {
            values[0] > 1
        }
    }

    let (mut plain, mut nested) = (with_rules(""), with_rules(""));
    plain.add(Own([Cell::new(0, 0)])).unwrap();
    nested.add(Or::new().with(Own([Cell::new(0, 0)]))).unwrap();
    assert_eq!([plain.id(), nested.id()], [None; 2]);
}

fn sample(name: &str) -> Puzzle {
    let text = std::fs::read_to_string(format!("puzzles/{name}.dat")).unwrap();
    text.parse().unwrap()
}

#[test]
fn the_format_does_not_count() {
    for name in [
        "sudoku",
        "killer",
        "jigsaw",
        "futoshiki",
        "towers",
        "thermo",
        "diagonals",
        "kenken6",
    ] {
        let puzzle = sample(name);
        for &format in Format::WRITABLE {
            // ISS restates a KenKen's cages in other rules.
            let is_restated = name == "kenken6" && matches!(format, Format::Iss | Format::IssLink);
            if let Some(text) = puzzle.to_text(format).ok().filter(|_| !is_restated) {
                assert_eq!(text.parse::<Puzzle>().unwrap().id(), puzzle.id(), "{text}");
            }
        }
    }
}

/// Ids are published, so these may never change.
#[test]
fn forms_and_ids_are_pinned() {
    let form = |rules| String::from_utf8(form(&with_rules(rules)).unwrap()).unwrap();
    let forms = [
        ". B 2; given r1c1 3; given r2c3 3; given r2c4 1",
        "antiking; given r4c4 3",
        "cage * 6 r4c4 r4c3; odd r1c1",
    ];
    let pinned = [
        "sudoku 4 2x2\n1200001000000000",
        "regions 4\n(antiking {})\n(holds [1] r1c1)",
        "values 1,2,3,4\n(cage * 6 {r1c1 r1c2})\n(holds [1,3] r4c4)",
    ];
    assert_eq!(forms.map(form), pinned);

    for (puzzle, id) in [
        (sample("sudoku"), "485216e35d07297df17c637f2a06f3be"),
        (sample("sudoku16"), "f9148874b73e38f414c8b092f11cd24e"),
        (sample("puzzle"), "29fa5524f8111d55e1516128c89e7417"),
        (sample("killer"), "b29f33745c7a8f4c5f809a7af59877d3"),
        (sample("jigsaw"), "b06d8fff9b42b89f9a45a87c3cfd2026"),
        (sample("futoshiki"), "df57a9fb54c65b70b6ca4aeb705920d2"),
        (sample("towers"), "79179617a1a88c76adffc95e167aab99"),
        (
            sudoku((2, 3), &pattern((2, 3))),
            "3beda441744418a508497d7ecc2500d3",
        ),
        (
            sudoku((3, 3), &pattern((3, 3))),
            "a5e80d06d1c5121d0ead0ffa0cf76afc",
        ),
    ] {
        assert_eq!(serde_json::json!(puzzle.id()), id);
    }
}

/// How the id of each rule's example starts. A new rule adds to these.
#[test]
fn the_id_of_each_rule_is_pinned() {
    let pinned = "\
        f3a2c d1498 cec21 18fba 4f139 5260e ad4e1 ad4e1 e1daf e1daf 5f191 e126f 932b1 efe28 \
        b93d9 ae6e4 f1ecf 54dfd d38b3 214b8 03701 1c457 093b6 25358 96370 001b6 b6611 af8c9 \
        c5f3b b07e9 3f956 5b611 28692 d8c82 6d488 eb639 e6400 f6a52 b4cbe 59c15 77647 00e56 \
        cebbe 372fa 4fa98 f25a4 f25a4 7b51e 884fd cd058 6d082 71f62 3b382 845cc 940d0 6279b \
        77868 50182 b0d59 a91b3 43175 d0b5a 7fc62 1006f 0adc7 f831c";
    let start = |entry| samples::example(entry).id().unwrap().to_string()[..5].to_owned();
    assert_eq!(
        Vec::from_iter(REGISTRY.iter().map(|entry| start(entry))).join(" "),
        pinned
    );
}
