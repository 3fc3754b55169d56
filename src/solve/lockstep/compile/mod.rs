//! Turns a model into the [`Propagator`]s that the lanes run.

mod compiler;
mod houses;
mod pairs;
mod sums;

use compiler::Compiler;

use super::cells::{Indices, indices};
use super::rules::{Counts, MAX_CELLS_OF_SETS, Method, Paths, Propagator};
use crate::model::{Claim, Diagram, Model, Primitive, Quota};
use crate::solve::derive::{Equation, Grouped, Rivals};
use crate::solve::leftovers::Leftovers;

/// The nodes to spend on one diagram, and on an automaton's, which is quick to unroll.
const LISTING_EFFORT: usize = 2000;
const UNROLLING_EFFORT: usize = 4000;

/// A lane numbers the propagators, and a round over so many would take too long anyway.
const MAX_PROPAGATORS: usize = 30_000;

#[derive(Clone, Debug)]
pub(super) struct Program {
    /// Whether the grid has boxes of 3×3 or 4×4, which have a sweep of their own.
    pub(super) has_square_boxes: bool,
    pub(super) propagators: Vec<Propagator>,
    /// What is open at the root: in each cell, and then in each variable for a total.
    pub(super) root: Vec<u16>,
}

/// The program for a model and the sums that follow from it, unless it is too long. What the lanes
/// cannot run goes to `leftovers`.
pub(super) fn compile<'p>(
    model: &Model<'p>,
    derived: &[Equation],
    merged: &[Grouped],
    leftovers: &mut Leftovers<'p>,
) -> Option<Program> {
    let rivals = Rivals::of(model);
    let mut compiler = Compiler::new(model, &rivals, false);
    let has_square_boxes = compiler.add_houses();
    for relation in &model.relations {
        if !compiler.add(&relation.primitive) && !leftovers.add(&relation.primitive)
            || compiler.propagators.len() > MAX_PROPAGATORS
        {
            return None;
        }
    }
    compiler.finish();
    let exclusions = compiler.pairs.shared_exclusions(model, &rivals);
    compiler.propagators.extend(exclusions);
    let derived = derived.iter().map(|equation| equation.grouped(&rivals));
    compiler.add_derived(derived.chain(merged.iter().cloned()));
    let root = model
        .open
        .iter()
        .map(|&open| open as u16)
        .chain(compiler.totals)
        .collect();
    let propagators = compiler.propagators;
    (propagators.len() <= MAX_PROPAGATORS).then_some(Program {
        has_square_boxes,
        propagators,
        root,
    })
}

impl<'p> Compiler<'_, 'p> {
    /// Returns whether the lanes now enforce the primitive.
    fn add(&mut self, primitive: &Primitive<'p>) -> bool {
        let (model, size) = (self.model, self.model.size);
        let places = Vec::from_iter(primitive.cells().iter().map(|cell| cell.index(size)));
        let cells = indices(places.iter().copied());
        if let Primitive::Combination(combination) = primitive
            && cells.len() <= MAX_CELLS_OF_SETS
        {
            self.add_sets(
                cells,
                combination.sets().iter().map(|&set| set as u16).collect(),
            );
            return true;
        }
        let (sum, differ) = (Equation::of(primitive, model), self.rivals.are_all(&places));
        if let Some(pair) = primitive
            .on_two_cells(model.values)
            .filter(|_| sum.is_none() || !differ)
        {
            self.pairs.add(&pair, size, self.rivals);
            return true;
        }
        let before = self.propagators.len();
        let is_added = match primitive {
            Primitive::Domain(_, digits) => {
                self.add_domain(cells[0], *digits as u16);
                true
            }
            Primitive::AllDifferent(_) => true,
            Primitive::Count(count) => {
                let counts = Counts::new(vec![self.groups(&places)], count.quotas());
                self.push(cells.clone(), Method::Counts(counts));
                true
            }
            Primitive::Census(census) => self.add_census(census.claim(), &census.list(size)),
            Primitive::Choice(choice) => self.add_choice(&cells, choice.branches()),
            _ => sum.is_some_and(|sum| self.add_sum(&sum.grouped(self.rivals))),
        };
        // Sets keep their cells different themselves.
        if primitive.is_distinct()
            && self.propagators.len() == before
            && !model.are_all_peers(primitive.cells())
        {
            self.push(cells.clone(), Method::Different);
        }
        is_added || self.add_paths(primitive, cells)
    }

    fn add_domain(&mut self, cell: u8, digits: u16) {
        match self.propagators.last_mut() {
            Some(Propagator {
                cells,
                method: Method::Domain(last),
            }) if *last == digits => cells.push(cell),
            _ => self.push(Indices::from_slice(&[cell]), Method::Domain(digits)),
        }
    }

    fn add_census(&mut self, claim: Claim, list: &[usize]) -> bool {
        let method = match claim {
            Claim::SameCounts(length) => {
                let lists = list.chunks(length).map(|part| self.groups(part)).collect();
                Method::Counts(Counts::new(
                    lists,
                    &vec![Quota::AtLeast(0); self.model.size],
                ))
            }
            Claim::NumberOfValues if self.model.values.is_one_to_n() => {
                Method::NumberOfValues(self.groups(&list[1..]))
            }
            Claim::NumberOfValues => return false,
        };
        self.push(indices(list.iter().copied()), method);
        true
    }

    fn add_choice<'c>(
        &mut self,
        cells: &Indices,
        branches: impl Iterator<Item = impl Iterator<Item = &'c Primitive<'p>>>,
    ) -> bool
    where
        'p: 'c,
    {
        let before = self.propagators.len();
        self.push(cells.clone(), Method::Fork);
        for mut parts in branches {
            let mut branch = Self::new(self.model, self.rivals, true);
            if !parts.all(|part| branch.add(part)) {
                self.propagators.truncate(before);
                return false;
            }
            branch.finish();
            self.propagators.extend(branch.propagators);
            self.push(cells.clone(), Method::Branch);
        }
        self.push(cells.clone(), Method::Join);
        true
    }

    /// Returns whether the primitive has a diagram.
    fn add_paths(&mut self, primitive: &Primitive<'p>, cells: Indices) -> bool {
        let effort = match primitive {
            Primitive::Automaton(_) => UNROLLING_EFFORT,
            _ => LISTING_EFFORT,
        };
        match Diagram::of(primitive, self.model, effort) {
            Some(diagram) if diagram.is_empty() => self.add_domain(cells[0], 0),
            Some(diagram) => self.push(cells, Method::Paths(Paths::new(&diagram, self.model.size))),
            None => return false,
        }
        true
    }

    /// Adds the pairs and sums, which were gathered so that they could be joined.
    fn finish(&mut self) {
        self.pairs.merge();
        self.propagators.extend(self.pairs.arcs(self.model.size));
        self.finish_sums();
    }
}
