//! Font files: those that are built in, and a user's own.

use std::fmt;
use std::sync::Arc;

use harfrust::font::name::NameId;
use subsetter::GlyphRemapper;

/// A TrueType or OpenType font, for titles in scripts that the built-in ones lack. It needs the
/// `pdf` feature.
#[derive(Clone)]
pub struct Font {
    bytes: Arc<Vec<u8>>,
}

/// Why a file cannot serve as a [`Font`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// It is some other kind of file.
    #[error("it is not a TrueType or OpenType font (.ttf, .otf or .ttc)")]
    NotAFont,
    /// A PDF cannot hold its glyphs, which may be bitmaps.
    #[error("it has no TrueType or CFF outlines, which a PDF needs")]
    NoOutlines,
    /// A part of it is missing or makes no sense.
    #[error("the font is damaged")]
    Damaged,
}

impl Font {
    /// Reads the bytes of a font file. Of a collection it takes the first font.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Result<Self, FontError> {
        const STARTS: [&[u8]; 4] = [b"\0\x01\0\0", b"true", b"OTTO", b"ttcf"];
        let bytes = Arc::new(bytes.into());
        if !STARTS.iter().any(|start| bytes.starts_with(start)) {
            return Err(FontError::NotAFont);
        }
        // Every glyph is tried now, so that embedding some of them cannot fail.
        let glyphs = Vec::from_iter(0..Face::new(bytes.clone())?.glyph_count());
        for some in glyphs.chunks(4096) {
            subset(&bytes, &GlyphRemapper::new_from_glyphs(some))?;
        }
        Ok(Self { bytes })
    }

    pub(super) fn face(&self) -> Face {
        Face::new(self.bytes.clone()).expect("it was read before")
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Font").field(&self.face().name()).finish()
    }
}

fn subset(bytes: &[u8], glyphs: &GlyphRemapper) -> Result<Vec<u8>, FontError> {
    subsetter::subset(bytes, 0, glyphs).map_err(|error| match error {
        subsetter::Error::UnknownKind | subsetter::Error::Unimplemented => FontError::NoOutlines,
        _ => FontError::Damaged,
    })
}

/// A font that is ready for use. Its lengths are for text of size 1.
pub(super) struct Face {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub(super) font: harfrust::Font,
    /// Whether its outlines are CFF, and not TrueType.
    pub(super) is_cff: bool,
}

impl Face {
    pub(super) fn built_in(bytes: &'static [u8]) -> Self {
        Self::new(Arc::new(bytes)).expect("the bundled fonts are sound")
    }

    fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Result<Self, FontError> {
        let font = (harfrust::Font::new(bytes.clone(), 0))
            .filter(|font| font.units_per_em() > 0 && font.charmap().has_unicode())
            .ok_or(FontError::Damaged)?;
        let is_cff = subset((*bytes).as_ref(), &GlyphRemapper::new())?.starts_with(b"OTTO");
        Ok(Self {
            bytes,
            font,
            is_cff,
        })
    }

    /// Its PostScript name, in the characters that any viewer takes.
    pub(super) fn name(&self) -> String {
        let name = self.font.names().get(NameId::POSTSCRIPT_NAME);
        let name = name.and_then(|name| name.english_or_first());
        let name = name.map_or("Font".to_owned(), |name| name.name().to_string());
        let characters = name.chars().filter(char::is_ascii_graphic);
        characters.take(63).collect()
    }

    pub(super) fn glyph_count(&self) -> u16 {
        self.font.num_glyphs().try_into().unwrap_or(u16::MAX)
    }

    pub(super) fn glyph(&self, character: char) -> Option<u16> {
        let glyph = self.font.charmap().map_unicode(character)?;
        u16::try_from(glyph.to_u32()).ok().filter(|&id| id != 0)
    }

    pub(super) fn scaled(&self, units: f32) -> f32 {
        units / f32::from(self.font.units_per_em())
    }

    pub(super) fn advance(&self, glyph: u16) -> f32 {
        self.scaled(self.font.glyph_metrics().h_advance(glyph.into()))
    }

    /// A font file with only these glyphs.
    pub(super) fn subset(&self, glyphs: &GlyphRemapper) -> Vec<u8> {
        subset((*self.bytes).as_ref(), glyphs).unwrap_or_default()
    }
}
