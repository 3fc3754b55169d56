//! `kenken dedupe`

mod copies;
mod found;
mod listing;

use std::sync::Mutex;

use clap::Args;

use super::input::{self, Input};
use super::message::{self, Fatal};
use super::output::Content;
use super::{Status, options, pipeline};
use crate::Reader;
use crate::threads::lock;
use crate::words::counted;
use copies::Copies;
use found::{Sieve, Texts};
use listing::Listing;

#[derive(Args)]
pub(super) struct Arguments {
    /// In place of the puzzles, list each one's id and place, and what it repeats; --json does too
    #[arg(long)]
    ids: bool,
    #[command(flatten)]
    batch: options::Batch,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Fatal> {
    let (files, common) = (&arguments.batch.files, &arguments.batch.common);
    let ending = common.output.path.as_deref().and_then(Content::ending);
    let texts = match ending.as_deref() {
        _ if arguments.ids || common.json => Texts::None,
        Some("json" | "jsonl" | "ndjson") => Texts::Json,
        _ => Texts::AsRead,
    };
    let content = Content::text(common.json || texts == Texts::Json);
    let output = common.output.open(content, &input::or_default(files))?;
    let input = Input::new(files, common.reading.clone());
    let (input, sieve): (_, Box<dyn Sieve>) = match texts {
        Texts::None => (input, Box::new(Listing::default())),
        _ => (
            input.through(Reader::with_passages),
            Box::new(Copies::default()),
        ),
    };

    let progress = Mutex::new((sieve, Tally::default()));
    let totals = pipeline::run_in_turn(input, output, common, &|batches, report, await_turn| {
        let found = found::in_batches(batches, texts, &mut report.totals);
        await_turn(report);
        let (sieve, tally) = &mut *lock(&progress);
        for found in found {
            match sieve.sift(found, report) {
                Some(true) => tally.kept += 1,
                Some(false) => tally.repeats += 1,
                None => {}
            }
        }
    })?;
    let Tally { kept, repeats } = lock(&progress).1;
    if kept > 0 {
        let (kept, repeats) = (counted(kept, "puzzle"), counted(repeats, "repeat"));
        message::print(&match texts {
            Texts::None => format!("found {kept} and {repeats}\n"),
            _ => format!("kept {kept}, and dropped {repeats}\n"),
        });
    }
    Ok(totals.status)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    kept: usize,
    repeats: usize,
}
