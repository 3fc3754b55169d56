//! The ways in which a puzzle comes to the page, and leaves it.

use serde::Serialize;

use super::description::Description;
use super::request::{Fallible, Request};
use crate::words::capitalised;
use crate::{
    Editor, Format, Generator, Gesture, Input, Kind, Level, ParseError, Puzzle, Reader, Tool,
    Variant,
};

/// What the page can offer.
#[derive(Serialize)]
pub(super) struct Catalogue {
    kinds: Vec<KindOnOffer>,
    levels: &'static [Level],
    variants: Vec<&'static str>,
    formats: Vec<&'static str>,
    tools: Vec<ToolOnOffer>,
}

#[derive(Serialize)]
struct KindOnOffer {
    name: &'static str,
    sizes: Vec<usize>,
    usual: usize,
    /// The tool that a setter starts with.
    tool: &'static str,
}

#[derive(Serialize)]
struct ToolOnOffer {
    keyword: &'static str,
    name: &'static str,
    meaning: String,
    gesture: Gesture,
    gathers: bool,
    /// Whether its cells nearly always touch, so that a tap elsewhere means another clue.
    compact: bool,
    inputs: Vec<Input>,
}

pub(super) fn catalogue() -> Catalogue {
    let kind = |kind: &Kind| KindOnOffer {
        name: kind.name(),
        sizes: kind.sizes(),
        usual: kind.usual_size(),
        tool: match kind {
            Kind::KenKen | Kind::Killer => "cage",
            Kind::Jigsaw => "piece",
            Kind::Futoshiki => "greater",
            Kind::Towers => "towers",
            _ => "given",
        },
    };
    let tool = |tool: Tool| ToolOnOffer {
        keyword: tool.keyword(),
        name: tool.name(),
        meaning: tool.meaning(),
        gesture: tool.gesture(),
        gathers: tool.gathers_clues(),
        compact: ["cage", "distinct", "piece"].contains(&tool.keyword()),
        inputs: tool.inputs(),
    };
    Catalogue {
        kinds: Kind::ALL.iter().map(kind).collect(),
        levels: Level::ALL,
        variants: Variant::ALL.iter().map(|variant| variant.name()).collect(),
        formats: Format::ALL.iter().map(|format| format.name()).collect(),
        tools: Tool::all().map(tool).collect(),
    }
}

pub(super) fn generate(request: &Request) -> Fallible<Description> {
    let level = Level::ALL
        .iter()
        .find(|level| level.name() == request.level);
    let variant = (Variant::ALL.iter()).find(|variant| variant.name() == request.variant);
    let generator = Generator::new(request.kind()?, request.size)
        .level(*level.ok_or("unknown level")?)
        .rules(variant.copied().as_slice());
    let mut puzzle = (generator.puzzles(request.number).next()).ok_or("no puzzle was made")??;
    puzzle.set_title(&capitalised(&generator.describe()));
    Description::of(&puzzle)
}

/// The first puzzle of the text.
pub(super) fn read(request: &Request) -> Fallible<Description> {
    let mut reader = Reader::new(request.text.as_bytes());
    if let Some(&format) = (Format::ALL.iter()).find(|format| format.name() == request.format) {
        reader = reader.format(format);
    }
    if !request.symbols.is_empty() {
        reader = reader.symbols(&request.symbols);
    }
    let mut description = Description::of(&reader.next().ok_or("there is no puzzle")??)?;
    if reader.next().is_some() {
        let warning = "The text goes on after this puzzle. Only the first one is open.";
        description.warnings.push(warning.to_owned());
    }
    Ok(description)
}

/// A reader's error, with the dialog's fields in the place of the program's options.
pub(super) fn complaint(error: &ParseError) -> String {
    let message = (error.to_string())
        .replace("`--from`", "Format")
        .replace("`--from ", "the Format `")
        .replace("--from", "the Format list")
        .replace("`--symbols ", "the Symbols `")
        .replace("--symbols", "the Symbols field")
        .replace("from `kenken convert`", "of ours");
    let quotation = String::from_iter(error.source_line().chars().take(200));
    format!("{}\n{quotation}", capitalised(&message))
}

pub(super) fn blank(request: &Request) -> Fallible<Description> {
    Description::of(Editor::new(request.kind()?, request.size)?.puzzle())
}

#[derive(Serialize)]
pub(super) struct Links {
    ours: String,
    /// One of these is empty.
    sudokupad: String,
    obstacle: String,
}

pub(super) fn links(puzzle: &Puzzle, request: &Request) -> Fallible<Links> {
    let (sudokupad, obstacle) = match puzzle.to_text(Format::SudokuPad) {
        Ok(link) => (link.trim_end().to_owned(), String::new()),
        Err(error) => (String::new(), error.obstacle().to_owned()),
    };
    Ok(Links {
        ours: puzzle.page_link(&request.address)?,
        sudokupad,
        obstacle,
    })
}
