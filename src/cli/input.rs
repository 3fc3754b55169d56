//! The files that a command reads, as one stream of batches.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::ProgressBar;

use super::message::{self, Fatal};
use super::options::Reading;
use crate::words::counted;
use crate::{Answer, Attempt, Batch, ParseError, Puzzle, Reader};

const DEFAULT_FILE: &str = "puzzle.dat";

/// A link has one of these, even without its scheme.
const LINK_SIGNS: [&str; 5] = ["://", "?load=", "?id=", "?q=", "sudokupad.app/"];

/// How the packed data of a link starts.
const PACKED_STARTS: [&str; 5] = ["N4I", "fpuzN4I", "fpuzzlesN4I", "sclN4I", "ctcN4I"];

/// Consecutive puzzles of one file.
pub(super) struct Chunk {
    pub(super) file: Arc<str>,
    pub(super) batches: io::Result<Vec<Batch>>,
    /// Whether it is the first puzzle, with no sign of a second.
    pub(super) is_alone: bool,
    /// A file of answers, and the one in it for each puzzle.
    pub(super) answers: Option<(Arc<str>, Vec<Answer>)>,
}

/// A puzzle's answer, and the file that has it.
#[derive(Clone, Copy)]
pub(super) struct Answered<'a> {
    pub(super) file: &'a str,
    pub(super) answer: &'a Answer,
}

impl Chunk {
    pub(super) fn unreadable(file: Arc<str>, cause: io::Error) -> Self {
        Self {
            file,
            batches: Err(cause),
            is_alone: false,
            answers: None,
        }
    }

    pub(super) fn puzzle_count(&self) -> usize {
        self.batches.iter().flatten().map(Batch::puzzle_count).sum()
    }

    /// The answer to puzzle `index` of a `batch` that has this many puzzles `before` it.
    pub(super) fn answer<'a>(
        &'a self,
        batch: &'a Batch,
        before: usize,
        index: usize,
    ) -> Option<Answered<'a>> {
        let (file, answer) = match &self.answers {
            Some((file, answers)) => (file, &answers[before + index]),
            None => (&self.file, batch.answer(index)?),
        };
        Some(Answered { file, answer })
    }
}

/// Where a run gets its puzzles.
pub(super) trait Chunks: Send {
    /// Waits for one puzzle, and adds those that have arrived with it, up to `limit`.
    fn next(&mut self, limit: usize) -> Option<Chunk>;

    /// Whether the next read cannot keep anyone waiting, as only that of a pipe or a terminal can.
    fn is_ready(&self) -> bool;

    /// The bytes that have been read. It is hidden at first.
    fn progress(&self) -> &ProgressBar;
}

pub(super) struct Input {
    waiting: VecDeque<PathBuf>,
    current: Option<(Arc<str>, Reader<'static>)>,
    reading: Reading,
    adapt: fn(Reader<'static>) -> Reader<'static>,
    has_started: bool,
    progress: ProgressBar,
}

impl Input {
    pub(super) fn new(files: &[PathBuf], reading: Reading) -> Self {
        let progress = ProgressBar::hidden();
        let waiting: VecDeque<PathBuf> = or_default(files).into();
        let length =
            |path: &PathBuf| Some(path.metadata().ok().filter(|data| data.is_file())?.len());
        if let Some(total) = waiting.iter().map(length).sum() {
            progress.set_length(total);
        }
        Self {
            waiting,
            current: None,
            reading,
            adapt: |reader| reader,
            has_started: false,
            progress,
        }
    }

    /// Has each file's reader keep more than the puzzles.
    pub(super) fn through(self, adapt: fn(Reader<'static>) -> Reader<'static>) -> Self {
        Self { adapt, ..self }
    }
}

impl Chunks for Input {
    fn progress(&self) -> &ProgressBar {
        &self.progress
    }

    fn is_ready(&self) -> bool {
        self.progress.length().is_some()
            || (self.current.as_ref()).is_some_and(|(_, reader)| reader.has_more_ready())
    }

    fn next(&mut self, limit: usize) -> Option<Chunk> {
        loop {
            let Some((file, reader)) = &mut self.current else {
                let path = self.waiting.pop_front()?;
                let file: Arc<str> = name(&path).into();
                match open(&path) {
                    Ok(source) => {
                        let source = self.progress.wrap_read(source);
                        self.current = Some((file, (self.adapt)(self.reading.reader(source))));
                        continue;
                    }
                    Err(cause) => return Some(Chunk::unreadable(file, cause)),
                }
            };
            let (mut batches, mut count) = (Vec::new(), 0);
            while count < limit
                && (count == 0 || reader.has_more_ready())
                && let Some(batch) = reader.next_batch(limit - count)
            {
                count += batch.puzzle_count();
                batches.push(batch);
            }
            if count == 0 {
                self.current = None;
                continue;
            }
            let is_first = !std::mem::replace(&mut self.has_started, true);
            let is_last = self.waiting.is_empty() && !reader.has_more_ready();
            return Some(Chunk {
                file: file.clone(),
                batches: Ok(batches),
                is_alone: is_first && is_last && count == 1,
                answers: None,
            });
        }
    }
}

/// What to read when no file is named.
pub(super) fn default_path() -> PathBuf {
    PathBuf::from(if has_piped_input() { "-" } else { DEFAULT_FILE })
}

pub(super) fn or_default(files: &[PathBuf]) -> Vec<PathBuf> {
    if files.is_empty() {
        vec![default_path()]
    } else {
        files.to_vec()
    }
}

/// Reads every puzzle into memory, each with the name of its file. There is at least one.
pub(super) fn read_all(
    files: &[PathBuf],
    reading: &Reading,
) -> Result<Vec<(String, Puzzle)>, Fatal> {
    let mut all = Vec::new();
    for path in or_default(files) {
        let puzzles: Vec<Puzzle> = read_with(&path, |source| reading.reader(source).collect())?;
        puzzles.iter().for_each(|puzzle| warn(&path, puzzle));
        all.extend(puzzles.into_iter().map(|puzzle| (name(&path), puzzle)));
    }
    Ok(all)
}

/// Reads the puzzle with this `number`, from 1, or else the only one. It parses and keeps no other.
pub(super) fn read_numbered(
    path: &Path,
    reading: &Reading,
    number: Option<NonZeroUsize>,
) -> Result<Puzzle, Fatal> {
    const BATCH: usize = 4096;
    let (mut count, mut chosen) = (0, None);
    read_with(path, |source| {
        let (mut reader, index) = (
            reading.reader(source),
            number.map_or(0, |number| number.get() - 1),
        );
        while (chosen.is_none() || number.is_none())
            && let Some(batch) = reader.next_batch(BATCH)
        {
            if (count..count + batch.puzzle_count()).contains(&index) {
                chosen = batch.puzzles().nth(index - count).transpose()?;
            }
            count += batch.puzzle_count();
        }
        Ok(())
    })?;
    chosen
        .filter(|_| number.is_some() || count == 1)
        .inspect(|puzzle| warn(path, puzzle))
        .ok_or_else(|| {
            let count = counted(count, "puzzle");
            Fatal::usage(format_args!("the file has {count}: pick one with --number"))
        })
}

/// Reads a file that must hold exactly one puzzle, and the attempt at it: the one in another file,
/// or the one that was saved with it, or else an empty one.
pub(super) fn read_position(
    path: &Path,
    attempt: Option<&Path>,
    reading: &Reading,
) -> Result<(Puzzle, Attempt), Fatal> {
    let puzzle = read_with(path, |source| reading.reader(source).only())?;
    warn(path, &puzzle);
    let attempt = match attempt {
        Some(path) => read_with(path, |source| puzzle.read_attempt(source))?,
        None => (puzzle.saved_attempt().cloned()).unwrap_or_else(|| Attempt::new(puzzle.size())),
    };
    Ok((puzzle, attempt))
}

fn read_with<T>(
    path: &Path,
    read: impl FnOnce(Box<dyn Read + Send>) -> Result<T, ParseError>,
) -> Result<T, Fatal> {
    let name = name(path);
    let source = open(path).map_err(|cause| Fatal::cannot_read(&name, &cause))?;
    read(source).map_err(|error| Fatal::bad_input(&name, &error))
}

pub(super) fn warn(path: &Path, puzzle: &Puzzle) {
    for warning in puzzle.warnings() {
        let (file, line) = (name(path), line_of(puzzle));
        message::print(&message::warning(format_args!("{file}:{line}: {warning}")));
    }
}

/// The line that messages give for a puzzle.
pub(super) fn line_of(puzzle: &Puzzle) -> u64 {
    puzzle.line_number().unwrap_or(0)
}

/// What messages call a file.
pub(super) fn name(path: &Path) -> String {
    match path.as_os_str() == "-" {
        true => "<stdin>".to_owned(),
        false if as_link(path).is_some() => "<link>".to_owned(),
        false => path.display().to_string(),
    }
}

/// The argument, if it names no file and is a link or an ISS string.
fn as_link(path: &Path) -> Option<&str> {
    let text = path.to_str()?.trim();
    let is_string = (text.strip_prefix('.'))
        .is_some_and(|rest| rest.starts_with(|first: char| first == '~' || first.is_uppercase()));
    let is_link = LINK_SIGNS.iter().any(|sign| text.contains(sign))
        || PACKED_STARTS.iter().any(|start| text.starts_with(start));
    ((is_string || is_link) && !path.exists()).then_some(text)
}

pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    log::info!("loading {}", message::escaped(name(path)));
    if path.as_os_str() == "-" {
        return Ok(Box::new(io::stdin()));
    }
    if let Some(link) = as_link(path) {
        let one_puzzle = link.replace(['\r', '\n'], "");
        return Ok(Box::new(io::Cursor::new(one_puzzle)));
    }
    let file = File::open(path)?;
    match file.metadata()?.is_dir() {
        true => Err(io::ErrorKind::IsADirectory.into()),
        false => Ok(Box::new(file)),
    }
}

/// Whether standard input is a pipe or a file, and not a terminal or `/dev/null`.
fn has_piped_input() -> bool {
    #[cfg(unix)]
    {
        use std::os::{fd::AsFd, unix::fs::FileTypeExt};
        let data =
            (io::stdin().as_fd().try_clone_to_owned()).and_then(|fd| File::from(fd).metadata());
        if data.is_ok_and(|data| data.file_type().is_char_device()) {
            return false;
        }
    }
    !io::stdin().is_terminal()
}
