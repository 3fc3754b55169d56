//! Breaks text into lines, and shrinks it to fit.

use unicode_bidi::{Direction, get_base_direction};
use unicode_segmentation::UnicodeSegmentation;

use super::shaping::Typesetter;
use super::sheet::{Lettering, Sheet};
use crate::render::scene::{Anchor, Point};

/// No page holds more characters than this.
const MAX_LENGTH: usize = 30_000;

/// Each try at a fit makes the text this much smaller.
const SHRINK: f32 = 0.94;

/// The stretches between the places where a line may break.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let end = text.char_indices().nth(MAX_LENGTH);
    let (text, mut start) = (end.map_or(text, |(end, _)| &text[..end]), 0);
    unicode_linebreak::linebreaks(text)
        .map(move |(end, _)| &text[std::mem::replace(&mut start, end)..end])
}

impl Typesetter {
    pub(crate) fn width(&self, text: &str, lettering: Lettering) -> f32 {
        lettering.size * self.line(text, lettering.style).width
    }

    /// Lines of at most this `width`. A word that is wider is broken between its letters.
    pub(crate) fn wrap(&self, text: &str, lettering: Lettering, width: f32) -> Vec<String> {
        let fits = |part: &str, room| self.width(part.trim_end(), lettering) <= room;
        let parts = words(text).flat_map(|word| match fits(word, width) {
            true => vec![word],
            false => word.graphemes(true).collect(),
        });
        let (mut lines, mut room) = (Vec::<String>::new(), 0.0);
        for part in parts {
            match lines.last_mut() {
                Some(line) if part == " " || fits(part, room) => line.push_str(part),
                _ => {
                    lines.push(part.to_owned());
                    room = width;
                }
            }
            room -= self.width(part, lettering);
        }

        // Each line runs in the direction of the whole text, whatever its own first letter.
        let direction = get_base_direction(text);
        let finished = |line: &String| match (&direction, get_base_direction(line.as_str())) {
            (Direction::Rtl, Direction::Ltr | Direction::Mixed) => {
                format!("\u{200f}{}", line.trim_end())
            }
            (Direction::Ltr, Direction::Rtl) => format!("\u{200e}{}", line.trim_end()),
            _ => line.trim_end().to_owned(),
        };
        lines.iter().map(finished).collect()
    }

    pub(crate) fn paragraph(&self, text: &str, lettering: Lettering, width: f32) -> Sheet {
        Sheet::of_lines(&self.wrap(text, lettering, width), lettering, width)
    }

    /// The text in a space of this width and height. It wraps, and shrinks as far as the size
    /// `least`. If that is not enough, it is cut short.
    pub(crate) fn fit(
        &self,
        text: &str,
        mut lettering: Lettering,
        least: f32,
        (width, height): Point,
    ) -> Sheet {
        let widths = words(text).map(|word| self.width(word.trim_end(), lettering));
        let unbroken = 0.999 * lettering.size * width / widths.fold(f32::EPSILON, f32::max);
        lettering.size = lettering.size.min(unbroken.max(least));
        loop {
            let mut lines = self.wrap(text, lettering, width);
            let room = ((height / lettering.line_height()) as usize).max(1);
            if lines.len() > room && lettering.size > least {
                lettering.size = (SHRINK * lettering.size).max(least);
                continue;
            }
            if lines.len() > room {
                lines.truncate(room);
                lines[room - 1] = self.cut_short(&lines[room - 1], lettering, width);
            }
            return Sheet::of_lines(&lines, lettering, width);
        }
    }

    fn cut_short(&self, line: &str, lettering: Lettering, width: f32) -> String {
        let ends = line.grapheme_indices(true).map(|(start, _)| start);
        let mut shorter = (ends.chain([line.len()]).rev()).map(|end| format!("{}…", &line[..end]));
        (shorter.find(|line| self.width(line, lettering) <= width)).unwrap_or_default()
    }
}

impl Sheet {
    /// Right-to-left lines start at the right.
    pub(crate) fn of_lines(lines: &[String], lettering: Lettering, width: f32) -> Self {
        let mut sheet = Self::default();
        for line in lines {
            let is_rtl = get_base_direction(line.as_str()) == Direction::Rtl;
            let (anchor, x) = match lettering.anchor {
                Anchor::Start if !is_rtl => (Anchor::Start, 0.0),
                Anchor::Middle => (Anchor::Middle, width / 2.0),
                _ => (Anchor::End, width),
            };
            sheet.text((x, sheet.height), line, lettering.anchored(anchor));
        }
        sheet
    }
}
