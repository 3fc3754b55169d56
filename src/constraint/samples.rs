//! Puzzles for the tests of an entry in the registry, made from nothing but that entry.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::statement::{Argument, Entry, FieldKind, Statement};
use crate::grid::{Cell, Side};
use crate::model::Operator;
use crate::model::brute_force::{Rng, random_values};
use crate::puzzle::Puzzle;

/// The random puzzles for each entry.
pub(crate) const COUNT: usize = 300;

/// The entry's example in the smallest grid that takes it, and then random statements that are
/// valid, each in a puzzle of its own.
pub(crate) fn puzzles(entry: &'static Entry) -> Vec<Puzzle> {
    let mut rng = Rng::seed_from_u64(1);
    let mut puzzles = vec![example(entry)];
    let tries = (0..20 * COUNT).filter_map(|_| random(entry, &mut rng));
    puzzles.extend(tries.take(COUNT));
    assert!(puzzles.len() > COUNT, "few `{}` are valid", entry.keyword);
    puzzles
}

fn example(entry: &Entry) -> Puzzle {
    let in_grid = |size: usize| {
        let rows = format!("{}\n", ".".repeat(size)).repeat(size);
        let mut text = format!("{size}\n{rows}{}\n", entry.example);
        if (entry.fields.iter()).any(|&(_, kind)| kind == FieldKind::Pieces) {
            text += &format!("{}\n", &"ABCDEFGHI"[..size]).repeat(size);
        }
        text.parse::<Puzzle>()
    };
    let smallest = (4..9).find_map(|size| in_grid(size).ok());
    smallest.unwrap_or_else(|| in_grid(9).expect(entry.example))
}

fn random(entry: &'static Entry, rng: &mut Rng) -> Option<Puzzle> {
    let size = *[2, 3, 4, 4, 4, 5, 6, 6, 9].choose(rng).unwrap();
    let mut puzzle = Puzzle::with_values(random_values(rng, size).as_slice().to_vec()).unwrap();
    let arguments: Vec<Argument> = (entry.fields.iter())
        .map(|&(_, kind)| argument(kind, &puzzle, rng))
        .collect();
    let added = puzzle.add_statement(&Statement::new(entry, arguments));
    added.ok().map(|()| puzzle)
}

/// In grids this small, a list often has a cell twice.
fn argument(kind: FieldKind, puzzle: &Puzzle, rng: &mut Rng) -> Argument {
    let size = puzzle.size();
    let cell = |rng: &mut Rng| Cell::from_index(rng.random_range(0..size * size), size);
    let value = |rng: &mut Rng| *puzzle.values().choose(rng).unwrap();
    let length = *[1, 2, 2, 3, 3, 4, 5, 6].choose(rng).unwrap();
    match kind {
        FieldKind::Cell => Argument::Cell(cell(rng)),
        FieldKind::Cells => Argument::Cells((0..length).map(|_| cell(rng)).collect()),
        FieldKind::TwoCells => Argument::Cells(vec![cell(rng), cell(rng)]),
        FieldKind::Value => Argument::Value(value(rng)),
        FieldKind::Values => Argument::Values((1..length).map(|_| value(rng)).collect()),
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
    }
}
