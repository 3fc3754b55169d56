//! What a built-in rule tells the rest of the library about itself, so that nothing else needs to
//! know its type. None of it is public yet, so a user's own rule gets the defaults.

use std::sync::Arc;

use super::Constraint;
use super::gist::Gist;
use super::glyph::Glyph;
use super::statement::{Entry, Statement};
use super::surroundings::Surroundings;
use crate::grid::{Cell, Value};
use crate::model::Lowering;
use crate::technique::Technique;

/// Writes a value as the puzzle does.
pub(crate) type Symbol<'a> = &'a dyn Fn(Value) -> String;

pub(crate) trait BuiltIn: Constraint {
    /// States the rule's meaning. Its primitives must hold together exactly where
    /// [`is_satisfied`](Constraint::is_satisfied) does, in any Latin square.
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>);

    /// The statement from which its entry in the registry builds it again.
    fn statement(&self) -> Statement;

    /// A statement that makes the first few of `rules`, of which this is the first, and how many.
    fn group_statement(
        &self,
        _rules: &[&dyn Constraint],
        _size: usize,
    ) -> Option<(Statement, usize)> {
        None
    }

    /// What it asks of its cells, with no word of where they are. Two rules with the same terms
    /// and [`layout`](Self::layout) must mean the same, however either is turned.
    fn terms(&self) -> String {
        self.statement().terms()
    }

    /// Its cells, grouped to show which orders of them mean the same.
    fn layout(&self) -> Gist {
        Gist::list(self.cells())
    }

    /// Whether it says only that some cells differ, and so holds however the values are renamed.
    fn only_separates(&self) -> bool {
        false
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Note]
    }

    /// What it asks for, unless every solver knows that.
    fn text(&self, _symbol: Symbol<'_>) -> Option<RuleText> {
        None
    }

    /// What an explanation says that it asks for, after its name.
    fn demand(&self, symbol: Symbol<'_>) -> Option<String> {
        self.text(symbol).map(|text| text.predicate)
    }

    /// The rules that it is made of.
    fn parts(&self) -> &[Arc<dyn Constraint>] {
        &[]
    }

    /// Whether it says only that all its parts hold, so that they stand for it in a picture.
    fn is_all_its_parts(&self) -> bool {
        false
    }

    /// Adds what other rules may need to know of it.
    fn surround<'p>(&'p self, _surroundings: &mut Surroundings<'p>) {}

    /// Whether its meaning depends on the rest of its puzzle.
    fn needs_fitting(&self) -> bool {
        false
    }

    /// If it does, the rule with the meaning that it has in these surroundings, or why it has none.
    fn fitted(&self, _surroundings: &Surroundings<'_>) -> Fitted {
        Ok(None)
    }

    /// Roughly the memory that a search needs for it, in units of a pair of cells. A few words can
    /// state a huge rule, so a puzzle's total is limited.
    fn weight(&self) -> usize {
        self.cells().len()
    }

    fn role(&self) -> Role {
        Role::Clue
    }

    /// The technique that reads the rule by itself.
    fn technique(&self) -> Technique {
        Technique::OtherRule
    }

    /// Whether a cell may be listed twice. Where that can only be a slip, it is refused.
    fn may_revisit(&self) -> bool {
        true
    }

    /// What messages call the rule, with any place that it has: `the 12× cage at r1c2`.
    fn name(&self, _symbol: Symbol<'_>) -> String {
        match self.role() {
            Role::Global => self.describe(),
            _ => with_place(self.describe(), self.cells()),
        }
    }

    /// What a format that cannot hold the rule calls it, or the group that `statement` makes.
    fn obstacle(&self, _statement: &Statement, symbol: Symbol<'_>) -> String {
        self.name(symbol)
    }

    /// What explanations call the house from the cell `first` that the rule makes in a grid of
    /// this size.
    fn house_name(&self, first: Cell, _size: usize) -> String {
        format!("{} from {first}", self.describe())
    }

    /// The rules that someone may have meant when they typed this one, and that hold where its
    /// cells have the values that are `filled` in. `values` are those of the puzzle.
    fn near_misses(&self, _filled: &[Value], _values: &[Value], _: Symbol<'_>) -> Vec<NearMiss> {
        Vec::new()
    }

    /// The near misses that are one key away, whether or not they can hold. A rule of one or two
    /// cells needs none, since all its near misses are tried.
    fn slips(&self, _values: &[Value]) -> Vec<NearMiss> {
        Vec::new()
    }

    /// The ways in which its statement is often mistyped. Each is tried, whether or not it can hold.
    fn typos(&self) -> &'static [Typo] {
        &[]
    }
}

pub(crate) type Fitted = Result<Option<Arc<dyn Constraint>>, String>;

pub(super) fn fitted(rule: impl Constraint) -> Fitted {
    Ok(Some(Arc::new(rule)))
}

/// A sentence of rules text, in two halves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RuleText {
    /// What a player sees: `A thermometer`.
    pub(crate) subject: &'static str,
    /// `rises from its bulb`
    pub(crate) predicate: String,
}

pub(super) fn text(subject: &'static str, predicate: impl Into<String>) -> Option<RuleText> {
    let predicate = predicate.into();
    Some(RuleText { subject, predicate })
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Typo {
    /// The number in this field is one key off.
    Number(&'static str),
    /// One of the `values` is another.
    Value,
    /// The `cells` run the other way.
    Reversed,
    /// The `cells` have one too many, at either end.
    Overrun,
    /// The keyword is another of these, which all have the same fields.
    Keyword(&'static [&'static Entry]),
}

/// What a rule is to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A part of the kind of puzzle, as boxes are.
    Frame,
    /// A rule of the whole grid, such as anti-knight. It has no place, and is never taken out.
    Global,
    Cage,
    /// Any other clue.
    Clue,
}

/// A rule that differs from another by one slip.
pub(crate) struct NearMiss {
    pub(crate) rule: Arc<dyn Constraint>,
    /// Its clue as it is printed.
    pub(crate) meant: String,
    /// The other's clue, unless the slip is one that needs no wrong key, such as a sign turned over.
    pub(crate) typed: Option<String>,
}

/// The way from a [`Constraint`] to its [`BuiltIn`]. Other crates cannot name this type, and so
/// cannot override the method that returns it.
pub struct Sealed<'r>(pub(crate) Option<&'r dyn BuiltIn>);

impl<'r> Sealed<'r> {
    pub(super) fn new(rule: &'r impl BuiltIn) -> Self {
        Self(Some(rule))
    }
}

/// A rule's description with the place of its `cells`, unless it names one already.
pub(super) fn with_place(description: String, cells: &[Cell]) -> String {
    match cells {
        _ if cells
            .iter()
            .any(|cell| description.contains(&cell.to_string())) =>
        {
            description
        }
        [first, second] => format!("{description} at {first} and {second}"),
        _ => format!("{description} at {}", cells[0]),
    }
}
