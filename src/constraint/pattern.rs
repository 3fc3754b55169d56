//! A regular expression over a puzzle's values, and the automaton that it stands for.

use std::collections::BTreeSet;

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

use crate::grid::{Cell, Mask, Value};
use crate::model::{Automaton, Transition};

/// The largest automaton. ISS stops at a quarter of these states.
pub(crate) const MAX_STATES: usize = 16_384;
pub(crate) const MAX_EDGES: usize = 250_000;

const MAX_LENGTH: usize = 20_000;
const MAX_DEPTH: u32 = 40;

/// An automaton sweeps every state at every cell, and a step of that is far cheaper than a pair.
pub(super) fn automaton_weight(cells: usize, states_and_edges: usize) -> usize {
    cells.saturating_mul(16 + states_and_edges / 64)
}

/// Some characters, as ranges.
type Characters = Vec<(char, char)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) source: String,
    tree: Hir,
    /// Glushkov's automaton: the start, and then a state for each character that can be read.
    states: Vec<State>,
    accepting: BTreeSet<usize>,
    /// The edges, and the work of making them.
    pub(super) size: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct State {
    /// What leads into it.
    reads: Characters,
    next: BTreeSet<usize>,
}

/// A value with no character of its own matches only `.` and `[^…]`.
fn character(value: Value) -> char {
    char::from_digit(value as u32, 36).map_or('_', |digit| digit.to_ascii_uppercase())
}

fn includes(characters: &Characters, value: Value) -> bool {
    (characters.iter()).any(|&(first, last)| (first..=last).contains(&character(value)))
}

fn characters_of(class: &Class) -> Characters {
    match class {
        Class::Unicode(class) => class
            .iter()
            .map(|range| (range.start(), range.end()))
            .collect(),
        Class::Bytes(class) => class
            .iter()
            .map(|range| (range.start().into(), range.end().into()))
            .collect(),
    }
}

impl Pattern {
    pub(super) fn parse(source: &str) -> Result<Self, String> {
        if source.is_empty() || source.len() > MAX_LENGTH {
            return Err(format!("a pattern has from 1 to {MAX_LENGTH} characters"));
        }
        let is_known = |sign: char| sign.is_ascii_alphanumeric() || ".[]^-|()*+?{},".contains(sign);
        if let Some(sign) = source.chars().find(|&sign| !is_known(sign)) {
            return Err(format!("{sign:?} has no meaning in a pattern"));
        }
        // These would be the flags, classes and set operations of a richer syntax.
        if let Some(signs) = ["(?", "[[", "--"]
            .into_iter()
            .find(|signs| source.contains(signs))
        {
            return Err(format!("`{signs}` has no meaning in a pattern"));
        }
        let parsed = ParserBuilder::new()
            .nest_limit(MAX_DEPTH)
            .build()
            .parse(&source.to_ascii_uppercase());
        let tree = parsed.map_err(|error| match error {
            regex_syntax::Error::Parse(error) => {
                format!(
                    "the pattern is broken at its character {}: {}",
                    error.span().start.column,
                    error.kind()
                )
            }
            _ => "the pattern is broken".to_owned(),
        })?;
        let mut pattern = Self {
            source: source.to_owned(),
            tree: Hir::empty(),
            states: vec![State::default()],
            accepting: BTreeSet::new(),
            size: 0,
        };
        pattern.accepting = pattern.add(&tree, [0].into())?;
        Ok(Self { tree, ..pattern })
    }

    /// The values that it names.
    pub(super) fn values(&self) -> impl Iterator<Item = Value> {
        let outside_counts = self.source.split(['{', '}']).step_by(2);
        (outside_counts.flat_map(str::chars)).filter_map(|sign| Some(sign.to_digit(36)? as Value))
    }

    fn spend(&mut self, work: usize) -> Result<(), String> {
        self.size += work;
        match self.size <= MAX_EDGES && self.states.len() <= MAX_STATES {
            true => Ok(()),
            false => Err(format!(
                "the pattern needs more than {MAX_STATES} states or {MAX_EDGES} edges"
            )),
        }
    }

    /// Adds the states that read `tree` after any of `from`, and returns those in which it can end.
    fn add(&mut self, tree: &Hir, from: BTreeSet<usize>) -> Result<BTreeSet<usize>, String> {
        self.spend(from.len() + 1)?;
        match tree.kind() {
            HirKind::Empty => Ok(from),
            HirKind::Look(_) => Err("`^` has a meaning only after `[`".to_owned()),
            HirKind::Literal(literal) => literal.0.iter().try_fold(from, |from, &byte| match byte
                .is_ascii_alphanumeric()
            {
                true => self.add_state(vec![(byte.into(), byte.into())], &from),
                false => Err(format!(
                    "{:?} is out of place in the pattern",
                    char::from(byte)
                )),
            }),
            HirKind::Class(class) => self.add_state(characters_of(class), &from),
            HirKind::Capture(group) => self.add(&group.sub, from),
            HirKind::Concat(parts) => parts
                .iter()
                .try_fold(from, |from, part| self.add(part, from)),
            HirKind::Alternation(choices) => {
                choices
                    .iter()
                    .try_fold(BTreeSet::new(), |mut ends, choice| {
                        ends.extend(self.add(choice, from.clone())?);
                        Ok(ends)
                    })
            }
            HirKind::Repetition(repetition) => self.add_repeats(repetition, from),
        }
    }

    fn add_state(
        &mut self,
        reads: Characters,
        from: &BTreeSet<usize>,
    ) -> Result<BTreeSet<usize>, String> {
        let state = self.states.len();
        self.states.push(State {
            reads,
            next: BTreeSet::new(),
        });
        self.link(from, &[state].into())?;
        Ok([state].into())
    }

    fn link(&mut self, from: &BTreeSet<usize>, to: &BTreeSet<usize>) -> Result<(), String> {
        self.spend(from.len() * to.len())?;
        from.iter()
            .for_each(|&state| self.states[state].next.extend(to));
        Ok(())
    }

    fn add_repeats(
        &mut self,
        Repetition { min, max, sub, .. }: &Repetition,
        from: BTreeSet<usize>,
    ) -> Result<BTreeSet<usize>, String> {
        let mut last = (0..*min).try_fold(from, |from, _| self.add(sub, from))?;
        let mut ends = last.clone();
        if let Some(max) = max {
            for _ in *min..*max {
                last = self.add(sub, last)?;
                ends.extend(&last);
            }
            return Ok(ends);
        }
        // A state that nothing leads to collects the ways into the loop.
        let entrance = self.add_state(Vec::new(), &BTreeSet::new())?;
        ends.extend(self.add(sub, entrance.clone())?.difference(&entrance));
        let firsts = entrance
            .iter()
            .flat_map(|&state| std::mem::take(&mut self.states[state].next))
            .collect();
        self.link(&ends, &firsts)?;
        Ok(ends)
    }

    pub(super) fn automaton(&self, line: &[Cell], values: &[Value]) -> Automaton {
        let digits_into = |state: &State| {
            u64::all(values.len()).filter(|digit| includes(&state.reads, values[digit]))
        };
        let digits: Vec<u64> = self.states.iter().map(digits_into).collect();
        let mut automaton = Automaton::along(&[line.to_vec()]);
        for (index, state) in self.states.iter().enumerate() {
            let transitions = state.next.iter().map(|&to| Transition::new(digits[to], to));
            automaton.add_state(self.accepting.contains(&index).into(), transitions);
        }
        automaton
    }

    /// Whether it matches all the `values`. This reads the expression itself, and not the automaton.
    pub(super) fn matches(&self, values: &[Value]) -> bool {
        ends_of(&self.tree, values, [0].into()).contains(&values.len())
    }
}

/// The places in `values` where a match of `tree` can end, if it begins at one of `starts`.
fn ends_of(tree: &Hir, values: &[Value], starts: BTreeSet<usize>) -> BTreeSet<usize> {
    let after = |starts: BTreeSet<usize>, characters: Characters| {
        let fits = |&start: &usize| {
            values
                .get(start)
                .is_some_and(|&value| includes(&characters, value))
        };
        starts
            .into_iter()
            .filter(fits)
            .map(|start| start + 1)
            .collect()
    };
    match tree.kind() {
        _ if starts.is_empty() => starts,
        HirKind::Empty | HirKind::Look(_) => starts,
        HirKind::Literal(literal) => (literal.0.iter()).fold(starts, |starts, &byte| {
            after(starts, vec![(byte.into(), byte.into())])
        }),
        HirKind::Class(class) => after(starts, characters_of(class)),
        HirKind::Capture(group) => ends_of(&group.sub, values, starts),
        HirKind::Concat(parts) => {
            (parts.iter()).fold(starts, |starts, part| ends_of(part, values, starts))
        }
        HirKind::Alternation(choices) => (choices
            .iter()
            .flat_map(|choice| ends_of(choice, values, starts.clone())))
        .collect(),
        HirKind::Repetition(Repetition { min, max, sub, .. }) => {
            let mut new = (0..*min).fold(starts, |starts, _| ends_of(sub, values, starts));
            let mut ends = new.clone();
            for _ in *min..max.unwrap_or(u32::MAX) {
                new = &ends_of(sub, values, new) - &ends;
                if new.is_empty() {
                    break;
                }
                ends.extend(&new);
            }
            ends
        }
    }
}
