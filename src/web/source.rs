//! The ways in which the page gets a puzzle: generated, read or entered.

use serde::Serialize;

use super::picture::givens;
use super::request::{Fallible, Request};
use crate::words::capitalised;
use crate::{Editor, Format, Generator, Kind, Level, Puzzle, Reader};

/// What the page can offer.
#[derive(Serialize)]
pub(super) struct Catalogue {
    kinds: Vec<KindOnOffer>,
    levels: &'static [Level],
    formats: Vec<&'static str>,
}

#[derive(Serialize)]
struct KindOnOffer {
    name: &'static str,
    sizes: Vec<usize>,
    usual: usize,
}

/// What the page keeps of a puzzle.
#[derive(Serialize)]
pub(super) struct Description {
    text: String,
    title: String,
    symbols: Vec<String>,
    givens: Vec<bool>,
    labels: Vec<String>,
    warnings: Vec<String>,
}

pub(super) fn catalogue() -> Catalogue {
    let offer = |kind: &Kind| KindOnOffer {
        name: kind.name(),
        sizes: kind.sizes(),
        usual: kind.usual_size(),
    };
    Catalogue {
        kinds: Kind::ALL.iter().map(offer).collect(),
        levels: Level::ALL,
        formats: Format::ALL.iter().map(|format| format.name()).collect(),
    }
}

pub(super) fn generate(request: &Request) -> Fallible<Description> {
    let level = *Level::ALL
        .iter()
        .find(|level| level.name() == request.level)
        .ok_or("unknown level")?;
    let generator = Generator::new(request.kind()?, request.size).level(level);
    let mut puzzle = generator
        .puzzles(request.number)
        .next()
        .ok_or("no puzzle was made")??;
    puzzle.set_title(&capitalised(&generator.describe()));
    describe(&puzzle)
}

/// The first puzzle of the text.
pub(super) fn read(request: &Request) -> Fallible<Description> {
    let mut reader = Reader::new(request.text.as_bytes());
    if let Some(&format) = Format::ALL
        .iter()
        .find(|format| format.name() == request.format)
    {
        reader = reader.format(format);
    }
    if !request.symbols.is_empty() {
        reader = reader.symbols(&request.symbols);
    }
    describe(&reader.next().ok_or("there is no puzzle")??)
}

pub(super) fn blank(request: &Request) -> Fallible<Description> {
    describe(Editor::new(request.kind()?, request.size)?.puzzle())
}

/// Gives the cells a clue in place of any that they had. An empty clue only clears them.
pub(super) fn edit(puzzle: Puzzle, request: &Request) -> Fallible<Description> {
    let (cells, kind, clue) = (request.cells(&puzzle), request.kind()?, request.clue.trim());
    let first = *cells.first().ok_or("pick some cells first")?;
    let mut editor = Editor::open(kind, puzzle);
    if clue.is_empty() {
        editor.clear(&cells);
    } else if kind == Kind::Sudoku {
        let value = editor.puzzle().value_of(clue);
        editor.clear(&cells);
        editor.set_given(first, value.ok_or("that is not a value of the puzzle")?)?;
    } else {
        editor.set_cage(&cells, clue.parse()?)?;
    }
    describe(editor.puzzle())
}

fn describe(puzzle: &Puzzle) -> Fallible<Description> {
    let untitled = format!("{0}×{0} puzzle", puzzle.size());
    Ok(Description {
        text: puzzle.to_text(Format::Dat)?,
        title: puzzle.title().map_or(untitled, str::to_owned),
        symbols: puzzle
            .values()
            .iter()
            .map(|&value| puzzle.symbol(value))
            .collect(),
        givens: givens(puzzle),
        labels: puzzle.describe_cells(),
        warnings: (puzzle.warnings().map(|warning| capitalised(warning) + ".")).collect(),
    })
}
