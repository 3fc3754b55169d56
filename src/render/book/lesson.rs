//! The words that teach a book's puzzles: lessons with worked examples, and a worksheet's
//! instructions.

use std::collections::BTreeSet;

use super::entry::Place;
use super::example::Example;
use super::flow::Block;
use super::frame::Frame;
use super::genre::topic_of;
use super::topics::{TOPICS, Topic};

use crate::render::drawing::Drawing;
use crate::render::figures::CELL;
use crate::render::pdf::{Sheet, Style};
use crate::render::scene::Anchor;

const BASICS: &str = "Fill the grid so that each row and each column holds every value once. \
    Unless a puzzle says otherwise, the values run from 1 to the width of its grid: \
    1 to 4 in a 4×4 grid, and 1 to 9 in a 9×9 one.";

const NAMES: &str = "Every puzzle has exactly one solution. \
    A cell is named by its row and its column: r2c3 is in the second row from the top, \
    and the third column from the left. Boxes are numbered in reading order.";

/// Between an example and its solution.
const GAP: f32 = 20.0;

pub(super) struct Lesson {
    pub(super) topic: &'static Topic,
    example: Option<Example>,
}

/// All that the puzzles need, as places in [`TOPICS`].
pub(super) fn syllabus<'p>(places: impl IntoIterator<Item = &'p Place>) -> BTreeSet<usize> {
    let topics = (places.into_iter()).flat_map(|place| &place.first.genre.topics);
    topics.copied().collect()
}

impl Lesson {
    pub(super) fn all(places: &[&Place]) -> Vec<Self> {
        let topics = syllabus(places.iter().copied());
        let has_boxes = topic_of("boxes").is_some_and(|boxes| topics.contains(&boxes));
        let lesson = |topic: &'static Topic| Self {
            topic,
            example: Example::new(topic.sample, has_boxes, places),
        };
        topics.iter().map(|&at| lesson(&TOPICS[at])).collect()
    }
}

impl Frame<'_> {
    pub(super) fn introduction(&self) -> Vec<Block> {
        let paragraph = |text| self.paragraph(6.0, "", text, self.settings.body());
        [BASICS, NAMES].into_iter().flat_map(paragraph).collect()
    }

    pub(super) fn instructions(&self, places: &[&Place]) -> Vec<Block> {
        let (body, topics) = (self.settings.body(), syllabus(places.iter().copied()));
        let mut blocks = self.paragraph(0.0, "", BASICS, body);
        for topic in topics.iter().map(|&topic| &TOPICS[topic]) {
            let text = match topics.len() {
                1 => topic.rules.to_owned(),
                _ => format!("{}: {}", topic.heading, topic.rules),
            };
            blocks.extend(self.paragraph(4.0, "", &text, body));
        }
        blocks
    }

    pub(super) fn lesson(&self, lesson: &Lesson) -> Vec<Block> {
        let (settings, topic) = (self.settings, lesson.topic);
        let mut blocks = vec![(18.0, self.lines(topic.heading, settings.subheading(), 2.1))];
        blocks.extend(self.paragraph(3.0, "", topic.rules, settings.body()));
        let Some(example) = &lesson.example else {
            return blocks;
        };
        let puzzle = Drawing::in_palette(&example.puzzle, settings.palette());
        let solved = puzzle.clone().solution(&example.solution);
        blocks.extend(self.pair([("Example", &puzzle), ("Solution", &solved)]));
        for note in &puzzle.notes {
            blocks.extend(self.paragraph(2.0, "", &note.sentence, settings.small().muted()));
        }
        let heading = settings.body().styled(Style::Heading);
        blocks.push((8.0, self.lines("How to start", heading, 1.0)));
        for (number, text) in (1..).zip(example.sentences()) {
            let label = format!("{number}.  ");
            blocks.extend(self.paragraph(2.0, &label, &text, settings.body()));
        }
        blocks
    }

    /// Two grids side by side, or one above the other where that would make their text too small.
    fn pair(&self, grids: [(&str, &Drawing); 2]) -> Vec<Block> {
        let width = self.area().0;
        let half = ((width - GAP) / 2.0).min(self.settings.sized(170.0, 270.0));
        let [mut both, second] = grids.map(|(name, grid)| self.labelled(name, grid, half));
        both.put((half + GAP, 0.0), second);
        if both.smallest_text() >= self.settings.least() {
            return vec![(8.0, both)];
        }
        let whole = width.min(self.settings.sized(240.0, 330.0));
        (grids.map(|(name, grid)| (8.0, self.labelled(name, grid, whole)))).into()
    }

    /// A grid under its name, with the names of its rows and columns.
    fn labelled(&self, name: &str, drawing: &Drawing, width: f32) -> Sheet {
        let (settings, mut sheet) = (self.settings, Sheet::default());
        let label = settings.small().muted();
        let left = 1.5 * label.size;
        let top = settings.body().line_height() + label.line_height();
        let side = (width - left).min(self.area().1 - top);
        let scale = side / drawing.side();
        sheet.text((left, 0.0), name, settings.body().styled(Style::Heading));
        for line in 0..drawing.size {
            let along = scale * (drawing.margin() + CELL * (line as f32 + 0.5));
            let (above, beside) = (top - label.line_height(), top + along - 0.65 * label.size);
            let [row, column] = ['r', 'c'].map(|letter| format!("{letter}{}", line + 1));
            sheet.text((0.0, beside), &row, label);
            sheet.text(
                (left + along, above),
                &column,
                label.anchored(Anchor::Middle),
            );
        }
        sheet.put((left, top), drawing.clone().plate(side, settings));
        sheet
    }

    /// Lines for a pupil's name and the date.
    pub(super) fn name_line(&self) -> Sheet {
        let (width, body, mut sheet) = (self.area().0, self.settings.body(), Sheet::default());
        for (word, from, to) in [("Name", 0.0, 0.6), ("Date", 0.63, 1.0)] {
            let start = from * width + self.typesetter.width(word, body) + 4.0;
            sheet.text((from * width, 4.0), word, body);
            sheet.rule((start, 5.0 + body.size), to * width - start, 0.0);
        }
        sheet.height += body.size;
        sheet
    }
}
