//! Decides what goes on each page. It sees no replacement, and so none can change it.

use std::ops::Range;

use super::entry::Place;
use super::flow::Flow;
use super::frame::{Frame, Head};
use super::lattice::Lattice;
use super::lesson::Lesson;
use super::settings::Form;
use crate::render::pdf::{Bookmark, Sheet};
use crate::render::scene::Point;

/// The puzzles that a page may have, unless a number is chosen.
const PER_PAGE: [usize; 4] = [6, 4, 2, 1];

/// As wide as any that a puzzle is likely to cite.
const SOME_PAGE: usize = 888;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Showing {
    Puzzles,
    Answers,
}

pub(super) struct Cards {
    pub(super) showing: Showing,
    pub(super) lattice: Lattice,
    /// Among the book's places.
    pub(super) range: Range<usize>,
}

#[derive(Default)]
pub(super) struct Page {
    pub(super) head: Head,
    pub(super) text: Sheet,
    /// They come below the text.
    pub(super) cards: Option<Cards>,
}

impl Page {
    fn new(head: Head, text: Sheet) -> Self {
        let cards = None;
        Self { head, text, cards }
    }
}

pub(super) struct Plan<'a> {
    pub(super) frame: Frame<'a>,
    pub(super) places: &'a [&'a Place],
    pub(super) pages: Vec<Page>,
    pub(super) bookmarks: Vec<Bookmark>,
}

/// The head of the page at this `index` in a part of a paperback.
fn head_of(name: &str, index: usize) -> Head {
    match index {
        0 => Head::Opening(name.to_owned()),
        _ => Head::Running(name.to_owned()),
    }
}

impl<'a> Plan<'a> {
    fn new(frame: Frame<'a>, places: &'a [&'a Place]) -> Self {
        Self {
            frame,
            places,
            pages: Vec::new(),
            bookmarks: Vec::new(),
        }
    }

    pub(super) fn of_book(mut frame: Frame<'a>, places: &'a [&'a Place]) -> Self {
        if frame.settings.form != Form::Paperback {
            return Self::of_loose_pages(frame, places);
        }
        // More pages need a wider gutter, which may make more pages.
        let lessons = Lesson::all(places);
        loop {
            let plan = Self::of_paperback(frame, places, &lessons);
            let needed = Frame::new(frame.settings, frame.typesetter, plan.pages.len());
            if needed.gutter <= frame.gutter {
                return plan;
            }
            frame = needed;
        }
    }

    pub(super) fn of_answers(frame: Frame<'a>, places: &'a [&'a Place]) -> Self {
        let mut plan = Self::new(frame, places);
        plan.add_loose_answers();
        plan.or_a_blank_page()
    }

    fn of_loose_pages(frame: Frame<'a>, places: &'a [&'a Place]) -> Self {
        let mut plan = Self::new(frame, places);
        let (mut top, mut first_top) = (Sheet::default(), None);
        if frame.settings.form == Form::Worksheet {
            top = frame.name_line();
            first_top = plan.add_instructions(&top);
        }
        let start = plan.pages.len();
        plan.add_cards(Showing::Puzzles, 0..places.len(), |_| {
            Page::new(Head::Title, first_top.take().unwrap_or_else(|| top.clone()))
        });
        plan.bookmarks.extend(plan.puzzle_bookmarks(start));
        if frame.settings.has_answers() {
            plan.add_loose_answers();
        }
        plan.or_a_blank_page()
    }

    fn of_paperback(frame: Frame<'a>, places: &'a [&'a Place], lessons: &[Lesson]) -> Self {
        let mut plan = Self::new(frame, places);
        if !places.is_empty() {
            plan.add_lessons(lessons);
            plan.add_sections();
            if frame.settings.has_answers() {
                plan.add_answers(|index| Page::new(head_of("Answers", index), Sheet::default()));
                plan.end_on_the_left();
            }
        }
        plan.put_front_first();
        plan
    }

    /// Viewers refuse a file with no page.
    fn or_a_blank_page(mut self) -> Self {
        if self.pages.is_empty() {
            self.pages.push(Page::new(Head::Title, Sheet::default()));
        }
        self
    }

    fn next_number(&self) -> usize {
        self.pages.len() + 1
    }

    /// So that the next part starts on the right.
    fn end_on_the_left(&mut self) {
        let count = self.pages.len().next_multiple_of(2);
        self.pages.resize_with(count, Page::default);
    }

    fn add_part(&mut self, name: &str, texts: Vec<Sheet>) {
        let page = |(index, text)| Page::new(head_of(name, index), text);
        self.pages.extend(texts.into_iter().enumerate().map(page));
        self.end_on_the_left();
    }

    fn put_front_first(&mut self) {
        let (frame, body) = (self.frame, std::mem::take(&mut self.pages));
        for text in [frame.title_page(self.places), frame.copyright_page()] {
            self.pages.push(Page::new(Head::None, text));
        }
        let contents = Bookmark::new("Contents", self.next_number());
        let length = self.pages.len() + frame.contents(&self.bookmarks).len();
        postpone(&mut self.bookmarks, length.next_multiple_of(2));
        self.add_part(&contents.title, frame.contents(&self.bookmarks));
        self.bookmarks.insert(0, contents);
        self.pages.extend(body);
    }

    fn add_lessons(&mut self, lessons: &[Lesson]) {
        let mut part = Bookmark::new("How to Play", self.next_number());
        let mut flow = Flow::new(self.frame.area().1);
        flow.add(self.frame.introduction());
        for lesson in lessons {
            let page = part.page + flow.add_together(self.frame.lesson(lesson));
            (part.children).push(Bookmark::new(lesson.topic.heading, page));
        }
        self.add_part(&part.title, flow.into_pages());
        self.bookmarks.push(part);
    }

    /// Each page has the name line at its `top`. The last is returned if it has room for puzzles.
    fn add_instructions(&mut self, top: &Sheet) -> Option<Sheet> {
        let (frame, (width, height)) = (self.frame, self.frame.area());
        let mut flow = Flow::new(height - top.height);
        flow.add(frame.instructions(self.places));
        let headed = |text| {
            let mut sheet = top.clone();
            sheet.stack(0.0, text);
            sheet.height += frame.settings.body().size;
            sheet
        };
        let mut texts = Vec::from_iter(flow.into_pages().into_iter().map(headed));
        let shared = texts.pop_if(|last| {
            let slot = (width, height - last.height);
            (self.places.first())
                .is_some_and(|place| frame.puzzle_card(1, &place.first, None, slot).is_roomy)
        });
        (self.pages).extend(texts.into_iter().map(|text| Page::new(Head::Title, text)));

        shared
    }

    fn add_sections(&mut self) {
        let (mut part, mut start) = (Bookmark::new("Puzzles", self.next_number()), 0);
        for places in (self.places).chunk_by(|a, b| a.first.section() == b.first.section()) {
            let mut section = Bookmark::new(places[0].first.section(), self.next_number());
            self.add_cards(Showing::Puzzles, start..start + places.len(), |index| {
                Page::new(head_of(&section.title, index), Sheet::default())
            });
            section.children = self.puzzle_bookmarks(section.page - 1);
            part.children.push(section);
            start += places.len();
        }
        self.bookmarks.push(part);
        self.end_on_the_left();
    }

    /// One for each puzzle from the page at index `start` on.
    fn puzzle_bookmarks(&self, start: usize) -> Vec<Bookmark> {
        let puzzles = self.pages_of(Showing::Puzzles, start);
        let bookmark = |(index, page)| Bookmark::new(format!("Puzzle {}", index + 1), page);
        puzzles.map(bookmark).collect()
    }

    /// The index of each puzzle or answer from the page at index `start` on, and its page number.
    pub(super) fn pages_of(
        &self,
        showing: Showing,
        start: usize,
    ) -> impl Iterator<Item = (usize, usize)> {
        let pages = self.pages[start..].iter().zip(start + 1..);
        pages.flat_map(move |(page, number)| {
            let cards = page.cards.iter().filter(move |it| it.showing == showing);
            cards.flat_map(move |cards| cards.range.clone().map(move |index| (index, number)))
        })
    }

    fn add_loose_answers(&mut self) {
        let top = (self.frame).lines("Answers", self.frame.settings.subheading(), 1.0);
        self.add_answers(|_| Page::new(Head::Title, top.clone()));
    }

    fn add_answers(&mut self, start_page: impl FnMut(usize) -> Page) {
        if !self.places.is_empty() {
            (self.bookmarks).push(Bookmark::new("Answers", self.next_number()));
        }
        self.add_cards(Showing::Answers, 0..self.places.len(), start_page);
    }

    /// Fills as many pages as it takes. `start_page` makes each, from its index among them.
    fn add_cards(
        &mut self,
        showing: Showing,
        mut left: Range<usize>,
        mut start_page: impl FnMut(usize) -> Page,
    ) {
        let (frame, first_page) = (self.frame, self.pages.len());
        while !left.is_empty() {
            let mut page = start_page(self.pages.len() - first_page);
            let area = (frame.area().0, frame.area().1 - page.text.height);
            let fits = |offset: usize, slot| {
                let index = left.start + offset;
                let entry = &self.places[index].first;
                let answer = frame.settings.has_answers().then_some(SOME_PAGE);
                match showing {
                    Showing::Puzzles => frame.puzzle_card(index + 1, entry, answer, slot).is_roomy,
                    Showing::Answers => frame.answer_card(index + 1, entry, slot).is_roomy,
                }
            };
            let chosen = (frame.settings.per_page).filter(|_| showing == Showing::Puzzles);
            let (lattice, count) = match chosen {
                Some(count) => (Lattice::for_puzzles(count, area), count.min(left.len())),
                None => Lattice::choose(&self.lattices(showing, area), left.len(), fits),
            };
            let range = left.start..left.start + count;
            left.start = range.end;
            page.cards = Some(Cards {
                showing,
                lattice,
                range,
            });
            self.pages.push(page);
        }
    }

    fn lattices(&self, showing: Showing, area: Point) -> Vec<Lattice> {
        let label = self.frame.settings.small().line_height();
        match showing {
            Showing::Puzzles => PER_PAGE.map(|it| Lattice::for_puzzles(it, area)).into(),
            Showing::Answers => Lattice::for_answers(area, label),
        }
    }
}

fn postpone(bookmarks: &mut [Bookmark], pages: usize) {
    for bookmark in bookmarks {
        bookmark.page += pages;
        postpone(&mut bookmark.children, pages);
    }
}
