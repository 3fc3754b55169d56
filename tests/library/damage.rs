//! In a batch of any format, one damaged puzzle harms no other.

use kenken::{Cage, Format, Kind, Operator, Puzzle, Reader};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::one_line::{self, MAKERS, rules_of};
use crate::random::{self, Rng};

/// A file of puzzles, each of which is written with its line ends.
struct Layout {
    name: &'static str,
    head: &'static str,
    write: Box<dyn Fn(&mut Rng) -> String>,
    gap: &'static str,
    tail: &'static str,
}

fn layout(
    name: &'static str,
    gap: &'static str,
    write: impl Fn(&mut Rng) -> String + 'static,
) -> Layout {
    Layout {
        name,
        head: "",
        write: Box::new(write),
        gap,
        tail: "",
    }
}

fn inside(
    head: &'static str,
    tail: &'static str,
    write: impl Fn(&mut Rng) -> String + 'static,
) -> Layout {
    Layout {
        head,
        tail,
        ..layout(head, "", write)
    }
}

fn cells(rng: &mut Rng) -> String {
    one_line::sudoku(rng, 9).text.replace('0', ".")
}

fn rows(rng: &mut Rng, row: impl Fn(usize, Vec<String>) -> String) -> String {
    let cells: Vec<String> = cells(rng).chars().map(String::from).collect();
    (cells.chunks(9).enumerate())
        .map(|(index, cells)| row(index, cells.to_vec()) + "\n")
        .collect()
}

fn framed(index: usize, row: Vec<String>) -> String {
    let rule = if index == 3 || index == 6 {
        "------+-------+------\n"
    } else {
        ""
    };
    format!(
        "{rule}{}",
        Vec::from_iter(row.chunks(3).map(|cells| cells.join(" "))).join(" | ")
    )
}

fn kenken(rng: &mut Rng) -> Puzzle {
    one_line::game_id(rng, Kind::KenKen).text.parse().unwrap()
}

fn written(format: Format) -> impl Fn(&mut Rng) -> String {
    move |rng| kenken(rng).to_text(format).unwrap()
}

fn neknek(rng: &mut Rng) -> String {
    let puzzle = kenken(rng);
    let line = |cage: &Cage| {
        let cells = cage.cells().iter().map(|cell| {
            format!(
                " {}{}",
                char::from(b'A' + cell.row() as u8),
                cell.column() + 1
            )
        });
        let sign = match cage.operator() {
            Operator::Add | Operator::Equals => '+',
            Operator::Subtract => '-',
            Operator::Multiply => '*',
            _ => '/',
        };
        format!("{sign} {}{}\n", cage.target(), String::from_iter(cells))
    };
    let cages = puzzle
        .constraints()
        .filter_map(|rule| rule.downcast_ref())
        .map(line);
    format!("# {}\n", puzzle.size()) + &String::from_iter(cages)
}

fn nested(rng: &mut Rng, gap: &str) -> String {
    let rows = rows(rng, |_, row| {
        format!("[{}]", row.join(", ").replace('.', "0"))
    });
    format!("[{}]", rows.trim_end().replace('\n', gap))
}

fn any_line(rng: &mut Rng) -> String {
    MAKERS.choose(rng).unwrap().1(rng).text
}

fn layouts() -> Vec<Layout> {
    let json = |rng: &mut Rng| {
        serde_json::from_str::<serde_json::Value>(&written(Format::Json)(rng)).unwrap()
    };
    let mut all = vec![
        layout("rated lines", "", |rng| format!("a17 {} 7.2\n", cells(rng))),
        layout("links", "", |rng| {
            format!("https://example.org/?bd={}\n", cells(rng))
        }),
        layout("grids", "\n", |rng| rows(rng, |_, row| row.concat())),
        layout("titled grids", "", |rng| {
            format!("Grid 01\n{}", rows(rng, |_, row| row.concat()))
        }),
        layout("framed grids", "\n", |rng| rows(rng, framed)),
        layout("sheets", "\n", |rng| {
            rows(rng, |_, row| row.join(",").replace('.', ""))
        }),
        layout("spaces", "\n", |rng| {
            rows(rng, |_, row| row.concat().replace('.', " "))
        }),
        layout("candidates", "\n", |rng| {
            rows(rng, |_, row| row.join(" ").replace('.', "1379"))
        }),
        layout("sdk", "", |rng| {
            format!("[Puzzle]\n{}", rows(rng, |_, row| row.concat()))
        }),
        layout("dat", "\n", written(Format::Dat)),
        layout("dat without gaps", "", written(Format::Dat)),
        layout("label maps", "\n", |rng| {
            written(Format::Dat)(rng)[2..].to_owned()
        }),
        layout("cage lines", "\n", neknek),
        layout("json lines", "", written(Format::Json)),
        layout("pretty json", "", move |rng| format!("{:#}\n", json(rng))),
        layout("puzzle fields", "", |rng| {
            format!("{{\"id\": 7, \"puzzle\": \"{}\"}}\n", cells(rng))
        }),
        layout("arrays", "", |rng| nested(rng, ", ") + "\n"),
        layout("spread arrays", "\n", |rng| nested(rng, ",\n ") + "\n"),
        inside("id,puzzle,level\n", "", |rng| {
            format!("1,{},easy\n", cells(rng))
        }),
        inside("puzzle,id\n", "", |rng| {
            format!("\"{}\",1\n", any_line(rng))
        }),
        inside("[\n", "]\n", |rng| format!("  \"{}\",\n", cells(rng))),
        inside("grids = [\n", "]\n", |rng| {
            format!("  {},\n", nested(rng, ", "))
        }),
        inside("<opensudoku>\n", "</opensudoku>\n", |rng| {
            format!("<game data=\"{}\"/>\n", cells(rng))
        }),
        layout("regions", "\n", |_| {
            "r1.1,r2.3,r3.1-,r6.4\nr4.5+,r5.2*,r3,r7.3\nr4,r5,r5,r8.1\nr9.9+,r9,r9,r9\n".into()
        }),
        layout("labelled sheets", "\n", |rng| {
            format!(
                ",A,B,C,D,E,F,G,H,I\n{}",
                rows(rng, |index, row| format!("{},{}", index + 1, row.join(",")))
            )
        }),
        layout("mixed", "\n", move |rng| match rng.random_range(0..5) {
            0 => written(Format::Dat)(rng),
            1 => written(Format::Json)(rng),
            2 => written(Format::Tatham)(rng),
            3 => rows(rng, |_, row| row.concat()),
            _ => cells(rng) + "\n",
        }),
    ];
    all.extend(MAKERS.map(|(name, make)| layout(name, "", move |rng| make(rng).text + "\n")));
    all
}

/// Loses a line or the end of one, or has one character lost, added or changed.
fn damaged(rng: &mut Rng, text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let (count, index) = (lines.len(), rng.random_range(0..lines.len()));
    let line = &mut lines[index];
    let place = if rng.random_bool(0.2) {
        0
    } else {
        rng.random_range(0..line.len())
    };
    let typed = *["7", "x", "&", "."].choose(rng).unwrap();
    match rng.random_range(0..5) {
        0 if count > 1 => drop(lines.remove(index)),
        1 if line.len() > 1 => line.truncate(place.max(line.len() * 2 / 3)),
        2 => line.insert_str(place, typed),
        3 if line.len() > 1 => line.replace_range(place..=place, typed),
        _ => drop(line.remove(place)),
    }
    lines.join("\n") + "\n"
}

fn read(text: &str) -> Vec<(u64, Option<Vec<String>>)> {
    let placed = |puzzle: Result<Puzzle, kenken::ParseError>| match puzzle {
        Ok(puzzle) => (puzzle.line_number().unwrap(), Some(rules_of(&puzzle))),
        Err(error) => (error.line(), None),
    };
    Reader::new(text.as_bytes()).map(placed).collect()
}

#[test]
fn one_damaged_puzzle_harms_no_other() {
    const SEEDS: u64 = 60;
    for Layout {
        name,
        head,
        write,
        gap,
        tail,
    } in layouts()
    {
        let mut errors = 0;
        for seed in 0..SEEDS {
            let mut rng = random::seeded(seed);
            let mut puzzles: Vec<String> = (0..4).map(|_| write(&mut rng)).collect();
            let alone = |text: &String| {
                read(&format!("{head}{text}{tail}"))
                    .remove(0)
                    .1
                    .expect(text)
            };
            let expected: Vec<_> = puzzles.iter().map(alone).collect();

            let index = rng.random_range(0..4);
            puzzles[index] = damaged(&mut rng, &puzzles[index]);
            let text = format!("{head}{}{tail}", puzzles.join(gap));
            let found = read(&text);
            assert_eq!(found.len(), 4, "{name}, seed {seed}:\n{text}");
            for other in (0..4).filter(|&other| other != index) {
                assert_eq!(
                    found[other].1.as_ref(),
                    Some(&expected[other]),
                    "{name}, seed {seed}:\n{text}"
                );
            }
            let lines = |text: &str| text.lines().count() as u64;
            let first = lines(&format!("{head}{}", puzzles[..=index].join(gap)))
                - lines(&puzzles[index])
                + 1;
            let own = first..first + lines(&puzzles[index]);
            assert!(
                own.contains(&found[index].0),
                "{name}, seed {seed}:\n{text}"
            );
            errors += u64::from(found[index].1.is_none());
        }
        // The other slips leave a puzzle, as one digit for another does.
        assert!(errors >= SEEDS / 3, "{name}: {errors}");
    }
}

#[test]
fn a_title_that_looks_like_a_clue_leaves_the_sudoku_above_it_its_boxes() {
    let grid = "1...\n..2.\n.3..\n...4\n";
    let found = read(&format!("Puzzle - 1\n{grid}Puzzle - 2\n{grid}"));
    let rules = read(grid).remove(0).1;
    assert_eq!(found, [(2, rules.clone()), (7, rules)]);
}

#[test]
fn a_sheet_may_start_with_a_row_that_looks_like_a_size() {
    for (sheet, line) in [
        ("2,,,\n,,1,\n,3,,\n,,,4", "2.....1..3.....4"),
        (",,1,\n2,,,\n,3,,\n,,,4", "..1.2....3.....4"),
    ] {
        assert_eq!(read(sheet), read(line));
    }
}

#[test]
fn what_is_left_of_a_puzzle_keeps_its_place() {
    let (dat, grid) = (
        "4\nAABB\n....\n....\n....\nA + 3\nB + 7\n",
        "1...\n..2.\n.3..\n...4\n",
    );
    for (text, expected) in [
        (format!("{dat}\nA + 3\nB + 7\n\n{dat}"), [true, false, true]),
        (format!("{dat}\nAABB\nCCDD\n\n{dat}"), [true, false, true]),
        (
            format!("{grid}\n. 2 . . 1 .\n\n{grid}"),
            [true, false, true],
        ),
        (
            format!("Grid 01\n0004\nGrid 02\n{grid}Grid 03\n{grid}"),
            [false, true, true],
        ),
        (format!("...4.28..\n\n{dat}\n{dat}"), [false, true, true]),
        (
            format!("{grid}\n{{\n \"id\": 1,\n \"puzzle\": \"1\"\n}}\n{dat}"),
            [true, false, true],
        ),
    ] {
        let found = Vec::from_iter(read(&text).into_iter().map(|(_, rules)| rules.is_some()));
        assert_eq!(found, expected, "{text}");
    }
}
