//! Books, as the sheets that their pages are painted from.

use rand::SeedableRng;

use super::entry::clues;
use super::example::{Example, RuleUse};
use super::frame::gutter;
use super::genre::{Genre, topic_of};
use super::topics::Sample;
use super::*;
use crate::constraint::{Figure, Formats, Glyph, REGISTRY, samples};
use crate::model::brute_force::Rng;
use crate::render::drawing::{Drawing, Note, Palette};
use crate::render::pdf::{BookWarning, Item, Sheet};
use crate::render::scene::Anchor;

const SUDOKU: &str = "1...\n..2.\n.3..\n...4";

fn shipped(name: &str) -> Puzzle {
    let path = format!("{}/puzzles/{name}.dat", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

fn empty_grid_with(lines: &str) -> Puzzle {
    let text = format!("4\n....\n....\n....\n....\n{lines}");
    text.parse().unwrap()
}

fn filled(mut book: Book, puzzles: impl IntoIterator<Item = Puzzle>) -> Book {
    for puzzle in puzzles {
        book.add(puzzle, &Solver::new()).unwrap();
    }
    book
}

fn paperback(title: &str) -> Book {
    (Book::new(title).form(Form::Paperback)).trim_size("6x9in".parse().unwrap())
}

fn mixed(book: Book) -> Book {
    let names = ["kenken9", "towers", "kenken4", "futoshiki", "kenken6"];
    filled(book, names.map(shipped))
}

fn drawn(book: &Book) -> (Vec<Sheet>, Vec<BookWarning>) {
    let mut pages = Vec::new();
    let warnings =
        book.framed(|frame, places| Plan::of_book(frame, places).draw(|page| pages.push(page)));
    (pages, warnings)
}

/// The lines of a page outside its grids.
fn lines(page: &Sheet) -> Vec<&str> {
    let texts = page.items.iter().filter_map(|(_, item)| match item {
        Item::Text(text, _) => Some(text.as_str()),
        Item::Picture(..) => None,
    });
    texts.collect()
}

/// Fails unless all of each page keeps half an inch from its edges, and a gutter from the spine.
#[track_caller]
fn assert_margins(book: &Book, pages: &[Sheet]) {
    let (typesetter, (width, height)) = (Typesetter::new(&[]), book.settings.trim.points);
    let frame = Frame::new(&book.settings, &typesetter, pages.len());
    for (number, page) in (1..).zip(pages) {
        let [left, right] = [number + 1, number].map(|side| [frame.gutter, 36.0][side % 2]);
        for &((x, y), ref item) in &page.items {
            let (start, length, top, bottom) = match item {
                Item::Picture(scene, scale) => {
                    (x, scale * scene.width, y, y + scale * scene.height)
                }
                Item::Text(text, lettering) => {
                    let length = typesetter.width(text, *lettering);
                    let start = match lettering.anchor {
                        Anchor::Start => x,
                        Anchor::Middle => x - length / 2.0,
                        Anchor::End => x - length,
                    };
                    (start, length, y - lettering.size, y)
                }
            };
            let room = [
                start - left,
                width - right - start - length,
                top - 36.0,
                height - 36.0 - bottom,
            ];
            let is_inside = room.iter().all(|&room| room > -0.5);
            assert!(is_inside, "page {number}: {room:?} {:?}", lines(page));
        }
    }
}

#[test]
fn each_rule_of_the_registry_is_taught() {
    for entry in REGISTRY {
        let is_taught = topic_of(entry.keyword).is_some();
        let needs_no_lesson = ["given", "and", "replicate"].contains(&entry.keyword);
        let genre = Genre::of(&samples::example(entry));
        let is_alias = entry.formats == Formats::Dat;
        assert!(
            needs_no_lesson || (is_taught || is_alias) && genre.name != "Latin Square",
            "src/render/book/topics.rs lacks `{}`",
            entry.keyword
        );
    }
}

#[test]
fn each_topic_has_an_example_that_shows_its_rule() {
    for (index, topic) in TOPICS.iter().enumerate() {
        let is_variant = matches!(topic.sample, Sample::Clues(..));
        for has_boxes in [true, false].into_iter().take(1 + usize::from(is_variant)) {
            let example = Example::new(topic.sample, has_boxes, &[]).expect(topic.heading);
            let about = format!("{}: {:?}", topic.heading, example.sentences());
            println!("{about}");
            assert!(
                Genre::of(&example.puzzle).topics.contains(&index),
                "{about}"
            );
            assert!(
                !is_variant || example.rule_use != RuleUse::Implied,
                "{about}"
            );
            for (cell, value) in example.steps.iter().filter_map(|step| step.placed()) {
                assert_eq!(example.solution[cell], value, "{about}");
            }
        }
    }
}

#[test]
fn an_example_is_never_a_puzzle_of_the_book() {
    for keyword in ["cage", "thermo"] {
        let sample = TOPICS[topic_of(keyword).unwrap()].sample;
        let usual = Example::new(sample, true, &[]).unwrap();
        let book = filled(Book::new(""), [usual.puzzle.clone()]);
        let other = Example::new(sample, true, &[&book.places[0]]).unwrap();
        assert_ne!(clues(&other.puzzle), clues(&usual.puzzle));
        assert_ne!(other.solution, usual.solution);
    }
}

#[test]
fn a_puzzle_is_named_for_its_rules() {
    for (lines, name) in [
        ("", "Latin Square"),
        (". B 2", "Sudoku"),
        ("cage * 6 r1c1 r1c2", "KenKen"),
        ("cage distinct + 3 r1c1 r1c2\n. B 2", "Killer Sudoku"),
        ("greater r1c1 r1c2", "Futoshiki"),
        ("greater r1c1 r1c2\n. B 2", "Greater-Than Sudoku"),
        ("towers top 2 . . .\ndiagonals", "Diagonal Towers"),
        (
            ". B 2\narrow r2c1 r2c2 r2c3\nthermo r1c1 r1c2",
            "Thermo Arrow Sudoku",
        ),
        (
            ". B 2\nwhite r1c1 r1c2\nblack r2c1 r2c2\nnegative kropki",
            "Kropki Sudoku",
        ),
        (
            ". B 2\nreplicate r1c1 r2c1\nthermo slow r1c1 r1c2\nend",
            "Slow Thermo Sudoku",
        ),
        (". B 2\nor\nodd r1c1\nv r1c1 r1c2\nend", "Choice Sudoku"),
        (
            ". B 2\nantiking\ndisjoint\nwindoku\nodd r1c1",
            "Variant Sudoku",
        ),
    ] {
        assert_eq!(Genre::of(&empty_grid_with(lines)).name, name);
    }
}

#[test]
fn every_form_keeps_its_margins_and_its_least_size() {
    let letter = || paperback("A title").paper(Paper::Letter);
    for book in [
        paperback("A title"),
        letter().large_print(),
        letter().form(Form::Worksheet),
        Book::new("A title"),
    ] {
        let book = mixed(book);
        let (pages, warnings) = drawn(&book);
        assert_eq!(warnings, []);
        assert_margins(&book, &pages);
        let least = book.settings.least();
        assert!(pages.iter().all(|page| page.smallest_text() >= least));
    }
}

#[test]
fn any_mixture_fits_any_paper_under_any_title() {
    let mut rng = Rng::seed_from_u64(1);
    let puzzles = [4, 4, 4, 5, 6, 4].map(|size| samples::unique_mixture(size, &mut rng).0);
    let long = "A very long title ".repeat(500) + &"W".repeat(500);
    let book = paperback(&long).subtitle(&long).author(&long);
    let book = filled(book.copyright(&long).isbn(&long), puzzles);
    for (form, size) in [
        (Form::Paperback, "3.5x3.5in"),
        (Form::Worksheet, "40x3.5in"),
        (Form::Plain, "3.5x40in"),
    ] {
        let book = book.clone().form(form).trim_size(size.parse().unwrap());
        assert_margins(&book, &drawn(&book).0);
    }
}

#[test]
fn the_gutter_grows_with_the_book() {
    let inches = [24, 150, 151, 300, 301, 501, 701].map(|pages| gutter(pages) / 72.0 - 0.25);
    assert_eq!(inches, [0.375, 0.375, 0.5, 0.5, 0.625, 0.75, 0.875]);

    let mut book = filled(paperback("").per_page(1), [SUDOKU.parse().unwrap()]);
    book.places = vec![book.places[0].clone(); 150];
    let (pages, _) = drawn(&book);
    assert!(pages.len() > 150 && pages.len().is_multiple_of(2));
    assert_margins(&book, &pages);
}

#[test]
fn the_contents_and_each_puzzle_cite_the_right_pages() {
    let (pages, _) = drawn(&mixed(paperback("Title").per_page(1)));
    let page = |number: &str| lines(&pages[number.parse::<usize>().unwrap() - 1]);
    let contents = page("3");
    let listed = Vec::from_iter(contents[1..].chunks_exact(2));
    assert!(listed.len() >= 9, "{contents:?}");
    for line in listed.iter().filter(|line| line[0] != "Puzzles") {
        assert!(page(line[1]).contains(&line[0]), "{line:?}");
    }

    let mut kinds = Vec::new();
    for lines in pages.iter().map(lines) {
        if let [_, number, kind, _level, reference, ..] = lines[..]
            && let Some(answers) = reference.strip_prefix("Answer on page ")
        {
            kinds.push(kind);
            assert_eq!(number, kinds.len().to_string());
            assert!(page(answers).split_last().unwrap().1.contains(&number));
        }
    }
    assert_eq!(kinds, ["KenKen", "KenKen", "KenKen", "Towers", "Futoshiki"]);
}

#[test]
fn a_worksheet_has_instructions_and_a_name_line_but_no_answers() {
    let book = filled(Book::new("").form(Form::Worksheet), [shipped("towers")]);
    let (pages, _) = drawn(&book);
    let text = lines(&pages[0]).join(" ");
    assert!(text.starts_with("Name Date Fill the grid"), "{text}");
    assert!(text.contains("height of a tower") && !text.contains("Answer"));
    assert_eq!(pages.len(), 1);
}

#[test]
fn too_little_room_and_unprintable_rules_are_reported() {
    let crowded = filled(
        paperback("").per_page(6),
        ["kenken4", "kenken9"].map(shipped),
    );
    let warnings = drawn(&crowded.form(Form::Plain)).1;
    assert!(
        matches!(&warnings[..], [BookWarning::SmallClues { puzzles, smallest, .. }]
            if puzzles == &[2] && *smallest < 8.0),
        "{warnings:?}"
    );

    let machine = "2\n..\n..\nautomaton 0 / 1 / 0:1:2 / r1c1".parse().unwrap();
    let warnings = drawn(&filled(Book::new(""), [machine])).1;
    assert_eq!(warnings, [BookWarning::UnstatedRules(vec![1])]);
}

#[test]
fn many_notes_run_together_before_they_shrink() {
    let regions = "region r1c1 r2c3\n".repeat(40);
    let text = format!("4\n{SUDOKU}\n. B 2\n{regions}");
    let (pages, warnings) = drawn(&filled(
        paperback("").form(Form::Plain),
        [text.parse().unwrap()],
    ));
    assert_eq!(warnings, []);
    assert_eq!(lines(&pages[0]).join(" ").matches("r2c3").count(), 40);
}

#[test]
fn no_rule_needs_colour_in_a_paperback() {
    let settings = paperback("").settings;
    for entry in REGISTRY {
        let puzzle = samples::example(entry);
        let drawing = Drawing::in_palette(&puzzle, Palette::Grey);
        for glyph in puzzle.constraints().flat_map(|rule| rule.glyphs()) {
            if let Glyph::Figure(
                Figure::Line(_, tint, _) | Figure::Ring(_, tint) | Figure::Wash(_, tint),
            ) = glyph
            {
                let colour = format!(" {tint:?} ").to_lowercase();
                let names_it = |note: &Note| note.sentence.contains(&colour);
                assert!(
                    colour == " grey " || !drawing.notes.iter().any(names_it),
                    "{colour}"
                );
            }
        }
        for (_, item) in drawing.plate(200.0, &settings).items {
            if let Item::Picture(mut scene, _) = item {
                assert!(scene.shapes.iter_mut().all(|it| it.ink_mut().is_grey()));
            }
        }
    }
}

#[test]
fn letters_tell_apart_lines_that_differ_only_in_colour() {
    let notes = |lines: &str| {
        let drawing = Drawing::in_palette(&empty_grid_with(lines), Palette::Grey);
        let start = |note: &Note| note.sentence[..15].to_owned();
        (
            drawing.badges.len(),
            drawing.notes.iter().map(start).collect(),
        )
    };
    let one_kind = "renban r1c1 r1c2\nrenban r2c1 r2c2\n";
    assert_eq!(notes(one_kind), (0, vec!["A grey line hol".to_owned()]));
    let lettered = ["A grey line (A)", "A grey line (B)"].map(String::from);
    let two_kinds = format!("{one_kind}whisper r3c1 r3c2");
    assert_eq!(notes(&two_kinds), (3, lettered.into()));
}

#[test]
fn diagonals_and_signs_get_a_sentence_and_diagonals_stand_out_from_windows() {
    let grey = |lines| Drawing::in_palette(&empty_grid_with(lines), Palette::Grey);
    for (lines, start) in [
        ("diagonals", "A marked diagonal"),
        ("greater r1c1 r1c2", "A sign"),
    ] {
        assert!(grey(lines).notes[0].sentence.starts_with(start), "{lines}");
    }
    let shaded = |drawing: &Drawing| Vec::from_iter(drawing.squares.iter().map(|it| it.is_shaded));
    let both = grey("windoku\ndiagonals");
    assert_eq!(shaded(&both), shaded(&grey("windoku")));
    assert_eq!(both.figures, [false, true].map(Figure::Diagonal));
}
