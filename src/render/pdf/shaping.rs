//! Turns a line of text into glyphs: it picks the fonts, orders the runs of each direction, and
//! has HarfRust join and place the letters.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use harfrust::{Buffer, ClusterLevel, Direction, ShapeOptions, ShaperFont};
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::font::{Face, Font};

// The places of the built-in faces. A user's own come after them.
const SANS: usize = 0;
const SERIF_BOLD: usize = 1;
const BUILT_IN: usize = 2;

/// Which fonts a text tries first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Style {
    Body,
    Heading,
    /// Words that a user wrote, which are set in the user's fonts.
    UsersBody,
    UsersHeading,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Glyph {
    pub(super) id: u16,
    pub(super) advance: f32,
    /// To the right, and up.
    pub(super) offset: (f32, f32),
}

/// The fewest glyphs that stand for some characters.
#[derive(Clone, Debug)]
pub(super) struct Cluster {
    pub(super) face: usize,
    pub(super) text: String,
    pub(super) glyphs: Vec<Glyph>,
}

/// Text of size 1, from left to right.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) clusters: Vec<Cluster>,
    pub(super) width: f32,
}

/// A stretch of text in one face and script.
struct Run {
    range: Range<usize>,
    face: usize,
    script: Option<Script>,
}

pub(crate) struct Typesetter {
    pub(super) faces: Vec<Face>,
    /// A book repeats a few digits and words many times.
    lines: RefCell<HashMap<(Style, String), Rc<Line>>>,
}

impl Typesetter {
    pub(crate) fn new(fonts: &[Font]) -> Self {
        let built_in = [dejavu::sans::regular(), dejavu::serif::bold()].map(Face::built_in);
        let own = fonts.iter().map(Font::face);
        Self {
            faces: built_in.into_iter().chain(own).collect(),
            lines: RefCell::default(),
        }
    }

    pub(super) fn line(&self, text: &str, style: Style) -> Rc<Line> {
        let mut lines = self.lines.borrow_mut();
        let line = lines.entry((style, text.to_owned())).or_insert_with(|| {
            let clusters = self.clusters(text, style);
            let glyphs = clusters.iter().flat_map(|cluster| &cluster.glyphs);
            let width = glyphs.map(|glyph| glyph.advance).sum();
            Rc::new(Line { clusters, width })
        });
        line.clone()
    }

    fn clusters(&self, text: &str, style: Style) -> Vec<Cluster> {
        let mut clusters = Vec::new();
        if text.is_empty() {
            return clusters;
        }
        let (levels, stretches) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for stretch in stretches {
            let is_rtl = levels[stretch.start].is_rtl();
            let text = &text[stretch];
            let mut runs = self.runs(text, style);
            if is_rtl {
                runs.reverse();
            }
            for run in runs {
                let shaped = self.shape(&text[run.range], run.face, is_rtl);
                match is_rtl {
                    true => clusters.extend(shaped.into_iter().flat_map(|one| self.spelt_out(one))),
                    false => clusters.extend(shaped),
                }
            }
        }
        clusters
    }

    fn runs(&self, text: &str, style: Style) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (start, letter) in text.grapheme_indices(true) {
            let end = start + letter.len();
            let script = (letter.chars().map(|character| character.script()))
                .find(|script| !matches!(script, Script::Common | Script::Inherited));
            // Spaces, digits and punctuation keep the face of what comes before them.
            let before = runs.last().filter(|_| script.is_none());
            let face = self.face_for(letter, before.map(|run| run.face), style);
            match runs.last_mut() {
                Some(run) if run.face == face && run.script.or(script) == script.or(run.script) => {
                    (run.range.end, run.script) = (end, run.script.or(script));
                }
                _ => runs.push(Run {
                    range: start..end,
                    face,
                    script,
                }),
            }
        }
        runs
    }

    /// The first face that has a letter with its accents, or else without them.
    fn face_for(&self, letter: &str, first: Option<usize>, style: Style) -> usize {
        let own = BUILT_IN..self.faces.len();
        let prefers_own = matches!(style, Style::UsersBody | Style::UsersHeading);
        let is_heading = matches!(style, Style::Heading | Style::UsersHeading);
        let order = (first.into_iter())
            .chain(own.clone().filter(|_| prefers_own))
            .chain(is_heading.then_some(SERIF_BOLD))
            .chain([SANS])
            .chain(own);
        let with = |count: usize| {
            let has = |face: usize, character| self.faces[face].glyph(character).is_some();
            (order.clone()).find(|&face| letter.chars().take(count).all(|one| has(face, one)))
        };
        with(usize::MAX).or_else(|| with(1)).unwrap_or(SANS)
    }

    fn shape(&self, text: &str, index: usize, is_rtl: bool) -> Vec<Cluster> {
        let (face, mut buffer) = (&self.faces[index], Buffer::new());
        buffer.push_str(text);
        buffer.set_cluster_level(ClusterLevel::MonotoneCharacters);
        buffer.set_direction(match is_rtl {
            true => Direction::RightToLeft,
            false => Direction::LeftToRight,
        });
        buffer.guess_segment_properties();
        let font = ShaperFont::new(&face.font);
        if harfrust::shape(&font, &mut buffer, ShapeOptions::new()).is_err() {
            return Vec::new();
        }

        let scaled = |units: i32| face.scaled(units as f32);
        let placed = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        let placed = Vec::from_iter(placed.map(|(info, place)| {
            let id = u16::try_from(info.glyph_id).ok();
            let glyph = Glyph {
                id: id.filter(|&id| id < face.glyph_count()).unwrap_or(0),
                advance: scaled(place.x_advance),
                offset: (scaled(place.x_offset), scaled(place.y_offset)),
            };
            (info.cluster as usize, glyph)
        }));
        let mut starts = Vec::from_iter(placed.iter().map(|&(start, _)| start));
        starts.sort_unstable();
        let cluster = |glyphs: &[(usize, Glyph)]| {
            let start = glyphs[0].0;
            let next = starts.get(starts.partition_point(|&other| other <= start));
            Cluster {
                face: index,
                text: text[start..next.copied().unwrap_or(text.len())].to_owned(),
                glyphs: glyphs.iter().map(|&(_, glyph)| glyph).collect(),
            }
        };
        placed.chunk_by(|a, b| a.0 == b.0).map(cluster).collect()
    }

    /// A right-to-left cluster as one for each character, all but one of which are blank. Viewers
    /// reverse such text as they copy it, and so would scramble the letters of a ligature.
    fn spelt_out(&self, mut cluster: Cluster) -> Vec<Cluster> {
        let first = cluster.text.chars().next().map_or(0, char::len_utf8);
        let rest = cluster.text.split_off(first);
        let no_width = self.faces[SANS].glyph('\u{200b}').map(|id| Glyph {
            id,
            ..Glyph::default()
        });
        let blank = |character: char| Cluster {
            face: SANS,
            text: character.to_string(),
            glyphs: no_width.into_iter().collect(),
        };
        rest.chars().rev().map(blank).chain([cluster]).collect()
    }
}
