//! What the browser page asks of the engine, as JSON. It is not part of the library's API.

mod editor;

use std::error::Error;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::check::{self, Diagnosis};
use crate::explain::{Hint, Level, Step};
use crate::format::{Format, ParseError, Reader};
use crate::generate::{Generator, Kind};
use crate::grid::{Attempt, Cell};
use crate::puzzle::Puzzle;
use crate::render::{Drawing, Highlight};
use crate::solve::Solver;
use crate::words::{capitalised, counted, list};

type Answer = Result<Json, Box<dyn Error>>;

/// A request's fields. Each action reads those that it needs. Cells are indices in reading
/// order, and entries and marks are places among the puzzle's symbols.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    action: String,
    text: String,
    entries: Vec<Option<usize>>,
    marks: Vec<Vec<usize>>,
    cells: Vec<usize>,
    kind: String,
    level: String,
    size: usize,
    /// A seed, or the number of a step.
    number: u64,
    clue: String,
    format: String,
    symbols: String,
}

/// Answers the page. It keeps the last explanation, which the page steps through.
#[derive(Default)]
pub struct Session {
    explanation: Vec<(Step, Drawing)>,
}

impl Session {
    /// The answer to one request, or the message to show in its place.
    pub fn handle(&mut self, request: &str) -> Result<String, String> {
        let answer = serde_json::from_str(request)
            .map_err(Into::into)
            .and_then(|request| self.answer(&request));
        answer.map(|json| json.to_string()).map_err(|error| {
            match error.downcast_ref::<ParseError>() {
                Some(error) => format!(
                    "{}\n{}",
                    capitalised(&error.to_string()),
                    error.source_line().chars().take(200).collect::<String>()
                ),
                None => capitalised(&format!("{error}.")),
            }
        })
    }

    fn answer(&mut self, request: &Request) -> Answer {
        let puzzle = || request.text.parse::<Puzzle>();
        match &*request.action {
            "catalogue" => Ok(catalogue()),
            "generate" => generate(request),
            "read" => describe(&read(request)?),
            "blank" => describe(&editor::blank(request)?),
            "edit" => describe(&editor::edit(&puzzle()?, request)?),
            "draw" => Ok(draw(&puzzle()?, request)),
            "diagnose" => diagnose(&puzzle()?),
            "check" => check(&puzzle()?, request),
            "hint" => hint(&puzzle()?, request),
            "solve" => solve(&puzzle()?),
            "explain" => self.explain(&puzzle()?, request),
            "step" => {
                let (step, drawing) = self
                    .explanation
                    .get(request.number as usize)
                    .ok_or("there is no such step")?;
                Ok(
                    json!({ "sentence": step.to_string(), "technique": step.technique().name(), "picture": picture(drawing) }),
                )
            }
            _ => Err("unknown action".into()),
        }
    }

    fn explain(&mut self, puzzle: &Puzzle, request: &Request) -> Answer {
        let mut walk = Solver::new().walk(puzzle, &request.attempt(puzzle))?;
        self.explanation =
            std::iter::from_fn(|| walk.next_drawn().transpose()).collect::<Result<_, _>>()?;
        Ok(self.explanation.len().into())
    }
}

impl Request {
    fn kind(&self) -> Result<Kind, &'static str> {
        Kind::ALL
            .iter()
            .copied()
            .find(|kind| kind.name() == self.kind)
            .ok_or("unknown kind")
    }

    fn attempt(&self, puzzle: &Puzzle) -> Attempt {
        let mut attempt = Attempt::new(puzzle.size());
        for (cell, entry) in puzzle.cells().zip(&self.entries) {
            attempt.set(
                cell,
                entry.and_then(|digit| puzzle.values().get(digit).copied()),
            );
        }
        attempt
    }

    fn cells(&self, puzzle: &Puzzle) -> Vec<Cell> {
        puzzle
            .cells()
            .filter(|cell| self.cells.contains(&cell.index(puzzle.size())))
            .collect()
    }
}

fn indices(cells: impl IntoIterator<Item = Cell>, puzzle: &Puzzle) -> Vec<usize> {
    cells
        .into_iter()
        .map(|cell| cell.index(puzzle.size()))
        .collect()
}

fn catalogue() -> Json {
    let kind = |kind: &Kind| json!({ "name": kind.name(), "sizes": kind.sizes(), "usual": kind.usual_size() });
    json!({
        "kinds": Kind::ALL.iter().map(kind).collect::<Vec<_>>(),
        "levels": Level::ALL.iter().map(|level| level.name()).collect::<Vec<_>>(),
        "formats": Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>(),
    })
}

fn generate(request: &Request) -> Answer {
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
fn read(request: &Request) -> Result<Puzzle, Box<dyn Error>> {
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
    Ok(reader.next().ok_or("there is no puzzle")??)
}

/// What the page keeps of a puzzle.
fn describe(puzzle: &Puzzle) -> Answer {
    let drawing = Drawing::new(puzzle);
    Ok(json!({
        "text": puzzle.to_text(Format::Dat)?,
        "title": puzzle.title().map_or(format!("{0}×{0} puzzle", puzzle.size()), str::to_owned),
        "symbols": drawing.symbols,
        "givens": drawing.squares.iter().map(|square| square.is_given).collect::<Vec<_>>(),
        "labels": puzzle.describe_cells(),
    }))
}

fn picture(drawing: &Drawing) -> Json {
    let scene = drawing.to_scene("The grid");
    json!({ "svg": scene.to_svg(), "frame": drawing.grid_within(&scene) })
}

fn draw(puzzle: &Puzzle, request: &Request) -> Json {
    let mut drawing = Drawing::new(puzzle)
        .attempt(&request.attempt(puzzle))
        .highlight(request.cells(puzzle), Highlight::Focus);
    for (square, marks) in drawing
        .squares
        .iter_mut()
        .zip(&request.marks)
        .filter(|(_, marks)| !marks.is_empty())
    {
        square.marks = marks
            .iter()
            .copied()
            .filter(|&digit| digit < puzzle.size())
            .collect();
    }
    picture(&drawing)
}

fn remark(status: &str, message: String, cells: Vec<usize>) -> Answer {
    Ok(json!({ "status": status, "stages": [message], "cells": cells }))
}

fn diagnose(puzzle: &Puzzle) -> Answer {
    match check::diagnose(puzzle, &Solver::new())? {
        Diagnosis::Unique(_) => remark(
            "unique",
            "The puzzle has exactly one solution.".to_owned(),
            Vec::new(),
        ),
        Diagnosis::Several([a, b]) => {
            let message =
                "The puzzle has more than one solution. Two of them differ in the marked cells.";
            remark(
                "several",
                message.to_owned(),
                indices(puzzle.cells().filter(|&cell| a[cell] != b[cell]), puzzle),
            )
        }
        Diagnosis::None(clash, repairs) => {
            let names = list(
                clash.rules.iter().map(|&index| puzzle.name_rule(index)),
                "and",
            );
            let advice = repairs.first().map(|repair| {
                format!(
                    " It has one if {} becomes {}.",
                    puzzle.name_rule(repair.rule),
                    repair.clue
                )
            });
            let rules = clash
                .rules
                .iter()
                .filter_map(|&index| puzzle.constraints().nth(index));
            let message = format!(
                "The puzzle has no solution, because of {names}.{}",
                advice.unwrap_or_default()
            );
            remark(
                "none",
                message,
                indices(rules.flat_map(|rule| rule.cells()).copied(), puzzle),
            )
        }
    }
}

fn check(puzzle: &Puzzle, request: &Request) -> Answer {
    let (solver, attempt) = (Solver::new(), request.attempt(puzzle));
    if solver.solve(puzzle).count() == 0 {
        return diagnose(puzzle);
    }
    let mistakes = check::mistakes(puzzle, &attempt, &solver)?;
    let empty = Drawing::new(puzzle)
        .attempt(&attempt)
        .squares
        .iter()
        .filter(|square| square.digit.is_none())
        .count();
    match (mistakes.first(), empty) {
        (Some(first), _) => {
            let cells = mistakes
                .iter()
                .flat_map(|mistake| mistake.cells.iter().copied());
            remark(
                "mistake",
                format!("There is a mistake. {}", first.sentence),
                indices(cells, puzzle),
            )
        }
        (None, 0) => remark("solved", "Solved!".to_owned(), Vec::new()),
        (None, _) => remark(
            "correct",
            format!("No mistakes so far, with {} to go.", counted(empty, "cell")),
            Vec::new(),
        ),
    }
}

fn hint(puzzle: &Puzzle, request: &Request) -> Answer {
    match Solver::new().hint(puzzle, &request.attempt(puzzle))? {
        Hint::Mistake { cells, message } => remark(
            "mistake",
            format!("There is a mistake. {message}"),
            indices(cells, puzzle),
        ),
        Hint::Next { stages, cells, .. } => {
            Ok(json!({ "status": "hint", "stages": stages, "cells": indices(cells, puzzle) }))
        }
        Hint::Solved => remark("solved", "Solved!".to_owned(), Vec::new()),
    }
}

fn solve(puzzle: &Puzzle) -> Answer {
    let solution = Solver::new()
        .solve(puzzle)
        .into_solution()
        .ok_or("the puzzle has no solution")?;
    Ok(solution
        .values()
        .iter()
        .map(|&value| puzzle.value_set().digit(value))
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(request: &Json) -> Result<Json, String> {
        Session::default()
            .handle(&request.to_string())
            .map(|answer| serde_json::from_str(&answer).unwrap())
    }

    #[test]
    fn a_drawn_cage_replaces_those_that_it_overlaps() {
        let mut text =
            ask(&json!({ "action": "blank", "kind": "kenken", "size": 3 })).unwrap()["text"].take();
        for (cells, clue) in [
            (json!([0, 1]), "3+"),
            (json!([1, 2]), "6x"),
            (json!([8]), "2"),
        ] {
            text = ask(&json!({ "action": "edit", "kind": "kenken", "text": text, "cells": cells, "clue": clue })).unwrap()["text"].take();
        }
        assert_eq!(text, "3\n.AA\n...\n..B\nA * 6\nB = 2\n");
        let refusal = ask(
            &json!({ "action": "edit", "kind": "kenken", "text": text, "cells": [0], "clue": "six" }),
        );
        assert!(refusal.unwrap_err().contains("is not a clue"));
    }

    #[test]
    fn a_game_that_does_not_fit_its_puzzle_still_draws() {
        let request = json!({ "action": "draw", "text": "1\n.", "entries": [7, 0], "marks": [[9], [0]], "cells": [5] });
        assert!(
            ask(&request).unwrap()["svg"]
                .as_str()
                .unwrap()
                .starts_with("<svg")
        );
    }
}
