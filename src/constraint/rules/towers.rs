use std::fmt;
use std::sync::Arc;

use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Glyph, NearMiss, RuleText, Sealed,
    Statement, Symbol, one_rule, text,
};
use crate::grid::{Cell, MAX_SIZE, Mask, Side, Value};
use crate::model::{Automaton, Candidates, Contradiction, Lowering, Transition, all_different};
use crate::technique::Technique;
use crate::words::counted;

pub(crate) const TOWERS: Entry = Entry {
    keyword: "towers",
    name: "Towers",
    formats: Formats::Both,
    fields: &[
        ("side", FieldKind::Side),
        ("line", FieldKind::Line),
        ("visible", FieldKind::Count),
    ],
    example: "towers top 2 . 1 3",
    meaning: "The number of towers seen from outside, where a value hides the smaller ones behind it. The side is `top`, `bottom`, `left` or `right`, and its clues are in reading order",
    build: |statement, size| {
        let (side, line) = (statement.side("side"), statement.line("line"));
        one_rule(Towers::new(size, side, line, statement.number("visible")))
    },
};

pub(crate) const SKYSCRAPER: Entry = Entry {
    keyword: "skyscraper",
    formats: Formats::Dat,
    example: "skyscraper top 2 . 1 3",
    meaning: "The same as `towers`",
    ..TOWERS
};

/// A Towers clue. The values of a line are heights, and a tower hides the lower ones behind it.
#[derive(Clone, PartialEq, Eq)]
pub struct Towers {
    side: Side,
    line: usize,
    visible: usize,
    /// It reads the line from the nearest cell on.
    automaton: Arc<Automaton>,
}

impl Towers {
    /// The rule that `visible` towers are seen from `side` of a grid of `size`, along the row or
    /// column numbered `line` from zero.
    pub fn new(size: usize, side: Side, line: usize, visible: usize) -> Self {
        Self {
            side,
            line,
            visible,
            automaton: Arc::new(automaton(side.line_of_sight(size, line), visible)),
        }
    }

    /// Where the clue stands.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The row or column that it looks along, from zero.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The number of towers seen.
    pub fn visible(&self) -> usize {
        self.visible
    }

    /// The number of `heights` that are above all before them.
    pub(crate) fn count_visible(heights: &[Value]) -> usize {
        let is_seen = |&i: &usize| heights[..i].iter().all(|&nearer| nearer < heights[i]);
        (0..heights.len()).filter(is_seen).count()
    }
}

/// State `1 + d` says that the tallest tower so far has the digit `d`, and the counter has the
/// towers seen after the first.
fn automaton(cells: impl ExactSizeIterator<Item = Cell>, visible: usize) -> Automaton {
    let size = cells.len().min(MAX_SIZE);
    let taller = |digit: usize, counts: bool| Transition {
        digits: u64::only(digit),
        to: 1 + digit as u32,
        within: u16::MAX,
        counts,
    };
    let accepted = u64::MAX.filter(|later| later + 1 == visible);
    let mut automaton = Automaton::new(cells);
    automaton.add_state(0, (0..size).map(|digit| taller(digit, false)));
    for tallest in 0..size {
        let hidden = Transition {
            digits: u64::between(0, tallest as i64 - 1),
            to: 1 + tallest as u32,
            // The heights differ, so only this many towers are no taller.
            within: 1 + tallest as u16,
            counts: false,
        };
        let seen = (tallest + 1..size).map(|digit| taller(digit, true));
        automaton.add_state(accepted, seen.chain([hidden]));
    }
    automaton
}

impl fmt::Debug for Towers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Towers")
            .field("side", &self.side)
            .field("line", &self.line)
            .field("visible", &self.visible)
            .field("cells", &self.cells())
            .finish()
    }
}

impl Constraint for Towers {
    fn cells(&self) -> &[Cell] {
        self.automaton.cells()
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        Self::count_visible(values) == self.visible && all_different(values)
    }

    fn prune(&self, candidates: &mut Candidates<'_>) -> Result<(), Contradiction> {
        self.automaton.propagate(candidates)
    }

    fn describe(&self) -> String {
        format!("the {} clue {}", self.side.name(), self.visible)
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        let size = values.len();
        if self.cells().len() != size {
            return Err(format!("the Towers clue is not for a grid of size {size}"));
        }
        if !(1..=size).contains(&self.visible) {
            return Err(format!(
                "a Towers clue must be from 1 to {size}, not {}",
                self.visible
            ));
        }
        Ok(())
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Towers {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.automaton(self.automaton.clone());
    }

    fn statement(&self) -> Statement {
        let arguments = [
            Argument::Side(self.side),
            Argument::Line(self.line),
            Argument::Number(self.visible),
        ];
        Statement::new(&TOWERS, arguments)
    }

    fn obstacle(&self, _: &Statement, _: Symbol<'_>) -> String {
        "Towers clues".to_owned()
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        let clue = self.visible.to_string();
        vec![Glyph::Outside(self.side, self.line, clue, 't')]
    }

    /// Towers on every side of the largest grid must fit.
    fn weight(&self) -> usize {
        0
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A towers clue",
            "counts the values from its side that are above all before them",
        )
    }

    fn demand(&self, _: Symbol<'_>) -> Option<String> {
        Some(format!("must see {}", counted(self.visible, "tower")))
    }

    fn technique(&self) -> Technique {
        Technique::Towers
    }

    fn near_misses(&self, filled: &[Value], _: &[Value], _: Symbol<'_>) -> Vec<NearMiss> {
        let visible = Self::count_visible(filled);
        vec![NearMiss {
            rule: Arc::new(Self::new(filled.len(), self.side, self.line, visible)),
            meant: visible.to_string(),
            typed: Some(self.visible.to_string()),
        }]
    }
}
