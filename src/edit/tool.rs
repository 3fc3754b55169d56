//! How each rule is drawn. It all follows from the rule's fields in the registry.

use serde::Serialize;

use crate::constraint::{Entry, FieldKind, Formats, REGISTRY};

/// The input that stands for a cage's operator and target together.
pub(super) const CLUE: &str = "clue";

/// A way to draw one kind of rule, for [`Editor::draw`](crate::Editor::draw).
///
/// ```
/// use kenken::{Gesture, Tool};
///
/// let tool = Tool::named("sandwich").unwrap();
/// assert_eq!(tool.gesture(), Gesture::Outside);
/// assert_eq!(tool.inputs()[0].name, "total");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tool(pub(super) &'static Entry);

/// The cells that a [`Tool`] takes. It serialises as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Gesture {
    /// None: it is a rule of the whole grid, or is made of other clues.
    Whole,
    /// One cell.
    Cell,
    /// Two cells.
    Pair,
    /// Any cells, in order.
    Cells,
    /// Several lists of cells.
    Lists,
    /// The cell next to a clue outside the grid. At a corner, a second cell shows the way in.
    Outside,
}

/// Something to type or choose for a [`Tool`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Input {
    /// Its key in [`Sketch::inputs`](crate::Sketch::inputs).
    pub name: &'static str,
    /// What it takes.
    pub kind: InputKind,
    /// The words that an [`InputKind::Choice`] offers.
    pub choices: &'static [&'static str],
    /// Text that it could take, or nothing.
    pub example: &'static str,
}

/// What an [`Input`] takes. It serialises as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum InputKind {
    /// Text that must be given.
    Text,
    /// A number that may be left out.
    Optional,
    /// One of the puzzle's symbols.
    Value,
    /// One of some words.
    Choice,
    /// Any text for yes, and none for no.
    Flag,
}

impl Tool {
    /// One for each built-in rule.
    pub fn all() -> impl Iterator<Item = Self> {
        // The others are only further spellings.
        let entries = (REGISTRY.iter()).filter(|entry| entry.formats != Formats::Dat);
        entries.map(|&entry| Self(entry))
    }

    /// The tool with this [`keyword`](Self::keyword).
    pub fn named(keyword: &str) -> Option<Self> {
        Self::all().find(|tool| tool.keyword() == keyword)
    }

    /// Its rule's `type` in JSON, such as `thermo`.
    pub fn keyword(self) -> &'static str {
        self.0.keyword
    }

    /// What setters call it, such as `Thermometer`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What its rule asks for, in a sentence or two.
    pub fn meaning(self) -> String {
        // What is quoted may have a full stop of its own.
        let text = Vec::from_iter(self.0.meaning.split('`').step_by(2)).join("`");
        let sentences = text.split(". ").filter(|sentence| !sentence.contains('`'));
        Vec::from_iter(sentences).join(". ") + "."
    }

    /// The cells that it takes.
    pub fn gesture(self) -> Gesture {
        let fields = self.0.fields.iter();
        let lists = fields.filter(|(_, kind)| *kind == FieldKind::Cells).count();
        let has = |kind| self.0.has(kind);
        if has(FieldKind::Line) {
            Gesture::Outside
        } else if lists > 1 || has(FieldKind::Parts) || has(FieldKind::Pieces) {
            Gesture::Lists
        } else if lists == 1 {
            Gesture::Cells
        } else if has(FieldKind::TwoCells) {
            Gesture::Pair
        } else if has(FieldKind::Cell) {
            Gesture::Cell
        } else {
            Gesture::Whole
        }
    }

    /// Whether its rule is made of [other clues](crate::Sketch::clues), as `or` is.
    pub fn gathers_clues(self) -> bool {
        self.0.has(FieldKind::Rules)
    }

    /// What it needs besides cells and clues.
    pub fn inputs(self) -> Vec<Input> {
        let input = |&(name, field): &(&'static str, FieldKind)| {
            let (name, kind, example) = match field {
                FieldKind::Operator => (CLUE, InputKind::Text, "9+"),
                FieldKind::Target if self.0.has(FieldKind::Operator) => return None,
                FieldKind::Target | FieldKind::Number | FieldKind::Count => {
                    (name, InputKind::Text, "3")
                }
                FieldKind::Values => (name, InputKind::Text, "1 2 3"),
                FieldKind::Integers => (name, InputKind::Text, "2 1"),
                FieldKind::Tuples => (name, InputKind::Text, "1:2 2:4"),
                FieldKind::Text => (name, InputKind::Text, "[12].*"),
                FieldKind::Optional => (name, InputKind::Optional, ""),
                FieldKind::Value => (name, InputKind::Value, ""),
                FieldKind::Word(_) => (name, InputKind::Choice, ""),
                FieldKind::Flag => (name, InputKind::Flag, ""),
                FieldKind::Cell
                | FieldKind::Cells
                | FieldKind::TwoCells
                | FieldKind::Parts
                | FieldKind::Pieces
                | FieldKind::Side
                | FieldKind::Line
                | FieldKind::Rules => return None,
            };
            let choices = match field {
                FieldKind::Word(choices) => choices,
                _ => &[],
            };
            Some(Input {
                name,
                kind,
                choices,
                example,
            })
        };
        self.0.fields.iter().filter_map(input).collect()
    }
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        self.keyword() == other.keyword()
    }
}

impl Eq for Tool {}
