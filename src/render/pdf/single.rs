//! A drawing on a page of its own.

use super::document::Document;
use super::file::PdfFile;
use super::font::Font;
use super::shaping::{Style, Typesetter};
use super::sheet::{Lettering, Sheet};
use crate::render::drawing::Drawing;

const MARGIN: f32 = 18.0;
const SCALE: f32 = 0.75;
const LEAST_TEXT: f32 = 8.0;

impl Drawing {
    /// The drawing on one page that is just large enough. It needs the `pdf` feature.
    pub fn to_pdf(&self) -> PdfFile {
        self.to_pdf_with_fonts(&[])
    }

    /// As [`to_pdf`](Self::to_pdf), with each letter of the caption in the first of `fonts` that
    /// has it. They also stand in for what the built-in font lacks elsewhere.
    pub fn to_pdf_with_fonts(&self, fonts: &[Font]) -> PdfFile {
        let (typesetter, scene) = (Typesetter::new(fonts), self.grid_scene());
        let width = SCALE * scene.width;
        let mut sheet = Sheet::default();
        sheet.picture((0.0, 0.0), scene, SCALE);
        for note in &self.notes {
            let style = match note.is_caption {
                true => Style::UsersBody,
                false => Style::Body,
            };
            let lettering = Lettering::new(style, (width / 34.0).max(LEAST_TEXT)).muted();
            let room = (width - 6.0, 10.0 * width);
            let text = typesetter.fit(&note.sentence, lettering, LEAST_TEXT, room);
            sheet.put((3.0, sheet.height), text);
        }

        let size = (width + 2.0 * MARGIN, sheet.height + 2.0 * MARGIN);
        let (mut page, mut document) = (Sheet::default(), Document::new(&typesetter));
        page.put((MARGIN, MARGIN), sheet);
        document.add_page(size, &page);
        document.describe(&self.title, "");
        document.finish()
    }
}
