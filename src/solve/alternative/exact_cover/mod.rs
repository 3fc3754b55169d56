//! A puzzle as an exact cover problem.
//!
//! The primary items are each cell, and each digit of each house. An option is a filling of a
//! cage, or a digit in a cell outside the cages. A relation that overlaps an earlier one is an
//! item of its own, whose options colour the cells with their digits.

mod links;

use links::{Links, PLAIN};
use smallvec::SmallVec;

use crate::grid::{Cell, Grid, MAX_SIZE, Mask};
use crate::model::{Listing, Model, Primitive, Relation, SCOPE_CELLS};
use crate::puzzle::Puzzle;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::search::{Progress, Search};
use crate::solve::trace;

/// About 100 MB of links.
const MAX_NODES: usize = 4_000_000;

/// The most partial fillings to try for one relation.
const MAX_TRIES: u64 = 1_000_000;

pub(in crate::solve) struct ExactCover<'p> {
    puzzle: &'p Puzzle,
    model: Model<'p>,
    /// Built by the first `advance`, so that it can time out or refuse.
    matrix: Option<Matrix>,
}

struct Matrix {
    links: Links,
    /// For each option, where its cells and digits start in `placements`, and then the end.
    starts: Vec<usize>,
    placements: Vec<(u16, u8)>,
}

impl<'p> ExactCover<'p> {
    pub(in crate::solve) fn new(puzzle: &'p Puzzle) -> Self {
        Self {
            puzzle,
            model: puzzle.model(),
            matrix: None,
        }
    }

    fn digits(&self) -> Vec<usize> {
        let mut digits = vec![0; self.model.open.len()];
        if let Some(matrix) = &self.matrix {
            for option in matrix.links.options() {
                for &(cell, digit) in
                    &matrix.placements[matrix.starts[option]..matrix.starts[option + 1]]
                {
                    digits[usize::from(cell)] = digit.into();
                }
            }
        }
        digits
    }
}

impl<'p> Search<'p> for ExactCover<'p> {
    fn advance(&mut self, budget: &mut Budget) -> Result<Progress, GaveUp> {
        let matrix = match &mut self.matrix {
            Some(matrix) => matrix,
            empty => empty.insert(encode(self.puzzle, &self.model, budget)?),
        };
        if !matrix.links.advance(budget)? {
            return Ok(Progress::Exhausted);
        }
        trace::grid(self.model.values, || {
            self.digits().into_iter().map(u64::only)
        });
        Ok(Progress::Solution)
    }

    fn solution(&self) -> Grid {
        Grid::from_digits(self.model.values, self.digits().into_iter())
    }
}

struct Encoder<'a, 'p> {
    puzzle: &'a Puzzle,
    model: &'a Model<'p>,
    budget: &'a Budget,
    matrix: Matrix,
    /// For each cell, the item of digit 0 in each house or smaller region that holds it.
    groups: Vec<SmallVec<[usize; 4]>>,
    /// For each cell that a relation colours, its item.
    colours: Vec<Option<usize>>,
}

fn encode(puzzle: &Puzzle, model: &Model<'_>, budget: &Budget) -> Result<Matrix, GaveUp> {
    let (size, area) = (model.size, model.open.len());
    let (regions, others): (Vec<&Relation<'_>>, Vec<_>) = model
        .relations
        .iter()
        .partition(|relation| matches!(relation.primitive, Primitive::AllDifferent(_)));
    let mut is_owned = vec![false; area];
    let (owners, overlaps): (Vec<&Relation<'_>>, Vec<_>) =
        others.into_iter().partition(|relation| {
            let is_free = relation
                .cells()
                .iter()
                .all(|cell| !is_owned[cell.index(size)]);
            relation
                .cells()
                .iter()
                .for_each(|cell| is_owned[cell.index(size)] |= is_free);
            is_free
        });

    let first_overlap = area + model.house_count() * size;
    let first_region = first_overlap + overlaps.len();
    let first_colour = first_region + regions.len() * size;
    let mut encoder = Encoder {
        puzzle,
        model,
        budget,
        matrix: Matrix {
            links: Links::new(first_region, first_colour + area - first_region),
            starts: vec![0],
            placements: Vec::new(),
        },
        groups: vec![SmallVec::new(); area],
        colours: vec![None; area],
    };
    for house in 0..model.house_count() {
        model
            .house(house)
            .for_each(|cell| encoder.groups[cell].push(area + house * size));
    }
    for (index, region) in regions.iter().enumerate() {
        region
            .cells()
            .iter()
            .for_each(|cell| encoder.groups[cell.index(size)].push(first_region + index * size));
    }
    for cell in overlaps
        .iter()
        .flat_map(|relation| relation.cells())
        .map(|cell| cell.index(size))
    {
        encoder.colours[cell] = Some(first_colour + cell);
    }

    if model.open.contains(&0) {
        return Ok(encoder.matrix);
    }
    for cell in (0..area).filter(|&cell| !is_owned[cell]) {
        for digit in model.open[cell].digits() {
            if !encoder.add_option(&[Cell::from_index(cell, size)], &[digit as u8], None) {
                return Err(refusal("its cells are in too many regions"));
            }
        }
        budget.check_clock()?;
    }
    owners
        .into_iter()
        .try_for_each(|relation| encoder.add_fillings(relation, None))?;
    (first_overlap..)
        .zip(overlaps)
        .try_for_each(|(item, relation)| encoder.add_fillings(relation, Some(item)))?;
    Ok(encoder.matrix)
}

fn refusal(reason: &str) -> GaveUp {
    GaveUp::Refused(
        format!("exact cover cannot encode this puzzle in bounded memory: {reason}").into(),
    )
}

impl Encoder<'_, '_> {
    /// An option that fills `cells`, or with an `own_item` one that only colours them.
    /// Returns whether there was room for it.
    fn add_option(&mut self, cells: &[Cell], digits: &[u8], own_item: Option<usize>) -> bool {
        let matrix = &mut self.matrix;
        let placements = cells
            .iter()
            .map(|cell| cell.index(self.model.size))
            .zip(digits.iter().copied());
        let mut items: SmallVec<[(usize, u8); 32]> =
            own_item.map(|item| (item, PLAIN)).into_iter().collect();
        for (cell, digit) in placements.clone() {
            items.extend(self.colours[cell].map(|item| (item, digit)));
            if own_item.is_none() {
                items.push((cell, PLAIN));
                items.extend(
                    self.groups[cell]
                        .iter()
                        .map(|first| (first + usize::from(digit), PLAIN)),
                );
            }
        }
        items.sort_unstable();
        if items.windows(2).all(|pair| pair[0].0 != pair[1].0) {
            matrix.links.add(matrix.starts.len() - 1, &items);
            matrix
                .placements
                .extend(placements.map(|(cell, digit)| (cell as u16, digit)));
            matrix.starts.push(matrix.placements.len());
        }
        matrix.links.node_count() <= MAX_NODES
    }

    fn add_fillings(
        &mut self,
        relation: &Relation<'_>,
        own_item: Option<usize>,
    ) -> Result<(), GaveUp> {
        let (model, cells) = (self.model, relation.cells());
        let (open, puzzle) = (model.masks(cells), self.puzzle);
        let too_many = || {
            refusal(&format!(
                "{} has too many fillings",
                puzzle.name_rule(relation.rule)
            ))
        };
        self.budget.check_clock()?;
        if let Some(cage) = relation.cage.filter(|_| cells.len() <= SCOPE_CELLS) {
            let mut scope = model.scope(cells, cage.is_distinct());
            scope.open[..cells.len()].copy_from_slice(&open);
            if scope.tries(true) <= MAX_TRIES / 10 {
                let fillings = relation.distinct_fillings(&scope, model.values);
                let fits =
                    (fillings.iter()).all(|filling| self.add_option(cells, filling, own_item));
                return fits.then_some(()).ok_or_else(too_many);
            }
        }
        let most_tries = if cells.len() > MAX_SIZE { 0 } else { MAX_TRIES };
        for (tries, node) in (0..).zip(Listing::new(model, &relation.primitive, open)) {
            if tries >= most_tries
                || node.is_some_and(|digits| !self.add_option(cells, &digits, own_item))
            {
                return Err(too_many());
            }
            self.budget.check_clock()?;
        }
        Ok(())
    }
}
