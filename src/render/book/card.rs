//! One puzzle or one answer with the words around it, in the room that it is given.

use super::entry::Entry;
use super::frame::Frame;
use crate::render::drawing::Drawing;
use crate::render::figures::CELL;
use crate::render::pdf::{Lettering, Sheet, Style};
use crate::render::scene::{Anchor, Point};
use crate::words::capitalised;

/// No page has room for more notes than this.
const MAX_NOTES: usize = 200;

/// Where the words would crowd out the grid they shrink, down to this size.
const TINIEST: f32 = 3.0;

pub(super) struct Card {
    pub(super) sheet: Sheet,
    pub(super) width: f32,
    /// Whether its cells are large enough, and no text is too small.
    pub(super) is_roomy: bool,
    pub(super) omits_rules: bool,
}

/// What is written around a puzzle.
struct Caption<'a> {
    number: String,
    entry: &'a Entry,
    reference: String,
    notes: Vec<&'a str>,
    /// Whether the notes are one paragraph, to save room.
    is_run_in: bool,
}

/// A caption as it is set, and the side of the grid that it leaves room for.
struct Fit {
    above: Sheet,
    below: Sheet,
    width: f32,
    side: f32,
}

impl Frame<'_> {
    pub(super) fn puzzle_card(
        &self,
        number: usize,
        entry: &Entry,
        answer_page: Option<usize>,
        slot: Point,
    ) -> Card {
        let settings = self.settings;
        let drawing = Drawing::in_palette(&entry.puzzle, settings.palette());
        let notes = drawing.notes.iter().map(|note| note.sentence.as_str());
        let mut caption = Caption {
            number: number.to_string(),
            entry,
            reference: answer_page.map_or(String::new(), |page| format!("Answer on page {page}")),
            notes: notes.take(MAX_NOTES).collect(),
            is_run_in: false,
        };
        let largest = settings.sized(1.0, 1.3) * drawing.side();
        let smallest = 0.5 * slot.0.min(slot.1).min(largest);
        let mut size = settings.small().size;
        let Fit {
            above,
            below,
            width,
            side,
        } = loop {
            let fit = self.fit_caption(&caption, size, slot, largest);
            if fit.side >= smallest || size <= TINIEST && caption.notes.is_empty() {
                break fit;
            } else if !caption.is_run_in {
                caption.is_run_in = true;
            } else if size > TINIEST {
                size *= 0.95;
            } else {
                caption.notes.truncate(caption.notes.len() / 2);
            }
        };
        let omits_rules = caption.notes.len() < drawing.notes.len()
            || drawing.omits_rules
            || entry.genre.is_summed_up;

        // A cell with a cage's clue in it must still have room for pencil marks.
        let least_cell = match drawing.squares.iter().any(|it| !it.clue.is_empty()) {
            true => settings.sized(31.0, 48.0),
            false => settings.sized(24.0, 40.0),
        };
        let side = side.max(1.0);
        let cell = CELL * side / drawing.side();
        let mut sheet = above;
        let corner = ((width - side) / 2.0, sheet.height);
        sheet.put(corner, drawing.plate(side, settings));
        sheet.stack(0.0, below);
        Card {
            is_roomy: cell >= least_cell && sheet.smallest_text() >= settings.least(),
            sheet,
            width,
            omits_rules,
        }
    }

    /// The words are as wide as the grid, or as little wider as lets it keep nearly all its size.
    fn fit_caption(&self, caption: &Caption<'_>, size: f32, slot: Point, largest: f32) -> Fit {
        let at_width = |width: f32| {
            let above = self.above_puzzle(caption, size, width);
            let below = self.below_puzzle(caption, size, width);
            let side = width.min(largest).min(slot.1 - above.height - below.height);
            Fit {
                above,
                below,
                width,
                side,
            }
        };
        let wide = at_width(slot.0);
        let least = wide.side.max(15.0 * size);
        let mut narrower = [1.0, 1.1, 1.25]
            .into_iter()
            .map(|share| at_width((share * least).min(slot.0)));
        narrower
            .find(|fit| fit.side >= 0.95 * wide.side)
            .unwrap_or(wide)
    }

    /// The number, and beside it the puzzle's title and kind.
    fn above_puzzle(&self, caption: &Caption<'_>, size: f32, width: f32) -> Sheet {
        let (number, mut sheet) = (Lettering::new(Style::Heading, 1.4 * size), Sheet::default());
        sheet.text((1.0, 0.0), &caption.number, number);
        let indent = self.typesetter.width(&caption.number, number) + 0.8 * size;
        let (lettering, mut names) = (Lettering::new(Style::Body, 1.08 * size), Sheet::default());
        let room = (width - indent, 2.1 * lettering.line_height());
        let title = caption.entry.puzzle.title().unwrap_or_default();
        for (name, style) in [
            (title, Style::UsersHeading),
            (&caption.entry.genre.name, Style::Body),
        ] {
            let lines = (self.typesetter).fit(name, lettering.styled(style), size, room);
            names.stack(0.0, lines);
        }
        sheet.put((indent, number.size - lettering.size), names);
        sheet
    }

    /// The level, the page of the answer, and the notes.
    fn below_puzzle(&self, caption: &Caption<'_>, size: f32, width: f32) -> Sheet {
        let (lettering, mut sheet) = (Lettering::new(Style::Body, size), Sheet::default());
        let (typesetter, width) = (self.typesetter, width - 2.0);
        let level = capitalised(caption.entry.level.name());
        sheet.text((1.0, 1.0), &level, lettering);
        let both = format!("{level}  {}", caption.reference);
        let is_beside = typesetter.width(&both, lettering) <= width;
        let reference = lettering.muted().anchored(Anchor::End);
        sheet.put(
            (1.0, if is_beside { 1.0 } else { sheet.height }),
            typesetter.paragraph(&caption.reference, reference, width),
        );
        let in_each = if caption.is_run_in { MAX_NOTES } else { 1 };
        for notes in caption.notes.chunks(in_each) {
            let lines = typesetter.paragraph(&notes.join(" "), lettering, width);
            sheet.put((1.0, sheet.height + 0.15 * size), lines);
        }
        sheet
    }

    pub(super) fn answer_card(&self, number: usize, entry: &Entry, slot: Point) -> Card {
        let (settings, mut sheet) = (self.settings, Sheet::default());
        let lettering = settings.small().styled(Style::Heading);
        sheet.text((0.0, 0.0), &number.to_string(), lettering);
        let drawing = Drawing::answer(&entry.puzzle, &entry.solution);
        let largest = settings.sized(0.45, 0.7) * drawing.side();
        let side = slot.0.min(slot.1 - sheet.height).min(largest).max(1.0);
        sheet.stack(0.0, drawing.plate(side, settings));
        Card {
            is_roomy: sheet.smallest_text() >= settings.least(),
            sheet,
            width: side,
            omits_rules: false,
        }
    }
}
