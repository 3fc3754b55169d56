//! A puzzle with any rules keeps its id where they keep their meaning.

use std::collections::BTreeMap;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{sample, with_rules};
use crate::canonical::turn::Turn;
use crate::canonical::{PuzzleId, form};
use crate::constraint::{Argument, Constraint, Or, QUAD, REGISTRY, Statement, samples};
use crate::format::Format;
use crate::grid::{Cell, Grid, Side, Value};
use crate::model::brute_force::Rng;
use crate::puzzle::Puzzle;
use crate::solve::Solver;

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
