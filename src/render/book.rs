//! A book of numbered puzzles with an answer key.

use super::Drawing;
use super::pdf::{Document, Placed, Printed};
use super::scene::{Anchor, Ink, Point, Scene};
use crate::explain::Level;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::words::capitalised;

// All in points.
const MARGIN: f32 = 48.0;
const HEADING: f32 = 40.0;
const CAPTION: f32 = 17.0;
const GAP: f32 = 24.0;

/// A cell of a small puzzle stays about this size, in points for each unit of its scene.
const MAX_SCALE: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Paper {
    A4,
    Letter,
}

pub(crate) struct Entry<'p> {
    pub(crate) puzzle: &'p Puzzle,
    pub(crate) solution: Grid,
    pub(crate) level: Level,
}

pub(crate) struct Book<'a> {
    pub(crate) title: &'a str,
    pub(crate) paper: Paper,
    /// 1, 2, 4 or 6.
    pub(crate) per_page: usize,
    pub(crate) entries: &'a [Entry<'a>],
}

/// A picture with the words on the left and right above it.
struct Figure {
    scene: Scene,
    name: String,
    remark: String,
}

impl Book<'_> {
    pub(crate) fn print(&self) -> Printed {
        let mut document = Document::new();
        let numbered: Vec<(usize, &Entry<'_>)> = (1..).zip(self.entries).collect();
        let puzzle = |&(number, entry): &(usize, &Entry<'_>)| Figure {
            scene: Drawing::new(entry.puzzle).to_scene(""),
            name: entry
                .puzzle
                .title()
                .map_or(number.to_string(), |title| format!("{number}  {title}")),
            remark: capitalised(entry.level.name()),
        };
        let columns = if self.per_page < 4 { 1 } else { 2 };
        for page in numbered.chunks(self.per_page) {
            self.add_page(
                &mut document,
                self.title,
                (columns, self.per_page / columns),
                page.iter().map(puzzle).collect(),
            );
        }

        let answer = |&(number, entry): &(usize, &Entry<'_>)| {
            let mut drawing = Drawing::new(entry.puzzle).solution(&entry.solution);
            // At this size the clues would be specks.
            drawing.notes.clear();
            drawing.squares.iter_mut().for_each(|square| {
                (square.clue, square.outline, square.is_given) = (String::new(), None, true)
            });
            Figure {
                scene: drawing.to_scene(""),
                name: number.to_string(),
                remark: String::new(),
            }
        };
        let (columns, rows) = match self.entries.iter().map(|entry| entry.puzzle.size()).max() {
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
        document.finish(self.title)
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
