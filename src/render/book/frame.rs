//! What surrounds the body of each page: margins, a heading and a page number.

use std::ops::RangeInclusive;

use super::settings::{Form, Settings};
use super::trim::INCH;
use crate::render::pdf::{Lettering, Sheet, Style, Typesetter};
use crate::render::scene::{Anchor, Point};

/// The pages that Amazon KDP binds as a paperback.
pub(super) const BINDABLE: RangeInclusive<usize> = 24..=828;

/// Twice what KDP asks for at the top, the bottom and the outer edge.
const MARGIN: f32 = 0.5 * INCH;

/// The margin at the spine of a book of this many pages: a quarter of an inch more than KDP asks
/// for, since people write in it.
pub(super) fn gutter(page_count: usize) -> f32 {
    let least = match page_count {
        ..=150 => 0.375,
        151..=300 => 0.5,
        301..=500 => 0.625,
        501..=700 => 0.75,
        _ => 0.875,
    };
    (least + 0.25) * INCH
}

#[derive(Clone, Debug, Default)]
pub(super) enum Head {
    /// The page has no number either.
    #[default]
    None,
    /// The book's title, large.
    Title,
    /// The name of the part that starts here, large.
    Opening(String),
    /// The name of the part that goes on here, or on a left-hand page the book's title, small.
    Running(String),
}

/// All that laying out a page needs.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub(super) settings: &'a Settings,
    pub(super) typesetter: &'a Typesetter,
    pub(super) gutter: f32,
}

impl<'a> Frame<'a> {
    /// For a book of this many pages.
    pub(super) fn new(settings: &'a Settings, typesetter: &'a Typesetter, pages: usize) -> Self {
        Self {
            settings,
            typesetter,
            gutter: match settings.form {
                Form::Paperback => gutter(pages),
                _ => MARGIN,
            },
        }
    }

    fn head_height(&self) -> f32 {
        2.1 * self.settings.heading().size
    }

    /// The width and height of the body.
    pub(super) fn area(&self) -> Point {
        let (width, height) = self.settings.trim.points;
        let foot = 1.7 * self.settings.small().line_height();
        (
            width - self.gutter - MARGIN,
            height - 2.0 * MARGIN - self.head_height() - foot,
        )
    }

    /// Text on at most this many lines of the body's width.
    pub(super) fn lines(&self, text: &str, lettering: Lettering, count: f32) -> Sheet {
        let room = (self.area().0, count * lettering.line_height());
        (self.typesetter).fit(text, lettering, self.settings.least(), room)
    }

    /// Page `number`, from 1. An odd one lies on the right.
    pub(super) fn page(&self, number: usize, head: &Head, body: Sheet) -> Sheet {
        let (settings, width) = (self.settings, self.area().0);
        let is_right = number % 2 == 1;
        let (outer, x) = match settings.form {
            Form::Paperback if is_right => (Anchor::End, width),
            Form::Paperback => (Anchor::Start, 0.0),
            _ => (Anchor::Middle, width / 2.0),
        };
        let running = settings.small().muted().anchored(Anchor::Middle);
        let mut sheet = match head {
            Head::None => Sheet::default(),
            Head::Title => self.opening(&settings.title, Style::UsersHeading),
            Head::Opening(name) => self.opening(name, Style::Heading),
            Head::Running(name) if is_right => self.lines(name, running, 1.0),
            Head::Running(_) => self.lines(&settings.title, running.styled(Style::UsersBody), 1.0),
        };
        sheet.put((0.0, self.head_height()), body);
        if !matches!(head, Head::None) {
            let top = settings.trim.points.1 - 2.0 * MARGIN - running.line_height();
            let lettering = settings.small().anchored(outer);
            sheet.text((x, top), &number.to_string(), lettering);
        }
        let mut page = Sheet::default();
        page.put((if is_right { self.gutter } else { MARGIN }, MARGIN), sheet);
        page
    }

    fn opening(&self, text: &str, style: Style) -> Sheet {
        let mut sheet = Sheet::default();
        if !text.is_empty() {
            let lettering = self.settings.heading().styled(style);
            let (lines, bottom) = (self.lines(text, lettering, 1.0), lettering.line_height());
            sheet.put((0.0, bottom - lines.height), lines);
            sheet.rule((0.0, bottom + 1.0), self.area().0, 0.0);
        }
        sheet
    }
}
