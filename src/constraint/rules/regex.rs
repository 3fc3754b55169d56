use crate::constraint::pattern::{Pattern, automaton_weight};
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Glyph, PuzzleError, RuleText, Sealed,
    Statement, Symbol, Typo, check_value, one_rule, text,
};
use crate::grid::{Cell, Value};
use crate::model::Lowering;

pub(crate) const REGEX: Entry = Entry {
    keyword: "regex",
    name: "Pattern",
    formats: Formats::Both,
    fields: &[("pattern", FieldKind::Text), ("cells", FieldKind::Cells)],
    example: "regex (1|2)[34].* r1c1 r1c2 r1c3",
    meaning: "The values of the whole line match a regular expression. It may use `. [] [^] | () * + ? {}`, and `A` to `Z` stand for 10 to 35",
    build: |statement, _| one_rule(Regex::new(statement.text("pattern"), statement.listed())?),
};

/// A line whose values match a regular expression.
///
/// ```
/// use kenken::{Cell, Puzzle, Regex, Solver};
///
/// let mut puzzle = Puzzle::new(4)?;
/// puzzle.add(Regex::new("([13][24])*", (0..4).map(|column| Cell::new(0, column)))?)?;
/// assert_eq!(Solver::new().count(&puzzle, u64::MAX).count(), 96);
/// # Ok::<(), kenken::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regex {
    pattern: Pattern,
    cells: Vec<Cell>,
}

impl Regex {
    /// The rule that all the values of `cells` match `pattern`, in which `A` to `Z` stand for 10 to 35.
    pub fn new(pattern: &str, cells: impl IntoIterator<Item = Cell>) -> Result<Self, PuzzleError> {
        Ok(Self {
            pattern: Pattern::parse(pattern).map_err(PuzzleError::Malformed)?,
            cells: cells.into_iter().collect(),
        })
    }
}

impl Constraint for Regex {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        self.pattern.matches(values)
    }

    fn describe(&self) -> String {
        "the pattern line".to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        (self.pattern.values()).try_for_each(|value| check_value(value, values))
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for Regex {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        into.automaton(self.pattern.automaton(&self.cells, into.values()).into());
    }

    fn statement(&self) -> Statement {
        let pattern = Argument::Text(self.pattern.source.clone());
        Statement::new(&REGEX, [pattern, Argument::Cells(self.cells.clone())])
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        vec![Glyph::Path(&self.cells)]
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        text(
            "A line",
            format!("matches the pattern {}", self.pattern.source),
        )
    }

    fn weight(&self) -> usize {
        automaton_weight(self.cells.len(), self.pattern.size)
    }

    fn typos(&self) -> &'static [Typo] {
        &[Typo::Reversed, Typo::Overrun]
    }
}
