//! What a drawing needs in place of its colours, to be printed in black and white.

use std::collections::BTreeMap;

use crate::constraint::{Figure, Glyph, Spot, Tint, Weight};

/// The colours that the rules' sentences name.
const COLOURS: [&str; 9] = [
    "blue", "green", "lavender", "orange", "peach", "pink", "red", "teal", "yellow",
];

/// What is left of a figure without its colour.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    ThickLine,
    ThinLine,
    Ring,
    Fill,
}

fn look(figure: &Figure) -> Option<(Look, Tint)> {
    match *figure {
        Figure::Line(_, tint, Weight::Thick) => Some((Look::ThickLine, tint)),
        Figure::Line(_, tint, Weight::Medium) => Some((Look::ThinLine, tint)),
        Figure::Ring(_, tint) => Some((Look::Ring, tint)),
        Figure::Wash(_, tint) => Some((Look::Fill, tint)),
        _ => None,
    }
}

/// The figures of a puzzle that only their colours tell apart.
pub(super) struct Lookalikes {
    /// The one tint of each look, or none if it has several.
    tints: BTreeMap<Look, Option<Tint>>,
}

impl Lookalikes {
    pub(super) fn among<'a>(glyphs: impl Iterator<Item = &'a Glyph<'a>>) -> Self {
        let looks = glyphs.filter_map(|glyph| match glyph {
            Glyph::Shade(_) | Glyph::Figure(Figure::Spot(_, Spot::Outward | Spot::Inward)) => {
                Some((Look::Fill, Tint::Grey))
            }
            Glyph::Figure(figure) => look(figure),
            _ => None,
        });
        let mut tints = BTreeMap::new();
        for (look, tint) in looks {
            let only = tints.entry(look).or_insert(Some(tint));
            only.take_if(|only| *only != tint);
        }
        Self { tints }
    }

    pub(super) fn include(&self, figure: &Figure) -> bool {
        look(figure).is_some_and(|(look, _)| self.tints.get(&look) == Some(&None))
    }
}

/// `A grey line` for `An orange line`.
pub(super) fn without_colour(subject: &str) -> String {
    let grey = |word| {
        if COLOURS.contains(&word) {
            "grey"
        } else {
            word
        }
    };
    let words = Vec::from_iter(subject.split(' ').map(grey));
    words.join(" ").replace("An grey", "A grey")
}
