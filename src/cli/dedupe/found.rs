//! The part of the work that needs no order: each puzzle's id and text.

use std::time::Instant;

use crate::cli::report::{Report, Totals};
use crate::{Batch, Format, ParseError, Passage, Puzzle, PuzzleId};

/// What is written of the puzzles that are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Texts {
    None,
    AsRead,
    /// As read where that is JSON, since the output's name promises it.
    Json,
}

pub(super) struct Found<'b> {
    pub(super) line: u64,
    pub(super) id: Result<PuzzleId, ParseError>,
    /// A puzzle with any may have rules that its id knows nothing of, so it repeats no other.
    pub(super) warnings: Vec<String>,
    pub(super) is_one_line: bool,
    pub(super) passage: Option<&'b Passage>,
    /// Its text, if that is wanted and it has no passage that will do.
    pub(super) rewritten: Option<String>,
}

/// What becomes of the puzzles, which it gets in the order of the input.
pub(super) trait Sieve: Send {
    /// Returns whether a sound puzzle is new.
    fn sift(&mut self, found: Found<'_>, report: &mut Report) -> Option<bool>;
}

pub(super) fn in_batches<'b>(
    batches: &'b [Batch],
    texts: Texts,
    totals: &mut Totals,
) -> Vec<Found<'b>> {
    let (mut all, started, parsed_before) = (Vec::new(), Instant::now(), totals.parsing);
    for batch in batches {
        let blank = |index: usize, id| Found {
            line: batch.line_number() + index as u64,
            id,
            warnings: Vec::new(),
            is_one_line: batch.is_one_line(),
            passage: (batch.passage(index))
                .filter(|passage| texts != Texts::Json || passage.format() == Format::Json),
            rewritten: None,
        };
        let needs_text = |found: &Found<'_>| texts != Texts::None && found.passage.is_none();
        if let Some(lines) = batch.sudoku_lines() {
            all.extend(lines.iter().enumerate().map(|(index, line)| {
                let mut found = blank(index, Ok(line.id()));
                found.rewritten = needs_text(&found).then(|| rewritten(&line.into(), texts));
                found
            }));
            continue;
        }
        let parse_started = Instant::now();
        let parsed = batch.puzzles().next().expect("a batch has a puzzle");
        totals.parsing += parse_started.elapsed();
        all.push(match parsed {
            Ok(puzzle) => {
                let mut found = blank(0, Ok(puzzle.id().expect("a file has only built-in rules")));
                found.warnings.extend(puzzle.warnings().map(str::to_owned));
                found.rewritten = needs_text(&found).then(|| rewritten(&puzzle, texts));
                found
            }
            Err(error) => blank(0, Err(error)),
        });
    }
    totals.working += started
        .elapsed()
        .saturating_sub(totals.parsing - parsed_before);
    all
}

fn rewritten(puzzle: &Puzzle, texts: Texts) -> String {
    let format = match texts {
        Texts::Json => Format::Json,
        _ if puzzle.is_one_line() => Format::Line,
        _ => Format::Dat,
    };
    let text = puzzle
        .to_text(format)
        .or_else(|_| puzzle.to_text(Format::Dat));
    (text
        .expect("a cage grid holds every built-in rule")
        .trim_end())
    .to_owned()
}
