//! A puzzle that is being set, and the edits to it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::description::Description;
use super::request::{Fallible, Request, indices};
use crate::words::{capitalised, list};
use crate::{Cell, DrawnClue, Editor, Format, Kind, Puzzle, Sketch, Tool};

#[derive(Serialize)]
pub(super) struct Draft {
    puzzle: Description,
    clues: Vec<ListedClue>,
    /// The flags that a new clue starts with switched on.
    flags: Vec<&'static str>,
}

#[derive(Serialize)]
struct ListedClue {
    name: String,
    cells: Vec<usize>,
    tool: &'static str,
    lists: Vec<Vec<usize>>,
    inputs: BTreeMap<String, String>,
}

/// The puzzle after an edit, and anything to say about it.
#[derive(Serialize)]
pub(super) struct Edit {
    text: String,
    note: String,
}

/// Its kind matters only to calls that the page does not make.
pub(super) fn editor(puzzle: Puzzle) -> Editor {
    Editor::open(Kind::KenKen, puzzle)
}

pub(super) fn open(puzzle: Puzzle) -> Fallible<Draft> {
    let editor = editor(puzzle);
    let (puzzle, clues) = (editor.puzzle(), editor.clues()?);
    let listed = |clue: &DrawnClue| ListedClue {
        name: capitalised(&clue.name),
        cells: indices(&clue.cells, puzzle),
        tool: clue.sketch.tool.keyword(),
        lists: (clue.sketch.lists.iter().map(|cells| indices(cells, puzzle))).collect(),
        inputs: clue.sketch.inputs.clone(),
    };
    Ok(Draft {
        puzzle: Description::of(puzzle)?,
        clues: clues.iter().map(listed).collect(),
        flags: Vec::from_iter(is_killer(&clues).then_some("distinct")),
    })
}

/// A new cage is like the others, and the first is a Killer's if it has boxes or pieces around it.
fn is_killer(clues: &[DrawnClue]) -> bool {
    let drawn_by = |keyword| (clues.iter()).find(|clue| clue.sketch.tool.keyword() == keyword);
    match drawn_by("cage") {
        Some(cage) => cage.sketch.inputs.contains_key("distinct"),
        None => ["boxes", "jigsaw", "piece"]
            .map(drawn_by)
            .iter()
            .any(Option::is_some),
    }
}

pub(super) fn draw(puzzle: Puzzle, request: &Request) -> Fallible<Edit> {
    let size = puzzle.size();
    let cells = |list: &Vec<usize>| {
        list.iter()
            .map(|index| Cell::new(index / size, index % size))
            .collect()
    };
    let mut sketch = Sketch::new(Tool::named(&request.tool).ok_or("unknown tool")?, []);
    sketch.lists = request.lists.iter().map(cells).collect();
    sketch.inputs.clone_from(&request.inputs);
    sketch.clues.clone_from(&request.clues);

    let mut editor = editor(puzzle);
    let replaced = match request.changed {
        Some(clue) => editor.redraw(clue, &sketch)?,
        None => editor.draw(&sketch)?,
    };
    edited(editor.puzzle(), "That replaced", &replaced)
}

pub(super) fn remove(puzzle: Puzzle, request: &Request) -> Fallible<Edit> {
    let mut editor = editor(puzzle);
    let all = editor.clues()?;
    editor.remove(&request.clues)?;
    let removed = Vec::from_iter(request.clues.iter().map(|&clue| all[clue].clone()));
    edited(editor.puzzle(), "Removed", &removed)
}

pub(super) fn rename(mut puzzle: Puzzle, request: &Request) -> Fallible<Edit> {
    puzzle.set_title(&request.title);
    edited(&puzzle, "", &[])
}

fn edited(puzzle: &Puzzle, verb: &str, gone: &[DrawnClue]) -> Fallible<Edit> {
    let text = puzzle.to_text(Format::Dat)?;
    // The page stores the text, so one that could not be opened again must not reach it.
    text.parse::<Puzzle>()?;
    let note = match gone {
        [] => String::new(),
        _ => format!(
            "{verb} {}.",
            list(gone.iter().map(|clue| &clue.name), "and")
        ),
    };
    Ok(Edit { text, note })
}
