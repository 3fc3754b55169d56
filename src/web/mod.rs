//! What the browser page asks of the engine, as JSON. It is not part of the library's API.

mod picture;
mod remark;
mod request;
mod source;

use serde::Serialize;

use crate::words::capitalised;
use crate::{ParseError, Puzzle, Solver};
use picture::Explanation;
use request::{Fallible, Request};

/// Answers the page. It keeps the last explanation, which the page steps through.
#[derive(Default)]
pub struct Session {
    explanation: Explanation,
}

impl Session {
    /// The answer to one request, or the message to show in its place.
    pub fn handle(&mut self, request: &str) -> Result<String, String> {
        self.answer(request)
            .map_err(|error| match error.downcast_ref::<ParseError>() {
                Some(error) => format!(
                    "{}\n{}",
                    capitalised(&error.to_string()),
                    error.source_line().chars().take(200).collect::<String>()
                ),
                None => capitalised(&format!("{error}.")),
            })
    }

    fn answer(&mut self, request: &str) -> Fallible<String> {
        let request: &Request = &serde_json::from_str(request)?;
        let puzzle = || request.text.parse::<Puzzle>();
        match &*request.action {
            "catalogue" => reply(source::catalogue()),
            "generate" => reply(source::generate(request)?),
            "read" => reply(source::read(request)?),
            "blank" => reply(source::blank(request)?),
            "edit" => reply(source::edit(puzzle()?, request)?),
            "draw" => reply(picture::draw(&puzzle()?, request)),
            "diagnose" => reply(remark::diagnose(&puzzle()?)?),
            "check" => reply(remark::check(&puzzle()?, request)?),
            "hint" => reply(remark::hint(&puzzle()?, request)?),
            "solve" => reply(solve(&puzzle()?)?),
            "explain" => {
                self.explanation = Explanation::new(&puzzle()?, request)?;
                reply(self.explanation.len())
            }
            "step" => reply(self.explanation.step(request.number as usize)?),
            _ => Err("unknown action".into()),
        }
    }
}

fn reply(answer: impl Serialize) -> Fallible<String> {
    Ok(serde_json::to_string(&answer)?)
}

/// The entry of each cell.
fn solve(puzzle: &Puzzle) -> Fallible<Vec<Option<usize>>> {
    let outcome = Solver::new().solve(puzzle);
    let solution = outcome.solution().ok_or("the puzzle has no solution")?;
    let place = |value| puzzle.values().binary_search(value).ok();
    Ok(solution.values().iter().map(place).collect())
}
