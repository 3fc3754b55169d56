//! Generated puzzles are what was asked for.

use std::collections::HashSet;

use kenken::{
    Algorithm, Cage, Cell, Constraint, Format, Generator, Given, Inequality, Kind, Level, Operator,
    Puzzle, Reader, Record, Solver, Symmetry, Technique, Variant,
};

fn make(generator: &Generator, count: usize) -> Vec<Puzzle> {
    generator
        .puzzles(5)
        .take(count)
        .map(Result::unwrap)
        .collect()
}

fn rules<T: Constraint>(puzzle: &Puzzle) -> impl Iterator<Item = &T> {
    puzzle.constraints().filter_map(|rule| rule.downcast_ref())
}

#[test]
fn every_kind_is_unique_and_at_its_level() {
    for &kind in Kind::ALL {
        for &level in Level::ALL {
            let size = if matches!(kind, Kind::Sudoku | Kind::Killer) {
                9
            } else {
                6
            };
            let puzzle = &make(&Generator::new(kind, size).level(level), 1)[0];
            assert_eq!(
                Solver::new()
                    .algorithm(Algorithm::ExactCover)
                    .count(puzzle, 2)
                    .count(),
                1
            );
            assert_eq!(
                Solver::new().grade(puzzle).unwrap().level(),
                level,
                "{kind:?}"
            );
        }
    }
}

#[test]
fn a_seed_gives_the_same_different_puzzles_on_any_number_of_threads() {
    let texts = |threads| -> Vec<String> {
        let puzzles = make(&Generator::new(Kind::Futoshiki, 3).threads(threads), 150);
        puzzles
            .iter()
            .map(|puzzle| puzzle.to_text(Format::Dat).unwrap())
            .collect()
    };
    assert_eq!(texts(1), texts(3));
    assert_eq!(texts(1).into_iter().collect::<HashSet<_>>().len(), 150);
}

#[test]
fn kenken_options_hold() {
    let tables = Generator::new(Kind::KenKen, 5)
        .operators(&[Operator::Multiply])
        .largest_cage(3)
        .without_single_cells();
    for puzzle in make(&tables, 5) {
        assert!(
            rules::<Cage>(&puzzle).all(|cage| cage.operator() == Operator::Multiply
                && (2..=3).contains(&cage.cells().len()))
        );
        assert_eq!(
            rules::<Cage>(&puzzle)
                .map(|cage| cage.cells().len())
                .sum::<usize>(),
            25
        );
    }
    for puzzle in make(&Generator::new(Kind::KenKen, 5).hide_operators(), 3) {
        assert!(
            rules::<Cage>(&puzzle)
                .all(|cage| cage.operator() == Operator::Hidden || cage.cells().len() == 1)
        );
    }
}

#[test]
fn givens_have_the_symmetry() {
    for puzzle in make(
        &Generator::new(Kind::Sudoku, 6)
            .boxes(3, 2)
            .symmetry(Symmetry::Rotational),
        5,
    ) {
        let cells: HashSet<Cell> = rules(&puzzle).map(Given::cell).collect();
        assert!(
            cells
                .iter()
                .all(|cell| cells.contains(&Cell::new(5 - cell.row(), 5 - cell.column())))
        );
        assert!(puzzle.to_text(Format::Dat).unwrap().contains(". B 3x2"));
    }
}

#[test]
fn an_impossible_request_says_what_is_possible() {
    assert!(refusal(Generator::new(Kind::Sudoku, 4).level(Level::Extreme)).contains("; easy"));
    assert!(refusal(Generator::new(Kind::Sudoku, 7)).contains("4, 6, 8, 9"));
    assert!(
        refusal(
            Generator::new(Kind::KenKen, 5)
                .largest_cage(2)
                .without_single_cells()
        )
        .contains("odd size")
    );
}

fn dat(puzzle: &Puzzle) -> String {
    puzzle.to_text(Format::Dat).unwrap()
}

fn refusal(generator: Generator) -> String {
    let results: Vec<_> = generator.puzzles(0).take(2).collect();
    assert_eq!(results.len(), 1);
    results[0].as_ref().unwrap_err().to_string()
}

#[test]
fn every_option_changes_the_answer() {
    let (sudoku, kenken) = (
        Generator::new(Kind::Sudoku, 9),
        Generator::new(Kind::KenKen, 9),
    );
    let generators = [
        sudoku.clone().level(Level::Medium),
        sudoku.clone().symmetry(Symmetry::Mirror),
        sudoku.clone().givens(40..=40),
        sudoku.clone().technique(Technique::NakedSingle),
        sudoku.clone().rules(&[Variant::Odd]),
        sudoku,
        kenken.clone().largest_cage(3),
        kenken.clone().without_single_cells(),
        kenken.clone().operators(&[Operator::Multiply]),
        kenken,
        Generator::new(Kind::Killer, 9),
    ];
    let answer = |generator| {
        let outcome = Solver::new().solve(&make(generator, 1)[0]);
        outcome.solution().unwrap().to_string()
    };
    let answers: HashSet<String> = generators.iter().map(answer).collect();
    assert_eq!(answers.len(), generators.len());
}

#[test]
fn puzzles_look_like_published_ones() {
    for puzzle in make(&Generator::new(Kind::Sudoku, 9), 20) {
        assert!((34..=40).contains(&puzzle.givens().count()));
    }
    let hard = make(&Generator::new(Kind::Futoshiki, 7).level(Level::Hard), 4);
    let signs: usize = hard
        .iter()
        .map(|puzzle| rules::<Inequality>(puzzle).count())
        .sum();
    assert!((4 * 6..=4 * 35).contains(&signs), "{signs}");
    for puzzle in make(&Generator::new(Kind::Killer, 9).level(Level::Hard), 4) {
        assert!(
            rules::<Cage>(&puzzle)
                .filter(|cage| cage.cells().len() == 1)
                .count()
                <= 1
        );
    }
}

#[test]
fn the_givens_are_as_many_as_asked_for() {
    for (generator, level, givens) in [
        (Generator::new(Kind::Sudoku, 9), Level::Easy, 24..=24),
        (Generator::new(Kind::Sudoku, 9), Level::Hard, 35..=37),
        (
            Generator::new(Kind::Sudoku, 9).symmetry(Symmetry::Rotational),
            Level::Easy,
            41..=41,
        ),
        (Generator::new(Kind::Futoshiki, 5), Level::Medium, 0..=0),
        (Generator::new(Kind::Towers, 5), Level::Easy, 6..=6),
        (
            Generator::new(Kind::Sudoku, 6).rules(&[Variant::Thermo]),
            Level::Easy,
            2..=3,
        ),
    ] {
        for puzzle in make(&generator.level(level).givens(givens.clone()), 3) {
            assert!(
                givens.contains(&puzzle.givens().count()),
                "{}",
                dat(&puzzle)
            );
            assert_eq!(Solver::new().grade(&puzzle).unwrap().level(), level);
        }
    }
}

/// The puzzle as it reads without the lines of one variant.
fn without(puzzle: &Puzzle, variant: Variant) -> Puzzle {
    let keywords = match variant {
        Variant::Kropki => vec!["white", "black"],
        Variant::Xv => vec!["x", "v"],
        _ => vec![variant.name()],
    };
    let mut json: serde_json::Value =
        serde_json::from_str(&puzzle.to_text(Format::Json).unwrap()).unwrap();
    let rules = json["rules"].as_array_mut().unwrap();
    rules.retain(|rule| !keywords.contains(&rule["type"].as_str().unwrap()));
    json.to_string().parse().unwrap()
}

#[test]
fn every_variant_is_unique_at_its_level_and_needed() {
    use Variant::*;
    let alone = Variant::ALL.iter().map(|&variant| {
        let size = if variant == Windoku { 9 } else { 6 };
        (Kind::Sudoku, size, Level::Easy, vec![variant])
    });
    let mixtures = [
        (Kind::Sudoku, 9, Level::Medium, vec![Thermo, Arrow]),
        (
            Kind::Sudoku,
            9,
            Level::Hard,
            vec![AntiKing, Kropki, Sandwich],
        ),
        (Kind::KenKen, 5, Level::Medium, vec![Thermo]),
        (Kind::Killer, 6, Level::Easy, vec![Diagonals]),
        (Kind::Jigsaw, 6, Level::Easy, vec![RegionSum]),
        (Kind::Futoshiki, 5, Level::Easy, vec![Odd, White]),
        (Kind::Towers, 5, Level::Easy, vec![Sandwich]),
    ];
    for (kind, size, level, variants) in alone.chain(mixtures) {
        let puzzle = &make(&Generator::new(kind, size).level(level).rules(&variants), 1)[0];
        let solver = Solver::new();
        assert_eq!(solver.grade(puzzle).unwrap().level(), level, "{variants:?}");
        for variant in variants {
            assert_eq!(
                solver.count(&without(puzzle, variant), 2).count(),
                2,
                "{variant:?}"
            );
        }
    }
}

#[test]
fn lines_neither_cross_nor_run_over_other_clues() {
    use Variant::*;
    let generator = Generator::new(Kind::Sudoku, 9).rules(&[Thermo, Arrow, Whisper, White]);
    for puzzle in make(&generator, 3) {
        let (mut cells, mut steps) = (HashSet::new(), HashSet::new());
        let clues = puzzle
            .constraints()
            .filter(|rule| (2..9).contains(&rule.cells().len()));
        for clue in clues.map(Constraint::cells) {
            let is_dot = clue.len() == 2;
            assert!(
                is_dot || clue.iter().all(|&cell| cells.insert(cell)),
                "{}",
                dat(&puzzle)
            );
            for step in clue.windows(2) {
                let (a, b) = (step[0], step[1]);
                assert_eq!(
                    a.row()
                        .abs_diff(b.row())
                        .max(a.column().abs_diff(b.column())),
                    1
                );
                assert!(steps.insert((a.row() + b.row(), a.column() + b.column())));
            }
        }
    }
}

#[test]
fn a_puzzle_needs_the_technique() {
    for (kind, size, technique) in [
        (Kind::Sudoku, 9, Technique::NakedPair),
        (Kind::Sudoku, 9, Technique::XyWing),
        (Kind::Killer, 6, Technique::RuleOf45),
        (Kind::KenKen, 5, Technique::TwoCages),
        (Kind::Futoshiki, 5, Technique::XWing),
        (Kind::Sudoku, 9, Technique::ForcingChain),
    ] {
        for puzzle in make(&Generator::new(kind, size).technique(technique), 2) {
            assert_eq!(Solver::new().grade(&puzzle).unwrap().technique(), technique);
        }
    }
}

#[test]
fn any_values_fill_the_grid() {
    for values in [[6, 7, 8, 9], [-2, -1, 0, 1], [2, 3, 50, 999]] {
        for &kind in Kind::ALL {
            for puzzle in make(&Generator::new(kind, 4).values(&values), 3) {
                let puzzle: Puzzle = dat(&puzzle).parse().unwrap();
                assert_eq!(puzzle.values(), values);
                let plain = Solver::new().algorithm(Algorithm::Dfs);
                assert_eq!(plain.count(&puzzle, 2).count(), 1, "{}", dat(&puzzle));
            }
        }
    }
}

#[test]
fn rules_that_few_grids_obey_get_a_puzzle() {
    let rules = [Variant::AntiKing, Variant::NonConsecutive];
    let made = make(&Generator::new(Kind::Sudoku, 9).rules(&rules), 1);
    assert_eq!(Solver::new().count(&made[0], 2).count(), 1);
}

#[test]
fn options_that_cannot_go_together_say_why() {
    let (sudoku, kenken) = (
        |size| Generator::new(Kind::Sudoku, size),
        Generator::new(Kind::KenKen, 4),
    );
    for (generator, reason) in [
        (sudoku(9).givens(10..=16), "at least 17"),
        (sudoku(4).givens(16..=20), "fewer than 16"),
        (kenken.clone().givens(1..=1), "cages in place of givens"),
        (kenken.clone().values(&[1, 2, 3]), "needs 4 values, not 3"),
        (kenken.clone().values(&[1, 2, 3, 3]), "twice"),
        (kenken.clone().values(&[1, 2, 3, 1000]), "to 999"),
        (kenken.clone().rules(&[Variant::Quad]), "would hide"),
        (kenken.rules(&[Variant::RegionSum]), "needs boxes"),
        (
            sudoku(9).rules(&[Variant::Odd, Variant::Thermo]),
            "`thermo` and `odd` look too much alike",
        ),
        (
            Generator::new(Kind::Futoshiki, 5).rules(&[Variant::V]),
            "`v` and `greater` look",
        ),
        (
            sudoku(9).rules(&[Variant::White, Variant::NonConsecutive]),
            "contradict",
        ),
        (
            sudoku(9).rules(&[Variant::Windoku, Variant::NonConsecutive]),
            "found no 9×9 grid that obeys",
        ),
        (sudoku(4).rules(&[Variant::AntiKing]), "no 4×4 grid obeys"),
        (
            sudoku(9).technique(Technique::TwoCages),
            "no clues for `two-cages`",
        ),
        (
            sudoku(9).technique(Technique::XWing).level(Level::Easy),
            "is hard, not easy",
        ),
    ] {
        let refusal = refusal(generator);
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_shard_differs_from_the_whole_run_only_where_that_replaced_a_repeat() {
    let generator = Generator::new(Kind::Futoshiki, 3);
    let whole = Vec::from_iter(make(&generator, 120).iter().map(dat));
    let mut repeats = 0;
    for (index, expected) in whole.iter().enumerate() {
        let alone = dat(&generator
            .puzzles(5)
            .start(index as u64)
            .next()
            .unwrap()
            .unwrap());
        let is_repeat = whole[..index].contains(&alone);
        assert!(is_repeat || alone == *expected);
        repeats += usize::from(is_repeat);
    }
    assert!((1..60).contains(&repeats), "{repeats}");
}

#[test]
fn records_are_true_and_read_back() {
    for generator in [
        Generator::new(Kind::Sudoku, 9).level(Level::Medium),
        Generator::new(Kind::KenKen, 10),
        Generator::new(Kind::KenKen, 4).values(&[-1, 0, 1, 2]),
        Generator::new(Kind::Jigsaw, 6).rules(&[Variant::Thermo]),
    ] {
        let puzzles = generator.puzzles(3).start(7).limit(2);
        let records = Vec::from_iter(puzzles.records().map(Result::unwrap));
        let table = Record::CSV_HEADER.to_owned() + &records[0].to_csv() + &records[1].to_csv();
        let objects = Vec::from_iter(
            records
                .iter()
                .map(|record| serde_json::to_string(record).unwrap()),
        );
        for text in [table, objects.join("\n")] {
            let read = Vec::from_iter(Reader::new(text.as_bytes()).map(Result::unwrap));
            assert_eq!(read.len(), 2);
            for ((index, record), puzzle) in (7..).zip(&records).zip(read) {
                assert_eq!(
                    (record.index(), dat(record.puzzle())),
                    (index, dat(&puzzle))
                );
                assert_eq!(Solver::new().grade(&puzzle).unwrap(), record.grade());
                puzzle.verify(record.solution()).unwrap();
            }
        }
    }
}
