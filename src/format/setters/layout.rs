//! The boxes or jigsaw pieces of a grid, which both tools state as a label for each cell.

use std::collections::BTreeMap;

use crate::constraint::{Argument, BOXES, Constraint, JIGSAW, PIECE, Role, Statement};
use crate::grid::{Cell, squarest_box};
use crate::puzzle::Puzzle;

/// The region of each cell, in reading order. A region has N cells.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Layout {
    size: usize,
    /// They are numbered in the order of their first cells.
    pub(super) labels: Vec<Option<usize>>,
}

/// The cells that have each label, in the order of their first cells.
pub(super) fn classes<T: Ord>(
    labels: impl Iterator<Item = Option<T>>,
    size: usize,
) -> Vec<Vec<Cell>> {
    let mut classes = BTreeMap::<T, Vec<Cell>>::new();
    for (cell, label) in Cell::all(size).zip(labels) {
        if let Some(label) = label {
            classes.entry(label).or_default().push(cell);
        }
    }
    let mut classes: Vec<Vec<Cell>> = classes.into_values().collect();
    classes.sort_unstable();
    classes
}

impl Layout {
    /// That of `regions`, unless they overlap or one has not N cells.
    pub(super) fn new(size: usize, regions: &[impl AsRef<[Cell]>]) -> Option<Self> {
        let mut regions: Vec<&[Cell]> = regions.iter().map(AsRef::as_ref).collect();
        regions.sort_by_key(|region| region.iter().min());
        let mut labels = vec![None; size * size];
        for (label, region) in regions.iter().enumerate() {
            let mut take = |cell: &Cell| labels[cell.index(size)].replace(label).is_none();
            if region.len() != size || !region.iter().all(&mut take) {
                return None;
            }
        }
        Some(Self { size, labels })
    }

    pub(super) fn none(size: usize) -> Self {
        let labels = vec![None; size * size];
        Self { size, labels }
    }

    pub(super) fn boxes(size: usize, rows: usize) -> Self {
        let label = |cell: Cell| Some(cell.row() / rows * rows + cell.column() / (size / rows));
        let labels = Cell::all(size).map(label).collect();
        Self { size, labels }
    }

    /// What a grid has unless it says otherwise.
    pub(super) fn usual(size: usize) -> Self {
        squarest_box(size).map_or(Self::none(size), |(rows, _)| Self::boxes(size, rows))
    }

    /// The regions that a puzzle's other rules go by, if labels can state them.
    pub(super) fn of(puzzle: &Puzzle) -> Option<Self> {
        Self::new(
            puzzle.size(),
            puzzle.surroundings().regions("").unwrap_or(&[]),
        )
    }

    /// Whether `rule` is one of its regions.
    pub(super) fn states(&self, rule: &dyn Constraint) -> bool {
        let label = |cell: &Cell| self.labels[cell.index(self.size)];
        let (cells, first) = (rule.cells(), label(&rule.cells()[0]));
        rule.role() == Role::Frame
            && cells.len() == self.size
            && first.is_some()
            && cells.iter().all(|cell| label(cell) == first)
    }

    /// It as boxes where it can be, or else as pieces.
    pub(super) fn statements(&self) -> Vec<Statement> {
        let size = self.size;
        let is_boxes =
            |&rows: &usize| size.is_multiple_of(rows) && *self == Self::boxes(size, rows);
        match (2..size).find(is_boxes) {
            Some(rows) => vec![Statement::new(
                &BOXES,
                [rows, size / rows].map(Argument::Number),
            )],
            None => self.pieces(),
        }
    }

    pub(super) fn pieces(&self) -> Vec<Statement> {
        match self.labels.iter().copied().collect() {
            Some(pieces) => vec![Statement::new(&JIGSAW, [Argument::Pieces(pieces)])],
            None => (classes(self.labels.iter().copied(), self.size).iter())
                .map(|cells| Statement::on(&PIECE, cells))
                .collect(),
        }
    }
}
