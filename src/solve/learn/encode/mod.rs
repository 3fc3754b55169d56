//! Writes a puzzle as a [`Formula`], so that every primitive has short reasons.
//!
//! Besides a variable for each candidate, there is one for "this digit is in these cells of a
//! house", for the cells that the house shares with a cage. It ties the cage's fillings to the
//! house, and lets one learned clause speak of several cells.

mod gates;
mod number;
mod sums;

use std::collections::BTreeMap;

use sums::Sums;

use super::formula::Formula;
use super::literal::Literal;
use crate::grid::{Cell, Mask};
use crate::model::{
    Claim, Diagram, Digits, Listing, Model, Primitive, Relation, SCOPE_CELLS, for_each_set,
};
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::derive::{Equation, Rivals};

/// The most choices to try when listing one relation, and the most fillings of all together.
const MAX_TRIES: u64 = 5000;
const MAX_FILLINGS: usize = 200_000;

/// A sum with more fillings has shorter reasons as a tree of partial sums.
const MAX_FILLINGS_OF_SUM: usize = 100;

/// The most sets of digits to give variables to, and the most nodes to spend on a diagram.
const MAX_SETS: usize = 64;
const DIAGRAM_EFFORT: usize = 5000;

/// A part of a relation is a set of its cells, one bit each.
const MAX_CELLS: usize = 64;

/// Some cells of a house, and for each digit the literal that one of them holds it.
type Segment = (Vec<usize>, Vec<Literal>);

struct Encoder<'a, 'p> {
    model: &'a Model<'p>,
    rivals: &'a Rivals,
    formula: Formula<'p>,
    sums: Sums<'a>,
    /// For each house.
    segments: Vec<Vec<Segment>>,
    fillings_left: usize,
}

pub(super) fn encode<'p>(model: &Model<'p>, budget: &Budget) -> Result<Formula<'p>, GaveUp> {
    let rivals = &Rivals::of(model);
    let mut encoder = Encoder {
        model,
        rivals,
        formula: Formula::new(model.values),
        sums: Sums::new(model, rivals),
        segments: vec![Vec::new(); model.house_count()],
        fillings_left: MAX_FILLINGS,
    };
    for cell in 0..model.open.len() {
        encoder.add_cell(cell);
        budget.check_clock()?;
    }
    if encoder.formula.is_refuted {
        return Ok(encoder.formula);
    }
    for relation in &model.relations {
        encoder.add_relation(relation);
        budget.check_clock()?;
    }
    for house in 0..model.house_count() {
        let segments = std::mem::take(&mut encoder.segments[house]);
        encoder.add_house(house, &segments);
        budget.check_clock()?;
    }
    Ok(encoder.formula)
}

impl<'p> Encoder<'_, 'p> {
    fn add_cell(&mut self, cell: usize) {
        let open = self.model.open[cell];
        for digit in 0..self.model.size {
            let literal = match open.contains(digit) {
                true if open.has_choice() => self.formula.add_variable(0.5 / open.len() as f32),
                true => Literal::TRUE,
                false => Literal::FALSE,
            };
            self.formula.candidates.push(literal);
        }
        self.formula.add_group(self.formula.cell(cell).to_vec());
    }

    fn indices(&self, cells: &[Cell]) -> Vec<usize> {
        cells
            .iter()
            .map(|cell| cell.index(self.model.size))
            .collect()
    }

    /// For each digit, the literal that one of `cells` holds it. It makes them all differ.
    fn add_segment(&mut self, cells: &[usize]) -> Vec<Literal> {
        (0..self.model.size)
            .map(|digit| self.formula.anywhere(cells, digit))
            .collect()
    }

    fn add_house(&mut self, house: usize, segments: &[Segment]) {
        let is_loose = |cell: &usize| !segments.iter().any(|(cells, _)| cells.contains(cell));
        let loose: Vec<usize> = self.model.house(house).filter(is_loose).collect();
        for digit in 0..self.model.size {
            let in_cells: Vec<Literal> = loose
                .iter()
                .map(|&cell| self.formula.cell(cell)[digit])
                .collect();
            self.formula.add_group(
                segments
                    .iter()
                    .map(|(_, literals)| literals[digit])
                    .chain(in_cells),
            );
        }
    }

    /// Makes `cells` a segment of `house`, unless one of them is in another.
    fn claim(&mut self, house: usize, cells: Vec<usize>) -> Option<Segment> {
        if (self.segments[house].iter())
            .any(|(other, _)| other.iter().any(|cell| cells.contains(cell)))
        {
            return None;
        }
        let literals = self.add_segment(&cells);
        self.segments[house].push((cells.clone(), literals.clone()));
        Some((cells, literals))
    }

    fn add_relation(&mut self, relation: &Relation<'p>) {
        let primitive = &relation.primitive;
        if let Some(pair) = primitive.as_pair(self.model.values) {
            return self.formula.add_pair(&pair, Literal::TRUE);
        }
        let most = match primitive {
            Primitive::Cage(_) if Equation::of(primitive, self.model).is_none() => Some(usize::MAX),
            Primitive::Cage(_) | Primitive::Linear(_) => Some(MAX_FILLINGS_OF_SUM),
            _ => None,
        };
        if let Some(fillings) = most.and_then(|most| self.fillings(relation, most)) {
            return self.add_table(relation, fillings);
        }
        let cells = self.indices(relation.cells());
        if primitive.is_distinct()
            || self.rivals.are_all(&cells) && matches!(primitive, Primitive::Cage(_))
        {
            self.add_different(relation, cells);
            if matches!(
                primitive,
                Primitive::AllDifferent(_) | Primitive::Combination(_)
            ) {
                return;
            }
        }
        match self.truth(primitive, true) {
            Some(holds) => self.formula.add_clause([holds]),
            None => self.formula.add_propagator(primitive.clone()),
        }
    }

    /// Keeps the cells different, and to the relation's sets of digits if it has few.
    fn add_different(&mut self, relation: &Relation<'p>, cells: Vec<usize>) {
        let model = self.model;
        let holds_all = |&house: &usize| {
            cells
                .iter()
                .all(|&cell| model.house(house).any(|other| other == cell))
        };
        let houses = Vec::from_iter(model.shared_houses(relation.cells()).filter(holds_all));
        let claimed = houses
            .into_iter()
            .find_map(|house| self.claim(house, cells.clone()));
        let used = claimed.map_or_else(|| self.add_segment(&cells), |(_, literals)| literals);

        let mut sets = Vec::new();
        let is_plain = |sum: &Equation| sum.terms.iter().all(|&(_, weight)| weight == 1);
        if let Primitive::Combination(combination) = &relation.primitive {
            sets.extend(combination.sets());
        } else if !Equation::of(&relation.primitive, model)
            .filter(is_plain)
            .is_some_and(|sum| {
                for_each_set(model.size, cells.len(), sum.total, &mut |set| {
                    sets.push(set);
                    sets.len() <= MAX_SETS
                })
            })
        {
            return;
        }
        let has_set = |set: &u64| {
            let agrees =
                |(digit, &used): (usize, &Literal)| if set.contains(digit) { used } else { !used };
            self.formula.all(used.iter().enumerate().map(agrees))
        };
        let chosen = Vec::from_iter(sets.iter().map(has_set));
        self.formula.add_clause(chosen.iter().copied());
        for (digit, &used) in used.iter().enumerate() {
            for (unless, is_in) in [(!used, true), (used, false)] {
                let supports = sets
                    .iter()
                    .zip(&chosen)
                    .filter(|(set, _)| set.contains(digit) == is_in);
                self.formula
                    .add_clause(supports.map(|(_, &chosen)| chosen).chain([unless]));
            }
        }
    }

    /// The literal that the primitive holds, unless that takes too many clauses. If it is
    /// `required`, any cells that it keeps different have been made so.
    fn truth(&mut self, primitive: &Primitive<'p>, required: bool) -> Option<Literal> {
        let (model, cells) = (self.model, self.indices(primitive.cells()));
        if self.formula.is_large() {
            return None;
        }
        if let Some(pair) = primitive.on_two_cells(model.values) {
            let holds = if required {
                Literal::TRUE
            } else {
                self.formula.add_variable(0.0)
            };
            self.formula.add_pair(&pair, holds);
            return Some(holds);
        }
        let is_whole = required || !primitive.is_distinct() || self.rivals.are_all(&cells);
        if let Some(equation) = Equation::of(primitive, model).filter(|_| is_whole) {
            return self
                .sums
                .equation(&equation.grouped(self.rivals), required, &mut self.formula);
        }
        match primitive {
            Primitive::Domain(_, digits) => {
                Some(self.formula.any(self.formula.digits(cells[0], *digits)))
            }
            Primitive::Count(count) => self.sums.quotas(&cells, count.quotas(), &mut self.formula),
            Primitive::Census(census) => match (census.claim(), census.list(model.size)) {
                (Claim::SameCounts(length), list) => {
                    self.sums.same_counts(&list, length, &mut self.formula)
                }
                (Claim::NumberOfValues, list) => {
                    self.sums.number_of_values(&list, &mut self.formula)
                }
            },
            Primitive::Choice(choice) => {
                let mut branches = Vec::new();
                for parts in choice.branches() {
                    let parts = parts
                        .map(|part| self.truth(part, false))
                        .collect::<Option<Vec<_>>>()?;
                    branches.push(self.formula.all(parts));
                }
                Some(self.formula.any(branches))
            }
            _ => Some(
                self.formula
                    .follows(&Diagram::of(primitive, model, DIAGRAM_EFFORT)?),
            ),
        }
    }

    fn add_table(&mut self, relation: &Relation<'p>, fillings: Vec<Digits>) {
        let cells = self.indices(relation.cells());
        // Each part is some cells, and for each digit the literal that one of them holds it.
        let mut parts: Vec<(u64, Vec<Literal>)> = (0..cells.len())
            .map(|i| (1 << i, self.formula.cell(cells[i]).to_vec()))
            .collect();
        if cells.len() <= SCOPE_CELLS {
            for (house, members) in self.model.segments(relation.cells()) {
                let members = u64::from(members);
                let inside: Vec<usize> = members.digits().map(|i| cells[i]).collect();
                parts.extend((self.claim(house, inside)).map(|(_, literals)| (members, literals)));
            }
        }

        // A filling implies its literals, and a literal implies one of the fillings that have it.
        let all = parts.iter().flat_map(|(_, literals)| literals);
        let mut supports: BTreeMap<Literal, Vec<Literal>> =
            all.map(|&literal| (literal, vec![!literal])).collect();
        supports.remove(&Literal::FALSE);
        for filling in fillings {
            let chosen = self.formula.add_variable(0.0);
            let mut implied: Vec<Literal> = (parts.iter())
                .flat_map(|(members, literals)| {
                    members.digits().map(|i| literals[usize::from(filling[i])])
                })
                .collect();
            let in_cells: Vec<Literal> = implied[..cells.len()]
                .iter()
                .map(|&literal| !literal)
                .collect();
            self.formula
                .add_clause(in_cells.into_iter().chain([chosen]));
            implied.sort_unstable();
            implied.dedup();
            for literal in implied {
                self.formula.add_clause([!chosen, literal]);
                supports.entry(literal).or_default().push(chosen);
            }
        }
        supports
            .into_values()
            .for_each(|clause| self.formula.add_clause(clause));
    }

    fn fillings(&mut self, relation: &Relation<'p>, most: usize) -> Option<Vec<Digits>> {
        let (cells, open) = (relation.cells(), self.model.masks(relation.cells()));
        let fillings: Vec<Digits> = if cells.len() <= SCOPE_CELLS {
            let mut scope = self.model.scope(cells, relation.primitive.is_distinct());
            scope.open[..cells.len()].copy_from_slice(&open);
            if scope.tries(relation.cage.is_some()) > MAX_TRIES {
                return None;
            }
            let fillings = relation.distinct_fillings(&scope, self.model.values);
            (fillings.iter().map(|filling| filling[..cells.len()].into())).collect()
        } else if cells.len() <= MAX_CELLS && Listing::most_fillings(&open) <= MAX_TRIES {
            (Listing::new(self.model, &relation.primitive, open).flatten()).collect()
        } else {
            return None;
        };
        self.fillings_left = self
            .fillings_left
            .checked_sub(fillings.len())
            .filter(|_| fillings.len() <= most)?;
        Some(fillings)
    }
}
