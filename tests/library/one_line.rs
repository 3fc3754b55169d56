//! Seeded puzzles, each with its text in a one-line format.

use kenken::{Cage, Cell, Format, Generator, Given, Grid, Kind, Marks, Operator, Puzzle};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::random::{self, Rng};

pub struct Sample {
    pub puzzle: Puzzle,
    pub text: String,
}

pub type Maker = fn(&mut Rng) -> Sample;

pub const MAKERS: [(&str, Maker); 12] = [
    ("line", |rng| sudoku(rng, 9)),
    ("small line", |rng| sudoku(rng, 6)),
    ("large line", |rng| sudoku(rng, 16)),
    ("pencil marks", pencil_marks),
    ("hodoku", hodoku),
    ("jigsaw", jigsaw),
    ("arrows", arrows),
    ("sumocue", sumocue),
    ("keen", |rng| game_id(rng, Kind::KenKen)),
    ("unequal", |rng| game_id(rng, Kind::Futoshiki)),
    ("towers", |rng| game_id(rng, Kind::Towers)),
    ("solo", solo),
];

/// What two puzzles have in common if they have the same rules in any order.
pub fn rules_of(puzzle: &Puzzle) -> Vec<String> {
    if let Ok(id) = puzzle.to_text(Format::Tatham) {
        return vec![id];
    }
    let json: serde_json::Value =
        serde_json::from_str(&puzzle.to_text(Format::Json).unwrap()).unwrap();
    let mut rules = Vec::from_iter(
        json["rules"]
            .as_array()
            .unwrap()
            .iter()
            .map(ToString::to_string),
    );
    rules.sort();
    rules
}

fn empty(rng: &mut Rng, size: usize) -> (Puzzle, Grid) {
    let mut puzzle = Puzzle::new(size).unwrap();
    puzzle.add_boxes(size.isqrt(), size / size.isqrt()).unwrap();
    let grid = random::square(rng, puzzle.values(), size.isqrt());
    (puzzle, grid)
}

/// Gives half of the cells, and always the last row, which settles the alphabet.
fn give(rng: &mut Rng, puzzle: &mut Puzzle, grid: &Grid) -> String {
    let (size, mut text) = (puzzle.size(), String::new());
    for cell in random::all_cells(size) {
        if rng.random_bool(0.45) || size > 9 && cell.row() == size - 1 {
            puzzle.add(Given::new(cell, grid[cell])).unwrap();
            text.push(
                char::from_digit(grid[cell] as u32, 36)
                    .unwrap()
                    .to_ascii_uppercase(),
            );
        } else {
            text.push('.');
        }
    }
    text
}

pub fn sudoku(rng: &mut Rng, size: usize) -> Sample {
    let (mut puzzle, grid) = empty(rng, size);
    let text = give(rng, &mut puzzle, &grid);
    let blank = if size > 9 {
        "."
    } else {
        [".", "0"].choose(rng).unwrap()
    };
    Sample {
        puzzle,
        text: text.replace('.', blank),
    }
}

fn pencil_marks(rng: &mut Rng) -> Sample {
    let ((mut puzzle, _), mut text) = (empty(rng, 9), String::new());
    for cell in random::all_cells(9) {
        let gone = rng.random_range(1..=9);
        puzzle
            .add(Marks::new(cell, (1..=9).filter(|&value| value != gone)))
            .unwrap();
        text += &"123456789".replace(&gone.to_string(), ".");
    }
    Sample { puzzle, text }
}

fn hodoku(rng: &mut Rng) -> Sample {
    let Sample { mut puzzle, text } = sudoku(rng, 9);
    let mut removed = Vec::new();
    for row in [2, 7] {
        let (value, column) = (rng.random_range(1..=9), rng.random_range(0..9));
        let marks = Marks::new(
            Cell::new(row, column),
            (1..=9).filter(|&other| other != value),
        );
        puzzle.add(marks).unwrap();
        removed.push(format!("{value}{}{}", row + 1, column + 1));
    }
    let text = format!(
        ":0000:x:{}:{}::",
        text.replace('5', "+5"),
        removed.join(" ")
    );
    Sample { puzzle, text }
}

fn jigsaw(rng: &mut Rng) -> Sample {
    const PIECES: &str =
        "111111222133331222134333255434666255444467275448967775888966675899999675888899775";
    let (mut puzzle, grid) = (Puzzle::new(9).unwrap(), empty(rng, 9).1);
    puzzle.add_jigsaw(PIECES.as_bytes()).unwrap();
    let text = give(rng, &mut puzzle, &grid) + ["", " ", ","].choose(rng).unwrap() + PIECES;
    Sample { puzzle, text }
}

/// A Killer whose boxes are cut into three rows or three columns, with each cage's sum and cells.
fn killer(rng: &mut Rng) -> (Puzzle, Vec<(i32, [Cell; 3])>) {
    let ((mut puzzle, grid), mut cages) = (empty(rng, 9), Vec::new());
    for index in 0..27 {
        let (top, left, line) = (index / 9 * 3, index / 3 % 3 * 3, index % 3);
        let cells = [0, 1, 2].map(|step| match index / 3 % 2 {
            0 => Cell::new(top + line, left + step),
            _ => Cell::new(top + step, left + line),
        });
        let sum: i32 = cells.iter().map(|&cell| grid[cell]).sum();
        puzzle
            .add(Cage::new(Operator::Add, sum, cells).distinct())
            .unwrap();
        cages.push((sum, cells));
    }
    (puzzle, cages)
}

fn place(cell: Cell) -> usize {
    9 * cell.row() + cell.column()
}

fn arrows(rng: &mut Rng) -> Sample {
    let ((puzzle, cages), mut text) = (killer(rng), ['?'; 81]);
    for (sum, [head, middle, last]) in cages {
        let arrow = if head.row() == last.row() { '<' } else { '^' };
        text[place(head)] = char::from_digit(sum as u32, 36)
            .unwrap()
            .to_ascii_uppercase();
        (text[place(middle)], text[place(last)]) = (arrow, arrow);
    }
    Sample {
        puzzle,
        text: String::from_iter(text),
    }
}

fn sumocue(rng: &mut Rng) -> Sample {
    let ((puzzle, cages), mut numbers) = (killer(rng), [0; 81]);
    for (id, (sum, cells)) in (0..).zip(cages) {
        cells
            .iter()
            .for_each(|&cell| numbers[place(cell)] = 256 * sum + id);
    }
    let text = format!(
        "3x3::k:{}",
        numbers.map(|number| format!("{number}:")).concat()
    );
    Sample { puzzle, text }
}

fn as_game_id(puzzle: Puzzle) -> Sample {
    let text = puzzle.to_text(Format::Tatham).unwrap().trim().to_owned();
    Sample { puzzle, text }
}

pub fn game_id(rng: &mut Rng, kind: Kind) -> Sample {
    let generator = Generator::new(kind, rng.random_range(4..=5));
    as_game_id(generator.puzzles(rng.random()).next().unwrap().unwrap())
}

fn solo(rng: &mut Rng) -> Sample {
    as_game_id(if rng.random() {
        killer(rng).0
    } else {
        sudoku(rng, 9).puzzle
    })
}
