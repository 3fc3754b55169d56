//! Puzzles for the tests of an entry in the registry, made from nothing but that entry.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::rules::{BLACK, BOXES, Given, MAXIMUM, MINIMUM, REGISTRY, WHITE, X};
use super::statement::{Argument, Entry, FieldKind, Formats, Statement};
use crate::grid::{Cell, Grid, Side, squarest_box};
use crate::model::Operator;
use crate::model::brute_force::{Rng, random_values};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

/// The random puzzles for each entry.
pub(crate) const COUNT: usize = 300;

/// The entry's example in the smallest grid that takes it, and then random statements that are
/// valid, each in a puzzle of its own. A rule that depends on others has some of them after it.
pub(crate) fn puzzles(entry: &'static Entry) -> Vec<Puzzle> {
    let mut rng = Rng::seed_from_u64(1);
    let mut puzzles = vec![example(entry)];
    let tries = (0..100 * COUNT).filter_map(|_| random(entry, &mut rng));
    puzzles.extend(tries.take(COUNT));
    assert!(puzzles.len() > COUNT, "few `{}` are valid", entry.keyword);
    puzzles
}

pub(crate) fn example(entry: &Entry) -> Puzzle {
    let in_grid = |size: usize| {
        let rows = format!("{}\n", ".".repeat(size)).repeat(size);
        let mut text = format!("{size}\n{rows}{}\n", entry.example);
        if entry.has(FieldKind::Pieces) {
            text += &format!("{}\n", &"ABCDEFGHI"[..size]).repeat(size);
        }
        if entry.has(FieldKind::Rules) {
            text += "greater r1c1 r1c2\nodd r1c3\nend\n";
        }
        (text.parse::<Puzzle>()).or_else(|_| (text + ". B 2\n").parse())
    };
    let smallest = (4..9).find_map(|size| in_grid(size).ok());
    smallest.unwrap_or_else(|| in_grid(9).expect(entry.example))
}

fn random(entry: &'static Entry, rng: &mut Rng) -> Option<Puzzle> {
    let size = *[2, 3, 4, 4, 4, 5, 6, 6, 9].choose(rng).unwrap();
    let mut puzzle = Puzzle::with_values(random_values(rng, size).as_slice().to_vec()).unwrap();
    puzzle.add_statement(&statement(entry, &puzzle, rng)).ok()?;
    if depends_on_others(&puzzle) {
        if let Some((rows, columns)) = squarest_box(size) {
            let boxes = Statement::new(&BOXES, [rows, columns].map(Argument::Number));
            puzzle.add_statement(&boxes).unwrap();
        }
        for entry in [&WHITE, &BLACK, &X, &MAXIMUM, &MINIMUM].sample(rng, 2) {
            puzzle.add_statement(&statement(entry, &puzzle, rng)).ok()?;
        }
    }
    puzzle.fit().ok().map(|()| puzzle)
}

/// Whether only its first rule is the sample.
pub(crate) fn depends_on_others(puzzle: &Puzzle) -> bool {
    (puzzle.rule(0).built_in().0).is_some_and(|rule| rule.needs_fitting())
}

/// A few rules of any kinds in a grid of `size`, which nearly always has a solution.
pub(crate) fn mixture(size: usize, rng: &mut Rng) -> Puzzle {
    let is_solvable = |puzzle: &Puzzle| Solver::new().step_limit(2000).solve(puzzle).count() > 0;
    let mut puzzle = Puzzle::with_values(random_values(rng, size).as_slice().to_vec()).unwrap();
    if let Some((rows, columns)) = squarest_box(size).filter(|_| rng.random_bool(0.7)) {
        puzzle.add_boxes(rows, columns).unwrap();
    }
    let mut left = rng.random_range(1..=6);
    while left > 0 {
        let (mut more, statement) = (puzzle.clone(), any_statement(&puzzle, rng));
        more.add_statement(&statement).unwrap();
        if more.fit().is_ok() && (rng.random_bool(0.03) || is_solvable(&more)) {
            (puzzle, left) = (more, left - 1);
        }
    }
    puzzle
}

/// A mixture with givens, in random cells, until it has one solution.
pub(crate) fn unique_mixture(size: usize, rng: &mut Rng) -> (Puzzle, Grid) {
    loop {
        let mut puzzle = mixture(size, rng);
        let Some(solution) = Solver::new().solve(&puzzle).into_solution() else {
            continue;
        };
        let mut cells = Vec::from_iter(puzzle.cells());
        cells.shuffle(rng);
        while Solver::new().count(&puzzle, 2).count() > 1 {
            let cell = cells.pop().unwrap();
            puzzle.add(Given::new(cell, solution[cell])).unwrap();
        }
        return (puzzle, solution);
    }
}

/// A statement that is valid by itself, of an entry that files hold.
fn any_statement(puzzle: &Puzzle, rng: &mut Rng) -> Statement {
    loop {
        let entry = REGISTRY.choose(rng).unwrap();
        for _ in (0..10).filter(|_| entry.formats != Formats::Dat) {
            let statement = statement(entry, puzzle, rng);
            if puzzle.keeping(|_| false).add_statement(&statement).is_ok() {
                return statement;
            }
        }
    }
}

fn statement(entry: &'static Entry, puzzle: &Puzzle, rng: &mut Rng) -> Statement {
    let arguments = entry
        .fields
        .iter()
        .map(|&field| argument(field, puzzle, rng));
    Statement::new(entry, Vec::from_iter(arguments))
}

/// In grids this small, a list often has a cell twice. Some lists are straight, or in one house.
fn cells(length: usize, size: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut cell = || Cell::from_index(rng.random_range(0..size * size), size);
    let mut cells: Vec<Cell> = (0..length).map(|_| cell()).collect();
    if rng.random_bool(0.4) {
        let way = *[[0, 1], [1, 0], [1, 1], [-1, 1], [0, -1]]
            .choose(rng)
            .unwrap();
        let inside = cells[0].ray(way, size);
        (cells.iter_mut().zip(inside)).for_each(|(cell, next)| *cell = next);
    }
    cells
}

fn pattern(depth: usize, size: usize, rng: &mut Rng) -> String {
    let [a, b] = [(); 2].map(|()| rng.random_range(1..=size));
    let Some(depth) = depth.checked_sub(1) else {
        let atoms = [
            a.to_string(),
            ".".into(),
            format!("[^{a}]"),
            format!("[1-{a}{b}]"),
        ];
        return atoms.choose(rng).unwrap().clone();
    };
    let [first, second] = [(); 2].map(|()| pattern(depth, size, rng));
    let repeat = ["", "*", "*", "+", "?", "{2}", "{1,3}", "{2,}"]
        .choose(rng)
        .unwrap();
    format!(
        "({first}{}{second}){repeat}",
        ["", "|"].choose(rng).unwrap()
    )
}

fn argument((name, kind): (&str, FieldKind), puzzle: &Puzzle, rng: &mut Rng) -> Argument {
    let size = puzzle.size();
    let value = |rng: &mut Rng| *puzzle.values().choose(rng).unwrap();
    let state = |rng: &mut Rng| rng.random_range(0..3);
    let length = *[1, 2, 2, 3, 3, 4, 5, 6].choose(rng).unwrap();
    match kind {
        FieldKind::Cell => Argument::Cell(cells(1, size, rng)[0]),
        FieldKind::Cells => Argument::Cells(cells(length, size, rng)),
        FieldKind::TwoCells => Argument::Cells(cells(2, size, rng)),
        FieldKind::Value => Argument::Value(value(rng)),
        FieldKind::Values => Argument::Values((1..length).map(|_| value(rng)).collect()),
        FieldKind::Number if name == "total" => Argument::Number(rng.random_range(0..=3 * size)),
        FieldKind::Number | FieldKind::Count => Argument::Number(rng.random_range(0..=size + 1)),
        FieldKind::Operator => {
            let signs = ["+", "+", "-", "*", "/", "=", "?", "?+*", "%", "^", "|"];
            Argument::Operator(Operator::from_typed_sign(signs.choose(rng).unwrap()).unwrap())
        }
        FieldKind::Target => Argument::Target(rng.random_range(-2..=2 * size as i64).into()),
        FieldKind::Flag => Argument::Flag(rng.random_bool(0.3)),
        FieldKind::Side => Argument::Side(*Side::ALL.choose(rng).unwrap()),
        FieldKind::Line => Argument::Line(rng.random_range(0..size)),
        FieldKind::Pieces => {
            let mut pieces: Vec<usize> = (0..size * size).map(|index| index / size).collect();
            pieces.shuffle(rng);
            Argument::Pieces(pieces)
        }
        FieldKind::Optional => {
            Argument::Optional(Some(rng.random_range(0..=size)).filter(|_| rng.random_bool(0.5)))
        }
        FieldKind::Word(words) => Argument::Word(words.choose(rng).unwrap()),
        FieldKind::Text => Argument::Text(pattern(2, size, rng)),
        FieldKind::Integers if name == "weights" => {
            Argument::Integers((0..length).map(|_| rng.random_range(-2..=3)).collect())
        }
        FieldKind::Integers => Argument::Integers((0..length.min(2)).map(|_| state(rng)).collect()),
        FieldKind::Tuples if name == "edges" => {
            let edge = |_| {
                [state(rng), state(rng), value(rng), value(rng)][..rng.random_range(2..=4)].to_vec()
            };
            Argument::Tuples((0..3 * size).map(edge).collect())
        }
        FieldKind::Tuples => Argument::Tuples(
            (0..length * size)
                .map(|_| vec![value(rng), value(rng)])
                .collect(),
        ),
        FieldKind::Parts => {
            let part = |_| {
                cells(
                    length.div_ceil(2) + usize::from(rng.random_bool(0.2)),
                    size,
                    rng,
                )
            };
            Argument::Parts((0..1 + length % 3).map(part).collect())
        }
        FieldKind::Rules => Argument::Rules(
            (0..length.div_ceil(2))
                .map(|_| any_statement(puzzle, rng))
                .collect(),
        ),
    }
}
