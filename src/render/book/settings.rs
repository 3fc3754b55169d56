//! What the maker of a book chooses, and the sizes of type that follow from it.

use super::trim::TrimSize;
use crate::render::drawing::Palette;
use crate::render::pdf::{Font, Lettering, Style};

/// What a [`Book`](crate::Book) has besides its puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Loose pages in colour: the puzzles in the order in which they were added, and the answers.
    #[default]
    Plain,
    /// The inside of a bound book, in black and white: a title page, a copyright page, contents,
    /// rules with worked examples, a section for each kind and level, and the answers.
    Paperback,
    /// Loose pages in black and white, with instructions and a line for a name. They have no
    /// answers.
    Worksheet,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) author: String,
    pub(super) copyright: String,
    pub(super) isbn: String,
    pub(super) form: Form,
    pub(super) trim: TrimSize,
    pub(super) per_page: Option<usize>,
    pub(super) fonts: Vec<Font>,
    pub(super) is_large_print: bool,
    pub(super) omits_answers: bool,
    pub(super) is_for_press: bool,
}

impl Settings {
    /// The one measure or the other, for ordinary or for large print.
    pub(super) fn sized(&self, ordinary: f32, large: f32) -> f32 {
        if self.is_large_print { large } else { ordinary }
    }

    /// The size that no text should be under.
    pub(super) fn least(&self) -> f32 {
        self.sized(8.0, 16.0)
    }

    pub(super) fn small(&self) -> Lettering {
        Lettering::new(Style::Body, self.sized(8.5, 16.0))
    }

    pub(super) fn body(&self) -> Lettering {
        Lettering::new(Style::Body, self.sized(10.0, 16.0))
    }

    pub(super) fn subheading(&self) -> Lettering {
        Lettering::new(Style::Heading, self.sized(13.0, 19.0))
    }

    pub(super) fn heading(&self) -> Lettering {
        Lettering::new(Style::Heading, self.sized(18.0, 24.0))
    }

    pub(super) fn palette(&self) -> Palette {
        match self.form {
            Form::Plain => Palette::Colour,
            _ => Palette::Grey,
        }
    }

    pub(super) fn has_answers(&self) -> bool {
        !self.omits_answers && self.form != Form::Worksheet
    }
}
