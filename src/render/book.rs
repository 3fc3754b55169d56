//! A book of numbered puzzles with an answer key.

use super::drawing::Drawing;
use super::pdf::{Document, PdfFile, Placed};
use super::scene::{Anchor, Ink, Point, Scene};
use crate::check::ExplainError;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::technique::Level;
use crate::words::{capitalised, one_line};

// All in points.
const MARGIN: f32 = 48.0;
const HEADING: f32 = 40.0;
const CAPTION: f32 = 17.0;
const GAP: f32 = 24.0;

/// A cell of a small puzzle stays about this size, in points for each unit of its scene.
const MAX_SCALE: f32 = 1.25;

/// The size of a book's pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8½ by 11 inches.
    Letter,
}

#[derive(Clone, Debug)]
struct Entry {
    puzzle: Puzzle,
    solution: Grid,
    level: Level,
}

/// Numbered puzzles with their levels, and an answer key. It needs the `pdf` feature.
///
/// ```
/// use kenken::{Book, Generator, Kind, Paper, Solver};
///
/// let mut book = Book::new("Warm-ups").paper(Paper::Letter);
/// for puzzle in Generator::new(Kind::KenKen, 4).puzzles(1).take(4) {
///     book.add(puzzle?, &Solver::new())?;
/// }
/// assert!(book.to_pdf().bytes().starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    title: String,
    paper: Paper,
    per_page: Option<usize>,
    entries: Vec<Entry>,
}

/// A picture with the words on the left and right above it.
struct Figure {
    scene: Scene,
    name: String,
    remark: String,
}

impl Book {
    /// An empty book on A4 paper, with this heading on each page of puzzles.
    pub fn new(title: &str) -> Self {
        Self {
            title: one_line(title),
            paper: Paper::A4,
            per_page: None,
            entries: Vec::new(),
        }
    }

    /// Sets the size of the pages.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets the puzzles on a page, from 1 to 6. Otherwise there are 4, or fewer if a grid is
    /// larger than 9×9.
    #[must_use]
    pub fn per_page(self, count: usize) -> Self {
        Self {
            per_page: Some(count.clamp(1, 6)),
            ..self
        }
    }

    /// Grades and solves a puzzle with `solver`, and adds it. It must have exactly one solution.
    pub fn add(&mut self, puzzle: Puzzle, solver: &Solver) -> Result<(), ExplainError> {
        let solver = solver.started();
        self.entries.push(Entry {
            level: solver.grade(&puzzle)?.level(),
            solution: solver.only_solution(&puzzle)?,
            puzzle,
        });
        Ok(())
    }

    /// Lays out the pages.
    pub fn to_pdf(&self) -> PdfFile {
        let mut document = Document::new();
        if self.entries.is_empty() {
            // Viewers refuse a file with no page.
            self.add_page(&mut document, &self.title, (1, 1), Vec::new());
        }
        let largest = self.entries.iter().map(|entry| entry.puzzle.size()).max();
        let per_page = self.per_page.unwrap_or(match largest {
            Some(..=9) => 4,
            Some(..=12) => 2,
            _ => 1,
        });
        let numbered: Vec<(usize, &Entry)> = (1..).zip(&self.entries).collect();
        let puzzle = |&(number, entry): &(usize, &Entry)| Figure {
            scene: Drawing::new(&entry.puzzle).to_scene(),
            name: entry
                .puzzle
                .title()
                .map_or(number.to_string(), |title| format!("{number}  {title}")),
            remark: capitalised(entry.level.name()),
        };
        let columns = if per_page < 4 { 1 } else { 2 };
        for page in numbered.chunks(per_page) {
            self.add_page(
                &mut document,
                &self.title,
                (columns, per_page.div_ceil(columns)),
                page.iter().map(puzzle).collect(),
            );
        }

        let answer = |&(number, entry): &(usize, &Entry)| {
            let mut drawing = Drawing::new(&entry.puzzle).solution(&entry.solution);
            // At this size the clues would be specks.
            drawing.notes.clear();
            drawing.squares.iter_mut().for_each(|square| {
                (square.clue, square.outline, square.is_given) = (String::new(), None, true)
            });
            Figure {
                scene: drawing.to_scene(),
                name: number.to_string(),
                remark: String::new(),
            }
        };
        let (columns, rows) = match largest {
            Some(..=9) => (3, 4),
            Some(..=16) => (2, 3),
            _ => (1, 1),
        };
        for page in numbered.chunks(columns * rows) {
            self.add_page(
                &mut document,
                "Answers",
                (columns, rows),
                page.iter().map(answer).collect(),
            );
        }
        document.finish(&self.title)
    }

    fn add_page(
        &self,
        document: &mut Document,
        heading: &str,
        (columns, rows): (usize, usize),
        figures: Vec<Figure>,
    ) {
        let (width, height): Point = match self.paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        let room = (width - 2.0 * MARGIN, height - 2.0 * MARGIN - HEADING);
        let mut words = Scene::new(width, height, "");
        let (heading, size) = fit(document, heading, 18.0, room.0);
        words.text(
            (width / 2.0, MARGIN + 12.0),
            size,
            Anchor::Middle,
            &heading,
            Ink::BLACK,
        );
        words.text(
            (width / 2.0, height - 28.0),
            10.0,
            Anchor::Middle,
            &(document.page_count() + 1).to_string(),
            Ink::MUTED,
        );

        let slot = (
            (room.0 + GAP) / columns as f32,
            (room.1 + GAP / 2.0) / rows as f32,
        );
        let mut placed: Vec<Placed<'_>> = Vec::new();
        for (
            index,
            Figure {
                scene,
                name,
                remark,
            },
        ) in figures.iter().enumerate()
        {
            let scale = ((slot.0 - GAP) / scene.width)
                .min((slot.1 - GAP / 2.0 - CAPTION) / scene.height)
                .min(MAX_SCALE);
            let drawn = scale * scene.width;
            let left = MARGIN + slot.0 * (index % columns) as f32 + (slot.0 - GAP - drawn) / 2.0;
            let top = MARGIN + HEADING + slot.1 * (index / columns) as f32 + CAPTION;
            let (name, size) = fit(
                document,
                name,
                12.0,
                drawn - 10.0 * document.font.width(remark) - 10.0,
            );
            words.text(
                (left + 1.0, top - 4.0),
                size,
                Anchor::Start,
                &name,
                Ink::BLACK,
            );
            words.text(
                (left + drawn - 1.0, top - 4.0),
                10.0,
                Anchor::End,
                remark,
                Ink::MUTED,
            );
            placed.push((scene, (left, top), scale));
        }
        placed.insert(0, (&words, (0.0, 0.0), 1.0));
        document.add_page((width, height), &placed);
    }
}

/// The text and the size at which it fits a `width`. It shrinks by up to a half, and is then cut.
fn fit(document: &Document, text: &str, size: f32, width: f32) -> (String, f32) {
    let fitting = width / document.font.width(text);
    if fitting >= size / 2.0 {
        return (text.to_owned(), size.min(fitting));
    }
    let mut left = width / (size / 2.0) - document.font.width("…");
    let fits = |character: &char| {
        left -= document.font.width(character.encode_utf8(&mut [0; 4]));
        left > 0.0
    };
    (
        text.chars().take_while(fits).chain(['…']).collect(),
        size / 2.0,
    )
}
