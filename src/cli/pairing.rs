//! A file of puzzles and a file of their answers, read side by side.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use indicatif::ProgressBar;

use super::input::{self, Chunk, Chunks, Input};
use super::message::Fatal;
use super::options::Reading;
use crate::words::counted;
use crate::{Answer, Answers, Attempt, Puzzle};

/// It is more than any attempt may have.
const MAX_ATTEMPT_BYTES: u64 = 32 << 20;

pub(super) enum Paired {
    One(Box<Puzzle>, Attempt),
    Many(Box<Pairs>),
}

pub(super) struct Pairs {
    /// The names of the puzzles' file and the answers'.
    files: [Arc<str>; 2],
    puzzles: Input,
    answers: Answers<'static>,
    /// What has been read and not yet paired. Each of these chunks has one puzzle.
    early_puzzles: VecDeque<Chunk>,
    early_answers: VecDeque<Answer>,
    paired: usize,
}

pub(super) fn open(puzzles: &Path, answers: &Path, reading: &Reading) -> Result<Paired, Fatal> {
    let files = [puzzles, answers].map(|path| Arc::from(input::name(path)));
    let mut input = Input::new(&[puzzles.to_owned()], reading.clone());
    let early_puzzles = VecDeque::from_iter(std::iter::from_fn(|| input.next(1)).take(2));
    let sound: Result<Vec<Puzzle>, Fatal> = early_puzzles.iter().map(only_puzzle).collect();
    let open = || input::open(answers).map_err(|cause| Fatal::cannot_read(&files[1], &cause));
    if early_puzzles.len() < 2 {
        let puzzle = sound?.remove(0);
        input::warn(puzzles, &puzzle);
        let attempt = read_attempt(&puzzle, open()?, &files)?;
        return Ok(Paired::One(Box::new(puzzle), attempt));
    }
    let mut answers = Answers::new(open()?);
    let early_answers = VecDeque::from_iter(answers.by_ref().take(2));
    if early_answers.len() < 2 {
        // One damaged puzzle may have come apart in two.
        sound?;
    }
    Ok(Paired::Many(Box::new(Pairs {
        files,
        puzzles: input,
        answers,
        early_puzzles,
        early_answers,
        paired: 0,
    })))
}

fn only_puzzle(chunk: &Chunk) -> Result<Puzzle, Fatal> {
    let batches =
        (chunk.batches.as_ref()).map_err(|cause| Fatal::cannot_read(&chunk.file, cause))?;
    let puzzle = batches[0].puzzles().next().expect("a batch has a puzzle");
    puzzle.map_err(|error| Fatal::bad_input(&chunk.file, &error))
}

fn read_attempt(
    puzzle: &Puzzle,
    source: impl Read,
    files: &[Arc<str>; 2],
) -> Result<Attempt, Fatal> {
    let mut text = Vec::new();
    (source.take(MAX_ATTEMPT_BYTES).read_to_end(&mut text))
        .map_err(|cause| Fatal::cannot_read(&files[1], &cause))?;
    puzzle.read_attempt(&text[..]).map_err(|error| {
        let answers = || Answers::new(&text[..]);
        let sound = answers()
            .take(2)
            .filter(|answer| answer.read(puzzle).is_ok());
        match sound.count() {
            2 => Fatal::cannot_read(&files[1], &mismatch(&files[0], 1, answers().count())),
            _ => Fatal::bad_input(&files[1], &error),
        }
    })
}

fn mismatch(puzzle_file: &str, puzzles: usize, answers: usize) -> io::Error {
    let (puzzles, answers) = (counted(puzzles, "puzzle"), counted(answers, "answer"));
    io::Error::other(format!("it has {answers}, but {puzzle_file} has {puzzles}"))
}

impl Pairs {
    fn next_puzzles(&mut self, limit: usize) -> Option<Chunk> {
        (self.early_puzzles.pop_front()).or_else(|| self.puzzles.next(limit))
    }

    /// Once one file has ended, the error for whatever the other still has.
    fn leftovers(&mut self) -> Option<Chunk> {
        const CHUNK: usize = 4096;
        let chunks = std::iter::from_fn(|| self.next_puzzles(CHUNK));
        let puzzles: usize = chunks.map(|chunk| chunk.puzzle_count()).sum();
        let answers = self
            .early_answers
            .drain(..)
            .chain(&mut self.answers)
            .count();
        (puzzles != answers).then(|| {
            let cause = mismatch(&self.files[0], self.paired + puzzles, self.paired + answers);
            Chunk::unreadable(self.files[1].clone(), cause)
        })
    }
}

impl Chunks for Pairs {
    fn next(&mut self, limit: usize) -> Option<Chunk> {
        let lacking = limit.saturating_sub(self.early_answers.len());
        self.early_answers
            .extend(self.answers.by_ref().take(lacking));
        let limit = limit.min(self.early_answers.len());
        let Some(mut chunk) = (limit > 0).then(|| self.next_puzzles(limit)).flatten() else {
            return self.leftovers();
        };
        let answers = self.early_answers.drain(..chunk.puzzle_count()).collect();
        chunk.answers = Some((self.files[1].clone(), answers));
        self.paired += chunk.puzzle_count();
        Some(chunk)
    }

    fn is_ready(&self) -> bool {
        !self.early_puzzles.is_empty() || self.puzzles.is_ready()
    }

    fn progress(&self) -> &ProgressBar {
        self.puzzles.progress()
    }
}
