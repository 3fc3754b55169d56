//! What a front end needs: diagnoses, reviews, hints, pictures, editing and streams.

use kenken::{
    Algorithm, Attempt, Cell, Constraint, Diagnosis, Drawing, Editor, ExplainError, Format,
    Generator, Kind, Measurement, Outcome, Puzzle, Reader, Solver, SudokuLine, Value, Verdict,
};

const SUDOKU: &str = "1...\n..2.\n.3..\n...4";
const MISTYPED: &str = "3\n13B\nCDB\nCDD\nB - 1\nC + 5\nD * 7";
const LINE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn parse(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn attempt(puzzle: &Puzzle, text: &str) -> Attempt {
    puzzle.read_attempt(text.as_bytes()).unwrap()
}

fn json(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).unwrap()
}

#[test]
fn each_diagnosis_serialises_with_its_keys_in_order() {
    let diagnose = |text| json(Solver::new().diagnose(&parse(text)).unwrap());
    assert_eq!(
        diagnose("2\n1.\n.."),
        r#"{"status":"unique","solution":[[1,2],[2,1]]}"#
    );
    let several = diagnose("2\n..\n..");
    assert!(several.starts_with(r#"{"status":"several","solutions":[[["#));
    assert!(several.ends_with(r#"]]],"differing":["r1c1","r1c2","r2c1","r2c2"]}"#));
    let clue = r#""line":7,"clue":"the 7× cage at r2c2","cells":["r2c2","r3c2","r3c3"]"#;
    let start = format!(
        r#"{{"status":"none","clash":[{{{clue}}}],"minimal":true,"repairs":[{{{clue},"to":"6×"}}"#
    );
    assert!(diagnose(MISTYPED).starts_with(&start));
}

#[test]
fn every_repair_of_a_cage_makes_the_puzzle_unique() {
    let (puzzle, solver) = (parse(MISTYPED), Solver::new());
    let Diagnosis::NoSolution { repairs, .. } = solver.diagnose(&puzzle).unwrap() else {
        panic!("nothing multiplies to 7");
    };
    assert!(!repairs.is_empty());
    for repair in repairs {
        let mut editor = Editor::open(Kind::KenKen, puzzle.clone());
        let clue = repair.replacement().parse().unwrap();
        editor.set_cage(repair.clue().cells(), clue).unwrap();
        assert_eq!(solver.count(editor.puzzle(), 2).verdict(), Verdict::Unique);
    }
}

#[test]
fn only_a_grid_of_bare_givens_is_said_to_lack_its_boxes() {
    let missing = |puzzle: &Puzzle| match Solver::new().diagnose(puzzle).unwrap() {
        Diagnosis::Several { missing_boxes, .. } => missing_boxes,
        other => panic!("{other:?}"),
    };
    let mut puzzle = Puzzle::new(6).unwrap();
    assert_eq!(missing(&puzzle), Some((2, 3)));
    puzzle.add_boxes(2, 3).unwrap();
    assert_eq!(missing(&puzzle), None);
}

#[test]
fn a_review_tells_right_from_wrong_and_needs_a_solution() {
    let (puzzle, solver) = (parse(SUDOKU), Solver::new());
    let review = |text| json(solver.review(&puzzle, &attempt(&puzzle, text)).unwrap());
    assert_eq!(
        review(".24334.14.12213."),
        r#"{"status":"solved","empty":0,"mistakes":[]}"#
    );
    assert_eq!(
        review(".2.............."),
        r#"{"status":"correct","empty":11,"mistakes":[]}"#
    );
    assert_eq!(
        review(".4.............."),
        r#"{"status":"wrong","empty":11,"mistakes":[{"message":"The 4 at r1c2 cannot lead to the solution.","cells":["r1c2"],"breaks_rule":false}]}"#
    );
    let unsound = solver.review(&parse(MISTYPED), &Attempt::new(3));
    assert_eq!(unsound, Err(ExplainError::NoSolution));
}

#[test]
fn a_hint_keeps_its_steps_back_until_the_last_stage() {
    let hint = Solver::new()
        .hint(&parse(SUDOKU), &Attempt::new(4))
        .unwrap();
    assert_eq!(
        json(hint.show(1)),
        r#"{"status":"hint","stages":["Look at box 1."],"cells":["r1c1","r1c2","r2c1","r2c2"],"steps":[],"told":0}"#
    );
    assert_eq!(json(&hint), json(hint.show(3)));
    assert!(json(&hint).contains(r#""placed":{"cell":"r1c2","value":2},"removed":[],"sentence""#));
}

#[test]
fn each_deduction_changes_only_what_its_position_had_open() {
    let puzzle = parse(include_str!("../../puzzles/kenken6.dat"));
    let solver = Solver::new();
    let mut deductions = solver.deductions(&puzzle, &Attempt::new(6)).unwrap();
    let mut before = deductions.position();
    while let Some(step) = deductions.next().transpose().unwrap() {
        let after = deductions.position();
        for (cell, value) in step.removed().iter().copied().chain(step.placed()) {
            assert!(before.candidates(cell).any(|open| open == value), "{step}");
            assert!(after.candidates(cell).all(|open| open != value), "{step}");
        }
        before = after;
    }
    let solution = solver.solve(&puzzle).into_solution().unwrap();
    assert_eq!(before.filled(), &Attempt::from(&solution));
    assert_eq!(before.candidates(Cell::new(6, 0)).count(), 0);
}

#[test]
fn a_drawing_leaves_out_what_its_grid_lacks() {
    let (small, large) = (Puzzle::new(1).unwrap(), parse(SUDOKU));
    let mut deductions = Solver::new().deductions(&large, &Attempt::new(4)).unwrap();
    let (before, step) = (deductions.position(), deductions.next().unwrap().unwrap());
    let outside = Cell::new(0, 1);
    let plain = Drawing::new(&small);
    let drawing = plain
        .clone()
        .highlight([outside])
        .marks(outside, [1])
        .marks(Cell::new(0, 0), [7]);
    assert_eq!(drawing.to_svg(), plain.to_svg());
    assert!(!drawing.step(&before, &step).to_text().contains('2'));
}

#[cfg(feature = "pdf")]
#[test]
fn a_book_takes_only_sound_puzzles_and_always_has_a_page() {
    let pages = |book: &kenken::Book| {
        String::from_utf8_lossy(book.to_pdf().bytes())
            .matches("/MediaBox")
            .count()
    };
    let (mut book, solver) = (kenken::Book::new("数").per_page(5), Solver::new());
    assert_eq!(
        book.add(parse(MISTYPED), &solver),
        Err(ExplainError::NoSolution)
    );
    assert_eq!(
        book.add(Puzzle::new(4).unwrap(), &solver),
        Err(ExplainError::NotUnique)
    );
    assert_eq!(pages(&book), 1);
    for _ in 0..6 {
        book.add(parse(SUDOKU), &solver).unwrap();
    }
    assert_eq!(pages(&book), 3);
    assert_eq!(book.to_pdf().missing_characters(), ['数']);
}

#[derive(Debug)]
struct WholeGrid(Vec<Cell>);

impl Constraint for WholeGrid {
    fn cells(&self) -> &[Cell] {
        &self.0
    }

    fn is_satisfied(&self, _values: &[Value]) -> bool {
        true
    }
}

#[test]
fn an_edit_replaces_cages_and_givens_but_never_a_whole_grid_rule() {
    let mut puzzle = parse("3\nAA1\n..2\n...\nA + 5");
    puzzle.add(WholeGrid(puzzle.cells().collect())).unwrap();
    let mut editor = Editor::open(Kind::KenKen, puzzle);
    let sizes = |editor: &Editor| -> Vec<usize> {
        let rules = editor.puzzle().constraints();
        rules.map(|rule| rule.cells().len()).collect()
    };
    let cells = [Cell::new(0, 1), Cell::new(0, 2)];
    editor.set_cage(&cells, "3+".parse().unwrap()).unwrap();
    assert_eq!(sizes(&editor), [1, 9, 2]);
    editor.clear(&editor.puzzle().cells().collect::<Vec<_>>());
    assert_eq!(sizes(&editor), [9]);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut editor = Editor::new(Kind::Killer, 4).unwrap();
    let cells = [Cell::new(0, 0), Cell::new(0, 1)];
    editor.set_cage(&cells, "3".parse().unwrap()).unwrap();
    let before = editor.puzzle().to_text(Format::Dat).unwrap();
    assert!(
        before.contains("A + 3") && before.contains("killer"),
        "{before}"
    );
    assert!(editor.set_given(cells[0], 5).is_err());
    assert!(editor.set_cage(&cells, "= 2".parse().unwrap()).is_err());
    assert_eq!(editor.puzzle().to_text(Format::Dat).unwrap(), before);
    assert!(Editor::new(Kind::Sudoku, 5).is_err());
}

#[test]
fn batches_keep_lines_together_and_every_puzzle_in_its_place() {
    let text = format!("{0}\n{0}\n{0}\n123\n{0}\n", LINE);
    let mut reader = Reader::new(text.as_bytes());
    let (mut longest, mut places) = (0, Vec::new());
    while let Some(batch) = reader.next_batch(2) {
        longest = longest.max(batch.sudoku_lines().map_or(0, <[_]>::len));
        assert_eq!(batch.line_number(), places.len() as u64 + 1);
        places.extend(batch.puzzles().map(|puzzle| puzzle.ok()?.line_number()));
    }
    assert_eq!(longest, 2);
    assert_eq!(places, [Some(1), Some(2), Some(3), None, Some(5)]);
}

#[test]
fn a_line_has_the_outcome_of_its_puzzle() {
    let texts = [
        LINE.to_owned(),
        LINE.replacen('.', "8", 1),
        LINE.replace('.', "0"),
    ];
    let lines = texts.map(|text| SudokuLine::new(text.as_bytes().try_into().unwrap()));
    assert_eq!(lines[0], lines[2]);
    for algorithm in [Algorithm::Auto, Algorithm::Propagate] {
        let solver = Solver::new().algorithm(algorithm);
        let outcomes = solver
            .solve_lines(&lines, 2)
            .zip(solver.count_lines(&lines, 2));
        for (line, (solved, counted)) in lines.iter().zip(outcomes) {
            let expected = solver.count(&line.into(), 2);
            assert_eq!(
                (counted.verdict(), counted.solution()),
                (expected.verdict(), None)
            );
            assert_eq!(Outcome::from(solved).solution(), expected.solution());
        }
    }
}

#[test]
fn a_measurement_counts_only_verified_answers_and_may_be_empty() {
    let mut dfs = Measurement::new(Algorithm::Dfs);
    assert!(json(&dfs).contains(r#""mean_seconds":0.0,"median_seconds":0.0"#));
    assert!(!Measurement::plot(&[dfs.clone()]).contains("NaN"));
    dfs.run(&Solver::new(), &parse(SUDOKU));
    dfs.run(&Solver::new(), &parse(MISTYPED));
    assert!(json(&dfs).starts_with(r#"{"algorithm":"dfs","runs":2,"solved":1,"verified":1,"#));
}

#[test]
fn a_limit_ends_the_same_series_of_puzzles() {
    let generator = Generator::new(Kind::KenKen, 4).threads(2);
    let text = |puzzle: Result<Puzzle, _>| puzzle.unwrap().to_text(Format::Dat).unwrap();
    let limited: Vec<String> = generator.puzzles(1).limit(3).map(text).collect();
    assert_eq!(
        limited,
        generator.puzzles(1).take(3).map(text).collect::<Vec<_>>()
    );
}
