//! Books and worksheets. A [`Plan`] says what goes on each page, and is then drawn.

mod card;
mod entry;
mod example;
mod flow;
mod frame;
mod front;
mod genre;
mod lattice;
mod lesson;
mod plan;
mod plate;
mod print;
mod settings;
#[cfg(test)]
mod tests;
mod topics;
mod trim;

use std::collections::BTreeMap;

pub use settings::Form;
pub use trim::{Paper, TrimSize, TrimSizeError};

use super::pdf::{Font, PdfFile, Typesetter};
use crate::check::ExplainError;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::words::one_line;
use entry::{Entry, Place};
use frame::Frame;
use plan::Plan;
use settings::Settings;
use topics::TOPICS;

/// Numbered puzzles with their kinds and levels, and an answer key. It needs the `pdf` feature.
///
/// ```
/// use kenken::{Book, Form, Generator, Kind, Solver};
///
/// let mut book = Book::new("Warm-ups").form(Form::Paperback).trim_size("6x9in".parse()?);
/// for puzzle in Generator::new(Kind::KenKen, 4).puzzles(1).take(4) {
///     book.add(puzzle?, &Solver::new())?;
/// }
/// let pdf = book.to_pdf();
/// assert!(pdf.bytes().starts_with(b"%PDF"));
/// pdf.warnings().iter().for_each(|warning| eprintln!("{warning}"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    settings: Settings,
    /// In the order in which they were added.
    places: Vec<Place>,
}

/// Why [`Book::replace`] refuses a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplaceError {
    /// No puzzle has that number. The last has this one.
    #[error("the book's puzzles are numbered from 1 to {0}")]
    NoSuchPuzzle(usize),
    /// The new puzzle cannot go in any book.
    #[error(transparent)]
    Unsound(#[from] ExplainError),
    /// It would stand under the heading of another kind or level.
    #[error("the new puzzle is {found}, and the section is {wanted}")]
    #[non_exhaustive]
    OtherSection {
        /// The section that has the number, such as `Easy KenKen`.
        wanted: String,
        /// The section that the new puzzle belongs in.
        found: String,
    },
    /// It needs the rules with this heading, which are on no page.
    #[error("the new puzzle needs the rules of {0}, which the book does not give")]
    NewRules(String),
}

impl Book {
    /// An empty book of the [plain](Form::Plain) form, on A4 paper. The title may be empty.
    pub fn new(title: &str) -> Self {
        let book = Self {
            settings: Settings::default(),
            places: Vec::new(),
        };
        book.with(|it| it.title = one_line(title))
    }

    fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.settings);
        self
    }

    /// Makes it a paperback or a worksheet.
    #[must_use]
    pub fn form(self, form: Form) -> Self {
        self.with(|it| it.form = form)
    }

    /// Sets the size of the pages to a common one.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        self.trim_size(paper.into())
    }

    /// Sets the size of the pages.
    #[must_use]
    pub fn trim_size(self, size: TrimSize) -> Self {
        self.with(|it| it.trim = size)
    }

    /// Sets the puzzles on a page, from 1 to 6. Otherwise each page has as many as leave room to
    /// write, with no clue under 8 points.
    #[must_use]
    pub fn per_page(self, count: usize) -> Self {
        self.with(|it| it.per_page = Some(count.clamp(1, 6)))
    }

    /// Raises the least size of clues and other text from 8 to 16 points.
    #[must_use]
    pub fn large_print(self) -> Self {
        self.with(|it| it.is_large_print = true)
    }

    /// Sets the line below the title on a paperback's title page.
    #[must_use]
    pub fn subtitle(self, subtitle: &str) -> Self {
        self.with(|it| it.subtitle = one_line(subtitle))
    }

    /// Sets the name on a paperback's title and copyright pages.
    #[must_use]
    pub fn author(self, author: &str) -> Self {
        self.with(|it| it.author = one_line(author))
    }

    /// Sets the notice on a paperback's copyright page, such as a year and a name. `Copyright ©`
    /// goes before it, unless it has the word or the sign.
    #[must_use]
    pub fn copyright(self, notice: &str) -> Self {
        self.with(|it| it.copyright = one_line(notice))
    }

    /// Sets the ISBN on a paperback's copyright page. It is printed as it is.
    #[must_use]
    pub fn isbn(self, isbn: &str) -> Self {
        self.with(|it| it.isbn = one_line(isbn))
    }

    /// Adds a font for titles and the other words that you supply. Each letter is set in the first
    /// font that has it, and the built-in ones come last.
    #[must_use]
    pub fn font(self, font: Font) -> Self {
        self.with(|it| it.fonts.push(font))
    }

    /// Leaves out the answers. [`answers_to_pdf`](Self::answers_to_pdf) still has them.
    #[must_use]
    pub fn without_answers(self) -> Self {
        self.with(|it| it.omits_answers = true)
    }

    /// Leaves out the bookmarks and the file's properties, as print-on-demand services ask, and
    /// warns if a paperback is too short to bind.
    #[must_use]
    pub fn for_press(self) -> Self {
        self.with(|it| it.is_for_press = true)
    }

    /// Grades and solves a puzzle with `solver`, and adds it. It must have exactly one solution.
    pub fn add(&mut self, puzzle: Puzzle, solver: &Solver) -> Result<(), ExplainError> {
        self.places.push(Place {
            first: Entry::new(puzzle, solver)?,
            replacement: None,
        });
        Ok(())
    }

    /// Prints `puzzle` in the place of the one with this `number`, from 1. Only its page and the
    /// page of its answer change. Call it once the form is set and all puzzles are added.
    ///
    /// In a paperback it must be of the same kind and level. There and on a worksheet, it may have
    /// no rule that the other pages do not give.
    pub fn replace(
        &mut self,
        number: usize,
        puzzle: Puzzle,
        solver: &Solver,
    ) -> Result<(), ReplaceError> {
        let index = (number.checked_sub(1))
            .and_then(|index| self.order().get(index).copied())
            .ok_or(ReplaceError::NoSuchPuzzle(self.places.len()))?;
        let (entry, form) = (Entry::new(puzzle, solver)?, self.settings.form);
        let (wanted, found) = (self.places[index].first.section(), entry.section());
        if form == Form::Paperback && wanted != found {
            return Err(ReplaceError::OtherSection { wanted, found });
        }
        let taught = lesson::syllabus(&self.places);
        let untaught = entry.genre.topics.difference(&taught).next();
        if let Some(&topic) = untaught.filter(|_| form != Form::Plain) {
            return Err(ReplaceError::NewRules(TOPICS[topic].heading.to_owned()));
        }
        self.places[index].replacement = Some(entry);
        Ok(())
    }

    /// Lays out the pages. The same book always gives the same bytes.
    pub fn to_pdf(&self) -> PdfFile {
        self.framed(|frame, places| {
            let plan = Plan::of_book(frame, places);
            let mut pdf = plan.to_pdf();
            pdf.warnings.extend(entry::repeats(places));
            pdf.warnings.extend(plan.binding_fault());
            pdf
        })
    }

    /// The answers by themselves, with the numbers that [`to_pdf`](Self::to_pdf) gives them.
    pub fn answers_to_pdf(&self) -> PdfFile {
        self.framed(|frame, places| Plan::of_answers(frame, places).to_pdf())
    }

    /// Hands `work` the frame of a short book, and the places in the order of their numbers.
    fn framed<T>(&self, work: impl for<'a> FnOnce(Frame<'a>, &'a [&'a Place]) -> T) -> T {
        let typesetter = Typesetter::new(&self.settings.fonts);
        let places = Vec::from_iter(self.order().into_iter().map(|index| &self.places[index]));
        work(Frame::new(&self.settings, &typesetter, 0), &places)
    }

    /// A paperback has its kinds in the order in which they first come, each by level and size.
    fn order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.places.len());
        if self.settings.form == Form::Paperback {
            let mut firsts = BTreeMap::new();
            for (index, place) in self.places.iter().enumerate() {
                firsts.entry(&place.first.genre.name).or_insert(index);
            }
            order.sort_by_key(|&index| {
                let entry = &self.places[index].first;
                (firsts[&entry.genre.name], entry.level, entry.puzzle.size())
            });
        }
        order
    }
}
