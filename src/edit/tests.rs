use super::{Editor, Sketch, Tool};
use crate::constraint::samples;
use crate::format::Format;
use crate::generate::Kind;
use crate::grid::Cell;
use crate::puzzle::Puzzle;

fn open(text: &str) -> Editor {
    Editor::open(Kind::KenKen, text.parse().unwrap())
}

fn sketch(keyword: &str, cells: &str) -> Sketch {
    let cells = cells
        .split_whitespace()
        .map(|cell| Cell::parse(cell).unwrap());
    Sketch::new(Tool::named(keyword).unwrap(), cells)
}

fn text(editor: &Editor) -> String {
    editor.puzzle().to_text(Format::Dat).unwrap()
}

#[test]
fn every_clue_is_drawn_again_from_its_own_sketch() {
    for tool in Tool::all() {
        for puzzle in samples::puzzles(tool.0).into_iter().take(40) {
            let mut editor = Editor::open(Kind::KenKen, puzzle);
            let Some(before) = editor.clues().unwrap().into_iter().next() else {
                continue;
            };
            let drawn = editor.redraw(0, &before.sketch);
            assert!(drawn.is_ok(), "{before:?}: {drawn:?}");
            let after = editor.clues().unwrap().pop().unwrap();
            assert_eq!((after.name, after.sketch), (before.name, before.sketch));
        }
    }
}

#[test]
fn every_tool_has_a_name_of_its_own_and_a_meaning() {
    for tool in Tool::all() {
        let namesakes = Tool::all().filter(|other| other.name() == tool.name());
        assert_eq!(namesakes.count(), 1, "{}", tool.keyword());
        assert!(tool.meaning().len() > 15, "{}", tool.keyword());
    }
    let meaning = |keyword| Tool::named(keyword).unwrap().meaning();
    assert_eq!(meaning("thermo"), "The values rise from the first cell.");
    assert_eq!(
        meaning("regex"),
        "The values of the whole line match a regular expression."
    );
}

#[test]
fn any_sketch_is_refused_or_gives_a_puzzle_that_reads_back() {
    let texts = [
        "",
        "0",
        "2",
        "-1",
        "1 2",
        "3:1",
        "99999999999999999999",
        "a b",
        "row",
        "r1c1",
    ];
    for tool in Tool::all() {
        for cells in [
            "",
            "r1c1",
            "r1c2",
            "r1c1 r1c1",
            "r1c1 r2c2",
            "r4c4 r4c3 r4c2",
            "r9c9",
        ] {
            for typed in texts {
                let mut editor = open("4\n1...\n....\n....\n....\n. B 2");
                let (before, mut sketch) = (text(&editor), sketch(tool.keyword(), cells));
                sketch.clues.push(0);
                for input in tool.inputs() {
                    sketch = sketch.with(input.name, typed);
                }
                match editor.draw(&sketch) {
                    Ok(_) => {
                        let read = text(&editor).parse::<Puzzle>();
                        assert!(read.is_ok(), "{sketch:?}: {read:?}");
                    }
                    Err(_) => assert_eq!(text(&editor), before),
                }
            }
        }
    }
}

#[test]
fn a_cage_keeps_its_shape_and_its_neighbours() {
    let mut editor = open("3\nAAB\nCCB\n...\nA + 9\nB + 4\nC + 5");
    let refusal = editor.draw(&sketch("cage", "r1c1 r1c2")).unwrap_err();
    assert_eq!(refusal.to_string(), "type the clue first");
    editor
        .draw(&sketch("cage", "r1c2").with("clue", "3+"))
        .unwrap();
    assert_eq!(text(&editor), "3\nCCA\nBBA\n...\nA + 4\nB + 5\nC + 3\n");

    let replaced = editor
        .draw(&sketch("cage", "r2c2 r3c2").with("clue", "2x"))
        .unwrap();
    assert_eq!(
        Vec::from_iter(replaced.iter().map(|clue| &clue.name)),
        ["the 5+ cage at r2c1"]
    );
}

#[test]
fn an_outside_clue_stands_next_to_its_cell() {
    let mut editor = open("3\n...\n...\n...");
    let mut draw = |cells| editor.draw(&sketch("towers", cells).with("visible", "2"));
    assert!(draw("r2c2").is_err() && draw("r1c1").is_err());
    assert!(draw("r2c3").is_ok() && draw("r1c1 r2c1").is_ok());
    assert!(text(&editor).ends_with("towers top 2 . .\ntowers right . 2 .\n"));
}

#[test]
fn a_choice_gathers_its_clues() {
    let mut editor = open("2\n..\n..\nodd r1c1\neven r2c2\ngreater r1c1 r1c2");
    let mut choice = sketch("or", "");
    choice.clues = vec![0, 2];
    editor.draw(&choice).unwrap();
    assert!(text(&editor).ends_with("even r2c2\nor\n  odd r1c1\n  greater r1c1 r1c2\nend\n"));
}

#[test]
fn boxes_stay_while_a_rule_needs_them() {
    let mut editor = open("4\n....\n....\n....\n....\n. B 2\nregionsum r1c1 r1c2 r1c3");
    assert!(editor.remove(&[0]).is_err() && editor.remove(&[2]).is_err());
    editor.remove(&[0, 1]).unwrap();
    assert_eq!(editor.puzzle().constraints().len(), 0);
}

#[test]
fn an_edge_has_room_for_one_sign() {
    let mut editor = open("2\n..\n..\nwhite r1c1 r1c2\nwhite r1c1 r2c1");
    assert_eq!(editor.draw(&sketch("black", "r1c2 r1c1")).unwrap().len(), 1);
    assert!(text(&editor).ends_with("..\nwhite r1c1 r2c1\nblack r1c2 r1c1\n"));
}

#[test]
fn a_piece_replaces_those_that_it_overlaps() {
    let mut editor = open("3\n...\n...\n...\njigsaw\nAAA\nBBB\nCCC");
    editor.draw(&sketch("piece", "r1c1 r1c2 r2c1")).unwrap();
    editor.draw(&sketch("piece", "r1c1 r1c2 r2c2")).unwrap();
    assert!(text(&editor).ends_with("...\npiece r3c1 r3c2 r3c3\npiece r1c1 r1c2 r2c2\n"));
}
