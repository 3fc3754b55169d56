//! Draws the pages of a plan, and notes what did not fit.

use std::collections::{BTreeMap, BTreeSet};

use super::frame::BINDABLE;
use super::plan::{Cards, Plan, Showing};
use super::settings::Form;
use crate::render::pdf::{BookWarning, Document, PdfFile, Sheet};

/// The numbers of the puzzles that did not come out as they should.
#[derive(Default)]
struct Flaws {
    small: BTreeSet<usize>,
    smallest: Option<f32>,
    unstated: Vec<usize>,
}

impl Plan<'_> {
    /// Hands `take` each finished page in turn.
    pub(super) fn draw(&self, mut take: impl FnMut(Sheet)) -> Vec<BookWarning> {
        let answer_pages = self.pages_of(Showing::Answers, 0).collect();
        let mut flaws = Flaws::default();
        for (number, page) in (1..).zip(&self.pages) {
            let mut body = page.text.clone();
            if let Some(cards) = &page.cards {
                body.stack(0.0, self.draw_cards(cards, &answer_pages, &mut flaws));
            }
            take(self.frame.page(number, &page.head, body));
        }
        let small = flaws.smallest.map(|smallest| BookWarning::SmallClues {
            puzzles: flaws.small.into_iter().collect(),
            smallest,
            wanted: self.frame.settings.least(),
        });
        let unstated = Some(flaws.unstated).filter(|numbers| !numbers.is_empty());
        (small.into_iter())
            .chain(unstated.map(BookWarning::UnstatedRules))
            .collect()
    }

    fn draw_cards(
        &self,
        cards: &Cards,
        answer_pages: &BTreeMap<usize, usize>,
        flaws: &mut Flaws,
    ) -> Sheet {
        let (frame, slot) = (self.frame, cards.lattice.slot);
        let draw = |index: usize| {
            let (number, entry) = (index + 1, self.places[index].printed());
            let answer = answer_pages.get(&index).copied();
            let card = match cards.showing {
                Showing::Puzzles => frame.puzzle_card(number, entry, answer, slot),
                Showing::Answers => frame.answer_card(number, entry, slot),
            };
            let size = card.sheet.smallest_text();
            if size < frame.settings.least() {
                flaws.small.insert(number);
                flaws.smallest = Some(flaws.smallest.map_or(size, |other| other.min(size)));
            }
            flaws.unstated.extend(card.omits_rules.then_some(number));
            card
        };
        (cards.lattice).arrange(cards.range.clone().map(draw).collect())
    }

    pub(super) fn to_pdf(&self) -> PdfFile {
        let settings = self.frame.settings;
        let mut document = Document::new(self.frame.typesetter);
        let warnings = self.draw(|page| document.add_page(settings.trim.points, &page));
        if !settings.is_for_press {
            document.describe(&settings.title, &settings.author);
            document.add_bookmarks(&self.bookmarks);
        }
        let mut pdf = document.finish();
        pdf.warnings = warnings;
        pdf
    }

    /// A short paperback is a fault only if it is going to a press.
    pub(super) fn binding_fault(&self) -> Option<BookWarning> {
        let (settings, count) = (self.frame.settings, self.pages.len());
        let matters = settings.is_for_press || count > *BINDABLE.end();
        (settings.form == Form::Paperback && matters && !BINDABLE.contains(&count))
            .then_some(BookWarning::PageCount(count))
    }
}
