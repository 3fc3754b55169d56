use std::collections::BTreeSet;

use crate::constraint::pattern::{MAX_EDGES, MAX_STATES, automaton_weight};
use crate::constraint::{
    Argument, BuiltIn, Constraint, Entry, FieldKind, Formats, Gist, Glyph, PuzzleError, RuleText,
    Sealed, Statement, Symbol, check_parts, check_value, collect_parts, cut_like, one_rule, text,
};
use crate::grid::{Cell, MAX_SIZE, Mask, Value};
use crate::model::{Automaton, GAP, Lowering, Transition};
use crate::words::counted;

pub(crate) const AUTOMATON: Entry = Entry {
    keyword: "automaton",
    name: "Automaton",
    formats: Formats::Both,
    fields: &[
        ("starts", FieldKind::Integers),
        ("accepting", FieldKind::Integers),
        ("edges", FieldKind::Tuples),
        ("parts", FieldKind::Parts),
    ],
    example: "automaton 0 / 1 / 0:0:2:4 0:1:1:3 1:1:2:4 1:0:1:3 / r1c1 r2c2 r3c3",
    meaning: "The line leads from a start state to an accepting state. An edge is FROM:TO:VALUE:VALUE, with any number of values. The starts, the accepting states, the edges and the line have a `/` between them, and an edge with no value reads a `/` between two parts of the line",
    build: |statement, _| {
        let malformed = |reason: &str| PuzzleError::Malformed(reason.to_owned());
        let state = |state: &i32| {
            usize::try_from(*state).map_err(|_| malformed("states are numbered from 0"))
        };
        let states = |field| {
            statement
                .integers(field)
                .iter()
                .map(state)
                .collect::<Result<Vec<_>, _>>()
        };
        let mut machine = StateMachine::new(
            states("starts")?,
            states("accepting")?,
            statement.parts("parts").to_vec(),
        );
        for edge in statement.tuples("edges") {
            machine = match &edge[..] {
                [from, to] => machine.gap(state(from)?, state(to)?),
                [from, to, values @ ..] => {
                    machine.edge(state(from)?, state(to)?, values.iter().copied())
                }
                _ => return Err(malformed("an edge is FROM:TO, and then its values")),
            };
        }
        one_rule(machine)
    },
};

/// A line that a finite automaton accepts. Several of its edges may read the same value.
///
/// ```
/// use kenken::{Cell, Puzzle, Solver, StateMachine};
///
/// // The first row is 1 and 2 in any order, and then 3 and 4.
/// let row = (0..4).map(|column| Cell::new(0, column));
/// let machine = StateMachine::new([0], [1], [row]).edge(0, 0, [1, 2]).edge(0, 1, [3, 4]).edge(1, 1, [3, 4]);
/// let mut puzzle = Puzzle::new(4)?;
/// puzzle.add(machine)?;
/// assert_eq!(Solver::new().count(&puzzle, u64::MAX).count(), 96);
/// # Ok::<(), kenken::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateMachine {
    starts: BTreeSet<usize>,
    accepting: BTreeSet<usize>,
    /// The states that each edge leads from and to, and the value that it reads, or `None` for a gap.
    edges: BTreeSet<(usize, usize, Option<Value>)>,
    parts: Vec<Vec<Cell>>,
    /// Those of each part in turn.
    cells: Vec<Cell>,
}

impl StateMachine {
    /// A machine with no edge yet. It reads each of `parts` in turn with a gap between them, and must
    /// get from one of `starts` to one of `accepting`.
    pub fn new(
        starts: impl IntoIterator<Item = usize>,
        accepting: impl IntoIterator<Item = usize>,
        parts: impl IntoIterator<Item: IntoIterator<Item = Cell>>,
    ) -> Self {
        let parts = collect_parts(parts);
        Self {
            starts: starts.into_iter().collect(),
            accepting: accepting.into_iter().collect(),
            edges: BTreeSet::new(),
            cells: parts.concat(),
            parts,
        }
    }

    /// Adds an edge that reads any of `values`.
    #[must_use]
    pub fn edge(mut self, from: usize, to: usize, values: impl IntoIterator<Item = Value>) -> Self {
        (self.edges).extend(values.into_iter().map(|value| (from, to, Some(value))));
        self
    }

    /// Adds an edge that reads the gap between two parts.
    #[must_use]
    pub fn gap(mut self, from: usize, to: usize) -> Self {
        self.edges.insert((from, to, None));
        self
    }

    fn last_state(&self) -> usize {
        let on_edges = self.edges.iter().map(|&(from, to, _)| from.max(to));
        (on_edges.chain(self.starts.iter().chain(&self.accepting).copied()))
            .max()
            .unwrap_or(0)
    }
}

impl Constraint for StateMachine {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn is_satisfied(&self, values: &[Value]) -> bool {
        let mut symbols = Vec::new();
        for (index, part) in cut_like(&self.parts, values).into_iter().enumerate() {
            symbols.extend((index > 0).then_some(None));
            symbols.extend(part.iter().copied().map(Some));
        }
        let reached = symbols
            .into_iter()
            .fold(self.starts.clone(), |states, symbol| {
                let taken = (self.edges.iter())
                    .filter(|(from, _, reads)| *reads == symbol && states.contains(from));
                taken.map(|&(_, to, _)| to).collect()
            });
        !reached.is_disjoint(&self.accepting)
    }

    fn describe(&self) -> String {
        "the automaton line".to_owned()
    }

    fn validate(&self, values: &[Value]) -> Result<(), String> {
        check_parts(self, &self.parts, 1)?;
        if self.last_state() >= MAX_STATES || self.edges.len() > MAX_EDGES {
            return Err(format!(
                "an automaton has at most {MAX_STATES} states and {MAX_EDGES} edges"
            ));
        }
        if values.len() == MAX_SIZE
            && (self.parts.len() > 1 || self.edges.iter().any(|edge| edge.2.is_none()))
        {
            return Err(format!(
                "an automaton can read a gap only in a grid below {MAX_SIZE}×{MAX_SIZE}"
            ));
        }
        (self.edges.iter().filter_map(|edge| edge.2))
            .try_for_each(|value| check_value(value, values))
    }

    fn built_in(&self) -> Sealed<'_> {
        Sealed::new(self)
    }
}

impl BuiltIn for StateMachine {
    fn lower<'p>(&'p self, into: &mut Lowering<'p, '_>) {
        // The model's automaton has one start, so it gets a new state 0 with the edges of all of them.
        let mut transitions = vec![Vec::<Transition>::new(); self.last_state() + 2];
        for &(from, to, reads) in &self.edges {
            let digit = reads.map_or(GAP, |value| {
                into.values().binary_search(&value).map_or(0, u64::only)
            });
            match transitions[from + 1].last_mut() {
                Some(last) if last.to as usize == to + 1 => last.digits |= digit,
                _ => transitions[from + 1].push(Transition::new(digit, to + 1)),
            }
        }
        transitions[0] = (self
            .starts
            .iter()
            .flat_map(|start| transitions[start + 1].clone()))
        .collect();
        let mut automaton = Automaton::along(&self.parts);
        for (state, from) in transitions.into_iter().enumerate() {
            automaton.add_state(self.accepting.contains(&state.wrapping_sub(1)).into(), from);
        }
        into.automaton(automaton.into());
    }

    fn statement(&self) -> Statement {
        let states = |states: &BTreeSet<usize>| {
            Argument::Integers(states.iter().map(|&state| state as i32).collect())
        };
        let edges = Vec::from_iter(self.edges.iter().copied());
        let alike = edges.chunk_by(|a, b| (a.0, a.1, a.2.is_some()) == (b.0, b.1, b.2.is_some()));
        let tuples = alike.map(|edges| {
            let ends = [edges[0].0 as i32, edges[0].1 as i32];
            ends.into_iter()
                .chain(edges.iter().filter_map(|edge| edge.2))
                .collect()
        });
        Statement::new(
            &AUTOMATON,
            [
                states(&self.starts),
                states(&self.accepting),
                Argument::Tuples(tuples.collect()),
                Argument::Parts(self.parts.clone()),
            ],
        )
    }

    fn layout(&self) -> Gist {
        Gist::List(self.parts.iter().map(|part| Gist::list(part)).collect())
    }

    fn glyphs(&self) -> Vec<Glyph<'_>> {
        self.parts.iter().map(|part| Glyph::Path(part)).collect()
    }

    fn text(&self, _: Symbol<'_>) -> Option<RuleText> {
        let (states, edges) = (
            counted(self.last_state() + 1, "state"),
            counted(self.edges.len(), "edge"),
        );
        text(
            "A line",
            format!("is accepted by its automaton of {states} and {edges}"),
        )
    }

    fn weight(&self) -> usize {
        automaton_weight(
            self.cells.len(),
            self.last_state().saturating_add(self.edges.len()),
        )
    }
}
