//! What the browser page asks of the engine, as JSON. It is not part of the library's API.

mod analysis;
mod description;
mod draft;
mod explanation;
mod hint;
mod picture;
mod play;
mod request;
mod source;

use serde::Serialize;

use crate::ParseError;
use crate::words::capitalised;
use explanation::Explanation;
use request::{Fallible, Request};

/// Answers the page. It keeps the last explanation, which the page steps through.
#[derive(Default)]
pub struct Session {
    explanation: Option<Explanation>,
}

impl Session {
    /// The answer to one request, or the message to show in its place.
    pub fn handle(&mut self, request: &str) -> Result<String, String> {
        self.answer(request)
            .map_err(|error| match error.downcast_ref::<ParseError>() {
                Some(error) => source::complaint(error),
                None => capitalised(&format!("{error}.")),
            })
    }

    fn answer(&mut self, request: &str) -> Fallible<String> {
        let request: &Request = &serde_json::from_str(request)?;
        let puzzle = || request.puzzle();
        match &*request.action {
            "catalogue" => reply(source::catalogue()),
            "generate" => reply(source::generate(request)?),
            "read" => reply(source::read(request)?),
            "blank" => reply(source::blank(request)?),
            "links" => reply(source::links(&puzzle()?, request)?),

            "judge" => reply(play::judge(&puzzle()?, request)),
            "check" => reply(play::check(&puzzle()?, request)?),
            "pencil" => reply(play::pencil(&puzzle()?, request)?),
            "solve" => reply(play::solve(&puzzle()?)?),
            "hint" => reply(hint::hint(&puzzle()?, request)?),
            "explain" => {
                let explanation = Explanation::new(puzzle()?, request)?;
                reply(self.explanation.insert(explanation).outline())
            }
            "step" => {
                let explanation = self.explanation.as_ref().ok_or("nothing is explained")?;
                reply(explanation.step(request.number as usize)?)
            }

            "draft" => reply(draft::open(puzzle()?)?),
            "draw" => reply(draft::draw(puzzle()?, request)?),
            "remove" => reply(draft::remove(puzzle()?, request)?),
            "rename" => reply(draft::rename(puzzle()?, request)?),
            "verdict" => reply(analysis::verdict(&puzzle()?)),
            "diagnose" => reply(analysis::diagnose(&puzzle()?)?),
            "candidates" => reply(analysis::candidates(&puzzle()?)),
            "estimate" => reply(analysis::estimate(&puzzle()?)),
            "redundant" => reply(analysis::redundant(&puzzle()?)?),
            _ => Err("unknown action".into()),
        }
    }
}

fn reply(answer: impl Serialize) -> Fallible<String> {
    Ok(serde_json::to_string(&answer)?)
}
