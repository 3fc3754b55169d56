//! The first pages of a paperback: its title, its copyright and its contents.

use std::collections::BTreeSet;

use super::entry::Place;
use super::flow::{Block, Flow};
use super::frame::Frame;
use crate::render::pdf::{Bookmark, Lettering, Sheet, Style};
use crate::render::scene::Anchor;
use crate::words::counted;

impl Frame<'_> {
    pub(super) fn title_page(&self, places: &[&Place]) -> Sheet {
        let (settings, (width, height)) = (self.settings, self.area());
        // Each text has its own share of the page's height, and so none can run into the next.
        let centred = |text: &str, style, size: f32, share: f32| {
            let lettering = Lettering::new(style, size.max(settings.least()));
            let (lettering, room) = (lettering.anchored(Anchor::Middle), (width, share * height));
            (self.typesetter).fit(text, lettering, settings.least(), room)
        };
        let (size, mut sheet) = (width.min(height) / 11.0, Sheet::default());
        let title = centred(&settings.title, Style::UsersHeading, size, 0.38);
        sheet.put((0.0, 0.38 * height - title.height), title);
        if !settings.title.is_empty() {
            sheet.rule((0.35 * width, 0.41 * height), 0.3 * width, 0.0);
        }
        let summary = summary(places);
        for (text, style, size, top) in [
            (&settings.subtitle, Style::UsersBody, 0.48 * size, 0.44),
            (&settings.author, Style::UsersHeading, 0.48 * size, 0.63),
            (&summary, Style::Body, 0.34 * size, 0.82),
        ] {
            sheet.put((0.0, top * height), centred(text, style, size, 0.18));
        }
        sheet
    }

    pub(super) fn copyright_page(&self) -> Sheet {
        let (settings, (width, height)) = (self.settings, self.area());
        let is_whole = |notice: &str| {
            notice.is_empty() || notice.contains('©') || notice.to_lowercase().contains("copyright")
        };
        let notice = match is_whole(&settings.copyright) {
            true => settings.copyright.clone(),
            false => format!("Copyright © {}", settings.copyright),
        };
        let isbn = match settings.isbn.is_empty() {
            true => String::new(),
            false => format!("ISBN {}", settings.isbn),
        };
        let mut lines = Sheet::default();
        for (text, style, share) in [
            (settings.title.as_str(), Style::UsersHeading, 0.15),
            (&settings.author, Style::UsersBody, 0.1),
            (&notice, Style::UsersBody, 0.35),
            (&isbn, Style::Body, 0.1),
            ("Each puzzle was checked by computer.", Style::Body, 0.1),
        ] {
            let (lettering, room) = (settings.small().styled(style), (width, share * height));
            let text = (self.typesetter).fit(text, lettering, settings.least(), room);
            lines.stack(
                if text.height > 0.0 {
                    0.01 * height
                } else {
                    0.0
                },
                text,
            );
        }
        let mut sheet = Sheet::default();
        sheet.put((0.0, height - lines.height), lines);
        sheet
    }

    /// The pages that list `parts` and their children. How many does not depend on the numbers.
    pub(super) fn contents(&self, parts: &[Bookmark]) -> Vec<Sheet> {
        let (body, mut flow) = (self.settings.body(), Flow::new(self.area().1));
        for part in parts {
            let mut lines = (part.children.iter()).map(|child| self.leader(child, body, body.size));
            let (_, heading) = self.leader(part, body.styled(Style::Heading), 0.0);
            let start = [(1.2 * body.size, heading)].into_iter().chain(lines.next());
            flow.add_together(start.collect());
            flow.add(lines);
        }
        flow.into_pages()
    }

    /// A title, with dots that lead to its page number.
    fn leader(&self, bookmark: &Bookmark, lettering: Lettering, indent: f32) -> Block {
        let (width, typesetter, mut sheet) = (self.area().0, self.typesetter, Sheet::default());
        let room = width - indent - 3.0 * lettering.size;
        let lines = typesetter.wrap(&bookmark.title, lettering, room);
        sheet.put((indent, 0.0), Sheet::of_lines(&lines, lettering, room));
        let (top, number) = (
            sheet.height - lettering.line_height(),
            bookmark.page.to_string(),
        );
        sheet.text((width, top), &number, lettering.anchored(Anchor::End));
        let last = lines.last().map_or("", String::as_str);
        // The dots of all lines stand in columns.
        let start = ((indent + typesetter.width(last, lettering)) / 3.0).ceil() * 3.0 + 3.0;
        let length = width - typesetter.width(&number, lettering) - 4.0 - start;
        if length > 3.0 {
            sheet.rule((start, top + lettering.size), length, 1.5);
        }
        (0.3 * lettering.size, sheet)
    }
}

/// Such as `100 puzzles, from easy to hard`.
fn summary(places: &[&Place]) -> String {
    let levels = BTreeSet::from_iter(places.iter().map(|place| place.first.level));
    let count = counted(places.len(), "puzzle");
    match (levels.first(), levels.last()) {
        (Some(first), Some(last)) if first < last => format!("{count}, from {first} to {last}"),
        (Some(only), _) => counted(places.len(), &format!("{only} puzzle")),
        _ => String::new(),
    }
}
