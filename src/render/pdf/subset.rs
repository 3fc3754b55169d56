//! The glyphs of a font that a PDF uses: the code of each, the text that it stands for, and the
//! font file that holds only them.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::font::Face;
use crate::render::scene::CAP_HEIGHT;

/// A PDF measures glyphs in thousandths of the text's size.
pub(super) const PER_EM: f32 = 1000.0;

const IDENTITY: SystemInfo<'_> = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

pub(super) fn compressed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

/// A glyph, and the text that a viewer copies for it.
type Meaning = (u16, String);

pub(super) struct Subset<'a> {
    pub(super) face: &'a Face,
    codes: BTreeMap<Meaning, u16>,
    meanings: BTreeMap<u16, Meaning>,
    glyphs: GlyphRemapper,
    /// The next code that is no glyph's number.
    spare: u16,
}

impl<'a> Subset<'a> {
    pub(super) fn new(face: &'a Face) -> Self {
        Self {
            face,
            codes: BTreeMap::new(),
            meanings: BTreeMap::from([(0, Meaning::default())]),
            glyphs: GlyphRemapper::new(),
            spare: face.glyph_count(),
        }
    }

    pub(super) fn is_used(&self) -> bool {
        !self.codes.is_empty()
    }

    /// A TrueType glyph goes by its own number, so that no page depends on those before it. It gets
    /// a further code for each further text, as the empty box does for each missing character.
    pub(super) fn code(&mut self, glyph: u16, text: &str) -> u16 {
        let entry = self.codes.entry((glyph, text.to_owned()));
        *entry.or_insert_with_key(|meaning| {
            let in_subset = self.glyphs.remap(glyph);
            let code = if self.face.is_cff {
                in_subset
            } else if self.meanings.contains_key(&glyph) && self.spare < u16::MAX {
                self.spare += 1;
                self.spare - 1
            } else {
                glyph
            };
            self.meanings.entry(code).or_insert(meaning.clone());
            code
        })
    }

    pub(super) fn text(&self, code: u16) -> &str {
        &self.meanings[&code].1
    }

    /// The characters that were used and that the font cannot draw.
    pub(super) fn missing(&self) -> impl Iterator<Item = char> {
        let boxes = self.codes.keys().filter(|(glyph, _)| *glyph == 0);
        boxes.flat_map(|(_, text)| text.chars())
    }

    pub(super) fn embed(&self, pdf: &mut Pdf, id: Ref, next: &mut Ref) {
        let [descendant, descriptor, text_map] = [(); 3].map(|()| next.bump());
        // The capitals mark the font as a subset.
        let name = format!("KENKEN+{}", self.face.name());
        let name = Name(name.as_bytes());
        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(text_map);

        let glyph_map = (!self.face.is_cff).then(|| self.write_glyph_map(pdf, next.bump()));
        let mut font = pdf.cid_font(descendant);
        font.base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor);
        match glyph_map {
            Some(map) => font.subtype(CidFontType::Type2).cid_to_gid_map_stream(map),
            None => font.subtype(CidFontType::Type0),
        };
        let mut widths = font.widths();
        for (&code, &(glyph, _)) in &self.meanings {
            widths.consecutive(code, [PER_EM * self.face.advance(glyph)]);
        }
        widths.finish();
        font.finish();

        let mut to_text = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, (_, text)) in &self.meanings {
            if !text.is_empty() {
                to_text.pair_with_multiple(code, text.chars());
            }
        }
        pdf.cmap(text_map, &to_text.finish());
        self.write_file(pdf, name, descriptor, next.bump());
    }

    fn write_glyph_map(&self, pdf: &mut Pdf, id: Ref) -> Ref {
        let mut map = Vec::new();
        for (&code, &(glyph, _)) in &self.meanings {
            map.resize(2 * usize::from(code), 0);
            map.extend(self.glyphs.get(glyph).unwrap_or(0).to_be_bytes());
        }
        pdf.stream(id, &compressed(&map))
            .filter(Filter::FlateDecode);
        id
    }

    fn write_file(&self, pdf: &mut Pdf, name: Name<'_>, descriptor: Ref, file: Ref) {
        let bounds = self.face.font.metrics().bounds;
        let [left, bottom, right, top] = [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max]
            .map(|units| PER_EM * self.face.scaled(units.to_f32()));
        let line = self.face.font.metrics().h_line();
        let [ascent, descent] = line.map_or([top, bottom], |line| {
            [line.ascender, line.descender].map(|units| PER_EM * self.face.scaled(units.to_f32()))
        });
        let mut about = pdf.font_descriptor(descriptor);
        (about.name(name).flags(FontFlags::SYMBOLIC))
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(ascent)
            .descent(descent)
            .cap_height(PER_EM * CAP_HEIGHT)
            .stem_v(90.0);
        match self.face.is_cff {
            true => about.font_file3(file),
            false => about.font_file2(file),
        };
        about.finish();

        let subset = self.face.subset(&self.glyphs);
        let packed = compressed(&subset);
        let mut stream = pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode);
        match self.face.is_cff {
            true => stream.pair(Name(b"Subtype"), Name(b"OpenType")),
            false => stream.pair(Name(b"Length1"), subset.len() as i32),
        };
    }
}
