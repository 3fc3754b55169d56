//! Writes a puzzle as a [`Formula`].
//!
//! Besides a variable for each candidate, there is one for "this digit is in these cells of a
//! house", for the cells that the house shares with a cage. It ties the cage's fillings to the
//! house, and lets one learned clause speak of several cells.

use std::collections::BTreeMap;

use super::formula::Formula;
use super::literal::Literal;
use crate::grid::Mask;
use crate::model::{Digits, Listing, Model, Pair, Relation, SCOPE_CELLS};
use crate::solve::budget::{Budget, GaveUp};

/// The most choices to try when listing one relation, and the most fillings of all together.
const MAX_TRIES: u64 = 5000;
const MAX_FILLINGS: usize = 200_000;

/// A part of a relation is a set of its cells, one bit each.
const MAX_CELLS: usize = 64;

/// Some cells of a house, and for each digit the literal that one of them holds it.
type Segment = (Vec<usize>, Vec<Literal>);

struct Encoder<'a, 'p> {
    model: &'a Model<'p>,
    formula: Formula<'p>,
    /// For each house.
    segments: Vec<Vec<Segment>>,
    fillings_left: usize,
}

pub(super) fn encode<'p>(model: &Model<'p>, budget: &Budget) -> Result<Formula<'p>, GaveUp> {
    let mut encoder = Encoder {
        model,
        formula: Formula::new(model.values),
        segments: vec![Vec::new(); model.house_count()],
        fillings_left: MAX_FILLINGS,
    };
    for cell in 0..model.open.len() {
        encoder.add_cell(cell);
        budget.check_clock()?;
    }
    for relation in &model.relations {
        match relation.primitive.as_pair(model.values) {
            Some(pair) => encoder.add_pair(&pair),
            None => encoder.add_relation(relation),
        }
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

    /// For each digit, the literal that one of `cells` holds it. They must share a house.
    fn add_segment(&mut self, cells: &[usize]) -> Vec<Literal> {
        let literal = |digit: usize| {
            let places = cells.iter().map(|&cell| self.formula.cell(cell)[digit]);
            let places: Vec<Literal> = places.filter(|&place| place != Literal::FALSE).collect();
            match places[..] {
                [] => Literal::FALSE,
                [only] => only,
                _ => {
                    let anywhere = self.formula.add_variable(0.0);
                    self.formula
                        .add_group(places.into_iter().chain([!anywhere]));
                    anywhere
                }
            }
        };
        (0..self.model.size).map(literal).collect()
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

    /// The support encoding: a digit in one cell implies one of its supports in the other.
    fn add_pair(&mut self, pair: &Pair) {
        let cells = pair.cells().map(|cell| cell.index(self.model.size));
        for position in 0..2 {
            for digit in self.model.open[cells[position]].digits() {
                let [own, other] = [position, 1 - position].map(|i| self.formula.cell(cells[i]));
                let supports = pair.supports_of(position, digit).digits();
                let clause: Vec<Literal> =
                    (supports.map(|support| other[support]).chain([!own[digit]])).collect();
                self.formula.add_clause(clause);
            }
        }
    }

    fn add_relation(&mut self, relation: &Relation<'p>) {
        let cells: Vec<usize> = relation
            .cells()
            .iter()
            .map(|cell| cell.index(self.model.size))
            .collect();
        let Some(fillings) = self.fillings(relation) else {
            return self.formula.add_propagator(relation.primitive.clone());
        };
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

    fn fillings(&mut self, relation: &Relation<'p>) -> Option<Vec<Digits>> {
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
        self.fillings_left = self.fillings_left.checked_sub(fillings.len())?;
        Some(fillings)
    }
}
