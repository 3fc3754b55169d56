//! Paints a sheet as the content of a PDF page.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str, TextStr};

use super::shaping::{Cluster, Glyph, Style, Typesetter};
use super::sheet::{Item, Lettering, Sheet};
use super::subset::{PER_EM, Subset};
use crate::render::scene::{Anchor, Ink, Point, Shape};

/// What a page calls the face at this place.
pub(super) fn font_name(face: usize) -> String {
    format!("F{face}")
}

pub(super) struct Painter<'p, 'a> {
    content: Content,
    typesetter: &'a Typesetter,
    subsets: &'p mut [Subset<'a>],
    ink: Option<Ink>,
}

impl<'p, 'a> Painter<'p, 'a> {
    pub(super) fn new(typesetter: &'a Typesetter, subsets: &'p mut [Subset<'a>]) -> Self {
        Self {
            content: Content::new(),
            typesetter,
            subsets,
            ink: None,
        }
    }

    /// The content of a page of this `height`.
    pub(super) fn paint(mut self, sheet: &Sheet, height: f32) -> Vec<u8> {
        for &((x, y), ref item) in &sheet.items {
            self.content.save_state();
            self.ink = None;
            match *item {
                Item::Picture(ref scene, scale) => {
                    (self.content).transform([scale, 0.0, 0.0, -scale, x, height - y]);
                    scene.shapes.iter().for_each(|shape| self.shape(shape));
                }
                Item::Text(ref text, lettering) => {
                    (self.content).transform([1.0, 0.0, 0.0, -1.0, x, height - y]);
                    self.text((0.0, 0.0), text, lettering, f32::INFINITY);
                }
            }
            self.content.restore_state();
        }
        self.content.finish().into_vec()
    }

    /// A grey is stated as one, so that a press prints it with black ink alone.
    fn dip(&mut self, ink: Ink) {
        if self.ink.replace(ink) == Some(ink) {
            return;
        }
        let [red, green, blue] = ink.channels().map(|channel| f32::from(channel) / 255.0);
        match ink.is_grey() {
            true => self.content.set_fill_gray(red).set_stroke_gray(red),
            false => (self.content.set_fill_rgb(red, green, blue)).set_stroke_rgb(red, green, blue),
        };
    }

    fn trace(&mut self, points: &[Point]) {
        for (index, &(x, y)) in points.iter().enumerate() {
            match index {
                0 => self.content.move_to(x, y),
                _ => self.content.line_to(x, y),
            };
        }
    }

    fn pen(&mut self, width: f32, dash: f32, cap: LineCapStyle) {
        let join = match cap {
            LineCapStyle::RoundCap => LineJoinStyle::RoundJoin,
            _ => LineJoinStyle::MiterJoin,
        };
        (self.content.set_line_cap(cap).set_line_join(join))
            .set_line_width(width)
            .set_dash_pattern((dash > 0.0).then_some(dash), 0.0);
    }

    fn stroke(&mut self, points: &[Point], width: f32, ink: Ink) {
        self.dip(ink);
        self.pen(width, 0.0, LineCapStyle::RoundCap);
        self.trace(points);
        self.content.stroke();
    }

    fn shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Rectangle { corner, size, ink } => {
                self.dip(ink);
                (self.content.rect(corner.0, corner.1, size.0, size.1)).fill_nonzero();
            }
            // A line of no length with round ends is a disc.
            Shape::Dot {
                centre,
                radius,
                ink,
            } => self.stroke(&[centre; 2], 2.0 * radius, ink),
            Shape::Lines {
                ref lines,
                width,
                dash,
                ink,
            } => {
                let cap = match dash > 0.0 {
                    true => LineCapStyle::ButtCap,
                    false => LineCapStyle::ProjectingSquareCap,
                };
                self.dip(ink);
                self.pen(width, dash, cap);
                lines.iter().for_each(|line| self.trace(line));
                self.content.stroke();
            }
            Shape::Stroke {
                ref points,
                width,
                ink,
            } => self.stroke(points, width, ink),
            Shape::Polygon { ref points, ink } => {
                self.dip(ink);
                self.trace(points);
                self.content.fill_nonzero();
            }
            Shape::Text {
                at,
                size,
                anchor,
                ref text,
                ink,
                room,
            } => {
                let lettering = Lettering {
                    ink,
                    ..Lettering::new(Style::Body, size).anchored(anchor)
                };
                self.text(at, text, lettering, room.unwrap_or(f32::INFINITY));
            }
        }
    }

    /// Text that is wider than its `room` is narrowed.
    fn text(&mut self, (x, y): Point, text: &str, lettering: Lettering, room: f32) {
        let line = self.typesetter.line(text, lettering.style);
        let width = lettering.size * line.width;
        let narrowing = if width > room { room / width } else { 1.0 };
        let before = match lettering.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let left = x - before * width.min(room);
        self.dip(lettering.ink);
        (self.content.begin_text()).set_text_matrix([narrowing, 0.0, 0.0, -1.0, left, y]);
        for run in line.clusters.chunk_by(|a, b| a.face == b.face) {
            let name = font_name(run[0].face);
            self.content.set_font(Name(name.as_bytes()), lettering.size);
            self.run(run, lettering.size);
        }
        self.content.end_text();
    }

    /// Clusters in one face. Where the codes alone would not give one's text, it is stated too.
    fn run(&mut self, clusters: &[Cluster], size: f32) {
        let (face, mut waiting) = (clusters[0].face, Vec::new());
        for Cluster { text, glyphs, .. } in clusters {
            let subset = &mut self.subsets[face];
            let main = glyphs.iter().position(|glyph| glyph.advance > 0.0);
            let coded = Vec::from_iter(glyphs.iter().enumerate().map(|(index, &glyph)| {
                let text = if index == main.unwrap_or(0) { text } else { "" };
                (subset.code(glyph.id, text), glyph)
            }));
            if matches!(coded[..], [(code, _)] if subset.text(code) == text) {
                waiting.extend(coded);
                continue;
            }
            self.show(&std::mem::take(&mut waiting), face, size);
            (self.content)
                .begin_marked_content_with_properties(Name(b"Span"))
                .properties()
                .actual_text(TextStr(text));
            self.show(&coded, face, size);
            self.content.end_marked_content();
        }
        self.show(&waiting, face, size);
    }

    fn show(&mut self, coded: &[(u16, Glyph)], face: usize, size: f32) {
        let face = self.subsets[face].face;
        for level in coded.chunk_by(|a, b| a.1.offset.1 == b.1.offset.1) {
            let rise = size * level[0].1.offset.1;
            if rise != 0.0 {
                self.content.set_rise(rise);
            }
            let mut operation = self.content.show_positioned();
            let mut items = operation.items();
            for &(
                code,
                Glyph {
                    id,
                    advance,
                    offset,
                },
            ) in level
            {
                if offset.0 != 0.0 {
                    items.adjust(-PER_EM * offset.0);
                }
                items.show(Str(&code.to_be_bytes()));
                let overshoot = offset.0 + face.advance(id) - advance;
                if overshoot != 0.0 {
                    items.adjust(PER_EM * overshoot);
                }
            }
            drop(items);
            drop(operation);
            if rise != 0.0 {
                self.content.set_rise(0.0);
            }
        }
    }
}
