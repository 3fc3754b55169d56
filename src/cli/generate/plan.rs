//! Which size and level each puzzle of a run has.

use std::ops::Range;

use super::arguments::Arguments;
use crate::Generator;
use crate::cli::message::{self, Fatal};
use crate::words::list;

/// Above this size every level has puzzles.
const SMALL: usize = 6;

/// The puzzles of one size and level.
pub(super) struct Part {
    pub(super) generator: Generator,
    pub(super) indices: Range<u64>,
}

/// Shares the whole series out evenly, and returns what this run makes of it.
pub(super) fn parts(arguments: &Arguments) -> Result<Vec<Part>, Fatal> {
    let run = arguments.indices()?;
    let total = arguments.total.unwrap_or(run.end);
    if total < run.end {
        let end = run.end;
        return Err(Fatal::usage(format_args!(
            "--start and --count reach {end} puzzles, which is more than --total {total}"
        )));
    }
    let generators = possible(arguments.generators());
    let count = generators.len() as u128;
    let first_of = |part: u128| (part * u128::from(total)).div_ceil(count) as u64;
    let parts = (0..).zip(generators).map(|(part, generator)| Part {
        generator,
        indices: first_of(part).max(run.start)..first_of(part + 1).min(run.end),
    });
    Ok(parts.filter(|part| !part.indices.is_empty()).collect())
}

/// Leaves out the levels that a small grid lacks, unless that leaves nothing. Whether it has one
/// goes by a fixed seed and no time limit, so that every shard agrees.
fn possible(generators: Vec<(usize, Generator)>) -> Vec<Generator> {
    let is_range = generators.len() > 1;
    let (kept, lacking): (Vec<_>, Vec<_>) =
        generators.into_iter().partition(|(size, generator)| {
            !is_range
                || *size > SMALL
                || generator.puzzles(0).next().is_some_and(|made| made.is_ok())
        });
    if !kept.is_empty() && !lacking.is_empty() {
        let names = list(lacking.iter().map(|(_, lacking)| lacking.describe()), "or");
        message::print(&message::warning(format_args!(
            "found no {names}, so the other sizes and levels share the count"
        )));
    }
    let chosen = if kept.is_empty() { lacking } else { kept };
    chosen.into_iter().map(|(_, generator)| generator).collect()
}
