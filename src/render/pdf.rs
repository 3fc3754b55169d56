//! Paints scenes as the pages of a PDF. A unit of a page's scene is a point.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::drawing::Drawing;
use super::font::{Font, compressed};
use super::scene::{Anchor, Ink, Point, Scene, Shape};

const FONT: Name<'_> = Name(b"F");

/// A finished PDF.
#[derive(Clone, Debug)]
pub struct PdfFile {
    bytes: Vec<u8>,
    missing: Vec<char>,
}

impl PdfFile {
    /// What to write to the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The characters that show as empty boxes, because the font lacks them.
    pub fn missing_characters(&self) -> &[char] {
        &self.missing
    }
}

pub(super) struct Document {
    pdf: Pdf,
    next: Ref,
    tree: Ref,
    font_id: Ref,
    pages: Vec<Ref>,
    pub(super) font: Font,
}

/// A scene, where its top left corner goes on the page, and its scale.
pub(super) type Placed<'a> = (&'a Scene, Point, f32);

impl Document {
    pub(super) fn new() -> Self {
        let mut next = Ref::new(1);
        Self {
            pdf: Pdf::new(),
            tree: next.bump(),
            font_id: next.bump(),
            next,
            pages: Vec::new(),
            font: Font::new(),
        }
    }

    pub(super) fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub(super) fn add_page(&mut self, (width, height): Point, scenes: &[Placed<'_>]) {
        let mut content = Content::new();
        for &(scene, (x, y), scale) in scenes {
            content
                .save_state()
                .transform([scale, 0.0, 0.0, -scale, x, height - y]);
            scene
                .shapes
                .iter()
                .for_each(|shape| paint(shape, &mut content, &mut self.font));
            content.restore_state();
        }
        let (page, stream) = (self.next.bump(), self.next.bump());
        self.pdf
            .stream(stream, &compressed(&content.finish()))
            .filter(Filter::FlateDecode);
        (self
            .pdf
            .page(page)
            .parent(self.tree)
            .media_box(Rect::new(0.0, 0.0, width, height))
            .contents(stream))
        .resources()
        .fonts()
        .pair(FONT, self.font_id);
        self.pages.push(page);
    }

    pub(super) fn finish(mut self, title: &str) -> PdfFile {
        self.font.embed(&mut self.pdf, self.font_id, &mut self.next);
        self.pdf
            .pages(self.tree)
            .kids(self.pages.iter().copied())
            .count(self.pages.len() as i32);
        self.pdf.catalog(self.next.bump()).pages(self.tree);
        self.pdf
            .document_info(self.next.bump())
            .title(TextStr(title))
            .producer(TextStr("kenken"));
        PdfFile {
            bytes: self.pdf.finish(),
            missing: self.font.missing(),
        }
    }
}

impl Drawing {
    /// The drawing on one page that is just large enough. It needs the `pdf` feature.
    pub fn to_pdf(&self) -> PdfFile {
        const MARGIN: f32 = 18.0;
        const SCALE: f32 = 0.75;
        let (scene, mut document) = (self.to_scene(), Document::new());
        let size = (
            SCALE * scene.width + 2.0 * MARGIN,
            SCALE * scene.height + 2.0 * MARGIN,
        );
        document.add_page(size, &[(&scene, (MARGIN, MARGIN), SCALE)]);
        document.finish(&self.title)
    }
}

fn channels(ink: Ink) -> [f32; 3] {
    [16, 8, 0].map(|shift| f32::from((ink.rgb >> shift) as u8) / 255.0)
}

fn trace(points: &[Point], content: &mut Content) {
    for (index, &(x, y)) in points.iter().enumerate() {
        match index {
            0 => content.move_to(x, y),
            _ => content.line_to(x, y),
        };
    }
}

fn paint(shape: &Shape, content: &mut Content, font: &mut Font) {
    let (Shape::Rectangle { ink, .. }
    | Shape::Dot { ink, .. }
    | Shape::Lines { ink, .. }
    | Shape::Stroke { ink, .. }
    | Shape::Polygon { ink, .. }
    | Shape::Text { ink, .. }) = shape;
    let [red, green, blue] = channels(*ink);
    content
        .set_fill_rgb(red, green, blue)
        .set_stroke_rgb(red, green, blue);
    match *shape {
        Shape::Rectangle { corner, size, .. } => content
            .rect(corner.0, corner.1, size.0, size.1)
            .fill_nonzero(),
        // A line of no length with round ends is a disc.
        Shape::Dot {
            centre: (x, y),
            radius,
            ..
        } => {
            content
                .set_line_cap(LineCapStyle::RoundCap)
                .set_line_width(2.0 * radius)
                .set_dash_pattern([], 0.0);
            content.move_to(x, y).line_to(x, y).stroke()
        }
        Shape::Lines {
            ref lines,
            width,
            dash,
            ..
        } => {
            let cap = if dash > 0.0 {
                LineCapStyle::ButtCap
            } else {
                LineCapStyle::ProjectingSquareCap
            };
            content
                .set_line_cap(cap)
                .set_line_width(width)
                .set_dash_pattern((dash > 0.0).then_some(dash), 0.0);
            lines.iter().for_each(|line| trace(line, content));
            content.stroke()
        }
        Shape::Stroke {
            ref points, width, ..
        } => {
            content
                .save_state()
                .set_line_cap(LineCapStyle::RoundCap)
                .set_line_join(LineJoinStyle::RoundJoin)
                .set_line_width(width)
                .set_dash_pattern([], 0.0);
            trace(points, content);
            content.stroke().restore_state()
        }
        Shape::Polygon { ref points, .. } => {
            trace(points, content);
            content.fill_nonzero()
        }
        Shape::Text {
            at: (x, y),
            size,
            anchor,
            ref text,
            ..
        } => {
            let before = match anchor {
                Anchor::Start => 0.0,
                Anchor::Middle => 0.5,
                Anchor::End => 1.0,
            };
            let matrix = [1.0, 0.0, 0.0, -1.0, x - before * size * font.width(text), y];
            content
                .begin_text()
                .set_font(FONT, size)
                .set_text_matrix(matrix)
                .show(Str(&font.encode(text)))
                .end_text()
        }
    };
}
