//! DejaVu Sans, embedded in a PDF with only the glyphs that it uses.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId};

/// The capitals mark the font as a subset.
const NAME: Name<'_> = Name(b"KENKEN+DejaVuSans");

const IDENTITY: SystemInfo<'_> = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

pub(super) fn compressed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

pub(super) struct Font {
    face: Face<'static>,
    /// Each character has a code of its own, so one that the font lacks is still text.
    codes: BTreeMap<char, u16>,
}

impl Font {
    pub(super) fn new() -> Self {
        let face = Face::parse(dejavu::sans::regular(), 0).expect("the bundled font is sound");
        Self {
            face,
            codes: BTreeMap::new(),
        }
    }

    fn glyph(&self, character: char) -> GlyphId {
        self.face.glyph_index(character).unwrap_or_default()
    }

    /// Font units as a share of the text's size.
    fn scaled(&self, units: impl Into<f32>) -> f32 {
        units.into() / f32::from(self.face.units_per_em())
    }

    fn advance(&self, character: char) -> f32 {
        self.scaled(
            self.face
                .glyph_hor_advance(self.glyph(character))
                .unwrap_or(0),
        )
    }

    /// The width of `text` at size 1.
    pub(super) fn width(&self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    pub(super) fn encode(&mut self, text: &str) -> Vec<u8> {
        let code = |character| {
            let fresh = u16::try_from(self.codes.len() + 1).unwrap_or(0);
            self.codes.entry(character).or_insert(fresh).to_be_bytes()
        };
        text.chars().flat_map(code).collect()
    }

    /// The characters that were used and that the font cannot draw.
    pub(super) fn missing(&self) -> Vec<char> {
        self.codes
            .keys()
            .copied()
            .filter(|&character| self.face.glyph_index(character).is_none())
            .collect()
    }

    pub(super) fn embed(&self, pdf: &mut Pdf, id: Ref, next: &mut Ref) {
        let [descendant, descriptor, file, glyph_map, text_map] = [(); 5].map(|()| next.bump());
        let (mut remapper, mut to_text) = (
            GlyphRemapper::new(),
            UnicodeCmap::new(Name(b"Custom"), IDENTITY),
        );
        let mut by_code = vec![([0; 2], 0.0); self.codes.len() + 1];
        for (&character, &code) in &self.codes {
            by_code[usize::from(code)] = (
                remapper.remap(self.glyph(character).0).to_be_bytes(),
                1000.0 * self.advance(character),
            );
            to_text.pair(code, character);
        }

        pdf.type0_font(id)
            .base_font(NAME)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(text_map);
        let mut font = pdf.cid_font(descendant);
        font.subtype(CidFontType::Type2)
            .base_font(NAME)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyph_map);
        font.widths()
            .consecutive(0, by_code.iter().map(|(_, width)| *width));
        font.finish();

        let (bounds, units) = (self.face.global_bounding_box(), |units: i16| {
            1000.0 * self.scaled(units)
        });
        (pdf.font_descriptor(descriptor)
            .name(NAME)
            .flags(FontFlags::SYMBOLIC))
        .bbox(Rect::new(
            units(bounds.x_min),
            units(bounds.y_min),
            units(bounds.x_max),
            units(bounds.y_max),
        ))
        .italic_angle(0.0)
        .ascent(units(self.face.ascender()))
        .descent(units(self.face.descender()))
        .cap_height(1000.0 * super::scene::CAP_HEIGHT)
        .stem_v(90.0)
        .font_file2(file);
        let subset = subsetter::subset(dejavu::sans::regular(), 0, &remapper)
            .expect("the bundled font is sound");
        pdf.stream(file, &compressed(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        pdf.stream(
            glyph_map,
            &by_code
                .iter()
                .flat_map(|(glyph, _)| *glyph)
                .collect::<Vec<u8>>(),
        );
        pdf.cmap(text_map, &to_text.finish());
    }
}
